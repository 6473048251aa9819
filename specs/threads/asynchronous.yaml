# For a binding whose run gives a future. One that never completes is a timeout.
version: 1

fragments:
  - &completes A caller who awaits a run gets its results or its error. Nothing else tells that it has ended.
  - &good
    run: {inputs: [{dtype: int32, values: [7, 0, 3, 3]}]}
    expect: {outputs: [values: [7.5, 0.5, 3.5, 3.5]]}
  - &good-or-refused
    run: {inputs: [{dtype: int32, values: [1, 2, 4, 5]}]}
    expect: {any_of: [refused, {outputs: [values: [1.5, 2.5, 4.5, 5.5]]}]}

cases:
  - id: threads/async-in-turn
    title: Asynchronous runs that are awaited in turn each give their own result
    why: *completes
    steps:
      - [open: lookup.bin, allocate]
      - overlap: [*good]
      - overlap:
          - run: {inputs: [{dtype: int32, values: [1, 2, 4, 5]}]}
            expect: {outputs: [values: [1.5, 2.5, 4.5, 5.5]]}

  - id: threads/async-overlap
    title: A run that is started during another gives its own result, or is refused
    why: *completes
    routes: first
    steps:
      - [open: slow.bin, allocate]
      - overlap:
          - run: {inputs: [{dtype: float32, shape: [256, 256], fill: 0.00390625}]}
            expect: {outputs: [{shape: [256, 256], fill: 0.00390625}]}
          - run: {inputs: [{dtype: float32, shape: [256, 256], fill: 0}]}
            expect: {any_of: [refused, {outputs: [{shape: [256, 256], fill: 0}]}]}

  - id: threads/async-queue
    title: Of three runs that are started at once, none gets another's result or none at all
    why: *completes
    routes: first
    steps:
      - [open: lookup.bin, allocate]
      - overlap:
          - *good
          - *good-or-refused
          - run: {inputs: [{dtype: int32, values: [6, 6, 0, 1]}]}
            expect: {any_of: [refused, {outputs: [values: [6.5, 6.5, 0.5, 1.5]]}]}
      - overlap: [*good]

  - id: threads/async-overlap-into
    title: A run that is started during another fills its own buffer, or is refused
    why: *completes
    routes: copying
    steps:
      - [open: add_one.bin, allocate]
      - overlap:
          - run: {inputs: [{dtype: float32, values: [1, 2, 3, 4]}], into: [&four {dtype: float32, shape: [4], fill: -1}]}
            expect: {outputs: [values: [2, 3, 4, 5]]}
          - run: {inputs: [{dtype: float32, values: [5, 6, 7, 8]}], into: [*four]}
            expect: {any_of: [refused, {outputs: [values: [6, 7, 8, 9]]}]}

  - id: threads/async-two-interpreters
    title: Asynchronous runs of two interpreters do not get in each other's way
    why: "model_builder_base.h: interpreters share nothing but their model."
    routes: first
    steps:
      - [open: lookup.bin, allocate, open: {model: add_one.bin, as: other}, allocate: {on: other}]
      - overlap:
          - *good
          - run: {on: other, inputs: [{dtype: float32, values: [1, 2, 3, 4]}]}
            expect: {outputs: [values: [2, 3, 4, 5]]}

  - id: threads/async-fails
    title: An asynchronous run with ${what} ends in an error, and the next one works
    level: safe
    why: *completes
    params:
      invoke: {what: an index that fails the invoke, inputs: [{dtype: int32, values: [0, -1, 0, 0]}]}
      no-input: {what: no input, inputs: []}
    routes: first
    steps:
      - [open: lookup.bin, allocate]
      - overlap: [{run: {inputs: $inputs}, expect: refused}]
      - overlap: [*good]

  - id: threads/async-fails-first
    title: A run that fails does not take down the one that was started after it
    level: safe
    why: *completes
    routes: first
    steps:
      - [open: lookup.bin, allocate]
      - overlap:
          - run: {inputs: [{dtype: int32, values: [0, -1, 0, 0]}]}
            expect: refused
          - *good-or-refused
      - overlap: [*good]
