version: 1

fragments:
  # real = scale * (stored - zero_point), with the scales of quantization/parameters.
  - &pairs
    uint8: {model: uint8, dtype: uint8, stored: [0, 127, 129, 255], real: [-64, -0.5, 0.5, 63.5]}
    uint8-top: {model: uint8_top, dtype: uint8, stored: [0, 127, 129, 255], real: [-63.75, -32, -31.5, 0]}
    int8: {model: int8, dtype: int8, stored: [-128, -4, 0, 127], real: [-31.25, -0.25, 0.75, 32.5]}
    int8-bottom: {model: int8_bottom, dtype: int8, stored: [-128, -4, 0, 127], real: [0, 0.484375, 0.5, 0.99609375]}
    int16: {model: int16, dtype: int16, stored: [-32768, -256, 1, 32767], real: [-32, -0.25, 0.0009765625, 31.9990234375]}

cases:
  - id: quantization/write
    title: Stored ${dtype} values reach the model as they are
    why: "c_api.h: TfLiteTensorCopyFromBuffer copies stored values, and applies no scale."
    params: *pairs
    steps:
      - open: "dequantize_${model}.bin"
      - allocate
      - write: {input: 0, dtype: $dtype, values: $stored}
      - invoke
      - read: {output: 0}
        expect: {values: $real}

  - id: quantization/read
    title: Stored ${dtype} values reach the caller as they are
    why: "c_api.h: TfLiteTensorCopyToBuffer copies stored values, and applies no scale."
    corrected: it no longer rests on a QUANTIZE to the ends of the type's range
    params:
      uint8: {model: uint8, dtype: uint8, stored: [0, 127, 129, 255]}
      uint8-top: {model: uint8_top, dtype: uint8, stored: [0, 127, 129, 255]}
      int8: {model: int8, dtype: int8, stored: [-128, -4, 0, 127]}
      int8-bottom: {model: int8_bottom, dtype: int8, stored: [-128, -4, 0, 127]}
      int16: {model: int16, dtype: int16, stored: [-32768, -256, 1, 32767]}
    steps:
      - open: "stored_${model}.bin"
      - allocate
      - write: {input: 0, dtype: int32, values: [0, 1, 2, 3]}
      - invoke
      - read: {output: 0}
        expect: {dtype: $dtype, values: $stored}

  - id: quantization/dequantize
    title: The binding's own call turns ${dtype} into real numbers
    why: "c_api.h: real_value = scale * (quantized_value - zero_point), which must not wrap."
    corrected: it no longer rests on a QUANTIZE to the ends of the type's range
    params: *pairs
    routes: first
    steps:
      - open: "stored_${model}.bin"
      - allocate
      - write: {input: 0, dtype: int32, values: [0, 1, 2, 3]}
      - invoke
      - read: {output: 0, dequantize: true}
        expect: {dtype: float32, values: $real}
      - read: {output: 0}
        expect: {dtype: $dtype, values: $stored}

  - id: quantization/dequantize-each-output
    title: The binding's own call uses the parameters of the output that it is asked for
    why: "schema.fbs: quantization belongs to a tensor, not to a model."
    routes: first
    steps:
      - open: two_scales.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [-3, 20.125]}
      - invoke
      - read: {output: 0, dequantize: true}
        expect: {dtype: float32, values: [-3, 20]}
      - read: {output: 1, dequantize: true}
        expect: {dtype: float32, values: [-3, 20.125]}

  - id: quantization/dequantize-per-channel
    title: The binding's own call uses each channel's parameters, or refuses
    why: "schema.fbs: each slice along quantized_dimension has its own scale and zero point."
    routes: first
    steps:
      - open: per_channel.bin
      - allocate
      - write: {input: 0, dtype: int8, values: [[1, 4, 101], [-5, -8, -100]]}
      - invoke
      - read: {output: 0, dequantize: true}
        expect: {any_of: [refused, {dtype: float32, values: [[1, 1, 8], [-2, -2, -1600]]}]}

  - id: quantization/dequantize-plain
    title: The binding's own call leaves the values of a plain ${dtype} tensor as they are, or refuses
    level: safe
    why: "c_api.h: a tensor that is not quantized has a scale of 0, which would turn every value into 0."
    params:
      float32: {model: add_one.bin, dtype: float32}
      int32: {model: add_one_int32.bin, dtype: int32}
    routes: first
    steps:
      - [open: $model, allocate]
      - write: {input: 0, dtype: $dtype, values: [1, 2, 3, 4]}
      - invoke
      - read: {output: 0, dequantize: true}
        expect: {any_of: [refused, {dtype: float32, values: [2, 3, 4, 5]}]}

  - id: quantization/saturation
    title: Real numbers past the range of ${dtype} stop at its ends
    why: QUANTIZE clamps, so both ends of the type must come back unharmed.
    params:
      uint8: {dtype: uint8, stored: [0, 255, 128, 130]}
      int8: {dtype: int8, stored: [-128, 127, -3, 1]}
      int16: {dtype: int16, stored: [-32768, 32767, 0, 1024]}
    routes: first
    steps:
      - open: "quantize_${dtype}.bin"
      - allocate
      - write: {input: 0, dtype: float32, values: [-1000, 1000, 0, 1]}
      - invoke
      - read: {output: 0}
        expect: {values: $stored}

  - id: quantization/requantize
    title: A uint8 input can give an int8 output
    why: The two types have one size, so only the tensor's own type tells them apart.
    corrected: its results no longer reach the ends of the type's range
    steps:
      - open: requantize.bin
      - allocate
      - write: {input: 0, dtype: uint8, values: [1, 100, 128, 254]}
      - invoke
      - read: {output: 0}
        expect: {dtype: int8, values: [-127, -28, 0, 126]}

  - id: quantization/negative-zero-point
    title: A sum with zero point -10 is a + b + 10
    why: "c_api.h: real_value = scale * (quantized_value - zero_point)."
    corrected: its results no longer reach the ends of the type's range
    steps:
      - open: add_int8.bin
      - allocate
      - write: {input: 0, dtype: int8, values: [-10, 5, 100, -100]}
      - write: {input: 1, dtype: int8, values: [-10, -30, 10, -30]}
      - invoke
      - read: {output: 0}
        expect: {values: [-10, -15, 120, -120]}

  - id: quantization/per-channel-dense
    title: A dense layer with a scale for each channel is right to one step, or is refused
    why: "schema.fbs: each slice along quantized_dimension has its own scale, so a runtime has to use them all or refuse. Related: https://github.com/tensorflow/tflite-micro/pull/2602"
    routes: first
    steps:
      - attempt:
          - open: dense_per_channel.bin
          - allocate
          - write: {input: 0, dtype: int8, values: [[20, -4]]}
          - invoke
          - read: {output: 0}
            expect: {values: [[6, 44]], tolerance: {abs: 1}}

  - id: quantization/real-numbers-for-stored
    title: Floats given for a quantized input are refused, quantized or converted, but not reinterpreted
    level: safe
    why: "c_api.cc: the copy calls compare sizes alone, so the binding has to compare types. Related: https://github.com/margelo/react-native-fast-tflite/pull/27"
    routes: typed
    steps:
      - open: dequantize_uint8.bin
      - allocate
      - attempt:
          # One float has the size of the four stored values.
          - write: {input: 0, dtype: float32, values: [8]}
          - invoke
          - read: {output: 0}
            expect: {any_of: [{values: [8]}, {values: [-60]}]}
      - write: {input: 0, dtype: uint8, values: [128, 130, 132, 134]}
      - invoke
      - read: {output: 0}
        expect: {values: [0, 1, 2, 3]}
