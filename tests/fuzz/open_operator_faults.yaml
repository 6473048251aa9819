# Faults that the newest runtime still has; docs/operators.md describes them. No binding could pass
# these cases, so they are not among the bundled specs, and `fuzz --ops` steers around them.
version: 1
cases:
  - id: operators/mul-saturates
    title: MUL in int8 saturates a product that is far out of range
    routes: first
    why: The input stands for 200, and 40,000 is above the largest output, which is stored as 127.
    steps:
      - open: {model: op_mul_wrapping.bin, xnnpack: false}
      - allocate
      - write: {input: 0, dtype: int8, shape: [16], fill: 72}
      - invoke
      - read: {output: 0}
        expect: {shape: [16], fill: 127}

  - id: operators/add-constant-rank
    title: ADD in int8 with an activation and a constant of one element takes that constant's rank
    routes: first
    why: The shapes [2] and [1, 1] broadcast to [1, 2], as the model also declares.
    steps:
      - open: {model: op_add_rank.bin, xnnpack: true}
      - allocate
      - write: {input: 0, dtype: int8, values: [1, 3]}
      - invoke
      - read: {output: 0}
        expect: {values: [[3, 5]]}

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
