# A call that is refused, or that has nothing to do, leaves inputs, results and state as they are.
version: 1

fragments:
  - &write {write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}}
  - &result {read: {output: 0}, expect: {values: [2, 3, 4, 5]}}
  - &good-run [*write, invoke, *result]
  - &step [write: {input: 0, dtype: float32, values: [[1, 10]]}, invoke]

cases:
  - id: order/input-survives
    title: A written input survives ${what}, or the run is refused
    level: safe
    why: "subgraph.cc: none of these calls touches an input's data, so the caller has no reason to write again."
    params:
      allocate: {what: another allocate, between: [allocate]}
      same-shape: {what: a resize to its own shape, between: [resize: {input: 0, shape: [4]}, allocate]}
      reset: {what: a reset of the variables, between: [reset]}
    routes: first
    steps:
      - [open: add_one.bin, allocate]
      - attempt: [*write, $between, invoke, *result]
      - *good-run

  - id: order/state-survives
    title: A variable survives ${what}, or the run is refused
    level: safe
    why: "subgraph.cc: neither call changes anything while the shapes stay, and many callers make them before every run."
    params:
      allocate: {what: another allocate, between: [allocate]}
      same-shape: {what: a resize to the input's own shape, between: [resize: {input: 0, shape: [1, 2]}, allocate]}
    routes: first
    steps:
      - [open: rnn.bin, allocate, *step]
      - attempt:
          - [$between, *step]
          - read: {output: 0}
            expect: {values: [[2, 20]]}

  - id: order/input-survives-refusal
    title: A refused write leaves the earlier input whole, or the run is refused
    level: safe
    why: "c_api.cc: TfLiteTensorCopyFromBuffer refuses any size but the tensor's, and then copies nothing."
    routes: raw
    steps:
      - [open: add_one.bin, allocate, *write]
      - write: {input: 0, dtype: uint8, shape: [19], fill: 77}
        expect: refused
      - attempt: [invoke, *result]

  - id: order/result-survives-refusal
    title: A refused read leaves the result to be read again
    level: safe
    why: "c_api.cc: TfLiteTensorCopyToBuffer refuses any size but the tensor's, and leaves the tensor as it is."
    routes: [array, raw]
    steps:
      - [open: add_one.bin, allocate, *write, invoke]
      - read: {output: 0, into: {dtype: float32, values: [0, 0, 0]}}
        expect: refused
      - *result

  - id: order/last-input-kept
    title: The last input need not be written again while the first changes
    why: "arena_planner.cc: a run never overwrites the graph's inputs, so a fixed mask or weight is written once."
    routes: first
    steps:
      - [open: subtract.bin, allocate]
      - write: {input: 1, dtype: float32, values: [-1, -1, -1, -1]}
      - repeat: {times: 3, steps: *good-run}

  - id: order/runs-without-writing
    title: Each invoke advances a variable, with no new input in between
    why: An unchanged input does not mean an unchanged result.
    routes: first
    steps:
      - [open: rnn.bin, allocate, *step, invoke, invoke, invoke]
      - read: {output: 0}
        expect: {values: [[4, 40]]}

  - id: order/shared-constant
    title: A write to a constant does not reach another interpreter of the model
    level: safe
    why: "c_api.h: a model's memory must not be modified, and may serve several interpreters."
    routes: first
    steps:
      - open: lookup.bin
      - open: {model: lookup.bin, as: other, share: main}
      - [allocate, allocate: {on: other}]
      - attempt: [write: {index: 0, dtype: float32, shape: [8], fill: 99}]
      - write: {on: other, input: 0, dtype: int32, values: [2, 4, 6, 5]}
      - invoke: {on: other}
      - read: {on: other, output: 0}
        expect: {values: [2.5, 4.5, 6.5, 5.5]}

  - id: order/unresolved-operator-status
    title: Allocation fails for an operator that is not there
    level: safe
    why: "c_api_types.h: its status is kTfLiteUnresolvedOps, and anything but kTfLiteOk is a failure."
    routes: first
    steps:
      - attempt: [open: bad_custom_operator.bin, allocate]
        expect: refused

  - id: order/failed-allocation-twice
    title: An allocation that failed fails again while nothing has changed
    level: safe
    why: The tensors still have no memory, and an allocation may report success only when they do.
    routes: first
    steps:
      - [open: fold.bin, allocate]
      - repeat:
          times: 2
          steps:
            - attempt: [resize: {input: 0, shape: [3]}, allocate]
              expect: refused
