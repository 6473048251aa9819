# Files as converters, quantizers and metadata tools leave them. Each holds the same dense layer.
version: 1

fragments:
  - &sources
    path: {from: path}
    bytes: {from: bytes}
  - &dense-run
    - allocate
    - write: {input: 0, dtype: float32, values: [[1, 2, 3]]}
    - invoke
    - read: {output: 0}
      expect: {values: [[15, 28]]}

cases:
  - id: loading/attached-metadata
    title: A model with metadata, and a zip of labels at its end, runs from ${from}
    why: "schema.fbs: a model may carry metadata for other tools, and a run depends on none of it."
    params: *sources
    routes: first
    steps: [open: {model: dense_described.bin, from: $from}, *dense-run]

  - id: loading/weights-after-flatbuffer
    title: A model with its weights between the flatbuffer and a zip runs from ${from}
    why: "schema.fbs: a buffer may lie outside the flatbuffer, so the runtime needs the whole file."
    params: *sources
    # The C library of 2.17 loads such a model, and then cannot run it.
    runtime: ">=2.22"
    routes: first
    steps: [open: {model: dense_external_described.bin, from: $from}, *dense-run]

  - id: loading/odd-size
    title: A model whose size is no multiple of four runs from ${from}
    why: "c_api.h: the size of a model counts bytes, and all of them are needed."
    params: *sources
    routes: first
    steps: [open: {model: dense_odd_size.bin, from: $from}, *dense-run]
