version: 1

cases:
  - id: reuse/held-last-output
    title: The last of several results stays as it is after the next run
    why: Every result is the caller's own, unless the binding declares it a view.
    routes: first
    unless: results-are-views
    steps:
      - [open: three_outputs.bin, allocate]
      - write: {input: 0, dtype: float32, values: [10, 20]}
      - invoke
      - read: {output: 2, hold: last}
        expect: {values: [13, 23]}
      - write: {input: 0, dtype: float32, values: [0, 0]}
      - invoke
      - read: {output: 2}
      - recall: last
        expect: {dtype: float32, values: [13, 23]}

  - id: reuse/held-late-result
    title: A result that the invoke sized stays as it is after the next run
    why: A result is the caller's own, unless the binding declares it a view, so no later run may change it.
    routes: first
    unless: results-are-views
    steps:
      - [open: where.bin, allocate]
      - write: {input: 0, dtype: bool, shape: [3, 4], hex: "00010000 00000000 00000001"}
      - invoke
      - read: {output: 0, hold: first}
      - write: {input: 0, dtype: bool, shape: [3, 4], hex: "01000000 01000000 00000000"}
      - invoke
      - recall: first
        expect: {dtype: int64, values: [[0, 1], [2, 3]]}
