# Quantized operators whose fixed-point arithmetic cannot hold their scales.
version: 1
faults:
  - id: compare-scale-one
    summary: A quantized comparison aborts if an operand has a scale of exactly 1.
    effects: crash
    at: [prepare, invoke]
    ordinary: true
    kernels: [builtin, reference]
    trigger:
      operators: [EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
      types: [int8, uint8, int16]
      when: scale_of_one
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: compare-coarse-scale
    summary: A quantized comparison misreads an operand whose scale is above 1.
    effects: [wrong values, crash]
    at: [prepare, invoke]
    spares: {elements: [[1]]}
    ordinary: true
    kernels: [builtin, reference]
    trigger:
      operators: [EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
      types: [int8, uint8, int16]
      when: scale_above_one
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: compare-fine-scale
    summary: A quantized comparison takes numbers for equal if they are less than 1/256 apart.
    effects: wrong values
    spares: {elements: [[1]]}
    ordinary: true
    kernels: [builtin, reference]
    trigger:
      operators: [EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
      types: [int8, uint8, int16]
      when: operands_close
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: div-small-quotient
    summary: >-
      Quantized DIV gives a value from the end of its range for some quotients of less than a step.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: DIV, types: [int8, uint8, int16], when: quotient_below_a_step}
    rows: ["", int8]
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: rescale-past-32-bits
    summary: >-
      Many quantized operators wrap around, where they should saturate, if a result is 2^30 steps or
      more.
    effects: wrong values
    ordinary: false
    kernels: [builtin, reference]
    trigger:
      operators: [ABS, ADD, BATCH_MATMUL, CONCATENATION, CONV_2D, DEPTHWISE_CONV_2D, DIV,
        FULLY_CONNECTED, LEAKY_RELU, LSTM, MEAN, MUL, PRELU, QUANTIZE, RELU, RELU6, RELU_0_TO_1,
        RELU_N1_TO_1, RSQRT, SOFTMAX, SQRT, SQUARED_DIFFERENCE, SUB, SUM, TRANSPOSE_CONV,
        UNIDIRECTIONAL_SEQUENCE_LSTM]
      types: [int8, uint8, int16]
      when: result_past_30_bits
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: int16-large-factor
    summary: >-
      Products and convolutions in int16 give wrong values if the input scale times the weight scale
      is 2^14 output steps or more.
    effects: wrong values
    ordinary: false
    kernels: [builtin, reference]
    trigger:
      operators: [BATCH_MATMUL, CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED, TRANSPOSE_CONV]
      types: int16
      when: factor_past_14_bits
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: delegate-large-factor
    summary: >-
      XNNPACK takes a quantized product or convolution whose input scale times weight scale is 256
      output steps or more, and then refuses it. The C library can crash instead.
    effects: [refusal, crash]
    at: prepare
    ordinary: false
    kernels: xnnpack
    trigger:
      operators: [BATCH_MATMUL, CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED, TRANSPOSE_CONV]
      types: [int8, uint8]
      when: factor_past_8_bits
    versions: {litert: "all", library: "2.17.1 to 2.23.0"}

  - id: sub-fine-output
    summary: Quantized SUB gives wrong values at the scales at which ADD aborts.
    effects: [wrong values, crash]
    at: prepare
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: SUB, types: [int8, uint8, int16], when: output_far_finer}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: squared-difference-fine-output
    summary: >-
      SQUARED_DIFFERENCE in int8 aborts if the square of an input's scale is 2^12 output steps or
      more.
    effects: crash
    at: prepare
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: SQUARED_DIFFERENCE, types: int8, when: output_far_finer_than_square}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all"}

  - id: add-saturates
    summary: ADD in 8 bits wraps around if the sum and the zero point add up to more than 2^15 steps.
    effects: wrong values
    ordinary: false
    kernels: builtin
    trigger: {operators: ADD, types: [int8, uint8], when: result_past_16_bits}
    versions: {litert: "all", library: "2.17.1 to 2.23.0"}

  - id: quantize-huge
    summary: QUANTIZE of a float that is 2^31 steps or more gives the wrong end of the range.
    effects: wrong values
    spares: {elements: [[1]]}
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: QUANTIZE, types: float32, when: input_past_31_bits}
    processors: [AVX2, AVX-512]
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: tanh-int16-large
    summary: >-
      TANH and LOGISTIC in int16 can give the wrong end of their range for an input beyond 170,000.
    effects: wrong values
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: [TANH, LOGISTIC], types: int16, when: table_position_past_31_bits}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: exp-int16-overflow
    summary: EXP in int16 gives 0, where it should saturate, for an input above 88.
    effects: wrong values
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: EXP, types: int16, when: exponential_past_float32}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "2.17.1 to 2.23.0"}

  - id: log-int16-steep
    summary: >-
      LOG and GELU in int16 fall as their input rises, between two entries of their table that are
      2^15 steps or more apart.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: [LOG, GELU], types: int16, when: table_segment_steep}
    versions: {litert: "all", library: "2.17.1 to 2.23.0"}

  - id: per-channel-empty
    summary: QUANTIZE and DEQUANTIZE with a scale for each channel crash on an empty tensor.
    effects: crash
    refusable: true
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: [QUANTIZE, DEQUANTIZE], when: empty_with_channel_scales}
    unstable: true
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "2.17.1 to 2.23.0"}

  - id: relu6-fine-output
    summary: >-
      Quantized RELU6 and its kin give the zero point if their upper limit is 2^31 steps or more.
    effects: wrong values
    ordinary: false
    kernels: [builtin, reference]
    trigger:
      operators: [RELU6, RELU_0_TO_1, RELU_N1_TO_1]
      types: [int8, uint8, int16]
      when: limit_past_31_bits
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all"}

  - id: exp-int8-overflow
    summary: >-
      EXP, ELU and GELU in int8 give their lowest value, where they should saturate, for a result of
      2^31 steps or more.
    effects: wrong values
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: [EXP, ELU, GELU], types: int8, when: table_entry_past_31_bits}
    versions: {tflite-runtime: "2.14.0"}

  - id: gelu-uint8-overflow
    summary: GELU in uint8 gives 0, where it should saturate, for a result of 2^31 steps or more.
    effects: wrong values
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: GELU, types: uint8, when: table_entry_past_31_bits}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "2.17.1 to 2.23.0"}
