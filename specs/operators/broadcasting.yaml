# Faults that `fuzz --ops` found in released runtimes; docs/appendix/runtime-faults.md has more.
version: 1
cases:
  - id: operators/prelu-shared-slope
    title: PRELU applies a single slope to every channel
    level: core
    routes: first
    why: The slope, 0.5, broadcasts over the input.
    steps:
      - open: {model: op_prelu_shared.bin, xnnpack: true}
      - allocate
      - write: {input: 0, dtype: float32, values: [-2, -4, -6]}
      - invoke
      - read: {output: 0}
        expect: {values: [-1, -2, -3]}

  - id: operators/mul-rank-5
    title: MUL broadcasts along the first and last of five axes
    level: core
    routes: first
    why: The factors 10 and 100 lie along the middle axis.
    steps:
      - open: {model: op_mul_rank5.bin, xnnpack: false}
      - allocate
      - write: {input: 0, dtype: float32, shape: [2, 1, 2, 1, 2], ramp: {start: 1}}
      - write: {input: 1, dtype: float32, shape: [2, 1, 1], values: [10, 100]}
      - invoke
      - read: {output: 0}
        expect: {shape: [2, 1, 2, 1, 2], values: [10, 20, 300, 400, 50, 60, 700, 800]}

  - id: operators/squared-difference-rank-5
    title: SQUARED_DIFFERENCE broadcasts over five axes
    level: core
    routes: first
    why: The results are (3 - 1)^2 and (5 - 1)^2.
    steps:
      - open: {model: op_squared_difference_rank5.bin, xnnpack: false}
      - allocate
      - write: {input: 0, dtype: float32, shape: [1, 1, 1, 1, 2], values: [3, 5]}
      - write: {input: 1, dtype: float32, values: [1]}
      - invoke
      - read: {output: 0}
        expect: {shape: [1, 1, 1, 1, 2], values: [4, 16]}

  - id: operators/maximum-constant-rank
    title: MAXIMUM with a constant of one element takes that constant's rank
    level: core
    routes: first
    why: The shapes [2] and [1, 1] broadcast to [1, 2], as the model also declares.
    steps:
      - open: {model: op_maximum_rank.bin, xnnpack: true}
      - allocate
      - write: {input: 0, dtype: float32, values: [1, 3]}
      - invoke
      - read: {output: 0}
        expect: {values: [[2, 3]]}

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
      # For a binding whose results carry no shape.
      - info: {output: 0}
        expect: {shape: [1, 2]}
