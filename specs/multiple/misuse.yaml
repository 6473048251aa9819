version: 1

fragments:
  - &first-run
    - open: subtract.bin
    - allocate
    - write: {input: 0, dtype: float32, values: [5, 5, 5, 5]}
    - write: {input: 1, dtype: float32, values: [1, 1, 1, 1]}
    - invoke
    - read: {output: 0}
      expect: {values: [4, 4, 4, 4]}
  - &inputs
    - write: {input: 0, dtype: float32, values: [10, 20, 30, 40]}
    - write: {input: 1, dtype: float32, values: [1, 2, 3, 4]}
  - &recovery
    - *inputs
    - invoke
    - read: {output: 0}
      expect: {values: [9, 18, 27, 36]}
  - &four {dtype: float32, values: [1, 2, 3, 4]}

cases:
  - id: multiple/wrong-length-second
    title: ${shape} floats for the second input of four are refused
    level: safe
    why: Every input has to have its tensor's size, whether or not the others do.
    params:
      short: {shape: [3]}
      long: {shape: [5]}
    routes: copying
    steps:
      - *first-run
      - attempt:
          - write: {input: 0, dtype: float32, values: [7, 7, 7, 7]}
          - write: {input: 1, dtype: float32, shape: $shape, fill: 2}
          - invoke
        expect: refused
      - *recovery

  - id: multiple/wrong-length-first
    title: A short first input is refused, although the second is right
    level: safe
    why: Every input has to have its tensor's size, whether or not the others do.
    routes: copying
    steps:
      - *first-run
      - attempt:
          - write: {input: 0, dtype: float32, values: [7, 7, 7]}
          - write: {input: 1, dtype: float32, values: [2, 2, 2, 2]}
          - invoke
        expect: refused
      - *recovery

  - id: multiple/short-later-output
    title: A buffer that fits output 1 but not output 0 is refused for output 0
    level: safe
    why: Each output has to be checked against its own size.
    routes: [array, bytes, buffers]
    steps:
      - open: mixed.bin
      - allocate
      - &mixed
        - write: {input: 0, dtype: float32, values: [0.5, -2]}
        - write: {input: 1, dtype: int32, values: [[1, 2], [3, 4]]}
        - write: {input: 2, dtype: uint8, values: [5, 6, 7]}
        - invoke
      - read: {output: 1, into: &three {dtype: int32, values: [0, 0, 0]}}
        expect: {values: [5, 6, 7]}
      - attempt:
          - *mixed
          - read: {output: 0, into: *three}
        expect: refused
      - *mixed
      - read: {output: 0}
        expect: {values: [[11, 12], [13, 14]]}

  - id: multiple/no-such-input
    title: A write to input ${position} of two is refused
    level: safe
    why: "c_api.h: TfLiteInterpreterGetInputTensor requires a valid position, so the binding has to check it."
    params:
      count: {position: 2}
      wraps-to-0: {position: 256}
      wraps-at-32-bits: {position: 4294967296}
      negative: {position: -3}
    routes: first
    steps:
      - *first-run
      - attempt:
          - *inputs
          - write: {input: $position, dtype: float32, values: [7, 7, 7, 7]}
          - invoke
        expect: refused
      - *recovery

  - id: multiple/no-such-output
    title: A read of output ${position} of one is refused
    level: safe
    why: "c_api.h: TfLiteInterpreterGetOutputTensor requires a valid position, so the binding has to check it."
    params:
      count: {position: 1}
      far: {position: 1000000}
      wraps-at-32-bits: {position: 4294967296}
      negative: {position: -2}
    routes: first
    steps:
      - *first-run
      - attempt:
          - *inputs
          - invoke
          - read: {output: $position}
        expect: refused
      - *recovery

  - id: multiple/write-minus-one
    title: A write to input -1 is refused, or goes to the last
    level: safe
    why: "c_api.h: TfLiteInterpreterGetInputTensor requires a valid position, so the binding has to check it."
    routes: first
    steps:
      - *first-run
      - attempt:
          - write: {input: 0, dtype: float32, values: [7, 7, 7, 7]}
          - write: {input: -1, dtype: float32, values: [2, 2, 2, 2]}
          - invoke
          - read: {output: 0}
            expect: {values: [5, 5, 5, 5]}
      - *recovery

  - id: multiple/read-minus-one
    title: A read of output -1 is refused, or gives the last
    level: safe
    why: "c_api.h: TfLiteInterpreterGetOutputTensor requires a valid position, so the binding has to check it."
    routes: first
    steps:
      - open: three_outputs.bin
      - allocate
      - attempt:
          - write: {input: 0, dtype: float32, values: [10, 20]}
          - invoke
          - read: {output: -1}
            expect: {dtype: float32, values: [13, 23]}
      - write: {input: 0, dtype: float32, values: [30, 40]}
      - invoke
      - read: {output: 0}
        expect: {values: [31, 41]}

  - id: multiple/one-call-count
    title: The one-call API refuses ${what} for a model of two
    level: safe
    why: An input that is left out would keep its old data, and one too many has nowhere to go.
    params:
      none: {what: no inputs, inputs: []}
      too-few: {what: one input, inputs: [*four]}
      too-many: {what: three inputs, inputs: [*four, *four, *four]}
    routes: first
    steps:
      - *first-run
      - run: {inputs: $inputs}
        expect: refused
      - *recovery
