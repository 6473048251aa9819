# No interpreter is ever in two calls at once, which the runtime forbids.
version: 1

fragments:
  - &one-at-a-time "interpreter.h: an interpreter's client must only serialize its calls, on whatever thread. Apps load on one thread and run on another."
  - &separate "model_builder_base.h: interpreters share nothing but their model, which is immutable and may be used across threads."
  - &run-a
    - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
    - invoke
    - read: {output: 0}
      expect: {values: [2, 3, 4, 5]}
  - &run-on-worker
    - write: {thread: worker, input: 0, dtype: float32, values: [10, 20, 30, 40]}
    - invoke: {thread: worker}
    - read: {thread: worker, output: 0}
      expect: {values: [11, 21, 31, 41]}
  - &lookups
    - write: {on: a, input: 0, dtype: int32, values: [0, 1, 2, 3]}
    - invoke: {on: a}
    - read: {on: a, output: 0}
      expect: {values: [0.5, 1.5, 2.5, 3.5]}
    - write: {on: b, input: 0, dtype: int32, values: [7, 6, 5, 4]}
    - invoke: {on: b}
    - read: {on: b, output: 0}
      expect: {values: [7.5, 6.5, 5.5, 4.5]}

cases:
  - id: threads/handed-over
    title: An interpreter made on one thread runs on another, and then on the first again
    why: *one-at-a-time
    steps:
      - [open: add_one.bin, allocate, *run-on-worker, *run-a]

  - id: threads/each-call-elsewhere
    title: Writing, invoking and reading may each be on a thread of its own
    why: *one-at-a-time
    steps:
      - open: {model: add_one.bin, thread: loader}
      - allocate: {thread: loader}
      - *run-a
      - write: {thread: camera, input: 0, dtype: float32, values: [5, 6, 7, 8]}
      - invoke: {thread: worker}
      - read: {output: 0}
        expect: {values: [6, 7, 8, 9]}

  - id: threads/resized-elsewhere
    title: A resize on one thread holds on the others
    why: *one-at-a-time
    routes: first
    steps:
      - [open: add_one.bin, allocate, *run-a]
      - resize: {thread: worker, input: 0, shape: [700]}
      - allocate: {thread: worker}
      - write: {input: 0, dtype: float32, shape: [700], ramp: {}}
      - invoke
      - read: {output: 0}
        expect: {shape: [700], ramp: {start: 1}}

  - id: threads/state-follows
    title: Recurrent state belongs to the interpreter, not to a thread
    why: *one-at-a-time
    routes: first
    steps:
      - [open: rnn.bin, allocate]
      - write: {input: 0, dtype: float32, values: [[1, 2]]}
      - invoke
      - write: {thread: worker, input: 0, dtype: float32, values: [[10, 20]]}
      - invoke: {thread: worker}
      - read: {thread: worker, output: 0}
        expect: {values: [[11, 22]]}

  - id: threads/closed-elsewhere
    title: An interpreter with threads of its own is closed on another thread than made it
    why: *one-at-a-time
    routes: first
    steps:
      - open: {model: add_one.bin, threads: 2, as: first, thread: loader}
      - allocate: {on: first}
      - dispose: {on: first, thread: worker}
      - [open: add_one.bin, allocate, *run-a]

  - id: threads/signature-elsewhere
    title: A signature that has run on one thread runs on another
    why: "c_api.h: a signature runner is thread-safe, provided that no two threads use it at once."
    routes: first
    steps:
      - [open: signatures.bin, allocate]
      - call:
          key: subtract
          inputs: {minuend: {dtype: float32, values: [5, 7]}, another: {dtype: float32, values: [1, 2]}}
        expect: {outputs: {difference: {values: [4, 5]}}}
      - call:
          thread: worker
          key: subtract
          inputs: {minuend: {dtype: float32, values: [9, 9]}, another: {dtype: float32, values: [1, 2]}}
        expect: {outputs: {difference: {values: [8, 7]}}}

  - id: threads/at-once
    title: Two interpreters that run at once keep their data apart
    why: *separate
    steps:
      - open: {model: add_one_16k.bin, as: a}
      - open: {model: add_one_16k.bin, as: b}
      - [allocate: {on: a}, allocate: {on: b}]
      - together:
          times: 8
          steps:
            - write: {on: a, input: 0, dtype: float32, shape: [16387], fill: 1}
            - invoke: {on: a}
            - read: {on: a, output: 0}
              expect: {shape: [16387], fill: 2}
            - write: {on: b, input: 0, dtype: float32, shape: [16387], fill: 50}
            - invoke: {on: b}
            - read: {on: b, output: 0}
              expect: {shape: [16387], fill: 51}

  - id: threads/small-at-once
    title: Many short runs of ${what} at once keep their data apart
    why: *separate
    params:
      own-models: {what: two interpreters, second: {model: lookup.bin, as: b}}
      one-model: {what: one model, second: {model: lookup.bin, as: b, share: a}}
    routes: first
    steps:
      - open: {model: lookup.bin, as: a}
      - open: $second
      - [allocate: {on: a}, allocate: {on: b}]
      - together: {times: 100, steps: *lookups}

  - id: threads/model-elsewhere
    title: A model loaded on one thread serves interpreters made on two others
    why: *separate
    routes: first
    steps:
      - open: {model: lookup.bin, thread: loader}
      - open: {model: lookup.bin, as: a, share: main, thread: one}
      - open: {model: lookup.bin, as: b, share: main, thread: other}
      - [allocate: {on: a}, allocate: {on: b}, *lookups]

  - id: threads/failure-stays-apart
    title: An invoke that has failed on one thread fails no later one on the others
    level: safe
    why: *separate
    routes: first
    steps:
      - open: {model: lookup.bin, as: a}
      - open: {model: lookup.bin, as: b}
      - [allocate: {on: a}, allocate: {on: b}]
      - write: {thread: worker, on: a, input: 0, dtype: int32, values: [0, 1, 2, -1]}
      - invoke: {thread: worker, on: a}
        expect: refused
      - together: {times: 5, steps: *lookups}
