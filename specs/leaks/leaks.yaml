# Most cycles handle 1 MiB, in fresh buffers: reusing one array hides a leak of arrays.
version: 1

fragments:
  - &cycles {cycles: 16, bytes: 1048576}
  - &large {dtype: float32, shape: [262147], fill: 1}
  - &large-run [write: {input: 0, <<: *large}, invoke, read: {output: 0}]
  - &heavy-run
    - allocate
    - write: {input: 0, dtype: int32, values: [0, 1, 2, 3]}
    - invoke

cases:
  - id: leaks/runs
    title: Runs with fresh inputs and results leave nothing behind
    level: safe
    why: Once a call has returned, the caller's buffers and whatever was made from them can be freed.
    routes: [array, bytes, byte-buffer]
    steps:
      - [open: add_one_large.bin, allocate]
      - leak: {<<: *cycles, steps: *large-run}

  - id: leaks/small-runs
    title: Many small runs, some of which fail, leave nothing behind
    level: safe
    why: A call frees what it has made, whether it succeeds or fails, however small its tensors.
    routes: first
    steps:
      - [open: lookup.bin, allocate]
      - leak:
          cycles: 256
          bytes: 65536
          steps:
            - [write: {input: 0, dtype: int32, values: [0, 1, 2, 3]}, invoke, read: {output: 0}]
            - attempt: [write: {input: 0, dtype: int32, values: [0, 1, 2, -1]}, invoke]

  - id: leaks/output-buffers
    title: Reads into fresh buffers leave nothing behind
    level: safe
    why: Once a call has returned, the caller's buffers and whatever was made from them can be freed.
    routes: [first, array, bytes, buffers]
    steps:
      - [open: add_one_large.bin, allocate]
      - leak:
          <<: *cycles
          steps: [write: {input: 0, <<: *large}, invoke, read: {output: 0, into: *large}]

  - id: leaks/models
    title: Opening a model from ${from} and closing it leaves nothing behind
    level: safe
    why: "Closing frees the model's memory too, or lets the collector free it. Related: https://github.com/am15h/tflite_flutter_plugin/issues/170"
    params:
      bytes: {from: bytes}
      path: {from: path}
    routes: first
    steps:
      - leak:
          <<: *cycles
          steps: [open: {model: heavy.bin, from: $from}, *heavy-run, dispose]

  - id: leaks/interpreters
    title: Closing an interpreter frees its tensors and its threads
    level: safe
    why: "c_api.h: TfLiteInterpreterDelete destroys the interpreter, which is what a close stands for."
    routes: first
    steps:
      - leak:
          <<: *cycles
          steps: [open: {model: add_one_large.bin, threads: 2}, allocate, *large-run, dispose]

  - id: leaks/failed-open
    title: A model that is refused for being ${what} leaves nothing behind
    level: safe
    why: A failed open leaves the caller nothing to close, so it has to free the model and close the file itself.
    params:
      truncated: {what: cut short, open: {model: heavy.bin, from: bytes, truncate: -20}}
      no-interpreter: {what: too new, open: {model: bad_heavy.bin, from: path, threads: 2}}
      no-interpreter-bytes: {what: too new, open: {model: bad_heavy.bin, from: bytes}}
    routes: first
    steps:
      - leak:
          cycles: 64
          bytes: 262144
          steps:
            - attempt: [open: $open, dispose]

  - id: leaks/refused-input
    title: A refused input leaves nothing behind
    level: safe
    why: A refused call lets go of the caller's buffer, as one that succeeds does.
    routes: [first, array, bytes, buffers]
    steps:
      - [open: dense.bin, allocate]
      - leak:
          <<: *cycles
          steps:
            - attempt: [write: {input: 0, <<: *large}, invoke]
              expect: refused

  - id: leaks/resizes
    title: Resizing back and forth leaves nothing behind
    level: safe
    why: Whatever was made for the old shape has to go with it.
    routes: first
    steps:
      - [open: add_one.bin, allocate]
      - leak:
          <<: *cycles
          steps:
            - [resize: {input: 0, shape: [262147]}, allocate, *large-run]
            - [resize: {input: 0, shape: [4]}, allocate]

  - id: leaks/strings
    title: Runs with fresh strings leave nothing behind
    level: safe
    why: Each write builds a new block of strings, and the old one has to be freed.
    routes: [first, array, nested]
    steps:
      - [open: string_reverse.bin, allocate]
      - leak:
          <<: *cycles
          steps:
            - write: {input: 0, dtype: string, shape: [4], fill: {repeat: abcd, times: 65536}}
            - invoke
            - read: {output: 0}

  - id: leaks/signatures
    title: Calls of a signature with fresh inputs leave nothing behind
    level: safe
    why: A signature call frees what it has made, as a plain run does.
    routes: first
    steps:
      - [open: signature_large.bin, allocate]
      - leak:
          <<: *cycles
          steps:
            - call: {key: add_one, inputs: {x: *large}}
