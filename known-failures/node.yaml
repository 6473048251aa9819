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
      - operators/matmul-rank-7
      - order/failed-invoke/again
      - order/failed-invoke/first
      - order/failed-invoke/later
      - order/failed-one-call
      - order/failed-resizing-invoke
      - order/failure-spares-others
      - order/many-failures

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

  - reason: >-
      Where a tensor is both an input and an output, or an output twice, the results are
      uninitialized memory.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - multiple/no-operators
      - multiple/repeated-output
      - reuse/two-interpreters/other-model

  - reason: >-
      An output that the runtime works out from constants as it prepares the model is left
      unwritten.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - fuzz/operators/range
      - fuzz/operators/rank
      - fuzz/operators/shape

  - reason: A Tensor with no elements cannot be made.
    outcomes: [fail]
    cases:
      - buffers/no-elements

  - reason: When a model is refused, its copy in WebAssembly memory is not freed.
    outcomes: [fail]
    cases:
      - leaks/failed-open/truncated

  - reason: >-
      A failed compile leaks the model and leaves the module damaged. A few hundred of them end in a
      trap or a hang.
    outcomes: [fail, crash, timeout]
    unstable: true
    cases:
      - leaks/failed-open/no-interpreter-bytes

  - reason: A model with no graph aborts the WebAssembly module.
    outcomes: [crash]
    cases:
      - loading/no-graph

  - reason: Its runtime divides the least int32 by -1, which traps.
    blame: runtime
    outcomes: [crash]
    cases:
      - probes/binary/divide-overflow

  - reason: A signature's run ignores input names that it does not know.
    outcomes: [fail]
    cases:
      - messages/signature/misspelt
      - signatures/bad-call/extra-input

  - reason: >-
      When compiling fails, the error has only source positions; the cause goes to the console.
    outcomes: [fail]
    cases:
      - messages/model/operator-version
      - messages/model/operator-version-with-options
      - messages/model/schema-version

  - reason: The error for a wrong shape does not say which input has it.
    outcomes: [fail]
    cases:
      - messages/wrong-size/tensor
