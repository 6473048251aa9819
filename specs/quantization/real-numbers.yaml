version: 1

cases:
  - id: quantization/dequantize-again
    title: Each run is dequantized afresh, to full precision, into a result of its own
    why: "c_api.h: real = scale * (stored - zero_point), which float32 holds exactly here."
    routes: first
    steps:
      # The scale is 2^-10, and each value needs more digits than float16 has.
      - [open: quantize_int16.bin, allocate]
      - write: {input: 0, dtype: float32, values: &first [12.0009765625, -20.0029296875, 0, 1]}
      - invoke
      - read: {output: 0, dequantize: true, hold: first}
        expect: {dtype: float32, values: *first}
      - write: {input: 0, dtype: float32, values: &second [2, 3, 31.0009765625, -4]}
      - invoke
      - read: {output: 0, dequantize: true}
        expect: {dtype: float32, values: *second}
      - recall: first
        expect: {dtype: float32, values: *first}

  - id: quantization/fractions-for-stored
    title: Fractions given for a quantized input are refused or quantized, not cut to integers
    level: advisory
    why: They can only be real numbers, since no stored value has a fraction.
    routes: typed
    steps:
      - [open: dequantize_uint8.bin, allocate]
      - attempt:
          - write: {input: 0, dtype: float32, values: [0.5, 1.5, 2.5, 3.5]}
          - invoke
          - read: {output: 0}
            expect: {values: [0.5, 1.5, 2.5, 3.5]}
