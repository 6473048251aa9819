version: 1

cases:
  - id: quantization/parameters
    title: A quantized ${dtype} tensor reports scale ${scale} and zero point ${zero_point}
    why: "tflite_types.h: the scale is a float and the zero point an int32, whatever the element type."
    params:
      uint8: {model: uint8, dtype: uint8, scale: 0.5, zero_point: 128}
      uint8-top: {model: uint8_top, dtype: uint8, scale: 0.25, zero_point: 255}
      int8: {model: int8, dtype: int8, scale: 0.25, zero_point: -3}
      int8-bottom: {model: int8_bottom, dtype: int8, scale: 0.00390625, zero_point: -128}
      int16: {model: int16, dtype: int16, scale: 0.0009765625, zero_point: 0}
    steps:
      - open: "dequantize_${model}.bin"
      - allocate
      - info: {input: 0}
        expect: {dtype: $dtype, scale: $scale, zero_point: $zero_point}
      - info: {output: 0}
        expect: {dtype: float32, scale: 0, zero_point: 0}
      - open: {model: "quantize_${model}.bin", as: reverse}
      - allocate: {on: reverse}
      - info: {on: reverse, output: 0}
        expect: {dtype: $dtype, scale: $scale, zero_point: $zero_point}

  - id: quantization/wide-parameters
    title: A tiny scale and a zero point past 16 bits are kept exactly
    why: "tflite_types.h: the scale is a float and the zero point an int32, whatever the element type."
    steps:
      - open: wide_parameters.bin
      - allocate
      - info: {input: 0}
        expect: {scale: 1.2345678e-12, zero_point: -70000}

  - id: quantization/each-side
    title: The input and the output each report their own parameters
    why: "schema.fbs: quantization belongs to a tensor, not to a model."
    steps:
      - open: requantize.bin
      - allocate
      - info: {input: 0}
        expect: {dtype: uint8, scale: 0.5, zero_point: 100}
      - info: {output: 0}
        expect: {dtype: int8, scale: 0.5, zero_point: -28}

  - id: quantization/each-output
    title: Two outputs each report their own parameters
    why: "schema.fbs: quantization belongs to a tensor, not to a model."
    steps:
      - open: two_scales.bin
      - allocate
      - info: {output: 1}
        expect: {scale: 0.125, zero_point: -100}
      - info: {output: 0}
        expect: {scale: 0.5, zero_point: 200}

  - id: quantization/before-allocate
    title: The parameters are known before allocation
    why: They come from the model, and users need them to prepare an input.
    steps:
      - open: dequantize_int8.bin
      - attempt:
          - info: {input: 0}
            expect: {scale: 0.25, zero_point: -3}

  - id: quantization/after-resize
    title: A resize keeps the parameters
    why: Quantization belongs to the tensor, and a resize changes its dimensions alone.
    steps:
      - open: requantize.bin
      - allocate
      - resize: {input: 0, shape: [2, 3]}
      - allocate
      - info: {input: 0}
        expect: {scale: 0.5, zero_point: 100}
      - info: {output: 0}
        expect: {scale: 0.5, zero_point: -28}

  - id: quantization/per-channel-parameters
    title: A per-channel ${what} reports each scale and zero point, and its axis
    why: "schema.fbs: there is a scale and a zero point for each slice along quantized_dimension."
    params:
      input:
        what: input
        model: per_channel.bin
        target: {input: 0}
        info: {scales: [0.5, 0.25, 8], zero_points: [-1, 0, 100], axis: 1}
      weights:
        what: constant
        model: dense_per_channel.bin
        target: {index: 2}
        info:
          any_of:
            - {scales: [0.03125, 2], zero_points: [0, 0], axis: 0}
            # Recent runtimes keep one zero point where all are equal.
            - {scales: [0.03125, 2], zero_points: [0], axis: 0}
    steps:
      - open: $model
      - allocate
      - info: $target
        expect: $info

  - id: quantization/per-channel-has-no-single-scale
    title: A per-channel tensor does not pass off one channel's scale as its own
    why: "c_api.h: a scale other than 0 tells the caller to apply it to every value."
    steps:
      - open: per_channel.bin
      - allocate
      - info: {input: 0}
        expect: {any_of: [refused, {scale: 0}]}

  - id: quantization/per-tensor-as-one-channel
    title: A per-tensor scale is also a list of one
    why: "schema.fbs: scale and zero_point are always vectors."
    steps:
      - open: dequantize_int8.bin
      - allocate
      - info: {input: 0}
        expect: {scales: [0.25], zero_points: [-3]}
