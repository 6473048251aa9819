version: 1

cases:
  - id: reuse/two-interpreters
    title: Two interpreters of ${what} can be used in turn, step by step
    why: Each interpreter has its own tensors.
    params:
      same-file: {what: one file, other: {model: add_one.bin, as: other}, result: [11, 21, 31, 41]}
      same-model:
        what: one model object
        other: {model: add_one.bin, as: other, share: main}
        result: [11, 21, 31, 41]
      other-model: {what: two models, other: {model: identity.bin, as: other}, result: [10, 20, 30, 40]}
    steps:
      - open: add_one.bin
      - open: $other
      - allocate
      - allocate: {on: other}
      - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
      - write: {on: other, input: 0, dtype: float32, values: [10, 20, 30, 40]}
      - invoke
      - invoke: {on: other}
      - read: {output: 0}
        expect: {values: [2, 3, 4, 5]}
      - read: {on: other, output: 0}
        expect: {values: $result}

  - id: reuse/two-descriptions
    title: Two interpreters whose tensors share names each describe their own
    why: Each interpreter has its own tensors, whatever their names and positions.
    steps:
      - open: grid.bin
      - allocate
      - info: {input: 0}
        expect: &grid {dtype: float32, shape: [4, 3]}
      - open: {model: add_one_int32.bin, as: other}
      - allocate: {on: other}
      - info: {on: other, input: 0}
        expect: {dtype: int32, shape: [4]}
      - info: {input: 0}
        expect: *grid

  - id: reuse/two-look-ups
    title: A name is looked up in the interpreter that is asked
    why: Each interpreter has its own names.
    steps:
      - open: subtract.bin
      - open: {model: add_one.bin, as: other}
      - allocate
      - allocate: {on: other}
      - find: {input: against}
        expect: {position: 1}
      - find: {on: other, input: against}
        expect: refused

  - id: reuse/resize-one-of-two
    title: A resize of one interpreter leaves another of ${what} as it was
    why: "c_api.h: TfLiteInterpreterResizeInputTensor acts on an interpreter, not on its model."
    params:
      same-file: {what: the same file, other: {model: add_one.bin, as: other}}
      same-model: {what: the same model object, other: {model: add_one.bin, as: other, share: main}}
    routes: first
    steps:
      - open: add_one.bin
      - open: $other
      - allocate
      - resize: {on: other, input: 0, shape: [2]}
      - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
      - allocate: {on: other}
      - write: {on: other, input: 0, dtype: float32, values: [10, 20]}
      - invoke
      - invoke: {on: other}
      - read: {output: 0}
        expect: {values: [2, 3, 4, 5]}
      - read: {on: other, output: 0}
        expect: {values: [11, 21]}

  - id: reuse/held-across-interpreters
    title: A result stays as it is while another interpreter runs
    why: A run of one interpreter changes nothing that another has given.
    routes: copying
    steps:
      - open: add_one.bin
      - open: {model: add_one.bin, as: other}
      - allocate
      - allocate: {on: other}
      - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
      - invoke
      - read: {output: 0, hold: first}
      - write: {on: other, input: 0, dtype: float32, values: [10, 20, 30, 40]}
      - invoke: {on: other}
      - read: {on: other, output: 0}
        expect: {values: [11, 21, 31, 41]}
      - recall: first
        expect: {dtype: float32, values: [2, 3, 4, 5]}

  - id: reuse/models-in-turn
    title: Models of differing type and size can follow one another many times
    why: A new interpreter owes nothing to a closed one, although it may have the same address.
    routes: first
    steps:
      - repeat:
          times: 20
          steps:
            - open: add_one_int32.bin
            - allocate
            - write: {input: 0, dtype: int32, values: [1, 2, 3, 4]}
            - invoke
            - read: {output: 0}
              expect: {values: [2, 3, 4, 5]}
            - dispose
            - open: grid.bin
            - allocate
            - write: {input: 0, dtype: float32, shape: [4, 3], fill: 7}
            - invoke
            - read: {output: 0}
              expect: {shape: [4, 3], ramp: {start: 7, step: 100}}
            - dispose
