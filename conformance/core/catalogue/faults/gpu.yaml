# Of the GPU kernels, in fp32. Each was seen on two Vulkan drivers: lavapipe and SwiftShader.
version: 1
faults:
  - id: gpu-constant-first-axis
    summary: >-
      An elementwise operator misreads a constant that varies along the result's first axis. Adding
      a constant vector to a vector adds only its first element.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger:
      operators: [ADD, SUB, MUL, DIV, POW, ATAN2, MAXIMUM, MINIMUM, FLOOR_DIV, FLOOR_MOD,
        SQUARED_DIFFERENCE, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
      when: constant_along_first_axis
    versions: {litert: "2.4.1"}

  - id: gpu-operand-of-lower-rank
    summary: An elementwise operator misreads an operand that has fewer axes than its result.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger:
      operators: [ADD, SUB, MUL, DIV, POW, ATAN2, MAXIMUM, MINIMUM, FLOOR_DIV, FLOOR_MOD,
        SQUARED_DIFFERENCE, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
      when: computed_operand_of_lower_rank
    versions: {litert: "2.4.1"}

  - id: gpu-int32-activation
    summary: Arithmetic in int32 gives zeros if it has a fused activation.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: [ADD, SUB, MUL, DIV], types: int32, when: fused_activation}
    versions: {litert: "2.4.1"}

  - id: gpu-int32-constant-rounded
    summary: A single int32 constant is rounded to a float32.
    effects: wrong values
    ordinary: false
    kernels: gpu
    trigger:
      operators: [ADD, SUB, MUL, DIV, POW, ATAN2, MAXIMUM, MINIMUM, FLOOR_DIV, FLOOR_MOD,
        SQUARED_DIFFERENCE, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
      types: int32
      when: constant_past_24_bits
    versions: {litert: "2.4.1"}

  - id: gpu-int32-constant-vector
    summary: An elementwise operator misreads an int32 constant of several elements.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger:
      operators: [ADD, SUB, MUL, DIV, POW, ATAN2, MAXIMUM, MINIMUM, FLOOR_DIV, FLOOR_MOD,
        SQUARED_DIFFERENCE, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, RIGHT_SHIFT]
      types: int32
      when: constant_of_several_elements
    versions: {litert: "2.4.1"}

  - id: gpu-narrow-integer-constant
    summary: An elementwise operator crashes on a constant of bfloat16, or of plain 8 or 16 bits.
    effects: crash
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger:
      operators: [ADD, SUB, MUL, DIV, POW, ATAN2, MAXIMUM, MINIMUM, FLOOR_DIV, FLOOR_MOD,
        SQUARED_DIFFERENCE, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, RIGHT_SHIFT]
      types: [int8, uint8, int16, bfloat16]
      when: unquantized_constant
    versions: {litert: "2.4.1"}

  - id: gpu-pow-negative-base
    summary: POW gives NaN, or loses the sign, if its base is not positive.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: POW, when: base_not_positive}
    versions: {litert: "2.4.1"}

  - id: gpu-leaky-relu-slope
    summary: LEAKY_RELU is wrong for a slope below 0 or above 1.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: LEAKY_RELU, when: slope_outside_0_to_1}
    versions: {litert: "2.4.1"}

  - id: gpu-nan-dropped
    summary: A NaN or an infinity does not come out as it should. Shaders need not keep them.
    effects: wrong values
    ordinary: false
    kernels: gpu
    trigger: {operators: any, when: operand_not_finite}
    versions: {litert: "2.4.1"}

  - id: gpu-empty-tensor
    summary: An empty tensor ends in a division by zero, or in a shader that does not compile.
    effects: [crash, refusal]
    at: [prepare, invoke]
    ordinary: false
    kernels: gpu
    trigger: {operators: any, when: empty_operand_or_result}
    versions: {litert: "2.4.1"}

  - id: gpu-resize-partly-taken
    summary: >-
      If the GPU takes only a part of a model, what it hands to the CPU keeps its size through a
      resize, or the resize is refused.
    effects: [wrong values, refusal]
    stray_values: true
    ordinary: true
    kernels: gpu
    trigger: {operators: any, when: resized_with_others}
    versions: {litert: "2.4.1"}

  - id: gpu-softmax-of-vector
    summary: SOFTMAX of a tensor with one axis gives all ones.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: SOFTMAX, when: one_axis}
    versions: {litert: "2.4.1"}

  - id: gpu-cumsum-options
    summary: CUMSUM ignores `exclusive` and `reverse`.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: CUMSUM, when: exclusive_or_reversed}
    versions: {litert: "2.4.1"}

  - id: gpu-cumsum-negative-axis
    summary: CUMSUM crashes on a negative axis.
    effects: crash
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: CUMSUM, when: negative_axis}
    versions: {litert: "2.4.1"}

  - id: gpu-half-refused
    summary: >-
      A float16 or bfloat16 model that runs on XNNPACK is refused once the GPU is asked for too.
    effects: refusal
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: any, when: in_16_bit_floats}
    versions: {litert: "2.4.1"}

  - id: gpu-arg-max-bool
    summary: ARG_MAX of bools gives 0.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: ARG_MAX, when: bool_input}
    versions: {litert: "2.4.1"}

  - id: gpu-topk-short
    summary: TOPK_V2 of a row shorter than four divides by zero.
    effects: crash
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: TOPK_V2, when: short_rows}
    versions: {litert: "2.4.1"}

  - id: gpu-topk-tail
    summary: TOPK_V2 ignores what follows the last whole group of four in a row.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: TOPK_V2, when: rows_with_a_rest}
    versions: {litert: "2.4.1"}

  - id: gpu-reverse-last-axis
    summary: REVERSE_V2 of the last axis is wrong unless its length is a multiple of four.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: REVERSE_V2, when: reversed_rows_with_a_rest}
    versions: {litert: "2.4.1"}

  - id: gpu-runtime-bias
    summary: An operator with constant weights aborts if its bias is no constant.
    effects: crash
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED], when: computed_bias}
    versions: {litert: "2.4.1"}

  - id: gpu-grouped-convolution
    summary: >-
      CONV_2D ignores its groups if its weights are no constant, or are quantized for a float input.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: CONV_2D, when: groups_without_plain_weights}
    versions: {litert: "2.4.1"}

  - id: gpu-conv-1x1-stride
    summary: CONV_2D of 1x1 ignores its stride if its weights are quantized.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: CONV_2D, when: strided_quantized_pixel}
    versions: {litert: "2.4.1"}

  - id: gpu-depthwise-1x1-multiplier
    summary: DEPTHWISE_CONV_2D of 1x1 with a depth multiplier mixes up its weights.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: DEPTHWISE_CONV_2D, when: multiplier_of_one_pixel}
    versions: {litert: "2.4.1"}

  - id: gpu-depthwise-runtime-weights
    summary: DEPTHWISE_CONV_2D with a depth multiplier crashes if its weights are no constant.
    effects: crash
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: DEPTHWISE_CONV_2D, when: multiplier_with_computed_weights}
    versions: {litert: "2.4.1"}

  - id: gpu-transpose-conv-same
    summary: >-
      TRANSPOSE_CONV with SAME padding is shifted for some sizes of its filter, input and output.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: TRANSPOSE_CONV, when: same_padding_otherwise}
    versions: {litert: "2.4.1"}

  - id: gpu-dense-flattened
    summary: >-
      FULLY_CONNECTED misreads a vector, and any input whose last axis is not that of the weights.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: FULLY_CONNECTED, when: input_to_be_flattened}
    versions: {litert: "2.4.1"}

  - id: gpu-pad-rank-3
    summary: PAD of three axes pads the wrong ones.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: [PAD, PADV2], when: three_axes}
    versions: {litert: "2.4.1"}

  - id: gpu-pad-batch
    summary: PAD fills a new batch with a copy of another.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: [PAD, PADV2], when: batch_padded}
    versions: {litert: "2.4.1"}

  - id: gpu-padv2-int32
    summary: PADV2 in int32 crashes.
    effects: crash
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: PADV2, when: int32_input}
    versions: {litert: "2.4.1"}

  - id: gpu-pad-output-then-add
    summary: >-
      PAD is merged into an ADD, a convolution or a pool after it, and so leaves zeros if its result
      is an output too.
    effects: wrong values
    spares: {outputs: [1]}
    ordinary: true
    kernels: gpu
    trigger: {operators: [PAD, PADV2], when: output_that_is_merged}
    versions: {litert: "2.4.1"}

  - id: gpu-concatenation-of-one
    summary: CONCATENATION of one tensor gives zeros.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: CONCATENATION, when: one_operand}
    versions: {litert: "2.4.1"}

  - id: gpu-transpose-negative-axis
    summary: TRANSPOSE crashes on a negative axis.
    effects: crash
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: TRANSPOSE, when: negative_axis}
    versions: {litert: "2.4.1"}

  - id: gpu-gather-batch-dims
    summary: GATHER ignores `batch_dims`.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: GATHER, when: with_batch_dims}
    versions: {litert: "2.4.1"}

  - id: gpu-update-slice-unclamped
    summary: DYNAMIC_UPDATE_SLICE does not move an update that would not fit.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: DYNAMIC_UPDATE_SLICE, when: start_outside}
    versions: {litert: "2.4.1"}

  - id: gpu-embedding-quantized
    summary: EMBEDDING_LOOKUP misreads a table that has one scale.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: EMBEDDING_LOOKUP, when: table_with_one_scale}
    versions: {litert: "2.4.1"}

  - id: gpu-embedding-rank-3
    summary: EMBEDDING_LOOKUP ends the process if its table has more than two axes.
    effects: crash
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: EMBEDDING_LOOKUP, when: table_of_more_axes}
    versions: {litert: "2.4.1"}

  - id: gpu-one-hot-quantized
    summary: ONE_HOT loses quantized values.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: ONE_HOT, when: quantized_output}
    versions: {litert: "2.4.1"}

  - id: gpu-one-hot-runtime-values
    summary: ONE_HOT crashes if a value is no constant.
    effects: crash
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: ONE_HOT, when: computed_on_or_off}
    versions: {litert: "2.4.1"}

  - id: gpu-dequantized-constant-output
    summary: DEQUANTIZE of a constant gives zeros if its result is an output, or is refused.
    effects: [wrong values, refusal]
    at: prepare
    ordinary: true
    kernels: gpu
    trigger: {operators: DEQUANTIZE, when: constant_made_an_output}
    versions: {litert: "2.4.1"}

  - id: gpu-quantized-lower-rank
    summary: >-
      An elementwise operator reads a quantized operand as zeros if it has fewer axes than the
      result.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger:
      operators: [ADD, SUB, MUL, DIV, POW, MAXIMUM, MINIMUM, FLOOR_DIV, FLOOR_MOD, SQUARED_DIFFERENCE,
        EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
      when: quantized_operand_of_lower_rank
    versions: {litert: "2.4.1"}

  - id: gpu-bool-lower-rank
    summary: An elementwise operator misreads bools that have fewer axes than its result.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger:
      operators: [EQUAL, NOT_EQUAL, LOGICAL_AND, LOGICAL_OR]
      when: bool_operand_of_lower_rank
    versions: {litert: "2.4.1"}

  - id: gpu-dense-quantized-rows
    summary: >-
      FULLY_CONNECTED with quantized weights computes only some rows, or is refused, if it is to
      flatten an input of more than two axes.
    effects: [wrong values, refusal]
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: FULLY_CONNECTED, when: quantized_weights_on_several_axes}
    versions: {litert: "2.4.1"}

  - id: gpu-dense-runtime-weights
    summary: FULLY_CONNECTED drops its bias if its weights are no constant.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: FULLY_CONNECTED, when: bias_with_computed_weights}
    versions: {litert: "2.4.1"}

  - id: gpu-dense-runtime-scales
    summary: >-
      FULLY_CONNECTED ends the process on weights that have several scales and are no constant.
    effects: crash
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: FULLY_CONNECTED, when: computed_weights_with_scales}
    versions: {litert: "2.4.1"}

  - id: gpu-embedding-blocks
    summary: >-
      EMBEDDING_LOOKUP crashes on a blockwise table, and on a quantized one that is no constant.
    effects: crash
    at: [prepare, invoke]
    ordinary: true
    kernels: gpu
    trigger: {operators: EMBEDDING_LOOKUP, when: table_in_blocks_or_computed}
    versions: {litert: "2.4.1"}

  - id: gpu-arg-max-negative
    summary: >-
      ARG_MAX of negative numbers gives a position past the end of a row whose length is no multiple
      of four.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: ARG_MAX, when: negative_row_with_a_rest}
    versions: {litert: "2.4.1"}

  - id: gpu-cumsum-first-axis
    summary: CUMSUM along the first of fewer than four axes only copies.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: CUMSUM, when: first_of_fewer_than_four_axes}
    versions: {litert: "2.4.1"}

  - id: gpu-mirror-pad-rank-3
    summary: MIRROR_PAD of three axes mixes them up.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: MIRROR_PAD, when: three_axes}
    versions: {litert: "2.4.1"}

  - id: gpu-update-slice-rank-3
    summary: DYNAMIC_UPDATE_SLICE of fewer than four axes writes to the wrong place.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: DYNAMIC_UPDATE_SLICE, when: start_on_another_axis}
    versions: {litert: "2.4.1"}

  - id: gpu-padv2-value-rounded
    summary: PADV2 rounds its value to six decimals.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: PADV2, types: float32, when: value_of_many_decimals}
    versions: {litert: "2.4.1"}

  - id: gpu-transpose-bias-same
    summary: >-
      MediaPipe's transposed convolution with SAME padding is shifted against the CPU's, if its
      filter is three or more pixels wide.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: Convolution2DTransposeBias, when: same_padding_otherwise}
    versions: {litert: "2.4.1"}

  - id: gpu-pad-bool
    summary: PAD of bools gives false.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: [PAD, PADV2], when: bool_input}
    versions: {litert: "2.4.1"}

  - id: gpu-compare-quantized
    summary: A comparison may take two equal quantized numbers for unequal.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger:
      operators: [EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL]
      when: equal_quantized_operands
    versions: {litert: "2.4.1"}

  - id: gpu-pad-int32
    summary: PAD in int32 gives zeros.
    effects: wrong values
    spares: {elements: [[0, 0, 0, 1]]}
    ordinary: true
    kernels: gpu
    trigger: {operators: PAD, when: int32_input}
    versions: {litert: "2.4.1"}

  - id: gpu-select-lower-rank
    summary: SELECT_V2 is refused if its condition has fewer axes than a result of one batch.
    effects: refusal
    at: prepare
    ordinary: true
    kernels: gpu
    trigger: {operators: SELECT_V2, when: short_condition_for_one_batch}
    versions: {litert: "2.4.1"}

  - id: gpu-max-pool-floor
    summary: MAX_POOL_2D gives no less than -10,000.
    effects: wrong values
    ordinary: false
    kernels: gpu
    trigger: {operators: MAX_POOL_2D, when: input_below_the_floor}
    versions: {litert: "2.4.1"}

  - id: gpu-cumsum-single-batch
    summary: CUMSUM along the first of four axes gives zeros if that axis has one element.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: CUMSUM, when: along_a_single_batch}
    versions: {litert: "2.4.1"}

  - id: gpu-select-condition-misread
    summary: SELECT_V2 lays a condition of fewer axes along the first axes, and not the last.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: SELECT_V2, when: short_condition_for_several_batches}
    versions: {litert: "2.4.1"}

  - id: gpu-arg-max-long-tie
    summary: ARG_MAX of more than 256 numbers may give a later one of two that are the largest.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: ARG_MAX, when: tie_in_a_long_row}
    versions: {litert: "2.4.1"}

  - id: gpu-arg-max-quantized-tie
    summary: ARG_MAX may take the later of two equal quantized numbers for the larger.
    effects: wrong values
    ordinary: true
    kernels: gpu
    trigger: {operators: ARG_MAX, when: tie_of_quantized_numbers}
    versions: {litert: "2.4.1"}
