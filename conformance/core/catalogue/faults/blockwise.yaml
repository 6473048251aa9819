version: 1
faults:
  - id: blockwise-wrong-values
    summary: FULLY_CONNECTED accepts blockwise weights, takes no account of their scales, and gives zeros.
    effects: wrong values
    refusable: true
    ordinary: true
    kernels: reference
    trigger: {operators: FULLY_CONNECTED, when: blockwise_weights, in_micro: blocks_of_any_shape}
    rows: ["", int8]
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.3.0", micro: "0.dev20261023182759"}

  - id: blockwise-delegate
    summary: With XNNPACK, FULLY_CONNECTED accepts blockwise weights and gives other numbers.
    effects: [wrong values, crash]
    stray_values: true
    unstable: true
    refusable: true
    ordinary: true
    kernels: xnnpack
    trigger: {operators: FULLY_CONNECTED, when: blockwise_weights}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 1.2.0, 1.4.0 to 2.0.3", library: "2.17.1"}

  - id: blockwise-eight-bits
    summary: FULLY_CONNECTED accepts blockwise weights of 8 bits, and gives zeros.
    effects: wrong values
    refusable: true
    ordinary: true
    kernels: builtin
    trigger: {operators: FULLY_CONNECTED, when: blockwise_int8_weights}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.3.0", library: "all"}

  - id: blockwise-activation
    summary: >-
      FULLY_CONNECTED with blockwise weights leaves out its fused activation, and gives wrong values
      for fewer than four channels.
    effects: [wrong values, crash]
    stray_values: true
    unstable: true
    refusable: true
    ordinary: true
    kernels: builtin
    trigger: {operators: FULLY_CONNECTED, when: blockwise_with_activation_or_few_channels}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.3.0", library: "2.17.1 to 2.23.0"}

  - id: blockwise-unread
    summary: Releases that are older than blockwise weights accept them in FULLY_CONNECTED, and misread them.
    effects: [wrong values, crash]
    stray_values: true
    unstable: true
    refusable: true
    ordinary: true
    kernels: builtin
    trigger: {operators: FULLY_CONNECTED, when: blockwise_weights}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 1.2.0", library: "2.17.1"}

  - id: delegate-zero-scale
    summary: >-
      XNNPACK takes weights that have a scale of zero for a channel or a block, as ai-edge-quantizer
      can write them, and then refuses them. LiteRT.js gives wrong values instead.
    effects: [refusal, wrong values]
    at: prepare
    stray_values: true
    ordinary: true
    kernels: xnnpack
    trigger: {operators: [FULLY_CONNECTED, BATCH_MATMUL, CONV_2D], when: weight_scale_of_zero}
    versions: {litert: "all", library: "2.17.1 to 2.23.0", litertjs: "2.5.3"}

  - id: blockwise-lookup
    summary: EMBEDDING_LOOKUP accepts a blockwise table, and gives zeros.
    effects: [wrong values, crash]
    refusable: true
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: EMBEDDING_LOOKUP, when: blockwise_weights, in_micro: blocks_of_any_shape}
    rows: ["", int8]
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 1.3.0", library: "2.6.2 to 2.17.1", micro: "0.dev20261023182759"}

  - id: blockwise-dequantize
    summary: DEQUANTIZE accepts blockwise weights, and gives zeros.
    effects: wrong values
    refusable: true
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: DEQUANTIZE, when: blockwise_weights, in_micro: blocks_of_any_shape}
    rows: ["", int8]
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.3.0", library: "all", micro: "0.dev20261023182759"}
