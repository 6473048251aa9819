# The caller changes one buffer in place and passes that very object again, as a camera loop does.
version: 1

fragments:
  - &why A call takes what its buffer holds at that moment, whether or not it has seen the buffer before.

cases:
  - id: reuse/same-input
    title: A ${dtype} buffer that is changed and passed again gives the new result
    why: *why
    params:
      float32: {dtype: float32, model: add_one.bin}
      int64: {dtype: int64, model: add_one_int64.bin}
    steps:
      - [open: $model, allocate]
      - write: {input: 0, dtype: $dtype, values: [1, 2, 3, 4], hold: frame}
      - invoke
      - read: {output: 0}
        expect: {values: [2, 3, 4, 5]}
      - write: {input: 0, dtype: $dtype, values: [10, 20, 30, 40], reuse: frame}
      - invoke
      - read: {output: 0}
        expect: {values: [11, 21, 31, 41]}
      - write: {input: 0, dtype: $dtype, values: [10, 20, 7, 40], reuse: frame}
      - invoke
      - read: {output: 0}
        expect: {values: [11, 21, 8, 41]}

  - id: reuse/same-large-input
    title: A large buffer that is changed and passed again gives the new result
    why: *why
    steps:
      - [open: add_one_16k.bin, allocate]
      - write: {input: 0, dtype: float32, shape: [16387], fill: 1, hold: frame}
      - invoke
      - write: {input: 0, dtype: float32, shape: [16387], ramp: {start: 1, period: 8193}, reuse: frame}
      - invoke
      - read: {output: 0}
        expect: {shape: [16387], ramp: {start: 2, period: 8193}}

  - id: reuse/same-strings
    title: An array of strings that is changed and passed again gives the new result
    why: *why
    routes: typed
    steps:
      - [open: string_reverse.bin, allocate]
      - write: {input: 0, dtype: string, values: [a, b, c, d], hold: words}
      - invoke
      - write: {input: 0, dtype: string, values: [a, longer, c, ""], reuse: words}
      - invoke
      - read: {output: 0}
        expect: {values: ["", c, longer, a]}

  - id: reuse/same-buffer-for-two-inputs
    title: One buffer fills two inputs in turn
    why: *why
    steps:
      - [open: subtract.bin, allocate]
      - write: {input: 0, dtype: float32, values: [10, 20, 30, 40], hold: scratch}
      - write: {input: 1, dtype: float32, values: [1, 2, 3, 4], reuse: scratch}
      - invoke
      - read: {output: 0}
        expect: {values: [9, 18, 27, 36]}

  - id: reuse/same-output
    title: An output buffer that is passed again is filled again
    why: *why
    routes: [array, bytes, buffers]
    steps:
      - [open: add_one.bin, allocate]
      - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
      - invoke
      - read: {output: 0, into: {dtype: float32, values: [0, 0, 0, 0], hold: result}}
        expect: {values: [2, 3, 4, 5]}
      - write: {input: 0, dtype: float32, values: [10, 20, 30, 40]}
      - invoke
      - read: {output: 0, into: {dtype: float32, values: [0, 0, 0, 0], reuse: result}}
        expect: {values: [11, 21, 31, 41]}

  - id: reuse/same-buffer-in-one-call
    title: The one-call API uses the present content of a buffer that it has seen
    why: *why
    steps:
      - open: add_one.bin
      - run: {inputs: [{dtype: float32, values: [1, 2, 3, 4], hold: frame}]}
        expect: {outputs: [values: [2, 3, 4, 5]]}
      - run: {inputs: [{dtype: float32, values: [10, 20, 30, 40], reuse: frame}]}
        expect: {outputs: [values: [11, 21, 31, 41]]}

  - id: reuse/same-buffer-in-a-signature
    title: A signature uses the present content of a buffer that it has seen
    why: *why
    routes: first
    steps:
      - [open: signatures.bin, allocate]
      - call:
          key: subtract
          inputs:
            minuend: {dtype: float32, values: [5, 7], hold: first}
            another: {dtype: float32, values: [1, 2], hold: second}
      - call:
          key: subtract
          inputs:
            minuend: {dtype: float32, values: [50, 70], reuse: first}
            another: {dtype: float32, values: [1, 2], reuse: second}
        expect: {outputs: {difference: {values: [49, 68]}}}
