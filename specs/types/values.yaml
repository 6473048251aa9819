# A pass-through hides a mistake made in both directions. So `write` and `read` test one direction
# each, through a cast. Runtimes differ on a cast to the ends of a range, so `read` takes those
# from a constant.
version: 1

fragments:
  # Each value is exact in its type and in float32. Older runtimes lack some of the casts.
  - &castable
    int8: {dtype: int8, runtime: ">=2.14", values: [-128, -1, 2, 127]}
    int16: {dtype: int16, runtime: ">=2", values: [-32768, -2, 258, 32767]}
    int32: {dtype: int32, runtime: ">=2", values: [-2147483648, -2, 66051, 2147483520]}
    int64: {dtype: int64, runtime: ">=2", values: [-1099511627776, -2, 66051, 4611686018427387904]}
    uint8: {dtype: uint8, runtime: ">=2", values: [0, 127, 128, 255]}
    uint16: {dtype: uint16, runtime: ">=2.14", values: [0, 258, 32768, 65535]}
    uint32: {dtype: uint32, runtime: ">=2.14", values: [0, 66051, 2147483648, 4278190080]}
    float16: {dtype: float16, runtime: ">=2.14", values: [-65504, 0.5, 1.0009765625, 0.00006103515625]}
    float64: {dtype: float64, runtime: ">=2.14", values: [-1.5, 0.0009765625, 16777215, 1099511627776]}
  - &write
    - open: "from_${dtype}.bin"
    - allocate
    - write: {input: 0, dtype: $dtype, values: $values}
    - invoke
    - read: {output: 0}
      expect: {values: $values}
  - &read
    - open: {model: "to_${dtype}.bin", as: cast}
    - allocate: {on: cast}
    - write: {on: cast, input: 0, dtype: float32, values: $inner}
    - invoke: {on: cast}
    - read: {on: cast, output: 0}
      expect: {dtype: $dtype, values: $inner}
  - &known
    - open: "known_${dtype}.bin"
    - allocate
    - write: {input: 0, dtype: float32, values: [0]}
    - invoke
    - read: {output: 0}
      expect: {dtype: $dtype, values: $values}
  - &copy
    - open: "copy_${dtype}.bin"
    - allocate
    - write: {input: 0, dtype: $dtype, values: $values}
    - invoke
    - read: {output: 0}
      expect: {dtype: $dtype, shape: [2, 2], values: $values}
  - &copy-hex
    - open: "copy_${dtype}.bin"
    - allocate
    - write: {input: 0, dtype: $dtype, hex: $hex}
    - invoke
    - read: {output: 0}
      expect: {dtype: $dtype, shape: [2, 2], hex: $hex}

