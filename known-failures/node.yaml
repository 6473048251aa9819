# Faults of @litertjs/core 2.5.3.
version: 1
backend: node
failures:
  - reason: >-
      run drops the status of the allocation and the invoke. After a failure, such as an unresolved
      operator, it only logs, and returns outputs that were never computed.
    blame: binding
    outcomes: [fail]
    cases:
      - fuzz/sequences/failed-invoke
      - lifetime/error-after-collection
      - loading/cannot-run-with-options/custom-operator
      - loading/cannot-run/custom-operator
      - loading/cannot-run/flex-operator
      - messages/failed-invoke
      - messages/model/custom-operator
      - messages/model/with-options
      - operators/delegate-rank-7
      - operators/matmul-rank-7
      - order/failed-invoke/again
      - order/failed-invoke/first
      - order/failed-invoke/later
      - order/failed-one-call
      - order/failed-resizing-invoke
      - order/failure-spares-others
      - order/many-failures
      - reuse/settled-failure/invoke
      - reuse/settled-failure/one-call
      - threads/async-fails-first
      - threads/async-fails/invoke
    symptoms:
      fuzz/sequences/failed-invoke: accepted at step 7
      lifetime/error-after-collection: accepted at step 4
      loading/cannot-run-with-options/custom-operator: accepted at step 1
      loading/cannot-run/custom-operator: accepted at step 1
      loading/cannot-run/flex-operator: accepted at step 1
      messages/failed-invoke: accepted at step 3
      messages/model/custom-operator: accepted at step 1
      messages/model/with-options: accepted at step 1
      operators/delegate-rank-7: values at step 5
      operators/matmul-rank-7: values at step 6
      order/failed-invoke/again: accepted at step 3
      order/failed-invoke/first: accepted at step 3
      order/failed-invoke/later: accepted at step 9
      order/failed-one-call: accepted at step 6
      order/failed-resizing-invoke: accepted at step 3
      order/failure-spares-others: accepted at step 5
      order/many-failures: accepted at step 4
      reuse/settled-failure/invoke: accepted at step 7
      reuse/settled-failure/one-call: accepted at step 5
      threads/async-fails-first: accepted at step 4
      threads/async-fails/invoke: accepted at step 4

  - reason: A model with a variable tensor does not load, and only the log says why.
    outcomes: [fail]
    cases:
      - fuzz/sequences/drawn-3
      - fuzz/sequences/drawn-4
      - fuzz/sequences/drawn-7
      - fuzz/sequences/drawn-8
      - fuzz/sequences/variables
      - metadata/by-index/variable
      - metadata/counts/variable
      - order/runs-without-writing
      - order/state-survives/allocate
      - state/accumulates
      - state/new-interpreter
      - state/one-call
      - state/per-interpreter/same-file
      - state/per-interpreter/same-model
      - state/per-signature
      - state/survives-refused-shape
    symptoms:
      fuzz/sequences/drawn-3: refused at step 1
      fuzz/sequences/drawn-4: refused at step 4
      fuzz/sequences/drawn-7: refused at step 1
      fuzz/sequences/drawn-8: refused at step 1
      fuzz/sequences/variables: refused at step 1
      metadata/by-index/variable: refused at step 1
      metadata/counts/variable: refused at step 1
      order/runs-without-writing: refused at step 1
      order/state-survives/allocate: refused at step 1
      state/accumulates: refused at step 1
      state/new-interpreter: refused at step 2
      state/one-call: refused at step 1
      state/per-interpreter/same-file: refused at step 1
      state/per-interpreter/same-model: refused at step 1
      state/per-signature: refused at step 1
      state/survives-refused-shape: refused at step 1

  - reason: >-
      Outputs are made before the invoke, at their declared size. One that the invoke sizes comes
      back with the wrong shape and no data, and the next run is refused.
    outcomes: [fail]
    cases:
      - fuzz/operators/segment_sum
      - fuzz/operators/unique
      - leaks/calls/late-size
      - resize/late-size
      - resize/late-size-one-call
      - resize/late-size-reported/shape
    symptoms:
      fuzz/operators/segment_sum: values at step 5
      fuzz/operators/unique: values at step 5
      leaks/calls/late-size: refused at step 5
      resize/late-size: size at step 5
      resize/late-size-one-call: size at step 4
      resize/late-size-reported/shape: field at step 6

  - reason: >-
      Where a tensor is both an input and an output, or an output twice, the results are
      uninitialized memory.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - multiple/no-operators
      - multiple/repeated-output
      - reuse/two-interpreters/other-model
    symptoms:
      multiple/no-operators: anything from step 4
      multiple/repeated-output: anything from step 4
      reuse/two-interpreters/other-model: anything from step 7

  - reason: >-
      An output that the runtime works out from constants as it prepares the model is left
      unwritten.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - fuzz/operators/range
      - fuzz/operators/rank
      - fuzz/operators/shape
    symptoms:
      fuzz/operators/range: anything from step 3
      fuzz/operators/rank: anything from step 4
      fuzz/operators/shape: anything from step 4

  - reason: A Tensor with no elements cannot be made.
    outcomes: [fail]
    cases:
      - buffers/no-elements
    symptoms:
      buffers/no-elements: refused at step 4

  - reason: When a model is refused, its copy in WebAssembly memory is not freed.
    outcomes: [fail]
    cases:
      - leaks/failed-open/truncated
    symptoms:
      leaks/failed-open/truncated: leak at step 1

  - reason: >-
      A failed compile leaks the model and leaves the module damaged. A few hundred of them end in a
      trap or a hang.
    outcomes: [fail, crash, timeout]
    unstable: true
    cases:
      - leaks/failed-open/no-interpreter-bytes
    symptoms:
      leaks/failed-open/no-interpreter-bytes: anything from step 1

  - reason: A model with no graph aborts the WebAssembly module.
    outcomes: [crash]
    cases:
      - loading/no-graph
    symptoms:
      loading/no-graph: exit at step 2

  - reason: Its runtime divides the least int32 by -1, which traps.
    blame: runtime
    outcomes: [crash]
    cases:
      - probes/binary/divide-overflow
    symptoms:
      probes/binary/divide-overflow: exit at step 6

  - reason: A signature's run ignores input names that it does not know.
    outcomes: [fail]
    cases:
      - messages/signature/misspelt
      - signatures/bad-call/extra-input
    symptoms:
      messages/signature/misspelt: poor-message at step 3
      signatures/bad-call/extra-input: accepted at step 4

  - reason: >-
      When compiling fails, the error has only source positions; the cause goes to the console.
    outcomes: [fail]
    cases:
      - messages/model/operator-version
      - messages/model/operator-version-with-options
      - messages/model/schema-version
    symptoms:
      messages/model/operator-version: poor-message at step 1
      messages/model/operator-version-with-options: poor-message at step 1
      messages/model/schema-version: poor-message at step 1

  - reason: The error for a wrong shape does not say which input has it.
    outcomes: [fail]
    cases:
      - messages/wrong-size/tensor
    symptoms:
      messages/wrong-size/tensor: poor-message at step 3

  - reason: >-
      Tensors go by their names, even in a run by position. Unnamed outputs all get the first one's
      size, and a model whose tensors share a name does not load.
    outcomes: [fail]
    cases:
      - multiple/same-names-other-sizes/equal
      - multiple/same-names-other-sizes/none
    symptoms:
      multiple/same-names-other-sizes/equal: refused at step 1
      multiple/same-names-other-sizes/none: size at step 6
