# Operators that move elements, and control flow.
version: 1
faults:
  - id: delegate-rank-7
    summary: XNNPACK takes some operators on tensors of more than six axes, and then refuses them.
    effects: refusal
    at: prepare
    ordinary: false
    kernels: xnnpack
    trigger:
      operators: [FULLY_CONNECTED, MEAN, SUM, REDUCE_MAX, REDUCE_MIN, CONCATENATION, SPLIT, SOFTMAX,
        READ_VARIABLE, ASSIGN_VARIABLE]
      when: more_than_six_axes
    versions: {litert: "1.1.0 to 2.4.1", library: "2.22.0 to 2.23.0", litertjs: "2.5.3"}

  - id: delegate-empty-batch
    summary: >-
      A pool, DEPTH_TO_SPACE or SPACE_TO_DEPTH of an empty batch gives its output an arbitrary shape,
      for which memory is often refused.
    effects: [wrong shape, refusal, crash]
    at: [prepare, invoke, afterwards]
    ordinary: false
    kernels: xnnpack
    trigger:
      operators: [MAX_POOL_2D, AVERAGE_POOL_2D, DEPTH_TO_SPACE, SPACE_TO_DEPTH]
      when: empty_input
    unstable: true
    versions: {litert: "all", library: "2.17.1 to 2.23.0", litertjs: "2.5.3"}

  - id: reverse-empty
    summary: REVERSE_V2 and REVERSE_SEQUENCE crash on an empty tensor.
    effects: crash
    refusable: true
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: [REVERSE_V2, REVERSE_SEQUENCE], when: empty_input}
    unstable: true
    versions: {litert: "all", library: "2.17.1 to 2.23.0"}

  - id: slice-idle-ellipsis
    summary: >-
      STRIDED_SLICE takes the wrong part if an ellipsis that stands for no axes comes before another
      index. Before a new axis, it gives an arbitrary shape.
    effects: [wrong values, wrong shape, crash]
    at: [invoke, afterwards]
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: STRIDED_SLICE, when: ellipsis_of_no_axes}
    unstable: true
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all"}

  - id: slice-end-zero
    summary: STRIDED_SLICE takes an end of 0 for the end of the axis.
    effects: wrong shape
    refusable: true
    ordinary: false
    kernels: xnnpack
    trigger: {operators: STRIDED_SLICE, when: end_of_zero}
    versions: {litert: "1.1.0 to 2.4.1", library: "2.22.0 to 2.23.0"}

  - id: while-swaps
    summary: WHILE loses a loop variable if its body returns one untouched in the place of another.
    effects: wrong values
    spares: {outputs: [0, 1]}
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: WHILE, when: body_moves_an_input}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "2.17.1 to 2.23.0"}

  - id: reverse-several-axes
    summary: REVERSE_V2 accepts several axes, and reverses only the first.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: REVERSE_V2, when: several_axes}
    versions: {tflite-runtime: "2.14.0", library: "2.6.2"}

  - id: select-rank-6
    summary: SELECT_V2 aborts on a broadcast over six axes.
    effects: crash
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: SELECT_V2, when: select_over_six_axes}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.1.5", library: "2.6.2 to 2.17.1"}

  - id: top-k-zero
    summary: TOPK_V2 aborts if k is 0.
    effects: crash
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: TOPK_V2, when: empty_output}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.1.2", library: "2.17.1"}

  - id: broadcast-to-empty
    summary: BROADCAST_TO an empty shape writes outside its output.
    effects: crash
    at: [invoke, afterwards]
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: BROADCAST_TO, when: empty_output}
    unstable: true
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.1.5", library: "2.6.2 to 2.17.1"}

  - id: transpose-empty
    summary: >-
      TRANSPOSE, and BATCH_MATMUL which uses it, divide by zero on an empty batch of matrices.
    effects: crash
    refusable: true
    ordinary: false
    kernels: [builtin, reference]
    trigger: {operators: [TRANSPOSE, BATCH_MATMUL], when: empty_beyond_two_axes}
    versions: {tflite-runtime: "2.14.0"}

  - id: weights-after-flatbuffer
    summary: A model whose constants are stored after the flatbuffer opens, and then cannot run.
    effects: refusal
    ordinary: true
    kernels: [xnnpack, builtin, reference]
    trigger: {operators: any, when: external_constant}
    versions: {library: "2.6.2 to 2.17.1"}