cases:
  - id: types/write
    title: The model receives the ${dtype} values that were written
    why: "The runtime reads each type at its own width, in the processor's byte order. Related: https://github.com/tensorflow/flutter-tflite/issues/166"
    params: *castable
    runtime: $runtime
    steps: *write

  - id: types/read
    title: The caller receives the ${dtype} values that the model gives
    why: "tflite_types.h: each TfLiteType has its own width and sign."
    corrected: it no longer rests on a cast to the ends of the type's range
    params:
      int8: {dtype: int8, runtime: ">=2.14", inner: [-100, -1, 2, 100], values: [-128, -1, 2, 127]}
      int16: {dtype: int16, runtime: ">=2", inner: [-30000, -2, 258, 30000], values: [-32768, -2, 258, 32767]}
      int32:
        dtype: int32
        runtime: ">=2"
        inner: [-1073741824, -2, 66051, 1073741824]
        values: [-2147483648, -2, 16777217, 2147483647]
      int64:
        dtype: int64
        runtime: ">=2"
        inner: [-1099511627776, -2, 66051, 1099511627776]
        values: [-9223372036854775808, -2, 9007199254740993, 9223372036854775807]
      uint8: {dtype: uint8, runtime: ">=2", inner: [1, 127, 128, 200], values: [0, 127, 128, 255]}
      uint16: {dtype: uint16, runtime: ">=2.14", inner: [1, 258, 32768, 60000], values: [0, 258, 32768, 65535]}
      uint32:
        dtype: uint32
        runtime: ">=2.14"
        inner: [1, 258, 66051, 1073741824]
        values: [0, 16777217, 2147483648, 4294967295]
      float16:
        dtype: float16
        runtime: ">=2.14"
        inner: [-2048, 0.5, 1.0009765625, 0.25]
        values: [-65504, 0.00006103515625, 1.0009765625, 65504]
      float64:
        dtype: float64
        runtime: ">=2.14"
        inner: [-1.5, 0.0009765625, 16777215, 1099511627776]
        values: &doubles [0.1, -1e300, 5e-324, 1.0000000000000002]
    runtime: $runtime
    steps: [*read, *known]

  - id: types/read-constant
    title: The caller receives a model's ${dtype} constants exactly
    why: "tflite_types.h: these types hold values that no narrower one can."
    params:
      uint64: {dtype: uint64, values: [1, 4294967296, 9223372036854775808, 18446744073709551615]}
      float64: {dtype: float64, values: *doubles}
      complex64: {dtype: complex64, values: [1+2j, 0-3.5j, 4+0j, -0.25+8j]}
      complex128: {dtype: complex128, values: [0.1+0.2j, 0-1e300j, 4+0j, -0.25+8j]}
    steps: *known

  - id: types/write-complex
    title: The model receives each ${dtype} as a real part, then an imaginary one
    why: "common.h: TfLiteComplex64 and TfLiteComplex128 are {re, im}."
    params:
      complex64: {dtype: complex64}
      complex128: {dtype: complex128}
    steps:
      - open: "imaginary_${dtype}.bin"
      - allocate
      - write: {input: 0, dtype: $dtype, values: [1+2j, 0-3.5j, 4+0j, -0.25+8j]}
      - invoke
      - read: {output: 0}
        expect: {values: [2, -3.5, 0, 8]}

  - id: types/extremes
    title: The extreme values of ${dtype} pass through unchanged
    why: "c_api.cc: the copy calls move bytes, so every value of a type comes through, even one that no other type can hold."
    params:
      int32: {dtype: int32, values: [-2147483648, -16777217, 16777217, 2147483647]}
      int64: {dtype: int64, values: [-9223372036854775808, -9007199254740993, 9007199254740993, 9223372036854775807]}
      uint32: {dtype: uint32, values: [0, 16777217, 2147483649, 4294967295]}
      uint64: {dtype: uint64, values: [0, 9007199254740993, 9223372036854775809, 18446744073709551615]}
      float32: {dtype: float32, values: [3.4028234e38, -1.1754944e-38, 1.0000001, 0.1]}
      float64: {dtype: float64, values: [1.7976931348623157e308, -2.2250738585072014e-308, 1.0000000000000002, 0.1]}
      complex128: {dtype: complex128, values: [0.1+0.2j, 1e300-1e-300j, 0+1j, -1+0j]}
    steps: *copy

  - id: types/not-finite
    title: Infinities and NaN pass through as ${dtype}
    why: Infinities and NaN are values of the type, like any others.
    params:
      float16: {dtype: float16, values: &not-finite [.inf, -.inf, .nan, 1]}
      float32: {dtype: float32, values: *not-finite}
      float64: {dtype: float64, values: *not-finite}
    steps: *copy

  - id: types/zeros-and-subnormals
    title: Negative zero and subnormal numbers keep their ${dtype} bits
    why: "c_api.cc: the copy calls move bytes, and round nothing."
    params:
      float16: {dtype: float16, hex: "0080 0100 ff83 0000"}
      float32: {dtype: float32, hex: "00000080 01000000 ffff7f80 00000000"}
      float64: {dtype: float64, hex: "0000000000000080 0100000000000000 ffffffffffff0f80 0000000000000000"}
    steps: *copy-hex

  - id: types/nan-bits
    title: A ${dtype} NaN keeps its sign and payload
    why: "c_api.cc: the copy calls move bytes, and round nothing."
    params:
      float16: {dtype: float16, hex: "007e 01fe 557f ffff"}
      float32: {dtype: float32, hex: "0000c07f 0100c0ff 5555d57f ffffffff"}
    # A language's own numbers, which nested lists hold, need not keep these bits.
    routes: [array, raw, view]
    steps: *copy-hex

  - id: types/add-one
    title: Adding one to ${dtype} values carries across their bytes
    why: "The runtime reads and writes integers in the processor's byte order. Related: https://github.com/tensorflow/flutter-tflite/issues/166"
    corrected: its sum no longer reaches the end of the type's range
    params:
      int32: {dtype: int32, values: [255, -2, 16777216, 2130706431], sums: [256, -1, 16777217, 2130706432]}
      int64: {dtype: int64, values: [255, -2, 4294967295, 1099511627776], sums: [256, -1, 4294967296, 1099511627777]}
    steps:
      - open: "add_one_${dtype}.bin"
      - allocate
      - write: {input: 0, dtype: $dtype, values: $values}
      - invoke
      - read: {output: 0}
        expect: {values: $sums}

  - id: types/bool
    title: Booleans are ${what}, one to a byte
    why: "tflite_types.h: kTfLiteBool is a type like any other, stored one to a byte. Related: https://github.com/tensorflow/tensorflow/issues/41212"
    params:
      write: {what: written, model: from_bool.bin, dtype: bool, input: [true, false, true, true], output: [1, 0, 1, 1]}
      read: {what: read, model: to_bool.bin, dtype: float32, input: [2, 0, -1, 1], output: [true, false, true, true]}
      not:
        what: inverted
        model: logical_not.bin
        dtype: bool
        input: [true, false, false, false]
        output: [false, true, true, true]
    steps:
      - open: $model
      - allocate
      - write: {input: 0, dtype: $dtype, values: $input}
      - invoke
      - read: {output: 0}
        expect: {values: $output}
