version: 1

cases:
  - id: types/reported
    title: A ${dtype} tensor is reported as one
    why: "tflite_types.h: each TfLiteType is a type of its own, which a user has to be able to tell. Related: https://github.com/tensorflow/tensorflow/issues/41212"
    params:
      bool: {dtype: bool}
      int8: {dtype: int8}
      int16: {dtype: int16}
      int32: {dtype: int32}
      int64: {dtype: int64}
      uint8: {dtype: uint8}
      uint32: {dtype: uint32}
      uint64: {dtype: uint64}
      float16: {dtype: float16}
      float64: {dtype: float64}
      complex64: {dtype: complex64}
      complex128: {dtype: complex128}
    steps: &both-sides
      - open: "copy_${dtype}.bin"
      - allocate
      - info: {input: 0}
        expect: {dtype: $dtype}
      - info: {output: 0}
        expect: {dtype: $dtype}

  - id: types/reported
    title: A ${dtype} tensor is reported as one
    why: "tflite_types.h: each TfLiteType is a type of its own, which a user has to be able to tell. Related: https://github.com/tensorflow/tensorflow/issues/57027"
    params:
      uint16: {dtype: uint16}
    runtime: ">=2.14"
    steps: *both-sides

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
