# Faults that `fuzz --ops` found in released runtimes; docs/appendix/runtime-faults.md has more.
version: 1
cases:
  - id: operators/matmul-adjoint-broadcast
    title: BATCH_MATMUL with adj_x multiplies every batch by a shared matrix
    level: core
    routes: first
    why: The batch of one on the right broadcasts, so each element on the left is multiplied by 10.
    steps:
      - open: {model: op_matmul_adjoint.bin, xnnpack: false}
      - allocate
      - write: {input: 0, dtype: float32, shape: [2, 1, 2], values: [1, 2, 3, 4]}
      - write: {input: 1, dtype: float32, shape: [1, 1, 1], values: [10]}
      - invoke
      - read: {output: 0}
        expect: {shape: [2, 2, 1], values: [10, 20, 30, 40]}

  - id: operators/matmul-zero-point
    title: BATCH_MATMUL in int8 subtracts the zero point of its right operand
    level: core
    routes: first
    why: Every scale is 1, and that zero point is 10, so the result is 1 * (13 - 10) + 2 * (14 - 10).
    steps:
      - open: {model: op_matmul_zero_point.bin, xnnpack: true}
      - allocate
      - write: {input: 0, dtype: int8, values: [[1, 2]]}
      - write: {input: 1, dtype: int8, values: [[13], [14]]}
      - invoke
      - read: {output: 0}
        expect: {values: [[11]]}
