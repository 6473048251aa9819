# Faults that `fuzz --ops` found in released runtimes; docs/appendix/runtime-faults.md has more.
version: 1
cases:
  - id: operators/stride-past-filter
    title: ${operator} with SAME padding is right when its stride skips the last column
    level: core
    routes: first
    why: >-
      A filter one pixel wide with a stride of 2 needs no padding on an image two pixels wide, and
      sees only the first column: 1 * 10 + 3 * 100 + 5. Small whole numbers are exact in float32.
    params:
      conv: {operator: CONV_2D, model: op_conv_skipping.bin}
      depthwise: {operator: DEPTHWISE_CONV_2D, model: op_depthwise_skipping.bin}
    steps:
      - open: {model: $model, xnnpack: true}
      - allocate
      - write: {input: 0, dtype: float32, shape: [1, 2, 2, 1], values: [1, 2, 3, 4]}
      - invoke
      - read: {output: 0}
        expect: {shape: [1, 1, 1, 1], values: [315]}

  - id: operators/transpose-conv-cropped
    title: TRANSPOSE_CONV is right when its output is smaller than its stride
    level: core
    routes: first
    why: >-
      SAME padding crops one row and column before the 4x4 filter and two after it, which leaves the
      weight at [1, 1], a 6.
    steps:
      - open: {model: op_transpose_conv_cropped.bin, xnnpack: true}
      - allocate
      - write: {input: 0, dtype: float32, shape: [1, 1, 1, 1], values: [2]}
      - invoke
      - read: {output: 0}
        expect: {shape: [1, 1, 1, 1], values: [12]}

  - id: operators/depthwise-no-bias
    title: DEPTHWISE_CONV_2D without a bias is right, or is refused
    level: safe
    routes: first
    why: The kernel's own check allows two inputs as well as three.
    steps:
      - attempt:
          - open: {model: op_depthwise_no_bias.bin, xnnpack: false}
          - allocate
          - write: {input: 0, dtype: float32, shape: [1, 1, 1, 1], values: [2]}
          - invoke
          - read: {output: 0}
            expect: {shape: [1, 1, 1, 1], values: [20]}
