# The quantized add models compute (x + x) + x, with scale 0.003922 and zero point 0.
version: 1

cases:
  - id: quantization/add
    title: The ${dtype} add model triples the stored values
    why: The input and output share a scale and a zero point of 0.
    params:
      uint8: {model: add_quantized.bin, dtype: uint8, start: 0, result: 0}
      int8: {model: add_quantized_int8.bin, dtype: int8, start: -42, result: -126}
    steps:
      - open: $model
      - allocate
      - write: {input: 0, dtype: $dtype, shape: [1, 8, 8, 3], ramp: {start: $start, period: 85}}
      - invoke
      - read: {output: 0}
        expect: {shape: [1, 8, 8, 3], ramp: {start: $result, step: 3, period: 85}}

  - id: quantization/add-parameters
    title: The ${dtype} add model reports scale 0.003922 and zero point 0
    why: "c_api.h: TfLiteTensorQuantizationParams gives the model's float32 scale."
    params:
      uint8: {model: add_quantized.bin, dtype: uint8}
      int8: {model: add_quantized_int8.bin, dtype: int8}
    steps:
      - open: $model
      - allocate
      - info: {input: 0}
        expect: {dtype: $dtype, scale: 0.003922, zero_point: 0}
      - info: {output: 0}
        expect: {dtype: $dtype, scale: 0.003922, zero_point: 0}

  - id: quantization/add-resized
    title: Resized to [2], stored [1, 3] gives [3, 9], which stand for 0.011766 and 0.035298
    why: "c_api.h: real_value = scale * (quantized_value - zero_point), at any shape."
    steps:
      - open: add_quantized.bin
      - resize: {input: 0, shape: [2]}
      - allocate
      - info: {input: 0}
        expect: {dtype: uint8, shape: [2], scale: 0.003922, zero_point: 0}
      - write: {input: 0, dtype: uint8, values: [1, 3]}
      - invoke
      - info: {output: 0}
        expect: {scale: 0.003922, zero_point: 0}
      - read: {output: 0}
        expect: {values: [3, 9]}
      - read: {output: 0}
        expect: {dequantized: true, values: [0.011766, 0.035298]}

  - id: quantization/add-dequantized
    title: The reported parameters turn the result into real numbers
    why: "c_api.h: real_value = scale * (quantized_value - zero_point)."
    routes: first
    steps:
      - open: add_quantized.bin
      - allocate
      - info: {output: 0}
        expect: {scale: 0.003922, zero_point: 0}
      - write: {input: 0, dtype: uint8, shape: [1, 8, 8, 3], fill: 3}
      - invoke
      - read: {output: 0}
        expect: {dequantized: true, shape: [1, 8, 8, 3], fill: 0.035298}

  - id: quantization/add-saturates
    title: A sum past the range of ${dtype} stops at ${result}
    why: Quantized kernels clamp to the range of the type, and the caller has to get that value.
    params:
      uint8: {model: add_quantized.bin, dtype: uint8, value: 100, result: 255}
      int8-high: {model: add_quantized_int8.bin, dtype: int8, value: 50, result: 127}
      int8-low: {model: add_quantized_int8.bin, dtype: int8, value: -50, result: -128}
    routes: first
    steps:
      - open: $model
      - allocate
      - write: {input: 0, dtype: $dtype, shape: [1, 8, 8, 3], fill: $value}
      - invoke
      - read: {output: 0}
        expect: {shape: [1, 8, 8, 3], fill: $result}
