# Of the GPU's rewrites of a graph, in fp32. Each was seen on lavapipe and on SwiftShader.
version: 1
faults:
  - id: gpu-sparse-float16
    summary: >-
      Sparse weights in float16 are read from stray memory, as in MediaPipe's sparse face detector.
    effects: wrong values
    stray_values: true
    ordinary: true
    kernels: gpu
    trigger: {operators: DEQUANTIZE, when: densified_input}
    versions: {litert: "2.4.1"}

  - id: gpu-pad-then-pool
    summary: PAD is merged into the pool after it, which then passes over its zeros.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: PAD, when: pooled}
    versions: {litert: "2.4.1"}

  - id: gpu-output-sliced-whole
    summary: >-
      A slice that keeps everything is taken out, and leaves zeros in its operand if that is an
      output.
    effects: wrong values
    spares: {outputs: [1]}
    ordinary: true
    kernels: gpu
    trigger: {operators: [SLICE, STRIDED_SLICE], when: all_of_an_output}
    versions: {litert: "2.4.1"}

  - id: gpu-parts-combined
    summary: An elementwise operator misreads two results of one SPLIT or UNPACK.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger:
      operators: [ADD, SUB, MUL, DIV, POW, MAXIMUM, MINIMUM, FLOOR_DIV, FLOOR_MOD, SQUARED_DIFFERENCE,
        EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
      when: operands_of_one_producer
    versions: {litert: "2.4.1"}

  - id: gpu-add-output-then-sum
    summary: >-
      ADD is merged into a SUM or MEAN after it, and gives its first operand if its result is an
      output too.
    effects: wrong values
    spares: {outputs: [1]}
    ordinary: true
    kernels: gpu
    trigger: {operators: ADD, when: output_that_is_reduced}
    versions: {litert: "2.4.1"}

  - id: gpu-operand-twice
    summary: Some operators end the process if they are given one tensor twice.
    effects: crash
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: [BATCH_MATMUL, FULLY_CONNECTED, PACK, SELECT_V2], when: operand_twice}
    versions: {litert: "2.4.1"}

  - id: gpu-dequantized-weights-refused
    summary: A matrix product is refused if a DEQUANTIZE makes its weights of integers.
    effects: refusal
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: [FULLY_CONNECTED, BATCH_MATMUL], when: weights_dequantized_from_integers}
    versions: {litert: "2.4.1"}

  - id: gpu-rank-6-refused
    summary: >-
      A model of six axes that runs only on XNNPACK is refused once the GPU is asked for too.
    effects: refusal
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: [PAD, BATCH_MATMUL], when: past_five_axes}
    versions: {litert: "2.4.1"}

  - id: gpu-late-size-refused
    summary: >-
      A model is refused if a tensor is sized only as it runs, as by a SLICE of an open dimension.
    effects: refusal
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: [SLICE, RESHAPE], when: sized_as_it_runs}
    versions: {litert: "2.4.1"}

  - id: gpu-division-then-sum
    summary: >-
      A division, LOG or RSQRT turns a later sum over its channels into NaN, unless their number is
      a multiple of four.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: [DIV, FLOOR_DIV, FLOOR_MOD, LOG, RSQRT], when: spare_channels_summed}
    versions: {litert: "2.4.1"}

  - id: gpu-outputs-exchanged
    summary: >-
      Outputs change places if some are results of a SPLIT, and another is a slice that keeps all of
      such a result.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: [SLICE, STRIDED_SLICE], when: all_of_a_part_beside_outputs}
    versions: {litert: "2.4.1"}

  - id: gpu-product-output-then-scaled
    summary: >-
      An ADD or MUL of a constant is merged into the convolution or FULLY_CONNECTED before it, which
      so leaves zeros if its result is an output too.
    effects: wrong values
    spares: {outputs: [1]}
    ordinary: true
    kernels: gpu
    trigger: {operators: [ADD, MUL], when: constant_with_a_product_that_is_output}
    versions: {litert: "2.4.1"}

  - id: gpu-language-composites
    summary: >-
      A language model's composites end the process: odml.rms_norm with constant weights,
      odml.cache_update and odml.sdpa_transposed.
    effects: crash
    at: prepare
    ordinary: true
    kernels: gpu
    trigger: {operators: STABLEHLO_COMPOSITE, when: composite_of_a_language_model}
    versions: {litert: "2.4.1"}
