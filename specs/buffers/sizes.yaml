# Buffers of the wrong size. Each is refused, or else resizes the input and gives the right result.
version: 1

fragments:
  - &first-run
    - open: add_one.bin
    - allocate
    - write: {input: 0, dtype: float32, values: [100, 200, 300, 400]}
    - invoke
    - read: {output: 0}
      expect: {values: [101, 201, 301, 401]}
  - &recovery
    - write: {input: 0, dtype: float32, values: [10, 20, 30, 40]}
    - invoke
    - read: {output: 0}
      expect: {values: [11, 21, 31, 41]}

cases:
  - id: buffers/wrong-length
    title: ${shape} floats for an input of four are refused, or resize it
    level: safe
    why: "A run must use exactly the input that it was given, with nothing cut off and nothing left from an earlier one. Related: https://github.com/margelo/react-native-fast-tflite/pull/201"
    params:
      empty: {shape: [0]}
      one: {shape: [1]}
      short: {shape: [3]}
      long: {shape: [5]}
      double: {shape: [8]}
      count-of-bytes: {shape: [16]}
      wraps-to-four: {shape: [65540]}
    routes: copying
    steps:
      - *first-run
      - attempt:
          - write: {input: 0, dtype: float32, shape: $shape, ramp: {start: 1}}
          - invoke
          - read: {output: 0}
            expect: {shape: $shape, ramp: {start: 2}}
      - *recovery

  - id: buffers/wrong-length-first
    title: ${shape} floats for an input of four are refused, or resize it, on the first run too
    level: safe
    why: "c_api.h: TfLiteTensorCopyFromBuffer requires the exact size, and returns a status."
    params:
      short: {shape: [3]}
      long: {shape: [5]}
    routes: copying
    steps:
      - open: add_one.bin
      - allocate
      - attempt:
          - write: {input: 0, dtype: float32, shape: $shape, ramp: {start: 1}}
          - invoke
          - read: {output: 0}
            expect: {shape: $shape, ramp: {start: 2}}
      - *recovery

  - id: buffers/part-element
    title: ${shape} bytes for an input of 16 are refused
    level: safe
    why: "c_api.h: TfLiteTensorCopyFromBuffer requires the tensor's size to the byte."
    params:
      one-short: {shape: [15]}
      one-over: {shape: [17]}
      three-over: {shape: [19]}
    routes: raw
    steps:
      - *first-run
      - attempt:
          - write: {input: 0, dtype: uint8, shape: $shape, fill: 0}
          - invoke
        expect: refused
      - *recovery

  - id: buffers/wrong-length-by-type
    title: A ${dtype} input is refused, or resized, when given ${shape} values
    level: safe
    why: An input has to have the tensor's length whatever its element type.
    params:
      uint8-short: {model: from_uint8.bin, dtype: uint8, shape: [3]}
      uint8-long: {model: from_uint8.bin, dtype: uint8, shape: [5]}
      int16-short: {model: from_int16.bin, dtype: int16, shape: [3]}
      int32-short: {model: from_int32.bin, dtype: int32, shape: [3]}
      int64-half: {model: from_int64.bin, dtype: int64, shape: [2]}
      int64-double: {model: from_int64.bin, dtype: int64, shape: [8]}
    routes: copying
    steps:
      - open: $model
      - allocate
      - attempt:
          - write: {input: 0, dtype: $dtype, shape: $shape, ramp: {start: 1}}
          - invoke
          - read: {output: 0}
            expect: {shape: $shape, ramp: {start: 1}}
      - write: {input: 0, dtype: $dtype, values: [10, 20, 30, 40]}
      - invoke
      - read: {output: 0}
        expect: {values: [10, 20, 30, 40]}

  - id: buffers/wrong-dimension
    title: Shape ${shape} for an input of [1, 8, 8, 3] is refused, or resizes it
    level: safe
    why: An input has to fill the tensor exactly, whichever of its dimensions is wrong.
    params:
      first: {shape: [2, 8, 8, 3]}
      middle: {shape: [1, 8, 7, 3]}
      last: {shape: [1, 8, 8, 4]}
      one-channel: {shape: [1, 8, 8, 1]}
      one-row: {shape: [3]}
      scalar: {shape: []}
    routes: [array, nested]
    steps:
      - open: add.bin
      - allocate
      - attempt:
          - write: {input: 0, dtype: float32, shape: $shape, ramp: {start: 1}}
          - invoke
          - read: {output: 0}
            expect: {shape: $shape, ramp: {start: 3, step: 3}}
      - write: {input: 0, dtype: float32, shape: [1, 8, 8, 3], fill: 7}
      - invoke
      - read: {output: 0}
        expect: {shape: [1, 8, 8, 3], fill: 21}

  - id: buffers/flat-for-shaped
    title: A flat list for an image is used as it is or refused, and the input keeps its shape
    level: safe
    why: "A flat list with the right number of elements is no request for another rank. Related: https://github.com/am15h/tflite_flutter_plugin/issues/133"
    routes: [array, nested]
    steps:
      - open: conv.bin
      - allocate
      - attempt:
          - write: {input: 0, dtype: float32, shape: [16], fill: 1}
          - invoke
          - read: {output: 0}
            expect: {shape: [1, 3, 3, 1], fill: 10.5}
      - write: {input: 0, dtype: float32, shape: [1, 4, 4, 1], fill: 2}
      - invoke
      - read: {output: 0}
        expect: {shape: [1, 3, 3, 1], fill: 20.5}

  - id: buffers/other-shape-same-size
    title: Shape [3, 4] for an input of [4, 3] is refused, or taken in row-major order
    level: safe
    why: Flat arrays cannot tell these shapes apart, so either may be accepted, but every element has to arrive.
    routes: [array, nested]
    steps:
      - open: grid.bin
      - allocate
      - attempt:
          - write: {input: 0, dtype: float32, shape: [3, 4], ramp: {start: 1}}
          - invoke
          - read: {output: 0}
            expect: {shape: [4, 3], ramp: {start: 1, step: 101}}
      - write: {input: 0, dtype: float32, shape: [4, 3], fill: 0}
      - invoke
      - read: {output: 0}
        expect: {shape: [4, 3], ramp: {step: 100}}

  - id: buffers/transposed-rows
    title: Three rows of four for an input of [4, 3] are refused
    level: advisory
    why: Nested rows show their shape, and taking height for width would scramble an image silently.
    routes: nested
    steps:
      - open: grid.bin
      - allocate
      - attempt:
          - write: {input: 0, dtype: float32, shape: [3, 4], ramp: {start: 1}}
          - invoke
        expect: refused
      - write: {input: 0, dtype: float32, shape: [4, 3], fill: 0}
      - invoke
      - read: {output: 0}
        expect: {shape: [4, 3], ramp: {step: 100}}

  - id: buffers/short-output
    title: An output buffer of ${shape} ${dtype} for four floats is refused
    level: safe
    why: "c_api.cc: TfLiteTensorCopyToBuffer refuses any size but the tensor's, so it has to be told the true size of the caller's buffer."
    params:
      empty: {dtype: float32, shape: [0], routes: &filled [array, bytes, buffers]}
      count-for-bytes: {dtype: float32, shape: [1], routes: *filled}
      one-element-short: {dtype: float32, shape: [3], routes: *filled}
      one-byte-short: {dtype: uint8, shape: [15], routes: raw}
    routes: $routes
    steps:
      - *first-run
      - attempt:
          - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
          - invoke
          - read: {output: 0, into: {dtype: $dtype, shape: $shape, fill: 0}}
        expect: refused
      - *recovery

  - id: buffers/short-output-by-type
    title: A buffer one element short of a ${dtype} output is refused
    level: safe
    why: An output buffer has to hold the whole tensor whatever its element type.
    params:
      uint8: {dtype: uint8}
      int64: {dtype: int64}
    routes: *filled
    steps:
      - open: "to_${dtype}.bin"
      - allocate
      - attempt:
          - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
          - invoke
          - read: {output: 0, into: {dtype: $dtype, values: [0, 0, 0]}}
        expect: refused
      - write: {input: 0, dtype: float32, values: [10, 20, 30, 40]}
      - invoke
      - read: {output: 0}
        expect: {values: [10, 20, 30, 40]}

  - id: buffers/long-output
    title: An output buffer that is too long is refused, or has its start filled and the rest left
    level: safe
    why: A read gives the tensor's own bytes, and nothing from beyond it.
    params:
      one-over: {buffer: [-1, -1, -1, -1, -1], result: [2, 3, 4, 5, -1]}
      double: {buffer: [-1, -1, -1, -1, -1, -1, -1, -1], result: [2, 3, 4, 5, -1, -1, -1, -1]}
    routes: *filled
    steps:
      - *first-run
      - attempt:
          - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
          - invoke
          - read: {output: 0, into: {dtype: float32, values: $buffer}}
            expect: {values: $result}
      - *recovery

  - id: buffers/one-call-wrong-length
    title: The one-call API refuses ${shape} floats for an input of four, or resizes it
    level: safe
    why: "A run must use exactly the input that it was given, with nothing cut off and nothing left from an earlier one. Related: https://github.com/margelo/react-native-fast-tflite/pull/201"
    params:
      short: {shape: [3]}
      long: {shape: [5]}
    routes: copying
    steps:
      - *first-run
      - run: {inputs: [{dtype: float32, shape: $shape, ramp: {start: 1}}]}
        expect: {any_of: [refused, {outputs: [{shape: $shape, ramp: {start: 2}}]}]}
      - run: {inputs: [{dtype: float32, values: [10, 20, 30, 40]}]}
        expect: {outputs: [{values: [11, 21, 31, 41]}]}

  - id: buffers/one-call-output
    title: The one-call API refuses a short output buffer, and fills one that fits
    level: safe
    why: "c_api.cc: TfLiteTensorCopyToBuffer refuses any size but the tensor's, so it has to be told the true size of the caller's buffer."
    routes: *filled
    steps:
      - open: add_one.bin
      - allocate
      - run:
          inputs: [{dtype: float32, values: [1, 2, 3, 4]}]
          into: [{dtype: float32, values: [0, 0, 0]}]
        expect: refused
      - run:
          inputs: [{dtype: float32, values: [10, 20, 30, 40]}]
          into: [{dtype: float32, values: [0, 0, 0, 0]}]
        expect: {outputs: [{values: [11, 21, 31, 41]}]}
