# What a binding remembers about one signature, call or model must not stand in for another.
version: 1

fragments:
  - &operands
    minuend: {dtype: float32, values: [10, 20]}
    another: {dtype: float32, values: [1, 2]}
  - &add
    call: {key: add, inputs: *operands}
    expect: {outputs: {sum: {values: [11, 22]}}}
  - &add-one
    call: {key: 加一, inputs: {entrée: {dtype: float32, values: [4]}}}
    expect: {outputs: {résultat: {values: [5]}}}
  - &count {key: add, inputs: {amount: {dtype: float32, values: [1]}}}

cases:
  - id: signatures/two-secondary
    title: Two signatures, neither of them the main graph, can be called in turn
    why: "c_api.h: each key has a runner of its own."
    routes: first
    steps:
      - [open: signatures.bin, allocate]
      - repeat: {times: 2, steps: [*add, *add-one]}

  - id: signatures/declared-size-again
    title: A signature takes its declared size again after a larger one
    why: "c_api.h: a runner has to allocate again after each resize."
    routes: [array, nested]
    steps:
      - [open: signatures.bin, allocate, *add-one]
      - attempt:
          - call: {key: 加一, inputs: {entrée: {dtype: float32, shape: [500], ramp: {}}}}
            expect: {outputs: {résultat: {shape: [500], ramp: {start: 1}}}}
      - *add-one

  - id: signatures/same-inputs
    title: Each call runs, although its inputs are those of the last
    why: A signature may keep state, as one that trains does.
    routes: first
    steps:
      - [open: counter.bin, allocate]
      - repeat: {times: 3, steps: [call: *count]}
      - {call: *count, expect: {outputs: {total: {values: [104]}}}}

  - id: signatures/after-invoke
    title: A plain invoke and a signature call each run the graph once
    level: advisory
    why: A signature shares its subgraph's state with the interpreter. c_api.h advises against mixing the two kinds of call, so this is only advice.
    routes: first
    steps:
      - [open: counter.bin, allocate]
      - write: {input: 0, dtype: float32, values: [20]}
      - invoke
      - {call: *count, expect: {outputs: {total: {values: [121]}}}}

  - id: signatures/key-case
    title: A key in the wrong letter case is refused
    level: safe
    why: "c_api.h: a key has to match exactly, and two may differ in case alone."
    routes: first
    steps:
      - [open: signatures.bin, allocate]
      - {call: {key: SUBTRACT, inputs: *operands}, expect: refused}

  - id: signatures/two-models
    title: Two open models each list their own signatures
    why: "schema.fbs: signatures belong to the model."
    routes: first
    steps:
      - [open: signature_large.bin, allocate]
      - [open: {model: signature_outputs.bin, as: other}, allocate: {on: other}]
      - signatures:
        expect: {signatures: {add_one: {inputs: [x], outputs: [y]}}}
      - signatures: {on: other}
        expect: {signatures: {serving_default: {inputs: [x], outputs: [a, b, c]}}}

  - id: signatures/wrong-key-of-one
    title: An unknown key is refused, although the model has only one signature
    level: safe
    why: Only an absent key stands for the single signature. A wrong one means the wrong model.
    routes: first
    steps:
      - [open: signature_outputs.bin, allocate]
      - call: {key: classify, inputs: {x: {dtype: float32, values: [10, 20]}}}
        expect: refused

  - id: signatures/byte-order
    title: A big-endian input to a signature is refused, or gives the right result
    level: safe
    why: The runtime reads its tensors in the processor's byte order, so a buffer in another has to be swapped or refused.
    routes: [array, buffers]
    steps:
      - [open: signatures.bin, allocate]
      - call: {key: subtract, inputs: {<<: *operands, another: {dtype: float32, values: [1, 2], layout: big-endian}}}
        expect: {any_of: [refused, {outputs: {difference: {values: [9, 18]}}}]}
