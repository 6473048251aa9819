version: 1

fragments:
  - &operands
    minuend: {dtype: float32, values: [10, 20]}
    another: {dtype: float32, values: [1, 2]}
  - &subtract
    call: {key: subtract, inputs: *operands}
    expect: {outputs: {difference: {values: [9, 18]}}}
  - &add
    call: {key: add, inputs: *operands}
    expect: {outputs: {sum: {values: [11, 22]}}}
  - &ones {dtype: float32, values: [1, 1]}
  - &typed [array, nested]

cases:
  - id: signatures/list
    title: ${model} lists its signatures and their own names for the tensors
    why: "schema.fbs: a signature has its own names for its inputs and outputs, by which users find them. Related: https://github.com/tensorflow/tfjs/issues/6407"
    params:
      one: {model: signature_outputs.bin, signatures: {serving_default: {inputs: [x], outputs: [a, b, c]}}}
      several:
        model: signatures.bin
        signatures:
          subtract: {inputs: [minuend, another], outputs: [difference]}
          add: {inputs: [minuend, another], outputs: [sum]}
          加一: {inputs: [entrée], outputs: [résultat]}
          mixed: {inputs: [f, i, u], outputs: [f, i, u]}
    steps:
      - open: $model
      - allocate
      - signatures:
        expect: {signatures: $signatures}

  - id: signatures/list-none
    title: A model with no signatures lists none, or the runtime's stand-in for its main graph
    why: "schema.fbs: signature_defs is optional."
    steps:
      - open: add_one.bin
      - allocate
      - signatures:
        expect:
          any_of:
            - signatures: {}
            - signatures: {<placeholder signature>: {inputs: [pixels], outputs: [scores]}}

  - id: signatures/call
    title: The ${which} signature runs its own graph
    why: "c_api.h: a signature runner is found by its key, and has its own tensors to allocate."
    params:
      main: {which: first, call: *subtract}
      secondary: {which: second, call: *add}
    routes: copying
    steps:
      - open: signatures.bin
      - allocate
      - $call

  - id: signatures/without-allocate
    title: A signature runs, or refuses, when the interpreter has not been allocated
    level: safe
    why: "c_api.h: a signature runner needs TfLiteSignatureRunnerAllocateTensors."
    routes: first
    steps:
      - open: signatures.bin
      - attempt: [*subtract, *add]
      - allocate
      - *subtract

  - id: signatures/inputs-by-name
    title: Inputs are matched by name, in whatever order they are given
    why: "c_api.h: TfLiteSignatureRunnerGetInputTensor takes a name."
    routes: first
    steps:
      - open: signatures.bin
      - allocate
      - call:
          key: subtract
          inputs:
            another: {dtype: float32, values: [1, 2]}
            minuend: {dtype: float32, values: [10, 20]}
        expect: {outputs: {difference: {values: [9, 18]}}}

  - id: signatures/outputs-by-name
    title: Outputs are matched by name, not by any order
    why: "c_api.h: TfLiteSignatureRunnerGetOutputTensor takes a name. Related: https://github.com/tensorflow/tensorflow/issues/55242"
    routes: copying
    steps:
      - open: signature_outputs.bin
      - allocate
      - call: {key: serving_default, inputs: {x: {dtype: float32, values: [10, 20]}}}
        expect: {outputs: {a: {values: [13, 23]}, b: {values: [11, 21]}, c: {values: [12, 22]}}}

  - id: signatures/alternate
    title: Two signatures with the same input names can take turns
    why: "c_api.h: each signature has its own runner, and a name means a tensor only within it."
    routes: first
    steps:
      - open: signatures.bin
      - allocate
      - repeat: {times: 3, steps: [*add, *subtract]}

  - id: signatures/mixed
    title: Inputs and outputs of differing type and shape may share names
    why: "schema.fbs: a SignatureDef has one map for its inputs and another for its outputs."
    routes: copying
    steps:
      - open: signatures.bin
      - allocate
      - call:
          key: mixed
          inputs:
            u: {dtype: uint8, values: [0, 128, 255]}
            f: {dtype: float32, values: [0.5, -2]}
            i: {dtype: int32, values: [[1, 2], [3, -40]]}
        expect:
          outputs:
            f: {values: [1.5, -1]}
            i: {values: [[11, 12], [13, -30]]}
            u: {values: [0, 128, 255]}

  - id: signatures/non-ascii
    title: A key and names that are not ASCII work
    why: "schema.fbs: they are UTF-8 strings."
    routes: first
    steps:
      - open: signatures.bin
      - allocate
      - call: {key: 加一, inputs: {entrée: {dtype: float32, values: [4]}}}
        expect: {outputs: {résultat: {values: [5]}}}

  - id: signatures/strings
    title: A secondary signature takes and gives strings
    why: A signature takes every element type that the main graph does.
    routes: *typed
    steps:
      - open: signature_strings.bin
      - allocate
      - call:
          key: pick
          inputs:
            words: {dtype: string, values: [zéro, "", two]}
            indices: {dtype: int32, values: [2, 0]}
        expect: {outputs: {picked: {values: [two, zéro]}}}

  - id: signatures/open-dimension
    title: A signature with an open dimension follows each input's length, or refuses
    why: "c_api.h: TfLiteSignatureRunnerResizeInputTensor changes the dimensions that are -1."
    routes: *typed
    steps:
      - open: signatures.bin
      - allocate
      - attempt:
          - call: {key: 加一, inputs: {entrée: {dtype: float32, shape: [500], ramp: {}}}}
            expect: {outputs: {résultat: {shape: [500], ramp: {start: 1}}}}
          - call: {key: 加一, inputs: {entrée: {dtype: float32, values: [7, 8]}}}
            expect: {outputs: {résultat: {values: [8, 9]}}}
      - *subtract

  - id: signatures/held
    title: The ${which} signature's result stays as it is after the next call
    why: A result is the caller's own, unless the binding declares it a view, so no later run may change it.
    params:
      main: {which: first, key: subtract, hold: {difference: first}, result: [9, 18]}
      secondary: {which: second, key: add, hold: {sum: first}, result: [11, 22]}
    routes: copying
    unless: results-are-views
    steps:
      - open: signatures.bin
      - allocate
      - call: {key: $key, inputs: *operands, hold: $hold}
      - call: {key: $key, inputs: {minuend: *ones, another: *ones}}
      - recall: first
        expect: {dtype: float32, values: $result}

  - id: signatures/main-graph-afterwards
    title: The interpreter's own calls still run the main graph after a secondary signature
    level: advisory
    why: "schema.fbs: the first subgraph is the main one. c_api.h advises against mixing signature runners with the interpreter's own calls, so this is only advice."
    routes: first
    steps:
      - open: signatures.bin
      - allocate
      - *add
      - write: {input: 0, dtype: float32, values: [5, 6]}
      - write: {input: 1, dtype: float32, values: [1, 1]}
      - invoke
      - read: {output: 0}
        expect: {values: [4, 5]}

  - id: signatures/two-interpreters
    title: Two interpreters each have their own runner for a key
    why: "c_api.h: a signature runner belongs to one interpreter."
    routes: first
    steps:
      - open: counter.bin
      - open: {model: counter.bin, as: other}
      - allocate
      - allocate: {on: other}
      - call: {key: add, inputs: {amount: {dtype: float32, values: [1]}}}
        expect: {outputs: {total: {values: [101]}}}
      - call: {on: other, key: add, inputs: {amount: {dtype: float32, values: [20]}}}
        expect: {outputs: {total: {values: [120]}}}

  - id: signatures/bad-call
    title: A call with ${what} is refused
    level: safe
    why: "A call has to name a signature, and give each of its inputs and no others, in shapes that fit. Related: https://github.com/tensorflow/tensorflow/issues/62327"
    params:
      unknown-key: {what: an unknown key, key: multiply, inputs: *operands}
      key-prefix: {what: the start of a key, key: sub, inputs: *operands}
      misspelt-input: {what: a misspelt input, key: subtract, inputs: &misspelt {minuend: *ones, anohter: *ones}}
      extra-input: {what: an input too many, key: subtract, inputs: {<<: *operands, third: *ones}}
      missing-input: {what: an input left out, key: subtract, inputs: &missing {minuend: *ones}}
      unequal-lengths:
        what: inputs that do not fit each other
        key: subtract
        inputs: &unequal {minuend: {dtype: float32, values: [1, 2, 3]}, another: *ones}
    routes: first
    steps:
      - [open: signatures.bin, allocate, *subtract]
      - call: {key: $key, inputs: $inputs}
        expect: refused
      - *subtract

  - id: signatures/bad-secondary-call
    title: A call of the second signature with ${what} is refused
    level: safe
    why: A call of any signature has to give each of its inputs, in shapes that fit.
    params:
      misspelt-input: {what: a misspelt input, inputs: *misspelt}
      missing-input: {what: an input left out, inputs: *missing}
      unequal-lengths: {what: inputs that do not fit each other, inputs: *unequal}
    routes: first
    steps:
      - [open: signatures.bin, allocate, *add]
      - call: {key: add, inputs: $inputs}
        expect: refused
      - *add

  - id: signatures/wrong-type
    title: Integers for a float32 input of a signature are refused or converted
    level: safe
    why: "c_api.cc: the copy calls compare sizes alone, so the binding has to compare types. Related: https://github.com/margelo/react-native-fast-tflite/pull/27"
    routes: typed
    steps:
      - open: signatures.bin
      - allocate
      - call: {key: subtract, inputs: {minuend: *ones, another: {dtype: int32, values: [3, 4]}}}
        expect: {any_of: [refused, {outputs: {difference: {values: [-2, -3]}}}]}
      - *subtract

  - id: signatures/fixed-dimension
    title: Inputs of another length than a signature fixes are refused, or give the right result
    level: safe
    why: "c_api.h: TfLiteSignatureRunnerResizeInputTensor changes only the dimensions that are -1."
    params:
      short: {shape: [1]}
      long: {shape: [3]}
    routes: [first, array, nested]
    steps:
      - [open: signatures.bin, allocate, *subtract]
      - call:
          key: subtract
          inputs:
            minuend: {dtype: float32, shape: $shape, fill: 5}
            another: {dtype: float32, shape: $shape, fill: 2}
        expect: {any_of: [refused, {outputs: {difference: {shape: $shape, fill: 3}}}]}
      - *subtract

  - id: signatures/layout
    title: A strided input of a signature is refused, or gives the right result
    level: safe
    why: "c_api.h: TfLiteTensorCopyFromBuffer takes one plain block, for a signature's tensors too."
    routes: array
    steps:
      - [open: signatures.bin, allocate]
      - call: {key: add, inputs: {minuend: *ones, another: {dtype: float32, values: [3, 4], layout: strided}}}
        expect: {any_of: [refused, {outputs: {sum: {values: [4, 5]}}}]}
      - *subtract

  - id: signatures/failed-invoke
    title: A signature whose operator fails reports it, and then works
    level: safe
    why: "c_api.h: TfLiteSignatureRunnerInvoke returns a status."
    routes: [first, array, nested]
    steps:
      - open: signature_strings.bin
      - allocate
      - &pick
        call:
          key: pick
          inputs:
            words: &words {dtype: string, values: [a, b, c]}
            indices: {dtype: int32, values: [2, 0]}
        expect: {outputs: {picked: {values: [c, a]}}}
      - call: {key: pick, inputs: {words: *words, indices: {dtype: int32, values: [0, -1]}}}
        expect: refused
      - *pick

  - id: signatures/none-to-call
    title: A call on a model with no signatures is refused
    level: safe
    why: "c_api.h: TfLiteInterpreterGetSignatureRunner returns null for a key that is not there."
    routes: first
    steps:
      - open: add_one.bin
      - allocate
      - call: {key: nonesuch, inputs: {pixels: {dtype: float32, values: [1, 2, 3, 4]}}}
        expect: refused
      - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
      - invoke
      - read: {output: 0}
        expect: {values: [2, 3, 4, 5]}
