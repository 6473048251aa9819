# Found in TFLite for Microcontrollers, which also has some faults of the other files.
version: 1
faults:
  - id: micro-add-int32-activation
    summary: ADD in int32 ignores its fused activation.
    effects: wrong values
    spares: {elements: [[1]]}
    ordinary: true
    kernels: builtin
    trigger: {operators: ADD, types: int32, when: fused_activation}
    versions: {micro: "0.dev20261023182759"}

  - id: micro-relu6-output-scale
    summary: Quantized RELU6 ignores the scale and the zero point of its output.
    effects: wrong values
    ordinary: true
    kernels: builtin
    trigger: {operators: RELU6, types: [int8, int16], when: output_quantized_otherwise}
    versions: {micro: "0.dev20261023182759"}

  - id: micro-dequantize-per-channel
    summary: DEQUANTIZE accepts a scale for each channel, and does not use them.
    effects: wrong values
    refusable: true
    ordinary: true
    kernels: builtin
    trigger: {operators: DEQUANTIZE, when: input_per_channel}
    versions: {micro: "0.dev20261023182759"}

  - id: micro-space-to-batch-padding
    summary: SPACE_TO_BATCH_ND in int8 pads with a stored 0, not with the zero point.
    effects: wrong values
    spares: {elements: [[0, 0, 1, 0]]}
    ordinary: true
    kernels: builtin
    trigger: {operators: SPACE_TO_BATCH_ND, types: int8, when: padding_unlike_stored_zero}
    versions: {micro: "0.dev20261023182759"}

  - id: micro-lstm-activation
    summary: UNIDIRECTIONAL_SEQUENCE_LSTM accepts any activation, and is right only with TANH.
    effects: wrong values
    refusable: true
    ordinary: true
    kernels: builtin
    trigger: {operators: UNIDIRECTIONAL_SEQUENCE_LSTM, when: activation_other_than_tanh}
    versions: {micro: "0.dev20261023182759"}

  - id: micro-lstm-dynamic-range
    summary: >-
      UNIDIRECTIONAL_SEQUENCE_LSTM of float32 accepts int8 weights, and reads them as float32, past
      their end.
    effects: wrong values
    stray_values: true
    refusable: true
    ordinary: true
    kernels: builtin
    trigger: {operators: UNIDIRECTIONAL_SEQUENCE_LSTM, types: float32, when: int8_weights}
    versions: {micro: "0.dev20261023182759"}

  - id: micro-svdf-no-bias
    summary: SVDF crashes if its optional bias is left out.
    effects: crash
    at: prepare
    refusable: true
    ordinary: true
    kernels: builtin
    trigger: {operators: SVDF, when: no_fourth_input}
    versions: {micro: "0.dev20261023182759"}

  - id: micro-prelu-rank-5
    summary: PRELU in float32 accepts more than four axes, and then overruns its stack.
    effects: [crash, wrong values]
    refusable: true
    ordinary: true
    kernels: builtin
    trigger: {operators: PRELU, types: float32, when: more_than_four_axes}
    unstable: true
    versions: {micro: "0.dev20261023182759"}

  - id: micro-slice-rank-6
    summary: SLICE accepts more than five axes, and then overruns its stack.
    effects: [crash, wrong values]
    refusable: true
    ordinary: true
    kernels: builtin
    trigger: {operators: SLICE, when: more_than_five_axes}
    unstable: true
    versions: {micro: "0.dev20261023182759"}

  - id: micro-rank-7
    summary: >-
      Operators accept tensors of more than six axes, and copy their shapes into room for six. So
      they skip elements, or crash.
    effects: [wrong values, crash]
    refusable: true
    ordinary: false
    kernels: builtin
    trigger: {operators: any, when: more_than_six_axes}
    unstable: true
    versions: {micro: "0.dev20261023182759"}

  - id: micro-slice-strings
    summary: SLICE, STRIDED_SLICE and SQUEEZE crash on strings, which other operators refuse.
    effects: crash
    at: prepare
    refusable: true
    ordinary: true
    kernels: builtin
    trigger: {operators: [SLICE, STRIDED_SLICE, SQUEEZE], when: string_input}
    versions: {micro: "0.dev20261023182759"}

  - id: micro-detection-classes
    summary: >-
      TFLite_Detection_PostProcess with several classes for each box counts each class as a box. So
      it skips rows, and can write past its outputs.
    effects: [wrong values, crash]
    ordinary: true
    kernels: builtin
    trigger: {operators: TFLite_Detection_PostProcess, when: several_classes_for_each_box}
    unstable: true
    versions: {micro: "0.dev20261023182759"}

  - id: micro-mean-empty
    summary: MEAN crashes on an empty tensor.
    effects: crash
    refusable: true
    ordinary: false
    kernels: builtin
    trigger: {operators: MEAN, when: empty_input}
    unstable: true
    versions: {micro: "0.dev20261023182759"}

  - id: l2-normalization-long
    summary: >-
      L2_NORMALIZATION in 8 bits keeps its sum of squares in 32 bits, which more than 33,000
      elements can overflow.
    effects: wrong values
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: L2_NORMALIZATION, types: [int8, uint8], when: squares_past_31_bits}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: micro-logistic-coarse
    summary: LOGISTIC in int8 gives 0 for 0, and not a half, if its input is in steps of 8 or more.
    effects: wrong values
    ordinary: false
    kernels: builtin
    trigger: {operators: LOGISTIC, types: int8, when: zero_in_coarse_steps}
    versions: {micro: "0.dev20261023182759"}
