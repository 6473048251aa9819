# Each run of heavy.bin and lookup.bin reads a table in the model's own memory.
version: 1

fragments:
  - &heavy-run
    - write: {input: 0, dtype: int32, values: [0, 16384, 131072, 262143]}
    - invoke
    - read: {output: 0}
      expect: {values: [0.5, 69.5, 50.5, 99.5]}
  - &lookup-run
    - write: {input: 0, dtype: int32, values: [7, 0, 3, 1]}
    - invoke
    - read: {output: 0}
      expect: {values: [7.5, 0.5, 3.5, 1.5]}
  - &own {model: heavy.bin}
  - &shared {model: heavy.bin, share: first}
  - &close {close: {on: first}}
  - &drop {release: {on: first, what: interpreter}}

cases:
  - id: lifetime/release
    title: A model from ${from} runs after ${what} released and collected
    why: "c_api.h: a model's bytes must outlive its interpreters, whatever the caller lets go of. Related: https://github.com/mattn/go-tflite/pull/10"
    params:
      nothing: {from: path, what: nothing is, releases: []}
      bytes: {from: bytes, what: its bytes are, releases: [release: bytes]}
      model-of-path: {from: path, what: the model is, releases: [release: model]}
      model-of-bytes: {from: bytes, what: the model is, releases: [release: model]}
      bytes-then-model: {from: bytes, what: both are, releases: [release: bytes, release: model]}
      model-then-bytes: {from: bytes, what: both are, releases: [release: model, release: bytes]}
    routes: first
    steps:
      - open: {model: heavy.bin, from: $from}
      - $releases
      - collect
      - allocate
      - *heavy-run

  - id: lifetime/release-small
    title: A small model runs after ${what} released, between two runs
    why: "c_api.h: a model's bytes must outlive its interpreters, however few they are. Related: https://github.com/mattn/go-tflite/pull/10"
    params:
      bytes: {what: its bytes are, releases: [release: bytes]}
      model: {what: the model and its bytes are, releases: [release: bytes, release: model]}
    routes: first
    steps:
      - open: {model: lookup.bin, from: bytes}
      - allocate
      - *lookup-run
      - $releases
      - collect
      - *lookup-run

  - id: lifetime/names-after-release
    title: Tensor names are right after ${what} released and collected
    why: "c_api.h: a model's bytes, which hold the names, must outlive its interpreters."
    params:
      bytes: {from: bytes, what: the bytes are, releases: [release: bytes]}
      model-of-bytes: {from: bytes, what: a model from bytes is, releases: [release: bytes, release: model]}
      model-of-path: {from: path, what: a model from a path is, releases: [release: model]}
    steps:
      - open: {model: lookup.bin, from: $from}
      - allocate
      - $releases
      - collect
      - info: {input: 0}
        expect: {name: pixels}
      - info: {output: 0}
        expect: {name: scores}

  - id: lifetime/options
    title: The options can be released and collected, with ${options}
    why: "c_api.h: the options may go at once, but their delegates and their reporter's data must outlive the interpreter."
    params:
      threads: {options: {model: dense.bin, threads: 2}}
      xnnpack: {options: {model: dense.bin, xnnpack: true}}
    routes: first
    steps:
      - open: $options
      - release: options
      - collect
      - allocate
      - write: {input: 0, dtype: float32, values: [[1, 2, 3]]}
      - invoke
      - read: {output: 0}
        expect: {values: [[15, 28]]}

  - id: lifetime/error-after-collection
    title: A failure is still reported after a collection
    level: safe
    why: "c_api.h: an error reporter's data must remain valid for the interpreter's lifetime."
    routes: first
    steps:
      - open: {model: lookup.bin, threads: 1}
      - allocate
      - collect
      - attempt:
          - write: {input: 0, dtype: int32, values: [0, 1, 2, -1]}
          - invoke
        expect: refused
      - *lookup-run

  - id: lifetime/other-goes
    title: An interpreter works after another of ${what} is ${how}
    why: "c_api.h: a model's memory must outlive every interpreter that was made from it."
    params:
      same-file-closed: {what: the same file, how: closed, main: *own, end: *close}
      same-model-closed: {what: the same model object, how: closed, main: *shared, end: *close}
      same-file-dropped: {what: the same file, how: dropped, main: *own, end: *drop}
      same-model-dropped: {what: the same model object, how: dropped, main: *shared, end: *drop}
    routes: first
    steps:
      - open: {model: heavy.bin, as: first}
      - open: $main
      - allocate
      - $end
      - collect
      - *heavy-run

  - id: lifetime/model-outlives-interpreter
    title: A model object serves a new interpreter after its first one is closed
    why: "c_api.h: the caller retains ownership of the model."
    routes: first
    steps:
      - open: {model: heavy.bin, as: first}
      - close: {on: first}
      - collect
      - open: {model: heavy.bin, share: first}
      - allocate
      - *heavy-run

  - id: lifetime/tensor-object-dropped
    title: Collecting the tensor objects of earlier calls frees nothing of the interpreter's
    why: "c_api.h: the ownership of a tensor remains with the runtime."
    routes: first
    steps:
      - [open: lookup.bin, allocate, *lookup-run, collect, *lookup-run]

  - id: lifetime/bytes-changed
    title: Changing the caller's bytes after loading does not change the model
    level: advisory
    why: "c_api.h: a model's bytes must not be modified while it is in use. A binding that copies them spares its users that rule."
    routes: first
    steps:
      - open: {model: heavy.bin, from: bytes, hold: model}
      - allocate
      - attempt: [scribble: model]
      - *heavy-run

  - id: lifetime/file-changed
    title: ${what} the file after loading does not change the model
    level: advisory
    why: "c_api.h: a model's file must not be modified while it is in use. A binding that reads it whole spares its users that rule."
    params:
      overwritten: {what: Overwriting, truncate: false}
      emptied: {what: Emptying, truncate: true}
    routes: first
    steps:
      - open: {model: heavy.bin, from: path, copy_as: model.tflite}
      - allocate
      - overwrite: {truncate: $truncate}
      - *heavy-run
