# Faults of operators that work element by element.
version: 1
faults:
  - id: mul-saturates
    summary: >-
      MUL in 8 bits wraps around, from the largest value to the smallest or back, if the product and
      the zero point add up to more than 2^15 steps.
    effects: wrong values
    ordinary: false
    kernels: builtin
    trigger: {operators: MUL, types: [int8, uint8], when: result_past_16_bits}
    versions: {litert: "all", library: "2.17.1 to 2.23.0"}

  - id: add-constant-rank
    summary: >-
      ADD, SUB and MUL in int8 with a fused activation ignore the rank of a constant of one element.
    effects: wrong shape
    ordinary: true
    kernels: xnnpack
    trigger: {operators: [ADD, SUB, MUL], types: [int8, uint8], when: constant_adds_rank_with_activation}
    versions: {litert: "2.2.0 to 2.4.1", library: "2.22.0 to 2.23.0"}

  - id: add-fine-output
    summary: >-
      Quantized ADD aborts if the output's scale is finer than an input's by 2^19 or more, or in
      int16 by 2^14.
    effects: crash
    at: prepare
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: ADD, types: [int8, uint8, int16], when: output_far_finer}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: logistic-large
    summary: LOGISTIC of a huge finite number is NaN.
    effects: wrong values
    ordinary: false
    kernels: xnnpack
    trigger: {operators: LOGISTIC, types: float32, when: huge_input}
    processors: AVX-512
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all"}

  - id: sqrt-infinity
    summary: SQRT of infinity is NaN.
    effects: wrong values
    spares: {elements: [[1]]}
    ordinary: false
    kernels: xnnpack
    trigger: {operators: SQRT, types: [float32, float16], when: infinite_input}
    processors: [AVX2, AVX-512]
    versions: {litert: "1.0.0 to 2.2.0", library: "2.17.1"}

  - id: prelu-shared-slope
    summary: PRELU applies a single slope to the first channel only, and reads past it for the others.
    effects: [wrong values, crash]
    spares: {elements: [[0]]}
    ordinary: true
    kernels: xnnpack
    trigger: {operators: PRELU, types: float32, when: single_slope}
    unstable: true
    versions: {tflite-runtime: "2.14.0", library: "2.6.2"}

  - id: maximum-constant-rank
    summary: MAXIMUM and MINIMUM ignore the rank of a constant of one element.
    effects: wrong shape
    ordinary: true
    kernels: xnnpack
    trigger: {operators: [MAXIMUM, MINIMUM], when: constant_adds_rank}
    versions: {litert: "2.1.0 to 2.1.3"}

  # Before the faults of fewer axes, whose triggers also hold here.
  - id: broadcast-rank-9
    summary: Arithmetic and comparisons accept a broadcast over nine axes, and then abort in invoke.
    effects: crash
    refusable: true
    ordinary: false
    kernels: [builtin, reference]
    trigger:
      operators: [ADD, SUB, MUL, DIV, POW, MAXIMUM, MINIMUM, SQUARED_DIFFERENCE, FLOOR_DIV, FLOOR_MOD,
        BITWISE_XOR, RIGHT_SHIFT, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL,
        LOGICAL_AND, LOGICAL_OR]
      when: broadcast_over_nine_axes
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.1.5, 2.3.0 to 2.4.1", library: "all"}

  - id: squared-difference-rank-5
    summary: SQUARED_DIFFERENCE aborts on a broadcast over five axes.
    effects: crash
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: SQUARED_DIFFERENCE, when: broadcast_over_five_axes}
    versions: {tflite-runtime: "2.14.0", litert: "1.1.0 to 2.1.5", library: "2.6.2"}

  - id: mul-rank-5
    summary: MUL aborts on some broadcasts over five axes.
    effects: crash
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: MUL, when: broadcast_over_five_axes}
    versions: {tflite-runtime: "2.14.0", library: "2.6.2"}

  - id: sqrt-truncates
    summary: Quantized SQRT cuts the fraction off, so its results are half a step low on average.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: SQRT, types: [int8, int16], when: root_nearer_the_step_above}
    versions: {litert: "2.0.2 to 2.4.1", library: "2.22.0 to 2.23.0"}

  - id: hard-swish-coarse-output
    summary: >-
      Quantized HARD_SWISH is a step too high, even for zero, if its output's scale is more than 512
      times its input's.
    effects: wrong values
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: HARD_SWISH, types: [int8, uint8], when: output_past_512_times_coarser}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: cos-huge
    summary: SIN and COS of a huge finite number are NaN, or far beyond 1.
    effects: wrong values
    ordinary: false
    kernels: xnnpack
    trigger: {operators: [SIN, COS], types: float32, when: huge_input}
    processors: [AVX2, AVX-512]
    versions: {litert: "1.3.0 to 2.4.1", library: "2.22.0 to 2.23.0", litertjs: "2.5.3"}

  - id: sqrt-near-largest
    summary: SQRT and RSQRT of a number above 2^126 are too large by half.
    effects: wrong values
    ordinary: false
    kernels: xnnpack
    trigger: {operators: [SQRT, RSQRT], types: float32, when: input_near_largest}
    processors: [AVX2, AVX-512]
    versions: {litert: "all", library: "2.17.1 to 2.23.0"}

  - id: rsqrt-zero
    summary: RSQRT of zero, or of infinity, is NaN.
    effects: wrong values
    spares: {elements: [[1]]}
    ordinary: true
    kernels: xnnpack
    trigger: {operators: RSQRT, types: [float32, float16], when: zero_or_infinite_input}
    processors: [AVX2, AVX-512]
    versions: {litert: "all", library: "2.17.1 to 2.23.0"}

  - id: log-infinity
    summary: LOG of infinity or of NaN is about 88, or else that of a number near the largest is infinite.
    effects: wrong values
    spares: {elements: [[1]]}
    ordinary: false
    kernels: xnnpack
    trigger: {operators: LOG, types: [float32, float16], when: nan_or_top_binade}
    processors: [AVX2, AVX-512]
    versions: {litert: "2.1.6 to 2.4.1", library: "2.22.0 to 2.23.0", litertjs: "2.5.3"}

  - id: exp-nan
    summary: EXP of NaN is a number, which hides the NaN.
    effects: wrong values
    spares: {elements: [[1]]}
    ordinary: false
    kernels: xnnpack
    trigger: {operators: EXP, types: [float32, float16], when: nan_input}
    processors: [AVX2, AVX-512]
    versions: {litert: "1.3.0 to 2.4.1", library: "2.22.0 to 2.23.0"}

  - id: tanh-nan
    summary: TANH of NaN is 1, which hides the NaN.
    effects: wrong values
    spares: {elements: [[0]]}
    ordinary: false
    kernels: xnnpack
    trigger: {operators: TANH, types: float32, when: nan_input}
    processors: AVX-512
    versions: {tflite-runtime: "2.14.0"}

  - id: floor-div-rank-5
    summary: FLOOR_DIV, FLOOR_MOD, BITWISE_XOR and RIGHT_SHIFT abort on a broadcast over five axes.
    effects: crash
    ordinary: true
    kernels: [builtin, reference]
    trigger:
      operators: [FLOOR_DIV, FLOOR_MOD, BITWISE_XOR, RIGHT_SHIFT, POW]
      when: broadcast_over_five_axes
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.1.5", library: "2.6.2 to 2.17.1"}

  - id: compare-rank-5
    summary: Comparisons and logical operators abort on a broadcast over five axes.
    effects: crash
    ordinary: true
    kernels: [builtin, reference]
    trigger:
      operators: [EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, LOGICAL_AND,
        LOGICAL_OR]
      when: broadcast_over_five_axes
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.1.5", library: "2.6.2 to 2.17.1"}

  - id: maximum-rank-6
    summary: >-
      MAXIMUM, MINIMUM, SUB and DIV abort on a broadcast over six axes, and ADD on one over seven.
    effects: crash
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: [MAXIMUM, MINIMUM, SUB, DIV, ADD], when: broadcast_over_six_axes}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.1.5", library: "2.6.2 to 2.17.1"}

  - id: abs-smallest-int32
    summary: ABS in int32 crashes on the smallest number.
    effects: crash
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: ABS, types: int32, when: smallest_int32}
    versions: {tflite-runtime: "2.14.0"}

  - id: prelu-rank-5
    summary: PRELU aborts on a broadcast over five axes.
    effects: crash
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: PRELU, when: broadcast_over_five_axes}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.1.5", library: "2.6.2 to 2.17.1"}

  - id: exp-near-largest
    summary: EXP gives infinity for a finite result above 2^127.5.
    effects: wrong values
    ordinary: false
    kernels: xnnpack
    trigger: {operators: EXP, types: float32, when: power_of_two_rounds_to_128}
    processors: [AVX2, AVX-512]
    versions: {litert: "1.3.0 to 2.4.1", library: "2.22.0 to 2.23.0", litertjs: "2.5.3"}
