# Faults that `fuzz --ops` found in released runtimes; docs/appendix/runtime-faults.md has more.
version: 1
cases:
  - id: operators/mean-axis-twice
    title: MEAN counts a repeated axis once
    level: core
    routes: first
    why: The builtin kernel drops repeated axes, and a delegate must not change which models run.
    steps:
      - open: {model: op_mean_axis_twice.bin, xnnpack: true}
      - allocate
      - write: {input: 0, dtype: float32, values: [[1, 3], [10, 30]]}
      - invoke
      - read: {output: 0}
        expect: {values: [2, 20]}

  - id: operators/mean-five-axes
    title: MEAN in int8 reduces five axes and keeps them
    level: core
    routes: first
    why: Both scales are 1, and the mean of 2 and 6 is a whole number.
    steps:
      - open: {model: op_mean_five_axes.bin, xnnpack: false}
      - allocate
      - write: {input: 0, dtype: int8, shape: [2, 1, 1, 1, 1], values: [2, 6]}
      - invoke
      - read: {output: 0}
        expect: {shape: [1, 1, 1, 1, 1], values: [4]}
