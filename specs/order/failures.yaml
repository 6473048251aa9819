# lookup.bin gives each index plus 0.5, and fails for a negative index.
version: 1

fragments:
  - &good-run
    - write: {input: 0, dtype: int32, values: [7, 0, 3, 1]}
    - invoke
    - read: {output: 0}
      expect: {values: [7.5, 0.5, 3.5, 1.5]}
  - &failed-run
    attempt:
      - write: {input: 0, dtype: int32, values: [0, 1, 2, -1]}
      - invoke
    expect: refused
  - &recovery
    - write: {input: 0, dtype: int32, values: [2, 4, 6, 5]}
    - invoke
    - read: {output: 0}
      expect: {values: [2.5, 4.5, 6.5, 5.5]}

cases:
  - id: order/failed-invoke
    title: An invoke that fails ${when} is reported, and the next one is right
    level: safe
    why: "c_api.h: after kTfLiteError the output is invalid."
    params:
      first: {when: on the first run, before: []}
      later: {when: after good runs, before: [*good-run, *good-run]}
      again: {when: for the second time, before: [*failed-run]}
    routes: first
    steps: [open: lookup.bin, allocate, $before, *failed-run, *recovery]

  - id: order/failed-resizing-invoke
    title: An invoke that fails while it sizes an output is reported, and the next one is right
    level: safe
    why: "c_api.h: after kTfLiteError the output is invalid."
    routes: first
    steps:
      - [open: fill.bin, allocate]
      - attempt:
          - write: {input: 0, dtype: int32, values: [2, -1]}
          - invoke
        expect: refused
      - write: {input: 0, dtype: int32, values: [1, 2]}
      - invoke
      - read: {output: 0}
        expect: {values: [[7, 7]]}

  - id: order/failed-one-call
    title: The one-call API reports a failed invoke, and not the earlier result
    level: safe
    why: "c_api.h: after kTfLiteError the output is invalid."
    routes: first
    steps:
      - [open: lookup.bin, allocate, *good-run]
      - run: {inputs: [{dtype: int32, values: [0, 1, 2, -1]}]}
        expect: refused
      - run: {inputs: [{dtype: int32, values: [2, 4, 6, 5]}]}
        expect: {outputs: [values: [2.5, 4.5, 6.5, 5.5]]}

  - id: order/many-failures
    title: An interpreter still works after 100 failures
    level: safe
    why: A failed run leaves the interpreter fit for the next one, however often it happens.
    routes: first
    steps:
      - [open: lookup.bin, allocate]
      - repeat: {times: 100, steps: [*failed-run]}
      - *recovery

  - id: order/failure-spares-others
    title: One interpreter's failure is not reported by another
    level: safe
    why: An error belongs to the interpreter whose call failed.
    routes: first
    steps:
      - [open: lookup.bin, allocate]
      - open: {model: add_one.bin, as: other}
      - allocate: {on: other}
      - *failed-run
      - write: {on: other, input: 0, dtype: float32, values: [1, 2, 3, 4]}
      - invoke: {on: other}
      - read: {on: other, output: 0}
        expect: {values: [2, 3, 4, 5]}

  - id: order/read-after-failure
    title: A read after a failed invoke is refused
    level: advisory
    why: "c_api.h: after kTfLiteError the output is invalid, though it looks like a result."
    routes: first
    steps:
      - [open: lookup.bin, allocate, *good-run, *failed-run]
      - read: {output: 0}
        expect: refused
      - *recovery

  - id: order/write-to-constant
    title: A write to a constant is refused or harmless
    level: safe
    why: "c_api.h: a model's memory, which holds its constants, must not be modified."
    routes: first
    steps:
      - open: lookup.bin
      - allocate
      - attempt:
          - write: {index: 0, dtype: float32, shape: [8], ramp: {start: 0.5}}
      - *recovery

  - id: order/write-to-output
    title: A write to an output does not spoil the next run
    level: safe
    why: Each run computes its outputs afresh, whatever they held.
    routes: first
    steps:
      - [open: lookup.bin, allocate, *good-run]
      - attempt:
          - write: {output: 0, dtype: float32, values: [9, 9, 9, 9]}
      - *recovery

  - id: order/read-intermediate
    title: Reading an intermediate tensor does not crash
    level: safe
    why: Under a delegate an intermediate tensor may have no memory, so the binding has to check it.
    routes: first
    steps:
      - [open: add.bin, allocate]
      - &triple
        - write: {input: 0, dtype: float32, shape: [1, 8, 8, 3], fill: 7}
        - invoke
        - read: {output: 0}
          expect: {shape: [1, 8, 8, 3], fill: 21}
      - attempt: [read: {index: 0}]
      - *triple

  - id: order/no-such-tensor-index
    title: A ${what} by a tensor index that is not there is refused
    level: safe
    why: "c_api.h: TfLiteInterpreterGetTensor needs an index below the number of tensors."
    params:
      read: {what: read, step: {read: {index: 100000}}}
      write: {what: write, step: {write: {index: 100000, dtype: int32, values: [0, 0, 0, 0]}}}
    routes: first
    steps:
      - [open: lookup.bin, allocate, *good-run]
      - attempt: [$step]
        expect: refused
      - *recovery
