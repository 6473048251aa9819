# Faults of convolutions and matrix products.
version: 1
faults:
  - id: stride-past-filter
    rows: [conv, depthwise]
    summary: >-
      With SAME padding and a stride that skips the image's last row or column, CONV_2D and
      DEPTHWISE_CONV_2D can miss the image and give the bias alone.
    effects: wrong values
    ordinary: true
    kernels: xnnpack
    trigger: {operators: [CONV_2D, DEPTHWISE_CONV_2D], when: stride_skips_edge}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.1.6", library: "2.6.2 to 2.17.1"}

  - id: depthwise-no-bias
    summary: DEPTHWISE_CONV_2D accepts two inputs, and then crashes in invoke for want of a bias.
    effects: crash
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: DEPTHWISE_CONV_2D, when: no_bias}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all"}

  - id: transpose-conv-cropped
    summary: TRANSPOSE_CONV crashes if its output is smaller than its stride.
    effects: crash
    at: [prepare, invoke]
    ordinary: true
    kernels: xnnpack
    trigger: {operators: TRANSPOSE_CONV, when: output_below_stride}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.1.3", library: "2.17.1"}

  - id: matmul-adjoint-broadcast
    summary: BATCH_MATMUL with adj_x leaves batches unwritten if the right operand has a batch of one.
    effects: wrong values
    spares: {elements: [[0, 0, 0], [0, 1, 0]]}
    stray_values: true
    ordinary: true
    kernels: builtin
    trigger: {operators: BATCH_MATMUL, when: adjoint_with_shared_right}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.1.4", library: "2.17.1"}

  - id: matmul-zero-point
    summary: BATCH_MATMUL in int8 ignores the right operand's zero point.
    effects: wrong values
    ordinary: true
    kernels: xnnpack
    trigger: {operators: BATCH_MATMUL, types: int8, when: right_zero_point}
    versions: {litert: "2.0.2 to 2.1.2"}

  - id: dense-int16-no-bias
    summary: FULLY_CONNECTED in int16 keeps its sum in 32 bits if it has no bias, and overflows.
    effects: wrong values
    ordinary: true
    kernels: builtin
    trigger: {operators: FULLY_CONNECTED, types: int16, when: sum_past_32_bits_without_bias}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "2.17.1 to 2.23.0"}

  - id: dense-int4-large-sum
    summary: FULLY_CONNECTED in int8 with int4 weights wraps around if its sum and bias reach 2^27.
    effects: wrong values
    ordinary: false
    kernels: xnnpack
    trigger: {operators: FULLY_CONNECTED, types: int8, when: int4_sum_past_27_bits}
    processors: AVX-512
    versions: {litert: "2.1.5 to 2.4.1", library: "2.22.0 to 2.23.0"}

  - id: depthwise-spreads-infinity
    summary: >-
      DEPTHWISE_CONV_2D gives NaN where an infinity or NaN lies near its window, but outside it.
    effects: wrong values
    ordinary: false
    kernels: xnnpack
    trigger:
      operators: [DEPTHWISE_CONV_2D, CONV_2D]
      types: [float32, float16]
      when: depthwise_input_not_finite
    processors: [AVX2, AVX-512]
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "2.17.1 to 2.23.0", litertjs: "2.5.3"}

  - id: matmul-dynamic-range-empty
    summary: BATCH_MATMUL of float32 and int8 crashes on an empty batch, or refuses it.
    effects: [crash, refusal]
    at: prepare
    ordinary: false
    kernels: [xnnpack, builtin, reference]
    trigger: {operators: BATCH_MATMUL, types: float32, when: empty_with_int8_right}
    versions: {litert: "2.3.0 to 2.4.1", library: "2.22.0 to 2.23.0"}

  - id: matmul-per-channel
    summary: >-
      BATCH_MATMUL in int8 accepts a right operand with a scale for each column, as
      ai-edge-quantizer writes it, and gives zeros.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: BATCH_MATMUL, types: [int8, int16], when: right_per_channel}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: matmul-dynamic-range-batches
    summary: >-
      BATCH_MATMUL of float32 and int8 uses another row's factor or sum if there are several batch
      axes.
    effects: wrong values
    spares: {elements: [[0, 0, 0, 0], [0, 1, 0, 0]]}
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: BATCH_MATMUL, types: float32, when: int8_right_and_two_batch_axes}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all"}

  - id: matmul-broadcast-empty
    summary: XNNPACK takes a BATCH_MATMUL that broadcasts over an empty batch, and then refuses it.
    effects: [refusal, crash]
    at: prepare
    ordinary: false
    kernels: xnnpack
    trigger: {operators: BATCH_MATMUL, when: empty_input}
    versions: {litert: "all", library: "2.17.1 to 2.23.0"}

  - id: dense-dynamic-range-long
    summary: >-
      Products and convolutions of float32 and int8 with asymmetric inputs add up a row of weights in
      16 bits, which overflows past about 2,000 large weights of one sign.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger:
      operators: [BATCH_MATMUL, CONV_2D, FULLY_CONNECTED]
      types: float32
      when: weights_past_eight_lanes_of_16_bits
    processors: [AVX2, AVX-512]
    versions: {litert: "all", library: "2.17.1 to 2.23.0"}

  - id: dense-per-channel-rank
    summary: >-
      FULLY_CONNECTED in int16, or on the reference kernels, misplaces its results if it has a scale
      for each output and that output is no matrix.
    effects: [wrong values, crash]
    at: [invoke, afterwards]
    stray_values: true
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: FULLY_CONNECTED, types: [int8, int16], when: per_channel_and_no_matrix}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 1.0.1", library: "2.6.2 to 2.17.1"}

  - id: dynamic-range-int4
    summary: FULLY_CONNECTED and CONV_2D of float32 accept int4 weights that they cannot read.
    effects: [wrong values, crash]
    stray_values: true
    refusable: true
    ordinary: true
    kernels: [builtin, reference]
    trigger:
      operators: [FULLY_CONNECTED, CONV_2D, DEPTHWISE_CONV_2D]
      types: float32
      when: int4_weights
    versions: {tflite-runtime: "2.14.0"}

  - id: matmul-dynamic-range-per-channel
    summary: BATCH_MATMUL of float32 and int8 accepts a scale for each column, and gives zeros.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: BATCH_MATMUL, types: float32, when: right_per_channel}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 1.0.1", library: "2.6.2 to 2.17.1"}

  - id: matmul-dynamic-range-computed
    summary: >-
      XNNPACK takes a BATCH_MATMUL of float32 by int8 that is not constant, and gives zeros or
      refuses it.
    effects: [wrong values, refusal]
    at: prepare
    ordinary: true
    kernels: xnnpack
    trigger: {operators: BATCH_MATMUL, types: float32, when: computed_int8_right}
    versions: {litert: "all", library: "2.17.1 to 2.23.0"}

  - id: conv-3d-dilated-pixel
    summary: >-
      CONV_3D with a dilated filter copies as many channels as its input is deep. So it misses some,
      or writes past its scratch memory.
    effects: [wrong values, crash]
    stray_values: true
    ordinary: true
    kernels: builtin
    trigger: {operators: CONV_3D, when: dilated_with_depth_unlike_channels}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.2.0", library: "2.6.2 to 2.17.1"}

  - id: conv-equal-channel-scales
    summary: >-
      CONV_2D of float32 and int8 gives the bias alone if each channel has a scale of its own, and
      they are all equal.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: CONV_2D, types: float32, when: equal_channel_scales}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 1.0.1", library: "2.6.2 to 2.17.1"}

  - id: conv-3d-transpose-padding
    summary: >-
      CONV_3D_TRANSPOSE can misplace its results if it pads the depth and the height differently.
    effects: [wrong values, crash]
    stray_values: true
    ordinary: true
    kernels: builtin
    trigger: {operators: CONV_3D_TRANSPOSE, when: depth_padded_unlike_height}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.1.6", library: "2.6.2 to 2.17.1"}

  - id: depthwise-empty-batch
    summary: DEPTHWISE_CONV_2D in int8 divides by zero on an empty batch.
    effects: crash
    refusable: true
    ordinary: false
    kernels: builtin
    trigger: {operators: DEPTHWISE_CONV_2D, types: int8, when: empty_input}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.1.6"}

  - id: conv-filter-fills-image
    summary: >-
      CONV_2D on several threads computes only the first pixel if it has SAME padding and a filter of
      2 by 2, 2 by 1 or 1 by 2 that is as large as the image.
    effects: wrong values
    spares: {elements: [[0, 0, 0, 0]]}
    stray_values: true
    ordinary: true
    kernels: builtin
    trigger: {operators: CONV_2D, types: float32, when: filter_as_large_as_image}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 1.0.1, 1.1.1 to 2.4.1", library: "all"}

  - id: transpose-conv-int16-no-bias
    summary: TRANSPOSE_CONV in int16 keeps its sum in 32 bits if it has no bias, and overflows.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: TRANSPOSE_CONV, types: int16, when: transposed_sum_past_32_bits_without_bias}
    versions: {tflite-runtime: "2.14.0"}

  - id: matmul-rank-7
    summary: XNNPACK crashes on a BATCH_MATMUL of seven axes, which the builtin kernel refuses.
    effects: crash
    at: prepare
    refusable: true
    ordinary: false
    kernels: xnnpack
    trigger: {operators: BATCH_MATMUL, when: more_than_six_axes}
    versions: {library: "2.22.0 to 2.23.0"}

  - id: dynamic-range-per-channel
    summary: >-
      FULLY_CONNECTED and EMBEDDING_LOOKUP of float32 give zeros if their integer weights have a
      scale for each row, and the file does not ask for a newer version of the operator.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: [EMBEDDING_LOOKUP, FULLY_CONNECTED], types: float32, when: right_per_channel}
    rows: [dense, embedding]
    versions: {tflite-runtime: "2.14.0", library: "2.6.2 to 2.17.1", micro: "0.dev20261023182759"}
