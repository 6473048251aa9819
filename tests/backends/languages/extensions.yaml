# One case for each thing that a protocol loop does by itself. Every bundled binding is right here.
version: 1

fragments:
  - &small {dtype: float32, values: [1, 2, 3, 4]}
  - &run [write: {input: 0, <<: *small}, invoke, {read: {output: 0}, expect: {values: [2, 3, 4, 5]}}]

cases:
  - id: loop/thread
    title: A run on another thread
    routes: first
    steps:
      - open: {model: add_one.bin, thread: loader}
      - allocate: {thread: worker}
      - write: {input: 0, <<: *small, thread: worker}
      - invoke: {thread: worker}
      - {read: {output: 0, thread: worker}, expect: {values: [2, 3, 4, 5]}}

  - id: loop/together
    title: Two interpreters that are opened and run at once
    routes: first
    steps:
      - together:
          times: 20
          steps:
            - [open: add_one.bin, allocate, *run, dispose]
            - [open: {model: add_one.bin, as: other}, allocate: {on: other}]
            - [write: {on: other, input: 0, dtype: float32, shape: [4], fill: 7}, invoke: {on: other}]
            - [{read: {on: other, output: 0}, expect: {shape: [4], fill: 8}}, dispose: {on: other}]

  - id: loop/reuse
    title: The held buffer itself is changed and passed again
    routes: copying
    steps:
      - [open: add_one.bin, allocate]
      - [write: {input: 0, <<: *small, hold: frame}, invoke]
      - [write: {input: 0, dtype: float32, values: [5, 6, 7, 8], reuse: frame}, invoke]
      - {read: {output: 0}, expect: {values: [6, 7, 8, 9]}}
      - {recall: frame, expect: {dtype: float32, values: [5, 6, 7, 8]}}

  - id: loop/path
    title: A model that is reached through ${through}
    params:
      link: {through: link}
      link-chain: {through: link-chain}
      hard-link: {through: hard-link}
      linked-folder: {through: linked-folder}
      link-then-parent: {through: link-then-parent}
      readonly: {through: readonly}
      relative: {through: relative}
    routes: first
    steps: [open: {model: add_one.bin, through: $through}, allocate, *run]

  - id: loop/large
    title: A model and a result of over 1 MiB
    routes: first
    steps:
      - [open: {model: heavy.bin, as: heavy}, open: add_one_large.bin, allocate]
      - [write: {input: 0, dtype: float32, shape: [262147], ramp: {}}, invoke]
      - {read: {output: 0}, expect: {shape: [262147], ramp: {start: 1}}}

  - id: loop/memory
    title: Memory is measured
    routes: first
    steps:
      - [open: add_one.bin, allocate]
      - leak: {cycles: 4, bytes: 4194304, steps: *run}
