version: 1

fragments:
  - &close-frees "A close is there to free native memory at once, whoever still has the object. Callers keep closed interpreters in fields, lists and caches."
  - &tiny-run [write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}, invoke, read: {output: 0}]

cases:
  - id: leaks/kept-after-close/tensors
    title: A closed interpreter that the caller keeps holds no tensors
    level: safe
    why: *close-frees
    routes: first
    steps:
      - leak:
          cycles: 16
          bytes: 1048576
          keep: true
          steps:
            - [open: add_one_large.bin, allocate]
            - write: {input: 0, dtype: float32, shape: [262147], fill: 1}
            - [invoke, close, release: model]

  - id: leaks/kept-after-close/model
    title: A closed interpreter that the caller keeps holds no model
    level: safe
    why: *close-frees
    routes: first
    steps:
      - leak:
          cycles: 16
          bytes: 1048576
          keep: true
          steps:
            - [open: heavy.bin, allocate]
            - write: {input: 0, dtype: int32, values: [0, 1, 2, 3]}
            - [invoke, close, release: model]

  - id: leaks/small
    title: ${what} leaves not even a hundred bytes behind
    level: safe
    why: At 30 frames a second, 300 bytes a call are 32 MB an hour.
    params:
      run: {what: A run, model: add_one.bin, steps: *tiny-run}
      describe: {what: Describing a tensor, model: add_one.bin, steps: [info: {input: 0}]}
      resize:
        what: A resize
        model: add_one.bin
        steps: [resize: {input: 0, shape: [3]}, resize: {input: 0, shape: [4]}, allocate]
      one-call:
        what: The one-call API
        model: add_one.bin
        steps: [run: {inputs: [{dtype: float32, values: [1, 2, 3, 4]}]}]
      signature:
        what: A signature call
        model: signatures.bin
        steps: [call: {key: 加一, inputs: {entrée: {dtype: float32, values: [1]}}}]
      strings:
        what: A run with strings
        model: string_reverse.bin
        steps: [write: {input: 0, dtype: string, values: [a, b, c, d]}, invoke, read: {output: 0}]
    routes: first
    steps:
      - [open: $model, allocate]
      - leak: {cycles: 64, bytes: 200, exact: true, steps: $steps}
