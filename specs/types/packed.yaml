# Types of less than a byte. Typed routes carry one value to a byte, and the binding packs them.
version: 1

cases:
  - id: types/write-packed
    title: Five ${type} values are packed for the model, or are refused
    why: "schema.fbs: these types are packed, and the last byte may be part empty."
    params:
      int4: {type: int4, dtype: int8, values: [-8, 7, -1, 0, 3]}
      uint4: {type: uint4, dtype: uint8, values: [15, 8, 1, 0, 7]}
      int2: {type: int2, dtype: int8, values: [-2, 1, -1, 0, 1]}
    routes: [array, nested]
    steps:
      - attempt:
          - open: "from_${type}.bin"
          - allocate
          - write: {input: 0, dtype: $dtype, values: $values}
          - invoke
          - read: {output: 0}
            expect: {values: $values}

  - id: types/read-packed
    title: Five int4 values are unpacked with their signs, or are refused
    why: "schema.fbs: int4 is signed, and packed two to a byte."
    routes: [array, nested]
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
    why: "c_api.h: TfLiteTensorByteSize is the size of the data as it is stored."
    runtime: ">=2.21"
    steps:
      - open: identity_int4.bin
      - allocate
      - info: {input: 0}
        expect: {nbytes: 3}
