version: 1
faults:
  - id: maximum-nan
    summary: MAXIMUM and MINIMUM of NaN and a number give the number in one order of their operands.
    effects: wrong values
    spares: {elements: [[2]]}
    ordinary: false
    kernels: [builtin, reference, xnnpack]
    trigger: {operators: [MAXIMUM, MINIMUM, STABLEHLO_MAXIMUM, STABLEHLO_MINIMUM], when: nan_operand}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: reduce-max-nan
    summary: >-
      REDUCE_MAX, REDUCE_MIN and the other extremes of many numbers hide a NaN, and can forget the
      numbers before it.
    effects: wrong values
    spares: {elements: [[3]]}
    ordinary: false
    kernels: [builtin, reference, xnnpack]
    trigger:
      operators: [REDUCE_MAX, REDUCE_MIN, UNSORTED_SEGMENT_MAX, UNSORTED_SEGMENT_MIN,
                  STABLEHLO_REDUCE_WINDOW, STABLEHLO_SCATTER]
      when: nan_in_an_extreme
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: arg-min-nan
    summary: ARG_MIN and ARG_MAX of a row with NaN can name neither the NaN nor the extreme.
    effects: wrong values
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: [ARG_MIN, ARG_MAX], types: float32, when: nan_input}
    versions: {litert: "all", library: "2.17.1 to 2.23.0"}

  - id: average-pool-nan
    summary: AVERAGE_POOL_2D turns NaN into minus infinity, or into its activation's lower limit.
    effects: wrong values
    spares: {elements: [[0, 0, 0, 0]]}
    ordinary: false
    kernels: xnnpack
    trigger: {operators: AVERAGE_POOL_2D, when: nan_in_the_result}
    processors: [AVX-512]
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all"}

  - id: max-pool-nan
    summary: MAX_POOL_2D of a window that starts with NaN gives minus infinity, and so neither the NaN nor the largest number.
    effects: wrong values
    ordinary: false
    kernels: xnnpack
    trigger: {operators: MAX_POOL_2D, types: [float32, float16], when: nan_input}
    processors: [AVX-512]
    versions: {litert: "1.3.0 to 2.4.1", library: "2.22.0 to 2.23.0"}

  - id: fake-quant-nan
    summary: FAKE_QUANT turns NaN into its lowest step.
    effects: wrong values
    spares: {elements: [[1]]}
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: FAKE_QUANT, when: nan_input}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all"}

  - id: recurrent-nan
    summary: In recurrent operators, and FULLY_CONNECTED of float32 and integers, RELU and its kin turn NaN into a number. So does an LSTM's clip.
    effects: wrong values
    ordinary: false
    kernels: [builtin, reference]
    trigger:
      operators: [RNN, UNIDIRECTIONAL_SEQUENCE_RNN, BIDIRECTIONAL_SEQUENCE_RNN, SVDF, LSTM,
                  UNIDIRECTIONAL_SEQUENCE_LSTM, BIDIRECTIONAL_SEQUENCE_LSTM, FULLY_CONNECTED]
      types: float32
      when: nan_before_a_limit
    rows: ["", svdf]
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: half-clamp-nan
    summary: In float16, an activation or a sum of products turns NaN into its lower limit.
    effects: wrong values
    spares: {elements: [[1]]}
    ordinary: false
    kernels: xnnpack
    trigger:
      operators: [ADD, SUB, MUL, DIV, RELU, RELU6, RELU_N1_TO_1, FULLY_CONNECTED, BATCH_MATMUL,
                  CONV_2D, DEPTHWISE_CONV_2D]
      types: float16
      when: nan_in_the_result
    processors: [AVX-512]
    versions: {litert: "2.1.6 to 2.4.1", library: "2.22.0 to 2.23.0"}

  - id: convolution-nan
    summary: CONV_3D, and DEPTHWISE_CONV_2D in part, turn NaN into the largest float or an activation's limit.
    effects: wrong values
    ordinary: false
    kernels: builtin
    trigger:
      operators: [CONV_3D, CONV_3D_TRANSPOSE, DEPTHWISE_CONV_2D]
      types: float32
      when: nan_in_the_result
    versions: {litert: "all", library: "2.17.1 to 2.23.0"}

  - id: dynamic-range-nan-bias
    summary: A convolution or product of float32 and integers turns a bias of NaN into its lower limit.
    effects: wrong values
    spares: {elements: [[0, 0, 0, 1]]}
    ordinary: false
    kernels: xnnpack
    trigger: {operators: [TRANSPOSE_CONV, CONV_2D, FULLY_CONNECTED], when: nan_bias_of_integer_weights}
    processors: [AVX-512]
    versions: {litert: "all", library: "2.17.1 to 2.23.0"}
