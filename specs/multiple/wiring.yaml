version: 1

fragments:
  - &first {input: 0, dtype: float32, values: [10, 20, 30, 40]}
  - &second {input: 1, dtype: float32, values: [1, 2, 3, 4]}
  - &difference
    - invoke
    - read: {output: 0}
      expect: {values: [9, 18, 27, 36]}

cases:
  - id: multiple/inputs
    title: Two inputs of one shape each reach their own position, written ${order}
    why: "schema.fbs: positions follow the subgraph's list of inputs, not tensor indices or names."
    params:
      in-order: {order: in order, writes: [write: *first, write: *second]}
      last-first: {order: last first, writes: [write: *second, write: *first]}
    steps:
      - open: subtract.bin
      - allocate
      - $writes
      - *difference

  - id: multiple/outputs
    title: Three outputs of one shape each come from their own position
    why: "schema.fbs: positions follow the subgraph's own lists, which may be in any order. Related: https://github.com/tensorflow/tensorflow/issues/55242"
    steps:
      - open: three_outputs.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [10, 20]}
      - invoke
      - read: {output: 2}
        expect: {values: [13, 23]}
      - read: {output: 0}
        expect: {values: [11, 21]}
      - read: {output: 1}
        expect: {values: [12, 22]}

  - id: multiple/one-output-of-three
    title: One output can be read without the others
    why: "c_api.h: each output is copied by a call of its own."
    steps:
      - open: three_outputs.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [10, 20]}
      - invoke
      - read: {output: 1}
        expect: {values: [12, 22]}

  - id: multiple/mixed
    title: Inputs and outputs of differing type and shape each keep their own
    why: The first tensor's type and size say nothing of the others'.
    steps:
      - open: mixed.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [0.5, -2]}
      - write: {input: 1, dtype: int32, values: [[1, 2], [3, -40]]}
      - write: {input: 2, dtype: uint8, values: [0, 128, 255]}
      - invoke
      - read: {output: 0}
        expect: {values: [[11, 12], [13, -30]]}
      - read: {output: 1}
        expect: {values: [0, 128, 255]}
      - read: {output: 2}
        expect: {values: [1.5, -1]}

  - id: multiple/twelve
    title: Twelve inputs and outputs keep their positions
    why: Positions are numbers, so 10 comes after 9.
    routes: first
    steps:
      - open: twelve.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [0]}
      - write: {input: 1, dtype: float32, values: [1]}
      - write: {input: 2, dtype: float32, values: [2]}
      - write: {input: 3, dtype: float32, values: [3]}
      - write: {input: 4, dtype: float32, values: [4]}
      - write: {input: 5, dtype: float32, values: [5]}
      - write: {input: 6, dtype: float32, values: [6]}
      - write: {input: 7, dtype: float32, values: [7]}
      - write: {input: 8, dtype: float32, values: [8]}
      - write: {input: 9, dtype: float32, values: [9]}
      - write: {input: 10, dtype: float32, values: [10]}
      - write: {input: 11, dtype: float32, values: [11]}
      - invoke
      - read: {output: 2}
        expect: {values: [202]}
      - read: {output: 9}
        expect: {values: [909]}
      - read: {output: 10}
        expect: {values: [1010]}
      - read: {output: 11}
        expect: {values: [1111]}

  - id: multiple/same-names
    title: Tensors with no names are told apart by position
    why: "schema.fbs: a name is optional and need not be unique, so only the position tells tensors apart."
    routes: first
    steps:
      - open: unnamed.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [10, 20]}
      - write: {input: 1, dtype: float32, values: [1, 2]}
      - invoke
      - read: {output: 0}
        expect: {values: [9, 18]}
      - read: {output: 1}
        expect: {values: [11, 22]}

  - id: multiple/same-names-other-sizes
    title: Tensors with ${what} each keep their own size
    why: "schema.fbs: a name is optional and need not be unique, so it cannot stand for a position."
    params:
      none: {what: no names, model: unnamed_sizes.bin}
      equal: {what: one name, model: same_name_sizes.bin}
    routes: first
    steps:
      - [open: $model, allocate]
      - write: {input: 0, dtype: float32, values: [10, 20]}
      - write: {input: 1, dtype: float32, values: [1, 2, 3]}
      - invoke
      - read: {output: 1}
        expect: {values: [2, 3, 4]}
      - read: {output: 0}
        expect: {values: [11, 21]}

  - id: multiple/repeated-output
    title: A tensor can be an output twice, and an input can be an output
    why: "schema.fbs: the outputs are a list of tensor indices, with no rule against either."
    steps:
      - open: repeated_output.bin
      - allocate
      - write: {input: 0, dtype: int32, values: [10, 20]}
      - invoke
      - read: {output: 0}
        expect: {values: [11, 21]}
      - read: {output: 1}
        expect: {values: [10, 20]}
      - read: {output: 2}
        expect: {values: [11, 21]}

  - id: multiple/no-operators
    title: A model whose input is its output gives the input
    why: "schema.fbs: a subgraph need have no operator."
    steps:
      - open: identity.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
      - invoke
      - read: {output: 0}
        expect: {values: [1, 2, 3, 4]}

  - id: multiple/no-inputs
    title: A model with no inputs gives its output
    why: "schema.fbs: a subgraph need have no input."
    routes: first
    steps:
      - open: no_inputs.bin
      - allocate
      - invoke
      - read: {output: 0}
        expect: {values: [4, 5]}

  - id: multiple/by-tensor-index
    title: Inputs and outputs can be reached by their tensor indices
    why: "c_api.h: TfLiteInterpreterGetTensor takes an index among all the tensors."
    steps:
      - open: subtract.bin
      - allocate
      - write: {index: 2, dtype: float32, values: [10, 20, 30, 40]}
      - write: {index: 1, dtype: float32, values: [1, 2, 3, 4]}
      - invoke
      - read: {index: 0}
        expect: {values: [9, 18, 27, 36]}

  - id: multiple/second-input-changes
    title: A run in which only the second input differs gives a new result
    why: A result depends on every input.
    steps:
      - open: subtract.bin
      - allocate
      - write: *first
      - write: {input: 1, dtype: float32, values: [0, 0, 0, 0]}
      - invoke
      - read: {output: 0}
        expect: {values: [10, 20, 30, 40]}
      - write: *first
      - write: *second
      - *difference

  - id: multiple/results-are-separate
    title: Outputs of one shape are separate objects
    why: Each result is the caller's own, and reading another output does not change it.
    routes: copying
    steps:
      - open: three_outputs.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [10, 20]}
      - invoke
      - read: {output: 0, hold: one}
      - read: {output: 1, hold: two}
      - read: {output: 2}
        expect: {values: [13, 23]}
      - recall: one
        expect: {dtype: float32, values: [11, 21]}
      - recall: two
        expect: {dtype: float32, values: [12, 22]}

  - id: multiple/one-call
    title: The one-call API takes every input and gives every output, in order
    why: It stands for a write of each input, an invoke and a read of each output.
    routes: copying
    steps:
      - open: mixed.bin
      - allocate
      - run:
          inputs:
            - {dtype: float32, values: [0.5, -2]}
            - {dtype: int32, values: [[1, 2], [3, -40]]}
            - {dtype: uint8, values: [0, 128, 255]}
        expect:
          outputs: [{values: [[11, 12], [13, -30]]}, {values: [0, 128, 255]}, {values: [1.5, -1]}]

  - id: multiple/one-call-order
    title: The one-call API keeps the file's order of ${what}
    why: "schema.fbs: positions follow the subgraph's own lists, which may be in any order. Related: https://github.com/tensorflow/tensorflow/issues/55242"
    params:
      inputs:
        what: inputs
        model: subtract.bin
        inputs: [{dtype: float32, values: [10, 20, 30, 40]}, {dtype: float32, values: [1, 2, 3, 4]}]
        outputs: [values: [9, 18, 27, 36]]
      outputs:
        what: outputs
        model: three_outputs.bin
        inputs: [{dtype: float32, values: [10, 20]}]
        outputs: [values: [11, 21], values: [12, 22], values: [13, 23]]
    routes: first
    steps:
      - open: $model
      - allocate
      - run: {inputs: $inputs}
        expect: {outputs: $outputs}
