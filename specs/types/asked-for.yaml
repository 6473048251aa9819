version: 1

cases:
  - id: types/asked-for
    title: A ${actual} result asked for as ${asked} is refused or converted, never reinterpreted
    level: safe
    why: "c_api.h: TfLiteTensorData is untyped, so only the binding can hold the caller's type against the tensor's."
    params:
      float32-as-int32: {model: add_one.bin, actual: float32, asked: int32}
      int32-as-float32: {model: add_one_int32.bin, actual: int32, asked: float32}
      int64-as-float64: {model: add_one_int64.bin, actual: int64, asked: float64}
      float32-as-uint8: {model: add_one.bin, actual: float32, asked: uint8}
      float32-as-float64: {model: add_one.bin, actual: float32, asked: float64}
      int64-as-int32: {model: add_one_int64.bin, actual: int64, asked: int32}
    routes: [typed, view]
    steps:
      - [open: $model, allocate]
      - write: {input: 0, dtype: $actual, values: [1, 2, 3, 4]}
      - invoke
      - attempt:
          - read: {output: 0, dtype: $asked}
            expect: {dtype: $asked, values: [2, 3, 4, 5]}
      - read: {output: 0}
        expect: {values: [2, 3, 4, 5]}
