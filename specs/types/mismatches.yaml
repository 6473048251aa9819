# The copy calls of the C API check the size alone. A binding may convert values, but never bits.
version: 1

fragments:
  - &four [1, 3, 5, 7]
  - &sums [2, 4, 6, 8]
  - &good-run
    - write: {input: 0, dtype: $tensor, values: [10, 20, 30, 40]}
    - invoke
    - read: {output: 0}
      expect: {values: [11, 21, 31, 41]}

cases:
  - id: types/wrong-input
    title: ${dtype} values ${values} for a ${tensor} input are refused or converted
    level: safe
    why: "c_api.cc: the copy calls compare sizes alone, so the binding has to compare types. Related: https://github.com/margelo/react-native-fast-tflite/pull/27"
    params:
      int32-for-float32: {model: add_one.bin, tensor: float32, dtype: int32, values: *four, sums: *sums}
      float32-for-int32: {model: add_one_int32.bin, tensor: int32, dtype: float32, values: *four, sums: *sums}
      float64-for-int64: {model: add_one_int64.bin, tensor: int64, dtype: float64, values: *four, sums: *sums}
      wider: {model: add_one.bin, tensor: float32, dtype: float64, values: *four, sums: *sums}
      wider-integer: {model: add_one_int32.bin, tensor: int32, dtype: int64, values: *four, sums: *sums}
      narrower: {model: add_one_int64.bin, tensor: int64, dtype: int32, values: [1, -3, 5, 7], sums: [2, -2, 6, 8]}
      wider-of-equal-bytes: {model: add_one.bin, tensor: float32, dtype: float64, values: [1, 3], sums: [2, 4]}
      narrower-of-equal-bytes:
        model: add_one_int64.bin
        tensor: int64
        dtype: int32
        values: [1, 2, 3, 4, 5, 6, 7, 8]
        sums: [2, 3, 4, 5, 6, 7, 8, 9]
    routes: typed
    steps:
      - open: $model
      - allocate
      - *good-run
      - attempt:
          - write: {input: 0, dtype: $dtype, values: $values}
          - invoke
          - read: {output: 0}
            expect: {values: $sums}
      - *good-run

  - id: types/wrong-small-input
    title: ${dtype} values for a ${tensor} input are refused or converted
    level: safe
    why: "c_api.cc: the copy calls compare sizes alone, so the binding has to tell types of one size apart."
    params:
      int16-for-float16: {tensor: float16, dtype: int16}
      float16-for-int16: {tensor: int16, dtype: float16}
      float32-for-uint32: {tensor: uint32, dtype: float32}
    routes: typed
    steps:
      - attempt:
          - open: "from_${tensor}.bin"
          - allocate
          - write: {input: 0, dtype: $dtype, values: [1, 3, 5, 7]}
          - invoke
          - read: {output: 0}
            expect: {values: [1, 3, 5, 7]}

  - id: types/wrong-second-input
    title: The type of the second input is checked as the first one's is
    level: safe
    why: "c_api.cc: the copy calls compare sizes alone, so the binding has to compare types. Related: https://github.com/margelo/react-native-fast-tflite/pull/27"
    routes: typed
    steps:
      - open: subtract.bin
      - allocate
      - attempt:
          - write: {input: 0, dtype: float32, values: [10, 20, 30, 40]}
          - write: {input: 1, dtype: int32, values: [1, 2, 3, 4]}
          - invoke
          - read: {output: 0}
            expect: {values: [9, 18, 27, 36]}
      - write: {input: 0, dtype: float32, values: [5, 6, 7, 8]}
      - write: {input: 1, dtype: float32, values: [1, 1, 1, 1]}
      - invoke
      - read: {output: 0}
        expect: {values: [4, 5, 6, 7]}

  - id: types/wrong-one-call
    title: The one-call API refuses or converts int32 values for a float32 input
    level: safe
    why: "c_api.cc: the copy calls compare sizes alone, so the binding has to compare types. Related: https://github.com/margelo/react-native-fast-tflite/pull/27"
    routes: typed
    steps:
      - open: add_one.bin
      - allocate
      - &one-call
        run: {inputs: [{dtype: float32, values: [10, 20, 30, 40]}]}
        expect: {outputs: [values: [11, 21, 31, 41]]}
      - run: {inputs: [{dtype: int32, values: *four}]}
        expect: {any_of: [refused, {outputs: [values: *sums]}]}
      - *one-call

  - id: types/wrong-output
    title: A ${dtype} buffer for a ${tensor} output is refused, or gets converted values
    level: safe
    why: "c_api.cc: TfLiteTensorCopyToBuffer compares sizes alone, so the binding has to compare types."
    params:
      int32-for-float32: {model: add_one.bin, tensor: float32, dtype: int32}
      float32-for-int32: {model: add_one_int32.bin, tensor: int32, dtype: float32}
      wider: {model: add_one.bin, tensor: float32, dtype: float64}
      narrower: {model: add_one_int64.bin, tensor: int64, dtype: int32}
    routes: [array, typed-buffer, direct-typed-buffer]
    steps:
      - open: $model
      - allocate
      - attempt:
          - write: {input: 0, dtype: $tensor, values: [1, 3, 5, 7]}
          - invoke
          - read: {output: 0, into: {dtype: $dtype, values: [0, 0, 0, 0]}}
            expect: {dtype: $dtype, values: [2, 4, 6, 8]}
      - *good-run

  - id: types/rounded-to-float16
    title: Numbers that float16 cannot hold are refused, or become one of their two neighbours
    level: safe
    why: A rounding that carries into the exponent, or leaves the normal range, is easy to get wrong.
    routes: nested
    steps:
      - attempt:
          - open: from_float16.bin
          - allocate
          - write: {input: 0, dtype: float32, values: [1.9999, -1023.9, 0.1, 0.00006103]}
          - invoke
          - read: {output: 0}
            expect: {values: [1.9999, -1023.9, 0.1, 0.00006103], tolerance: {rel: 0.001}}

  - id: types/lossy-single
    title: A single number that int32 cannot hold is refused
    level: advisory
    why: A conversion has to keep each value, however few there are.
    routes: typed
    steps:
      - [open: add_one_int32.bin, resize: {input: 0, shape: [1]}, allocate]
      - attempt: [write: {input: 0, dtype: int64, values: [1099511627776]}, invoke]
        expect: refused

  - id: types/lossy-conversion
    title: ${dtype} values that ${tensor} cannot hold are refused
    level: advisory
    why: A conversion has to keep each value, since one that wraps or is cut off gives a wrong result silently.
    params:
      fraction: {tensor: int32, dtype: float32, values: [1.5, 2, 3, 4]}
      too-large: {tensor: int32, dtype: int64, values: [1099511627776, 2, 3, 4]}
      past-a-byte: {tensor: uint8, dtype: int32, values: [300, 2, 3, 4]}
      negative: {tensor: uint8, dtype: int32, values: [-1, 2, 3, 4]}
    routes: typed
    steps:
      - open: "from_${tensor}.bin"
      - allocate
      - attempt:
          - write: {input: 0, dtype: $dtype, values: $values}
          - invoke
        expect: refused
      - write: {input: 0, dtype: $tensor, values: [1, 2, 3, 4]}
      - invoke
      - read: {output: 0}
        expect: {values: [1, 2, 3, 4]}
