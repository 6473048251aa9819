version: 1

fragments:
  - &both-sides
    - open: "copy_${dtype}.bin"
    - allocate
    - info: {input: 0}
      expect: {dtype: $dtype}
    - info: {output: 0}
      expect: {dtype: $dtype}

cases:
  - id: types/reported
    title: A ${dtype} tensor is reported as one
    why: A binding's table of types lacked one (https://github.com/tensorflow/tensorflow/issues/41212).
    params:
      bool: {dtype: bool}
      int8: {dtype: int8}
      int16: {dtype: int16}
      int32: {dtype: int32}
      int64: {dtype: int64}
      uint8: {dtype: uint8}
      uint16: {dtype: uint16}
      uint32: {dtype: uint32}
      uint64: {dtype: uint64}
      float16: {dtype: float16}
      float64: {dtype: float64}
      complex64: {dtype: complex64}
      complex128: {dtype: complex128}
    steps: *both-sides

  - id: types/reported-recent
    title: A ${dtype} tensor is reported as one
    why: "c_api_types.h: TfLiteType grows, and its numbers are not those of the schema."
    params:
      bfloat16: {dtype: bfloat16, model: copy_bfloat16.bin, runtime: ">=2.17"}
      int4: {dtype: int4, model: identity_int4.bin, runtime: ">=2.14"}
      int2: {dtype: int2, model: from_int2.bin, runtime: ">=2.21"}
      uint4: {dtype: uint4, model: from_uint4.bin, runtime: ">=2.22"}
      float8e4m3fn: {dtype: float8e4m3fn, model: copy_float8e4m3fn.bin, runtime: ">=2.22"}
      float8e5m2: {dtype: float8e5m2, model: copy_float8e5m2.bin, runtime: ">=2.22"}
    runtime: $runtime
    steps:
      - open: $model
      - allocate
      - info: {input: 0}
        expect: {dtype: $dtype}

  - id: types/reported-apart
    title: An input and an output of differing types each report their own
    why: "c_api.h: TfLiteTensorType is asked of one tensor."
    steps:
      - open: from_int32.bin
      - allocate
      - info: {input: 0}
        expect: {dtype: int32}
      - info: {output: 0}
        expect: {dtype: float32}
