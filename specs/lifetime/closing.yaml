version: 1

fragments:
  - &write {write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}}
  - &run [open: add_one.bin, allocate, *write, invoke]
  - &result {dtype: float32, values: [2, 3, 4, 5]}
  - &recovery
    - open: {model: add_one.bin, as: next}
    - allocate: {on: next}
    - write: {on: next, input: 0, dtype: float32, values: [10, 20, 30, 40]}
    - invoke: {on: next}
    - read: {on: next, output: 0}
      expect: {values: [11, 21, 31, 41]}
  - &operands {minuend: &pair {dtype: float32, values: [1, 2]}, another: *pair}
  - &ends
    closed: {how: closed, end: close}
    dropped: {how: dropped, end: {release: interpreter}}

cases:
  - id: lifetime/close
    title: An interpreter can be closed ${when}
    why: "c_api.h: TfLiteInterpreterDelete takes an interpreter in any state."
    params:
      unused: {when: before allocation, before: [open: add_one.bin]}
      after-run: {when: after a run, before: *run}
      after-resize: {when: with a resize pending, before: [*run, resize: {input: 0, shape: [9]}]}
      after-signature:
        when: after a signature has run
        before:
          - [open: signatures.bin, allocate]
          - call: {key: subtract, inputs: *operands}
          - attempt: [call: {key: add, inputs: *operands}]
    routes: first
    steps: [$before, close, *recovery]

  - id: lifetime/close-then-collect
    title: Collecting a closed interpreter frees nothing twice
    why: Each native object is freed once, by a close or by the collector.
    routes: first
    steps: [*run, close, release: interpreter, collect, *recovery]

  - id: lifetime/close-twice
    title: A second close does nothing, or is refused
    level: safe
    why: An interpreter can be deleted only once, so a second close must not reach TfLiteInterpreterDelete.
    routes: first
    steps: [*run, close, attempt: [close], *recovery]

  - id: lifetime/close-twice-spares-others
    title: A second close does not close the interpreter that has taken the first one's place
    level: safe
    why: A close acts on its own interpreter alone, although a new one may have the same address.
    routes: first
    steps:
      - open: {model: add_one.bin, as: old}
      - close: {on: old}
      - *run
      - attempt: [close: {on: old}]
      - [*write, invoke]
      - read: {output: 0}
        expect: *result

  - id: lifetime/release-twice
    title: Releasing the ${what} twice does no harm
    level: safe
    why: A native object can be deleted only once, so a second release must not reach the runtime.
    corrected: a binding with no model object has none to release, and no longer passes for that
    params:
      # Only a binding that has a model object can share one.
      model: {what: model, before: [open: {model: add_one.bin, as: other, share: main}]}
      options: {what: options, before: []}
    routes: first
    steps:
      - open: {model: add_one.bin, threads: 1}
      - $before
      - release: $what
      - attempt: [release: $what]
      - [allocate, *write, invoke]
      - read: {output: 0}
        expect: *result

  - id: lifetime/use-after-close
    title: ${what} after close is refused
    level: safe
    why: A close frees the native interpreter, so a later call has to end in an error that the caller can catch.
    params:
      run: {what: A run, steps: [*write, invoke], routes: all}
      invoke: {what: An invoke, steps: [invoke], routes: first}
      allocate: {what: Allocation, steps: [allocate], routes: first}
      resize: {what: A resize, steps: [resize: {input: 0, shape: [9]}, allocate], routes: first}
      reset: {what: A reset, steps: [reset], routes: first}
      one-call: {what: The one-call API, steps: [run: {inputs: [*result]}], routes: first}
    routes: $routes
    steps:
      - [*run, close]
      - attempt: $steps
        expect: refused
      - *recovery

  - id: lifetime/query-after-close
    title: ${what} after close is refused, or still right
    level: safe
    why: A close frees the native interpreter, so a later question is refused, or answered from a copy.
    params:
      counts: {what: Counting, step: {counts: {}, expect: {inputs: 1, outputs: 1}}}
      info: {what: A description, step: {info: {input: 0}, expect: {name: pixels, shape: [4]}}}
      find: {what: A look-up, step: {find: {output: scores}, expect: {position: 0}}}
      read: {what: A read, step: {read: {output: 0}, expect: *result}}
    routes: first
    steps:
      - [*run, close, collect]
      - attempt: [$step]
      - *recovery

  - id: lifetime/signature-after-close
    title: The signature ${key}, which has run before, is refused after close
    level: safe
    why: "c_api.h: a signature runner's lifetime ends with that of its interpreter."
    params:
      main: {key: subtract}
      secondary: {key: add}
    routes: first
    steps:
      - [open: signatures.bin, allocate]
      - call: &call {key: $key, inputs: *operands}
      - close
      - call: *call
        expect: refused
      - *recovery

  - id: lifetime/result-outlives
    title: A result stays as it is after its interpreter is ${how} and collected
    why: A result is the caller's own, unless the binding declares it a view.
    params: *ends
    routes: [array, bytes]
    unless: results-are-views
    steps:
      - *run
      - read: {output: 0, hold: result}
      - [$end, collect, *recovery]
      - recall: result
        expect: *result

  - id: lifetime/handle-outlives
    title: A tensor object whose interpreter is ${how} gives the right values, or refuses
    level: safe
    why: "A tensor goes with its interpreter, so a tensor object has to keep that alive, answer from a copy or refuse. Related: https://github.com/cocoa-xu/tflite_elixir/pull/29"
    params: *ends
    routes: first
    steps:
      - *run
      - handle: {output: 0, as: y}
      - read: {handle: y}
        expect: *result
      - [$end, collect, *recovery]
      - read: {handle: y}
        expect: {any_of: [refused, *result]}

  - id: lifetime/handle-description-outlives
    title: A tensor object whose interpreter is ${how} describes itself rightly, or refuses
    level: safe
    why: "A tensor goes with its interpreter, so a tensor object has to keep that alive, answer from a copy or refuse. Related: https://github.com/cocoa-xu/tflite_elixir/pull/29"
    params: *ends
    steps:
      - [open: heavy.bin, allocate]
      - handle: {output: 0, as: y}
      - [$end, collect]
      - info: {handle: y}
        expect: {any_of: [refused, {name: scores, shape: [4]}]}

  - id: lifetime/handle-write-outlives
    title: A write through a tensor object whose interpreter is ${how} harms no other
    level: safe
    why: A tensor goes with its interpreter, so a later write must not reach the memory that it had.
    params: *ends
    routes: first
    steps:
      - *run
      - handle: {input: 0, as: x}
      - write: {handle: x, dtype: float32, values: [1, 2, 3, 4]}
      - [$end, collect, *recovery]
      - attempt:
          - write: {handle: x, dtype: float32, values: [-5, -5, -5, -5]}
      - invoke: {on: next}
      - read: {on: next, output: 0}
        expect: {values: [11, 21, 31, 41]}

  - id: lifetime/view-outlives
    title: A view keeps its values after its interpreter is dropped and collected
    level: safe
    why: A user cannot tell when the collector runs, so a view has to keep its memory alive.
    routes: view
    steps:
      - [open: add_one_large.bin, allocate]
      - write: {input: 0, dtype: float32, shape: [262147], fill: 1}
      - invoke
      - read: {output: 0, hold: view}
      - [release: interpreter, collect]
      - recall: view
        expect: {any_of: [refused, {dtype: float32, shape: [262147], fill: 2}]}

  - id: lifetime/view-across-resize
    title: A resize under a view is refused, or leaves the view readable
    level: advisory
    why: "c_api.h: a resize and an allocation give a tensor other memory, and a view must not go on to read the old one once it is freed."
    routes: view
    steps:
      - [open: add_one_large.bin, allocate]
      - write: {input: 0, dtype: float32, shape: [262147], fill: 1}
      - invoke
      - read: {output: 0, hold: view}
      - attempt:
          - resize: {input: 0, shape: [2000000]}
          - allocate
          - collect
          - recall: view
            expect: {dtype: float32, shape: [262147], fill: 2}

  - id: lifetime/close-while-running
    title: A close during an invoke on another thread waits or is refused
    level: safe
    why: "A binding that promises a thread-safe close must not free an interpreter that is running. Related: https://github.com/tensorflow/tensorflow/issues/27839"
    requires: thread-safe-close
    routes: first
    steps:
      - [open: slow.bin, allocate]
      - write: {input: 0, dtype: float32, shape: [256, 256], fill: 0.00390625}
      - attempt: [race]
      - attempt: [close]
      - invoke:
        expect: refused
      - *recovery
