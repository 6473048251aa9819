# rnn.bin gives the sum of its inputs so far. counter.bin does too, but starts at 100.
version: 1

fragments:
  - &step
    - write: {input: 0, dtype: float32, values: [[1, 10]]}
    - invoke
  - &first-step
    - *step
    - read: {output: 0}
      expect: {values: [[1, 10]]}
  - &second-step
    - *step
    - read: {output: 0}
      expect: {values: [[2, 20]]}

cases:
  - id: state/accumulates
    title: A variable tensor starts at zero, and each invoke runs the model exactly once
    why: A variable tensor keeps its value from one invoke to the next, which recurrent layers rely on.
    steps:
      - open: rnn.bin
      - allocate
      - [*first-step, *second-step]
      - *step
      - read: {output: 0}
        expect: {values: [[3, 30]]}

  - id: state/unread-runs-count
    title: A run counts even when nobody reads its result
    why: Each invoke advances the state, whether or not its result is read.
    routes: first
    steps:
      - open: rnn.bin
      - allocate
      - repeat: {times: 300, steps: *step}
      - read: {output: 0}
        expect: {values: [[300, 3000]]}

  - id: state/reading-is-not-running
    title: Reading a result twice does not run the model again
    why: "c_api.h: TfLiteTensorCopyToBuffer only copies."
    routes: first
    steps:
      - open: rnn.bin
      - allocate
      - *first-step
      - read: {output: 0}
        expect: {values: [[1, 10]]}
      - *second-step

  - id: state/one-call
    title: The one-call API keeps the state between calls
    why: A variable tensor keeps its value from one run to the next, however the run is asked for.
    routes: first
    steps:
      - open: rnn.bin
      - allocate
      - run: &run {inputs: [{dtype: float32, values: [[1, 10]]}]}
        expect: {outputs: [values: [[1, 10]]]}
      - run: *run
        expect: {outputs: [values: [[2, 20]]]}

  - id: state/reset
    title: A reset clears the state, each time
    why: "c_api_experimental.h: TfLiteInterpreterResetVariableTensors sets all variable tensors to zero. Related: https://github.com/tensorflow/tensorflow/issues/51880"
    routes: first
    steps:
      - open: rnn.bin
      - allocate
      - repeat: {times: 3, steps: [*first-step, *second-step, reset]}

  - id: state/reset-without-variables
    title: A reset of a model with no variables leaves its weights alone
    why: "c_api_experimental.h: TfLiteInterpreterResetVariableTensors resets variable tensors alone."
    routes: first
    steps:
      - open: dense.bin
      - allocate
      - reset
      - write: {input: 0, dtype: float32, values: [[1, 2, 3]]}
      - invoke
      - read: {output: 0}
        expect: {values: [[15, 28]]}

  - id: state/reset-before-allocate
    title: A reset before allocation does not crash
    level: safe
    why: Variable tensors have no memory until they are allocated, so an early reset is refused or does nothing.
    routes: first
    steps:
      - open: rnn.bin
      - attempt: [reset]
      - allocate
      - *first-step

  - id: state/survives-refusal
    title: A refused run leaves the state as it was
    level: safe
    why: A refused input must neither run the model nor reset it.
    routes: raw
    steps:
      - open: rnn.bin
      - allocate
      - *first-step
      - attempt:
          - write: {input: 0, dtype: uint8, values: [0, 0, 0]}
          - invoke
        expect: refused
      - *second-step

  - id: state/survives-refused-shape
    title: A one-call run that is refused for its shape leaves the state as it was
    level: safe
    why: A refused input must neither run the model nor reset it, even where a run resizes to fit.
    routes: first
    steps:
      - [open: rnn.bin, allocate]
      - repeat: {times: 2, steps: [run: *run]}
      - run: {inputs: [{dtype: float32, values: [[1, 10, 100]]}]}
        expect: refused
      - run: *run
        expect: {outputs: [values: [[3, 30]]]}

  - id: state/per-interpreter
    title: Two interpreters of ${what} each have their own state
    why: State belongs to an interpreter, and a model may serve several.
    params:
      same-file: {what: one file, other: {model: rnn.bin, as: other}}
      same-model: {what: one model object, other: {model: rnn.bin, as: other, share: main}}
    routes: first
    steps:
      - open: rnn.bin
      - allocate
      - *first-step
      - open: $other
      - allocate: {on: other}
      - write: {on: other, input: 0, dtype: float32, values: [[5, 5]]}
      - invoke: {on: other}
      - read: {on: other, output: 0}
        expect: {values: [[5, 5]]}
      - *second-step

  - id: state/reset-one-of-two
    title: A reset of one interpreter leaves another's state alone
    why: "c_api_experimental.h: a reset takes one interpreter."
    routes: first
    steps:
      - open: rnn.bin
      - open: {model: rnn.bin, as: other}
      - allocate
      - allocate: {on: other}
      - *first-step
      - reset: {on: other}
      - *second-step

  - id: state/new-interpreter
    title: An interpreter that is opened after another was closed starts afresh
    why: A new interpreter's variable tensors start at zero.
    routes: first
    steps:
      - repeat:
          times: 2
          steps: [open: rnn.bin, allocate, *first-step, *second-step, close]

  - id: state/resource-variable
    title: A resource variable gets its first value once, and then keeps its own
    why: CALL_ONCE runs its subgraph at the first invoke alone.
    routes: first
    steps:
      - open: counter.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [1]}
      - invoke
      - read: {output: 0}
        expect: {values: [101]}
      - write: {input: 0, dtype: float32, values: [20]}
      - invoke
      - read: {output: 0}
        expect: {values: [121]}

  - id: state/across-signatures
    title: Signatures share the interpreter's resource variables
    why: On-device training relies on it, with one signature that learns and one that infers.
    routes: first
    steps:
      - open: counter.bin
      - allocate
      - call: {key: add, inputs: {amount: {dtype: float32, values: [1]}}}
        expect: {outputs: {total: {values: [101]}}}
      - call: {key: add, inputs: {amount: {dtype: float32, values: [20]}}}
        expect: {outputs: {total: {values: [121]}}}
      - call: {key: peek, inputs: {amount: {dtype: float32, values: [0]}}}
        expect: {outputs: {total: {values: [121]}}}

  - id: state/per-signature
    title: Each signature's variable tensors last from call to call, and are its own
    why: A variable tensor keeps its value from one run to the next, and belongs to one subgraph.
    routes: first
    steps:
      - [open: rnn_signatures.bin, allocate]
      - call: &first {key: first, inputs: {x: {dtype: float32, values: [[1, 10]]}}}
        expect: {outputs: {y: {values: [[1, 10]]}}}
      - call: &second {key: second, inputs: {x: {dtype: float32, values: [[5, 7]]}}}
        expect: {outputs: {y: {values: [[5, 7]]}}}
      - {call: *second, expect: {outputs: {y: {values: [[10, 14]]}}}}
      - {call: *first, expect: {outputs: {y: {values: [[2, 20]]}}}}

  - id: state/reset-beside-signature
    title: A reset of a model with a signature that was never called clears the state, or is refused
    level: safe
    why: The runtime gives up at a variable that has no memory, so a binding must not pass over its status.
    routes: first
    steps:
      - [open: rnn_signatures.bin, allocate, *first-step]
      - attempt: [reset, *first-step]
