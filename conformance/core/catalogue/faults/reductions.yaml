# Faults of reductions and pools.
version: 1
faults:
  - id: mean-six-axes
    summary: Quantized MEAN crashes on six axes, or on a fifth that counts from the end.
    effects: crash
    ordinary: true
    kernels: builtin
    trigger: {operators: MEAN, types: [int8, uint8, int16], when: six_axes_or_negative_fifth}
    unstable: true
    versions: {tflite-runtime: "2.14.0", library: "2.17.1"}

  - id: mean-five-axes
    summary: MEAN in int8 crashes on five axes with keep_dims.
    effects: crash
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: MEAN, types: [int8, uint8, int16], when: five_axes}
    versions: {litert: "1.0.0 to 2.1.4", library: "2.17.1"}

  - id: mean-axis-twice
    summary: XNNPACK takes a reduction with a repeated axis, and then refuses it.
    effects: refusal
    at: prepare
    ordinary: true
    kernels: xnnpack
    trigger: {operators: [MEAN, SUM, REDUCE_MAX, REDUCE_MIN], when: axis_twice}
    versions: {litert: "1.0.0 to 2.1.4"}

  - id: mean-no-axes
    summary: XNNPACK takes a reduction with an empty list of axes, and then refuses it.
    effects: refusal
    at: prepare
    ordinary: true
    kernels: xnnpack
    trigger: {operators: [MEAN, SUM, REDUCE_MAX, REDUCE_MIN], when: no_axes}
    versions: {litert: "1.0.0 to 1.4.0"}

  - id: sum-reference-kernel
    summary: >-
      SUM in int8 takes its elements for uint8. So it wraps around where it should saturate, and goes
      wrong on negative numbers.
    effects: wrong values
    ordinary: true
    kernels: reference
    trigger: {operators: SUM, types: [int8, uint8, int16], when: saturating_or_negative}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.3.0"}

  - id: lrn-reference-window
    summary: LOCAL_RESPONSE_NORMALIZATION leaves the last channel out of each window.
    effects: wrong values
    spares: {elements: [[0, 0, 0, 1]]}
    ordinary: true
    kernels: reference
    trigger: {operators: LOCAL_RESPONSE_NORMALIZATION}
    versions: {tflite-runtime: "2.14.0", litert: "all"}

  - id: softmax-reference-long
    summary: SOFTMAX in 8 bits aborts if the exponentials of a row add up to 512 times the largest.
    effects: [crash, wrong values]
    ordinary: true
    kernels: reference
    trigger: {operators: SOFTMAX, types: [int8, uint8], when: exponentials_past_9_bits}
    rows: ["", int8]
    versions: {tflite-runtime: "2.14.0", litert: "all", micro: "0.dev20261023182759"}

  - id: softmax-int16-wide
    summary: >-
      SOFTMAX in int16 takes every class for at least 2^-14 as likely as the first, so the largest
      probability is 6% too low among 1,000 classes, and a third among 8,000.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: SOFTMAX, types: int16, when: many_powers_below_14_bits}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: softmax-arm-wide
    summary: >-
      SOFTMAX in 8 bits leaves out each class that is under 2^-17 as likely as the first, so among
      32,000 classes a probability of 0.84 can become 1.
    effects: wrong values
    ordinary: true
    kernels: builtin
    trigger: {operators: SOFTMAX, types: [int8, uint8], when: many_powers_below_17_bits}
    processors: aarch64
    versions: {litert: "2.4.1"}

  - id: softmax-reference-wide
    summary: >-
      SOFTMAX in 8 bits leaves out each class that is under 2^-20 as likely as the first, so among
      128,000 classes a probability of 0.9 can become 1.
    effects: wrong values
    ordinary: true
    kernels: reference
    trigger: {operators: SOFTMAX, types: [int8, uint8], when: many_powers_below_20_bits}
    versions: {tflite-runtime: "2.14.0", litert: "all", micro: "0.dev20261023182759"}

  - id: sum-empty-quantized
    summary: Quantized SUM over an empty axis does not write the zero point.
    effects: wrong values
    refusable: true
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: SUM, types: [int8, uint8, int16], when: empty_input}
    unstable: true
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "2.17.1 to 2.23.0", micro: "0.dev20261023182759"}

  - id: resize-integer-overrun
    summary: >-
      Quantized RESIZE_BILINEAR rounds its ratio to 10 bits, and so reads past the end of an image
      that it stretches far.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: RESIZE_BILINEAR, types: [int8, int16], when: rounded_ratio_overruns}
    rows: ["", int8]
    unstable: true
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: softmax-empty
    summary: SOFTMAX and LOG_SOFTMAX crash on rows of no elements.
    effects: crash
    refusable: true
    ordinary: false
    kernels: builtin
    trigger: {operators: [SOFTMAX, LOG_SOFTMAX], when: empty_input}
    unstable: true
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "2.17.1 to 2.23.0"}

  - id: log-softmax-reference-long
    summary: >-
      LOG_SOFTMAX in 8 bits overflows if the exponentials of a row add up to 4096 times the largest.
    effects: wrong values
    ordinary: true
    kernels: reference
    trigger: {operators: LOG_SOFTMAX, types: [int8, uint8], when: exponentials_past_12_bits}
    versions: {tflite-runtime: "2.14.0", litert: "all", micro: "0.dev20261023182759"}

  - id: log-softmax-reference-cutoff
    summary: >-
      LOG_SOFTMAX in 8 bits gives its lowest value for an element that is 15.5 to 16 below the
      largest.
    effects: wrong values
    spares: {elements: [[0, 0]]}
    ordinary: true
    kernels: reference
    trigger: {operators: LOG_SOFTMAX, types: [int8, uint8], when: just_above_lowest_logarithm}
    versions: {tflite-runtime: "2.14.0", litert: "all"}

  - id: sum-long
    summary: SUM in 8 bits gives wrong values over tens of thousands of terms.
    effects: wrong values
    ordinary: true
    kernels: xnnpack
    trigger: {operators: [SUM, MEAN], types: [int8, uint8], when: terms_past_16_bits}
    processors: AVX2
    versions: {litert: "1.1.0 to 2.4.1", library: "2.22.0 to 2.23.0"}

  - id: sum-int16-saturates
    summary: SUM in int16 wraps around if its input and output have one scale.
    effects: wrong values
    ordinary: true
    kernels: builtin
    trigger: {operators: SUM, types: [int8, uint8, int16], when: saturating_sum}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 1.2.0", library: "2.17.1"}

  - id: sum-nan
    summary: SUM and MEAN over an image turn NaN into minus infinity.
    effects: wrong values
    spares: {elements: [[0, 0, 0]]}
    ordinary: false
    kernels: xnnpack
    trigger: {operators: [SUM, MEAN], types: float32, when: image_sums_to_nan}
    processors: [AVX2, AVX-512]
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 1.0.1", library: "2.17.1"}

  - id: mean-int16-long
    summary: MEAN and SUM in int16 keep their sum in 32 bits, which more than 65,536 terms can overflow.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: [MEAN, SUM], types: int16, when: stored_sum_past_32_bits}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "2.17.1 to 2.23.0", micro: "0.dev20261023182759"}
