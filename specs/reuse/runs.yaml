version: 1

fragments:
  - &open [open: add_one.bin, allocate]
  - &run-a
    - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
    - invoke
    - read: {output: 0}
      expect: {values: [2, 3, 4, 5]}
  - &run-b
    - write: {input: 0, dtype: float32, values: [10, 20, 30, 40]}
    - invoke
    - read: {output: 0}
      expect: {values: [11, 21, 31, 41]}

cases:
  - id: reuse/fresh-arrays
    title: Each of three runs uses its own arrays, while the earlier ones are alive
    why: "Each call uses the buffer that it is given. Related: https://github.com/asus4/tf-lite-unity-sample/issues/401"
    routes: copying
    steps:
      - *open
      - write: {input: 0, dtype: float32, values: [5, 6, 7, 8], hold: first}
      - invoke
      - read: {output: 0}
        expect: {values: [6, 7, 8, 9]}
      - *run-a
      - *run-b

  - id: reuse/fresh-output-buffers
    title: Each run fills the buffer that it was given, and no earlier one
    why: "Each call uses the buffer that it is given. Related: https://github.com/asus4/tf-lite-unity-sample/issues/401"
    routes: [array, bytes, buffers]
    steps:
      - *open
      - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
      - invoke
      - read: {output: 0, into: {dtype: float32, values: [0, 0, 0, 0]}, hold: first}
        expect: {values: [2, 3, 4, 5]}
      - write: {input: 0, dtype: float32, values: [10, 20, 30, 40]}
      - invoke
      - read: {output: 0, into: {dtype: float32, values: [0, 0, 0, 0]}}
        expect: {values: [11, 21, 31, 41]}
      - recall: first
        expect: {dtype: float32, values: [2, 3, 4, 5]}

  - id: reuse/nearly-the-same
    title: An input that differs from the last in ${what} alone gives a new result
    why: A result depends on every bit of the input.
    params:
      last-element: {what: its last element, values: [1, 2, 3, 5], sums: [2, 3, 4, 6]}
      order: {what: its order, values: [1, 3, 2, 4], sums: [2, 4, 3, 5]}
      low-bits: {what: its low bits, values: [1, 2.000003814697265625, 3, 4], sums: [2, 3.000003814697265625, 4, 5]}
    routes: first
    steps:
      - *open
      - *run-a
      - write: {input: 0, dtype: float32, values: $values}
      - invoke
      - read: {output: 0}
        expect: {values: $sums}

  - id: reuse/many-runs
    title: Each of ${times} pairs of runs is right
    why: An interpreter serves any number of runs.
    params:
      every-route: {times: 20, routes: all}
      past-a-thousand: {times: 520, routes: first}
    routes: $routes
    steps:
      - *open
      - repeat: {times: $times, steps: [*run-a, *run-b]}

  - id: reuse/heap-stays-sound
    title: Repeated runs of 192 floats do not damage the heap
    why: A run writes only to memory that it owns. Damage to the heap often shows only in a later run.
    routes: copying
    steps:
      - open: add.bin
      - allocate
      - repeat:
          times: 50
          steps:
            - write: {input: 0, dtype: float32, shape: [1, 8, 8, 3], ramp: {start: 1}}
            - invoke
            - read: {output: 0}
              expect: {shape: [1, 8, 8, 3], ramp: {start: 3, step: 3}}

  - id: reuse/held-result
    title: A result stays as it is after later runs
    why: A result is the caller's own, unless the binding declares it a view, so no later run may change it.
    routes: copying
    unless: results-are-views
    steps:
      - *open
      - write: {input: 0, dtype: float32, values: [5, 6, 7, 8]}
      - invoke
      - read: {output: 0, hold: first}
      - *run-a
      - recall: first
        expect: &first {dtype: float32, values: [6, 7, 8, 9]}
      # Enough for a small pool of result buffers to come round again.
      - repeat: {times: 10, steps: [*run-b, *run-a]}
      - recall: first
        expect: *first

  - id: reuse/held-later-result
    title: The second result stays as it is too
    why: A result is the caller's own, unless the binding declares it a view, so no later run may change it.
    routes: copying
    unless: results-are-views
    steps:
      - *open
      - *run-a
      - write: {input: 0, dtype: float32, values: [5, 6, 7, 8]}
      - invoke
      - read: {output: 0, hold: second}
      - *run-b
      - recall: second
        expect: *first

  - id: reuse/held-result-by-kind
    title: A ${what} result stays as it is after the next run
    why: A result of any type and size is the caller's own, unless the binding declares it a view.
    params:
      large: {what: large, model: add_one_large.bin, dtype: float32, shape: [262147], result: 3}
      uint8: {what: uint8, model: add_quantized.bin, dtype: uint8, shape: [1, 8, 8, 3], result: 6}
      int64: {what: int64, model: add_one_int64.bin, dtype: int64, shape: [4], result: 3}
      scalar: {what: scalar, model: add_one_scalar.bin, dtype: float32, shape: [], result: 3}
    routes: [array, bytes, buffers]
    unless: results-are-views
    steps:
      - open: $model
      - allocate
      - write: {input: 0, dtype: $dtype, shape: $shape, fill: 2}
      - invoke
      - read: {output: 0, hold: first}
      - write: {input: 0, dtype: $dtype, shape: $shape, fill: 20}
      - invoke
      - read: {output: 0}
      - recall: first
        expect: {dtype: $dtype, shape: $shape, fill: $result}

  - id: reuse/held-across-resize
    title: A result stays as it is after a resize, and does not hinder it
    why: A result is the caller's own, unless the binding declares it a view, so it outlives the tensor's memory.
    routes: [array, bytes, buffers]
    unless: results-are-views
    steps:
      - *open
      - write: {input: 0, dtype: float32, values: [5, 6, 7, 8]}
      - invoke
      - read: {output: 0, hold: first}
      - resize: {input: 0, shape: [50000]}
      - allocate
      - write: {input: 0, dtype: float32, shape: [50000], fill: 0}
      - invoke
      - recall: first
        expect: *first

  - id: reuse/held-one-call
    title: A result of the one-call API stays as it is after the next call
    why: A result is the caller's own, unless the binding declares it a view, so no later run may change it.
    routes: copying
    unless: results-are-views
    steps:
      - *open
      - run: {inputs: [{dtype: float32, values: [5, 6, 7, 8]}], hold: [first]}
      - run: {inputs: [{dtype: float32, values: [1, 2, 3, 4]}]}
        expect: {outputs: [values: [2, 3, 4, 5]]}
      - recall: first
        expect: *first

  - id: reuse/changed-result
    title: Changing a result does not change what the next read gives
    why: A result is the caller's own, unless the binding declares it a view.
    routes: copying
    unless: results-are-views
    steps:
      - *open
      - write: {input: 0, dtype: float32, values: [5, 6, 7, 8]}
      - invoke
      - read: {output: 0, hold: first}
      - attempt: [scribble: first]
      - read: {output: 0}
        expect: *first

  - id: reuse/changed-input
    title: Changing a buffer after writing it does not change the run
    why: "c_api.h: TfLiteTensorCopyFromBuffer copies, so the caller may refill the buffer at once."
    routes: [array, bytes, buffers]
    steps:
      - *open
      - write: {input: 0, dtype: float32, values: [5, 6, 7, 8], hold: input}
      - scribble: input
      - invoke
      - read: {output: 0}
        expect: *first

  - id: reuse/dropped-input
    title: An input that is collected between write and invoke still counts
    why: "c_api.h: TfLiteTensorCopyFromBuffer copies, so the buffer need not stay alive."
    routes: first
    steps:
      - *open
      - write: {input: 0, dtype: float32, values: [5, 6, 7, 8]}
      - collect
      - invoke
      - read: {output: 0}
        expect: *first

  - id: reuse/held-handles
    title: Tensor objects that are fetched once serve many runs
    why: "c_api.h: a tensor stays valid while the interpreter adds none."
    steps:
      - *open
      - handle: {input: 0, as: x}
      - handle: {output: 0, as: y}
      - write: {handle: x, dtype: float32, values: [1, 2, 3, 4]}
      - invoke
      - read: {handle: y}
        expect: {values: [2, 3, 4, 5]}
      - write: {handle: x, dtype: float32, values: [10, 20, 30, 40]}
      - invoke
      - read: {handle: y}
        expect: {values: [11, 21, 31, 41]}
