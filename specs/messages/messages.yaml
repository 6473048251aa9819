# A binding may word an error as it likes. These cases ask only for the facts that a user needs.
version: 1

fragments:
  - &dense-run
    - allocate
    - write: {input: 0, dtype: float32, values: [[1, 2, 3]]}
    - invoke
  - &ones {dtype: float32, values: [1, 1]}

cases:
  - id: messages/wrong-size
    title: A buffer of the wrong size resizes the input, or is refused with ${what}
    level: advisory
    why: "The user has to know which input is wrong, and by how much. Related: https://github.com/am15h/tflite_flutter_plugin/issues/167"
    params:
      sizes: {what: both sizes, mentions: [["16387", "65548"], ["1234", "4936"]]}
      tensor: {what: the tensor's name or position, mentions: [[pixels, input 0]]}
    routes: [array, bytes, buffers]
    steps:
      - [open: add_one_16k.bin, allocate]
      - write: {input: 0, dtype: float32, shape: [1234], fill: 0}
        expect: {any_of: [accepted, {refused: true, mentions: $mentions}]}

  - id: messages/short-output
    title: A short output buffer is refused with both sizes
    level: advisory
    why: "c_api.cc: TfLiteTensorCopyToBuffer gives a status and no message, so only the binding can name the sizes."
    routes: [array, bytes, buffers]
    steps:
      - [open: tile.bin, allocate]
      - attempt:
          - write: {input: 0, <<: *ones}
          - invoke
          - read: {output: 0, into: {dtype: float32, shape: [37], fill: 0}}
        expect: {refused: true, mentions: [["100", "400"], ["37", "148"]]}

  - id: messages/wrong-type
    title: A buffer of the wrong type is refused with the type that is needed
    level: advisory
    why: The user has to know what to convert to.
    routes: [array, nested]
    steps:
      - [open: add_one.bin, allocate]
      - attempt:
          - write: {input: 0, dtype: string, values: [a, b, c, d]}
          - invoke
        expect: {refused: true, mentions: [float]}

  - id: messages/not-allocated
    title: A write after a resize works, or is refused with the missing step
    level: advisory
    why: "The user has to know that an allocation is missing. Related: https://github.com/asus4/tf-lite-unity-sample/issues/333"
    routes: first
    steps:
      - [open: add_one.bin, allocate]
      - resize: {input: 0, shape: [2]}
      - write: {input: 0, <<: *ones}
        expect: {any_of: [accepted, {refused: true, mentions: [allocat]}]}

  - id: messages/position
    title: A position that is out of range is refused with that position
    level: advisory
    why: The user has to know which call to mend.
    steps:
      - [open: add_one.bin, allocate]
      - info: {input: 57}
        expect: {refused: true, mentions: ["57"]}

  - id: messages/unknown-name
    title: An unknown name is refused with that name
    level: advisory
    why: The user has to know which name to mend.
    steps:
      - [open: add_one.bin, allocate]
      - find: {input: pixles}
        expect: {refused: true, mentions: [pixles]}

  - id: messages/model
    title: ${what} is refused with ${mentions}
    level: advisory
    why: The user has to know what is missing, and the runtime's error reporter says so.
    params:
      missing-file:
        what: A missing file
        open: {model: dense.bin, from: path, copy_as: lost.tflite, replace_with: nothing}
        mentions: [lost.tflite]
      custom-operator: {what: A missing operator, open: bad_custom_operator.bin, mentions: [NoSuchOperator]}
      with-options:
        what: A missing operator, where options are given,
        open: {model: bad_custom_operator.bin, threads: 2}
        mentions: [NoSuchOperator]
      operator-version: {what: A newer operator, open: bad_operator_version.bin, mentions: [FULLY_CONNECTED, "999"]}
      operator-version-with-options:
        what: A newer operator, where options are given,
        open: {model: bad_operator_version.bin, threads: 2}
        mentions: [FULLY_CONNECTED, "999"]
      schema-version: {what: A newer schema, open: bad_schema_version.bin, mentions: [version, "99"]}
    routes: first
    steps:
      - attempt: [open: $open, *dense-run]
        expect: {refused: true, mentions: $mentions}

  - id: messages/failed-invoke
    title: A failed invoke passes on the runtime's reason
    level: advisory
    why: "c_api.h: the status says only that it failed, and the error reporter says why."
    routes: first
    steps:
      - [open: lookup.bin, allocate]
      - attempt:
          - write: {input: 0, dtype: int32, values: [0, 1, 2, -1]}
          - invoke
        expect: {refused: true, mentions: [gather]}

  - id: messages/failed-allocation
    title: A failed allocation passes on the runtime's reason
    level: advisory
    why: "c_api.h: the status says only that it failed, and the error reporter says why."
    routes: first
    steps:
      - [open: fold.bin, allocate]
      - attempt:
          - resize: {input: 0, shape: [3]}
          - allocate
          - write: {input: 0, dtype: int32, values: [1, 2, 3]}
          - invoke
        expect: {refused: true, mentions: [reshape]}

  - id: messages/signature
    title: A call with ${what} is refused with ${mentions}
    level: advisory
    why: "The user has to know which key or name to mend. Related: https://github.com/tensorflow/tensorflow/issues/62327"
    params:
      key: {what: an unknown key, key: multiply, inputs: {minuend: *ones, another: *ones}, mentions: [multiply]}
      misspelt: {what: a misspelt input, key: subtract, inputs: {minuend: *ones, anohter: *ones}, mentions: [anohter]}
      missing: {what: an input left out, key: subtract, inputs: {another: *ones}, mentions: [minuend]}
    routes: first
    steps:
      - [open: signatures.bin, allocate]
      - call: {key: $key, inputs: $inputs}
        expect: {refused: true, mentions: $mentions}

  - id: messages/closed
    title: A call after close says that the interpreter is closed
    level: advisory
    why: The user has to know that the close came too early.
    routes: first
    steps:
      - [open: dense.bin, close]
      - attempt: *dense-run
        expect: {refused: true, mentions: [[closed, disposed, deleted, released, destroyed, freed]]}
