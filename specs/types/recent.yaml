# Types that only recent runtimes have. A binding may refuse them, but must not mistake them.
# It may be older than they are, so none of this is `core`.
# Typed routes carry one value to a byte for the types of less than a byte, which the binding packs.
version: 1

cases:
  - id: types/reported-recent
    title: A ${dtype} tensor is reported as one, or is refused
    level: safe
    why: "tflite_types.h: TfLiteType grows, and its numbers are not those of the schema."
    params:
      bfloat16: {dtype: bfloat16}
      float8e4m3fn: {dtype: float8e4m3fn}
      float8e5m2: {dtype: float8e5m2}
    steps:
      - attempt:
          - open: "copy_${dtype}.bin"
          - allocate
          - info: {input: 0}
            expect: {dtype: $dtype}

  - id: types/reported-packed
    title: A ${type} tensor is reported as one or as the ${dtype} that carries it, or is refused
    level: safe
    why: "tflite_types.h: TfLiteType grows, and its numbers are not those of the schema."
    params:
      int4: {type: int4, dtype: int8}
      uint4: {type: uint4, dtype: uint8}
      int2: {type: int2, dtype: int8}
    steps:
      - attempt:
          - open: "from_${type}.bin"
          - allocate
          - info: {input: 0}
            expect: {any_of: [dtype: $type, dtype: $dtype]}

  - id: types/write-recent
    title: The model receives the ${type} values that were written, or they are refused
    level: safe
    why: Each of these types lays out its bits in a way of its own, and packed ones may end in mid-byte.
    params:
      bfloat16: {type: bfloat16, dtype: bfloat16, values: &bfloat16 [-1.5, 1.0078125, 1099511627776, 0], routes: all}
      int4: {type: int4, dtype: int8, values: [-8, 7, -1, 0, 3], routes: &unpacked [array, nested]}
      uint4: {type: uint4, dtype: uint8, values: [15, 8, 1, 0, 7], routes: *unpacked}
      int2: {type: int2, dtype: int8, values: [-2, 1, -1, 0, 1], routes: *unpacked}
    routes: $routes
    steps:
      - attempt:
          - open: "from_${type}.bin"
          - allocate
          - write: {input: 0, dtype: $dtype, values: $values}
          - invoke
          - read: {output: 0}
            expect: {values: $values}

  - id: types/read-recent
    title: The caller receives the ${dtype} values that the model gives, or is refused
    level: safe
    why: Each has the size of an older type, as which its bits are other numbers.
    params:
      bfloat16: {model: to_bfloat16.bin, dtype: bfloat16, input: *bfloat16, values: *bfloat16}
      float8e4m3fn: {model: known_float8e4m3fn.bin, dtype: float8e4m3fn, input: [0], values: [1, -0.5, 448, 0.015625]}
      float8e5m2: {model: known_float8e5m2.bin, dtype: float8e5m2, input: [0], values: [1, -0.5, 57344, 0.015625]}
    routes: [array, bytes]
    steps:
      - attempt:
          - open: $model
          - allocate
          - write: {input: 0, dtype: float32, values: $input}
          - invoke
          - read: {output: 0}
            expect: {dtype: $dtype, values: $values}

  - id: types/read-packed
    title: Five int4 values are unpacked with their signs, or are refused
    level: safe
    why: An int4 is signed, and the runtime stores two to a byte.
    routes: *unpacked
    steps:
      - attempt:
          - open: identity_int4.bin
          - allocate
          - write: {input: 0, dtype: int8, values: [-8, 7, -1, 0, 3]}
          - invoke
          - read: {output: 0}
            expect: {values: [-8, 7, -1, 0, 3]}

  - id: types/packed-size
    title: Five int4 values take three bytes
    level: safe
    why: "c_api.h: TfLiteTensorByteSize is the size of the data as it is stored."
    runtime: ">=2.22"
    # Only a binding with a raw route shows its callers how values are stored.
    routes: [first, raw]
    steps:
      - attempt:
          - open: identity_int4.bin
          - allocate
          - info: {input: 0}
            expect: {nbytes: 3}

  - id: types/recent-available
    title: A ${dtype} tensor can be written and read
    level: advisory
    why: The runtime has the type, so only the binding keeps such models from its users.
    params:
      bfloat16: {dtype: bfloat16, runtime: ">=2.17"}
      float8e4m3fn: {dtype: float8e4m3fn, runtime: ">=2.22"}
      float8e5m2: {dtype: float8e5m2, runtime: ">=2.22"}
    runtime: $runtime
    routes: first
    steps:
      - open: "copy_${dtype}.bin"
      - allocate
      - write: {input: 0, dtype: $dtype, values: [1, -0.5, 448, 0.015625]}
      - invoke
      - read: {output: 0}
        expect: {values: [[1, -0.5], [448, 0.015625]]}

  - id: types/packed-available
    title: A tensor of ${type} can be written
    level: advisory
    why: The runtime has the type, so only the binding keeps such models from its users.
    params:
      int4: {type: int4, dtype: int8, values: [-8, 7, -1, 0, 3]}
      uint4: {type: uint4, dtype: uint8, values: [15, 8, 1, 0, 7]}
      int2: {type: int2, dtype: int8, values: [-2, 1, -1, 0, 1]}
    runtime: ">=2.23"
    routes: [first, array, nested]
    steps:
      - open: "from_${type}.bin"
      - allocate
      - write: {input: 0, dtype: $dtype, values: $values}
      - invoke
      - read: {output: 0}
        expect: {values: $values}

  - id: types/packed-result-available
    title: An int4 tensor can be read
    level: advisory
    why: The runtime has the type, so only the binding keeps such models from its users.
    runtime: ">=2.23"
    routes: [first, array, nested]
    steps:
      - open: identity_int4.bin
      - allocate
      - write: {input: 0, dtype: int8, values: [-8, 7, -1, 0, 3]}
      - invoke
      - read: {output: 0}
        expect: {values: [-8, 7, -1, 0, 3]}
