version: 1

cases:
  - id: loading/same-size
    title: Two models of equal size, both from ${from}, are each their own
    why: "A model is its content: a retrained one has the size and the graph of the one before it."
    params:
      bytes: {from: bytes}
      path: {from: path}
    routes: first
    steps:
      # The two files differ in little more than a zero point.
      - open: {model: dequantize_uint8_top.bin, from: $from, as: other}
      - open: {model: dequantize_uint8.bin, from: $from}
      - allocate
      - write: {input: 0, dtype: uint8, values: [128, 130, 132, 134]}
      - invoke
      - read: {output: 0}
        expect: {values: [0, 1, 2, 3]}

  - id: loading/decomposed-name
    title: A file name with a combining accent is opened as it is
    why: A path is opened as it is given, since most file systems take the composed form for another name.
    routes: first
    steps:
      - open: {model: add_one.bin, from: path, copy_as: "mode\u0300le.tflite"}
      - allocate
      - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
      - invoke
      - read: {output: 0}
        expect: {values: [2, 3, 4, 5]}

  - id: loading/missing-after-good
    title: A missing file is refused, although a model was loaded just before
    level: safe
    why: Each open stands on its own file, whatever was loaded before.
    routes: first
    steps:
      - open: {model: add_one.bin, from: path, as: other}
      - attempt: [open: {model: add_one.bin, from: path, replace_with: nothing}, allocate]
        expect: refused
