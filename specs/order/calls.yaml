version: 1

fragments:
  - &write {write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}}
  - &result {read: {output: 0}, expect: {values: [2, 3, 4, 5]}}
  - &recovery
    - write: {input: 0, dtype: float32, values: [10, 20, 30, 40]}
    - invoke
    - read: {output: 0}
      expect: {values: [11, 21, 31, 41]}

cases:
  - id: order/allocate-twice
    title: Allocating twice does no harm
    why: "subgraph.cc: an allocation changes nothing if no tensor has been resized."
    routes: first
    steps: [open: add_one.bin, allocate, allocate, *write, invoke, *result, allocate, *recovery]

  - id: order/last-write-wins
    title: Of two writes before an invoke, the second counts
    why: "c_api.h: each copy replaces the tensor's data."
    steps:
      - open: add_one.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [9, 9, 9, 9]}
      - [*write, invoke, *result]

  - id: order/read-twice
    title: An output can be read twice
    why: "c_api.h: TfLiteTensorCopyToBuffer takes a const tensor."
    steps: [open: add_one.bin, allocate, *write, invoke, *result, *result]

  - id: order/invoke-twice
    title: A second invoke with no new write gives the same result
    why: "arena_planner.cc: a run never overwrites the graph's inputs."
    routes: first
    steps: [open: add_one.bin, allocate, *write, invoke, *result, invoke, *result]

  - id: order/one-input-kept
    title: An input that is not written again keeps its values
    why: "arena_planner.cc: a run never overwrites the graph's inputs."
    steps:
      - open: subtract.bin
      - allocate
      - *write
      - write: {input: 1, dtype: float32, values: [1, 1, 1, 1]}
      - invoke
      - write: {input: 1, dtype: float32, values: [-1, -1, -1, -1]}
      - invoke
      - *result

  - id: order/read-input
    title: An input can be read back
    why: "c_api.h: TfLiteTensorCopyToBuffer works on any tensor that has data."
    steps:
      - [open: add_one.bin, allocate, *write]
      - read: {input: 0}
        expect: {values: [1, 2, 3, 4]}
      - [invoke, *result]

  - id: order/describe-between
    title: Describing the tensors between write, invoke and read disturbs nothing
    why: Describing a tensor only reads.
    routes: first
    steps:
      - [open: add_one.bin, allocate, *write]
      - info: {input: 0}
        expect: {shape: [4]}
      - invoke
      - info: {output: 0}
        expect: {shape: [4]}
      - *result

  - id: order/write-before-allocate
    title: A write before allocation is refused, or allocates by itself
    level: safe
    why: "c_api.h: a tensor's data may be null until it is allocated, so the binding has to allocate or refuse."
    steps:
      - open: add_one.bin
      - attempt: [*write, invoke, *result]
      - allocate
      - *recovery

  - id: order/write-then-allocate
    title: A write that is accepted before allocation is not lost by it
    level: safe
    why: A write that reports success has to reach the next run.
    routes: first
    steps:
      - open: add_one.bin
      - attempt: [*write, allocate, invoke, *result]
      - allocate
      - *recovery

  - id: order/before-allocate
    title: ${what} before allocation does not crash
    level: safe
    why: "c_api.h: a tensor's data may be null until it is allocated, so the binding has to allocate or refuse."
    params:
      invoke: {what: Invoking, step: invoke, routes: first}
      read-output: {what: Reading an output, step: {read: {output: 0}}, routes: all}
      read-input: {what: Reading an input, step: {read: {input: 0}}, routes: first}
    routes: $routes
    steps:
      - open: add_one.bin
      - attempt: [$step]
      - allocate
      - *recovery

  - id: order/before-write
    title: ${what} before any write does not crash
    level: safe
    why: Allocated tensors have memory, though no values, so using them early must not kill the process.
    params:
      invoke: {what: Invoking, step: invoke}
      read: {what: Reading the output, step: {read: {output: 0}}}
    routes: first
    steps:
      - [open: add_one.bin, allocate]
      - attempt: [$step]
      - *recovery

  - id: order/late-output-before-invoke
    title: Reading an output that only invoking sizes, before any invoke, does not crash
    level: safe
    why: "c_api.h: the data of a dynamically sized output may be null until the interpreter is invoked, so the binding has to check it."
    steps:
      - [open: fill.bin, allocate]
      - attempt: [read: {output: 0}]
      - write: {input: 0, dtype: int32, values: [1, 2]}
      - invoke
      - read: {output: 0}
        expect: {values: [[7, 7]]}

  - id: order/after-resize
    title: ${what} between a resize and its allocation does not crash
    level: safe
    why: "c_api.h: after a resize, tensors must be allocated before their data is touched or the model is invoked."
    params:
      invoke: {what: Invoking, step: invoke}
      read-output: {what: Reading the output, step: {read: {output: 0}}}
      read-input: {what: Reading the input, step: {read: {input: 0}}}
    routes: first
    steps:
      - [open: add_one.bin, allocate, *write, invoke, *result]
      - resize: {input: 0, shape: [50000]}
      - attempt: [$step]
      - resize: {input: 0, shape: [4]}
      - allocate
      - *recovery

  - id: order/early-handle
    title: A tensor object from before allocation works after it, or refuses
    level: safe
    why: "c_api.h: a tensor gets its data at allocation, and its address may change when the runtime adds tensors."
    params:
      small: {model: add_one.bin, shape: [4], result: 2}
      large: {model: conv_chain.bin, shape: [1, 2, 2, 1], result: 301}
    routes: first
    steps:
      - open: $model
      - attempt:
          - handle: {input: 0, as: x}
          - handle: {output: 0, as: y}
          - allocate
          - collect
          - write: {handle: x, dtype: float32, shape: $shape, fill: 1}
          - invoke
          - read: {handle: y}
            expect: {shape: $shape, fill: $result}

  - id: order/no-value-yet
    title: ${what} is refused
    level: advisory
    why: Memory that nothing has filled looks like a result, and only the binding can tell the user that it is none.
    params:
      invoke-unwritten: {what: An invoke with no input written, before: [], step: invoke}
      read-uninvoked: {what: A read before any invoke, before: [*write], step: {read: {output: 0}}}
      read-after-resize:
        what: A read after a resize, with no new invoke,
        before: [*write, invoke, resize: {input: 0, shape: [2, 2]}]
        step: {read: {output: 0}}
    routes: first
    steps:
      - [open: add_one.bin, allocate, $before]
      - attempt: [$step]
        expect: refused
