# The dense models give (a + 2b + 10, 6c - 5b + 20).
version: 1

fragments:
  - &dense-run
    - allocate
    - write: {input: 0, dtype: float32, values: [[1, 2, 3]]}
    - invoke
    - read: {output: 0}
      expect: {values: [[15, 28]]}

cases:
  - id: loading/source
    title: A model with weights loads from ${from}
    why: "c_api.h: TfLiteModelCreate takes bytes, zeros among them, and TfLiteModelCreateFromFile a path."
    params:
      path: {from: path}
      bytes: {from: bytes}
    routes: first
    steps:
      - open: {model: dense.bin, from: $from}
      - *dense-run

  - id: loading/large
    title: All of a 1 MiB model is loaded from ${from}
    why: "c_api.h: the size of a model is a size_t, and all of it is needed."
    params:
      path: {from: path}
      bytes: {from: bytes}
    routes: first
    steps:
      - open: {model: heavy.bin, from: $from}
      - allocate
      - write: {input: 0, dtype: int32, values: [0, 16384, 131072, 262143]}
      - invoke
      - read: {output: 0}
        expect: {values: [0.5, 69.5, 50.5, 99.5]}

  - id: loading/file-name
    title: A model loads from a file named ${name}
    why: "A path may hold any character that the file system allows. Related: https://github.com/birdnet-team/BirdNET-Analyzer/issues/899"
    params:
      accents: {name: modèle-ü.tflite}
      cjk: {name: 模型.tflite}
      emoji: {name: 🙂.tflite}
      spaces: {name: my first model.tflite}
      punctuation: {name: "100%s %20 #1 & [a]'.tflite"}
      no-extension: {name: MODEL}
    routes: first
    steps:
      - open: {model: dense.bin, from: path, copy_as: $name}
      - *dense-run

  - id: loading/same-name
    title: A second file with the first one's name is a model of its own
    why: A model is what its file holds when it is opened, and apps update models in place.
    routes: first
    steps:
      - open: {model: dense_no_bias.bin, from: path, copy_as: model.tflite, as: old}
      - release: {on: old, what: interpreter}
      - collect
      - open: {model: dense.bin, from: path, copy_as: model.tflite}
      - *dense-run

  - id: loading/storage
    title: A model with ${what} runs
    why: Converters and metadata tools write models in each of these ways, and the runtime reads them all.
    params:
      float16-weights: {what: float16 weights, model: dense_float16.bin}
      sparse-weights: {what: sparse weights, model: dense_sparse.bin}
      trailing-bytes: {what: bytes after the flatbuffer, model: dense_padded.bin}
    routes: first
    steps:
      - open: $model
      - *dense-run

  - id: loading/optional-operand
    title: A model whose operator leaves out an optional input runs
    why: "schema.fbs: an optional input that is absent has tensor index -1."
    routes: first
    steps:
      - open: dense_no_bias.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [[1, 2, 3]]}
      - invoke
      - read: {output: 0}
        expect: {values: [[5, 8]]}

  - id: loading/external-weights
    title: Weights stored after the flatbuffer are found from ${from}, or the model is refused
    why: "schema.fbs: a buffer may lie outside the flatbuffer, at an offset from the start of the file. Related: https://github.com/margelo/react-native-fast-tflite/issues/83"
    params:
      path: {from: path}
      bytes: {from: bytes}
    routes: first
    steps:
      - attempt:
          - open: {model: dense_external.bin, from: $from}
          - *dense-run

  - id: loading/newer-operator-version
    title: A recent version of an operator gives the right result, or is refused
    why: "A runtime runs an operator's version rightly, or says that it lacks it. Related: https://github.com/tensorflow/tensorflow/issues/80736"
    routes: first
    steps:
      - attempt:
          - open: dense_version_12.bin
          - *dense-run

  - id: loading/many-tensors
    title: A model of 300 convolutions runs, twice
    why: "c_api.h: a tensor's address may not remain valid once the runtime adds tensors."
    steps:
      - open: conv_chain.bin
      - allocate
      - write: {input: 0, dtype: float32, shape: [1, 2, 2, 1], values: [1, 2, 3, 4]}
      - invoke
      - read: {output: 0}
        expect: {shape: [1, 2, 2, 1], values: [301, 302, 303, 304]}
      - write: {input: 0, dtype: float32, shape: [1, 2, 2, 1], fill: -100}
      - invoke
      - read: {output: 0}
        expect: {shape: [1, 2, 2, 1], fill: 200}
