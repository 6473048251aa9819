# add.bin computes (x + x) + x, and is declared float32 [1, 8, 8, 3].
version: 1

fragments:
  - &declared-run
    - write: {input: 0, dtype: float32, shape: [1, 8, 8, 3], ramp: {start: 1}}
    - invoke
    - read: {output: 0}
      expect: {shape: [1, 8, 8, 3], ramp: {start: 3, step: 3}}
  - &resize
    - resize: {input: 0, shape: [2]}
    - allocate
  - &resized-run
    - write: {input: 0, dtype: float32, values: [1, 3]}
    - invoke
    - read: {output: 0}
      expect: {values: [3, 9]}

cases:
  - id: smoke/version
    title: The runtime gives its version
    why: "c_api.h: TfLiteVersion starts with MAJOR.MINOR.PATCH."
    steps:
      - version:
        expect: {matches: '^\d+\.\d+\.\d+'}

  - id: smoke/add
    title: The add model triples its input, with no options at all
    why: "c_api.h: the options of TfLiteInterpreterCreate may be null."
    steps:
      - open: add.bin
      - allocate
      - *declared-run

  - id: smoke/add-two-threads
    title: The add model triples its input on two threads
    why: The number of threads changes how a model runs, not what it computes.
    steps:
      - open: {model: add.bin, threads: 2}
      - allocate
      - *declared-run

  - id: smoke/add-one-call
    title: The one-call API triples its input
    why: It stands for write, invoke and read.
    routes: copying
    steps:
      - open: add.bin
      - allocate
      - run: {inputs: [{dtype: float32, shape: [1, 8, 8, 3], ramp: {start: 1}}]}
        expect: {outputs: [{shape: [1, 8, 8, 3], ramp: {start: 3, step: 3}}]}

  - id: smoke/counts
    title: The add model has one input and one output
    why: The model lists one of each, among three tensors.
    steps:
      - open: add.bin
      - allocate
      - counts:
        expect: {inputs: 1, outputs: 1}

  - id: smoke/declared
    title: The tensors have the name, type and shape that the model declares
    why: "schema.fbs: a Tensor has a name, a type and a shape."
    steps:
      - open: add.bin
      - allocate
      - info: {input: 0}
        expect: {name: input, dtype: float32, shape: [1, 8, 8, 3]}
      - info: {output: 0}
        expect: {name: output, dtype: float32, shape: [1, 8, 8, 3]}

  - id: smoke/not-quantized
    title: A float tensor has scale 0 and zero point 0
    why: "c_api.h: quantization parameters are valid only if the scale is not 0, so a tensor without any has scale 0."
    steps:
      - open: add.bin
      - allocate
      - info: {input: 0}
        expect: {scale: 0, zero_point: 0}
      - info: {output: 0}
        expect: {scale: 0, zero_point: 0}

  - id: smoke/add-resized
    title: The add model triples a resized input
    why: "c_api.h: after TfLiteInterpreterResizeInputTensor and an allocation, a model runs at the new size."
    steps:
      - open: {model: add.bin, threads: 2}
      - allocate
      - *resize
      - *resized-run

  - id: smoke/resized-info
    title: After a resize to [2], both tensors report ${what}
    why: "c_api.h: allocating resizes the tensors that depend on the input."
    params:
      shape:
        what: their name, type and new shape
        input: {name: input, dtype: float32, shape: [2]}
        output: {name: output, dtype: float32, shape: [2]}
      size: {what: 8 bytes, input: {nbytes: 8}, output: {nbytes: 8}}
      quantization:
        what: no quantization
        input: {scale: 0, zero_point: 0}
        output: {scale: 0, zero_point: 0}
    routes: first
    steps:
      - open: {model: add.bin, threads: 2}
      - allocate
      - *resize
      - info: {input: 0}
        expect: $input
      - *resized-run
      - info: {output: 0}
        expect: $output

  - id: smoke/release-early
    title: The model and options can go as soon as the interpreter is made
    why: "c_api.h: both may be destroyed immediately after TfLiteInterpreterCreate."
    routes: first
    steps:
      - open: {model: add.bin, threads: 2}
      - release: options
      - release: model
      - allocate
      - *declared-run
