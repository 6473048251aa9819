version: 1

cases:
  - id: metadata/counts
    title: ${model} has ${inputs} inputs and ${outputs} outputs
    why: "schema.fbs: a subgraph lists its inputs and its outputs apart, with no rule against repeating a tensor."
    params:
      more-inputs: {model: subtract.bin, inputs: 2, outputs: 1}
      more-outputs: {model: three_outputs.bin, inputs: 1, outputs: 3}
      no-inputs: {model: no_inputs.bin, inputs: 0, outputs: 1}
      twelve: {model: twelve.bin, inputs: 12, outputs: 12}
      repeated: {model: repeated_output.bin, inputs: 1, outputs: 3}
      same-names: {model: unnamed.bin, inputs: 2, outputs: 2}
      variable: {model: rnn.bin, inputs: 1, outputs: 1}
      main-graph: {model: signatures.bin, inputs: 2, outputs: 1}
    steps:
      - open: $model
      - allocate
      - counts:
        expect: {inputs: $inputs, outputs: $outputs}

  - id: metadata/shape
    title: The shapes ${input} and ${output} are reported as they are
    why: "c_api.h: TfLiteTensorNumDims and TfLiteTensorDim give each dimension, as an int."
    params:
      scalar: {model: add_one_scalar.bin, input: [], output: []}
      one-element: {model: add_one_single.bin, input: [1], output: [1]}
      empty: {model: add_one_empty.bin, input: [0, 3], output: [0, 3]}
      differing: {model: transpose.bin, input: [2, 3], output: [3, 2]}
      differing-rank: {model: sum.bin, input: [6], output: []}
      rank-3: {model: cube.bin, input: [2, 3, 4], output: [2, 3, 4]}
      rank-6: {model: rank6.bin, input: [1, 2, 1, 3, 2, 2], output: [1, 2, 1, 3, 2, 2]}
      past-16-bits: {model: add_one_large.bin, input: [262147], output: [262147]}
      open-dimensions: {model: add_one_dynamic.bin, input: [1, 3, 1, 1], output: [1, 3, 1, 1]}
    steps:
      - open: $model
      - allocate
      - info: {input: 0}
        expect: {shape: $input}
      - info: {output: 0}
        expect: {shape: $output}

  - id: metadata/shape-signature
    title: The shape signatures ${input} and ${output} are reported as they are
    why: "schema.fbs: -1 marks a dimension that is unknown. With no signature, the shape stands for it."
    params:
      open: {model: add_one_dynamic.bin, input: [1, 3, -1, -1], output: [1, 3, -1, -1]}
      batch: {model: batch.bin, input: [-1, 3], output: [-1, 2]}
      absent: {model: transpose.bin, input: [2, 3], output: [3, 2]}
      output-only: {model: where.bin, input: [3, 4], output: [-1, 2]}
    steps:
      - open: $model
      - allocate
      - info: {input: 0}
        expect: {shape_signature: $input}
      - info: {output: 0}
        expect: {shape_signature: $output}

  - id: metadata/byte-size
    title: ${model} has an input of ${input} bytes and an output of ${output}
    why: "c_api.h: TfLiteTensorByteSize counts bytes, not elements."
    params:
      scalar: {model: add_one_scalar.bin, input: 4, output: 4}
      empty: {model: add_one_empty.bin, input: 0, output: 0}
      rank-6: {model: rank6.bin, input: 96, output: 96}
      past-16-bits: {model: image.bin, input: 76800, output: 307200}
      bool: {model: from_bool.bin, input: 4, output: 16}
      int16: {model: from_int16.bin, input: 8, output: 16}
      int64: {model: from_int64.bin, input: 32, output: 16}
      float16: {model: from_float16.bin, input: 8, output: 16}
      complex128: {model: imaginary_complex128.bin, input: 64, output: 32}
    steps:
      - open: $model
      - allocate
      - info: {input: 0}
        expect: {nbytes: $input}
      - info: {output: 0}
        expect: {nbytes: $output}

  - id: metadata/tensor-index
    title: An input's and an output's tensor index is the model's, not its position
    why: "c_api.h: a position among the inputs and an index among all tensors are different things."
    params:
      add: {model: add.bin, input: 1, output: 2}
      output-first: {model: add_one.bin, input: 1, output: 0}
      past-8-bits: {model: conv_chain.bin, input: 2, output: 302}
    steps:
      - open: $model
      - allocate
      - info: {input: 0}
        expect: {index: $input}
      - info: {output: 0}
        expect: {index: $output}

  - id: metadata/by-index
    title: The ${what} can be described by its tensor index
    why: "c_api.h: TfLiteInterpreterGetTensor reaches every tensor of the model."
    params:
      intermediate: {what: intermediate, model: add.bin, index: 0, name: add, shape: [1, 8, 8, 3]}
      constant: {what: constant, model: dense.bin, index: 2, name: weights, shape: [2, 3]}
      variable: {what: variable, model: rnn.bin, index: 2, name: state, shape: [1, 2]}
      last: {what: last tensor, model: conv_chain.bin, index: 302, name: scores, shape: [1, 2, 2, 1]}
    steps:
      - open: $model
      - allocate
      - info: {index: $index}
        expect: {name: $name, dtype: float32, shape: $shape}

  - id: metadata/sparse
    title: A sparse constant can be described
    why: "schema.fbs: a sparse tensor has a name and a shape like any other. Related: https://github.com/tensorflow/tensorflow/issues/62058"
    steps:
      - open: dense_sparse.bin
      - allocate
      - info: {index: 2}
        expect: {name: weights, shape: [2, 3]}

  - id: metadata/each-tensor
    title: Each of three inputs and outputs has its own type and shape
    why: "c_api.h: TfLiteInterpreterGetInputTensor and GetOutputTensor take a position."
    steps:
      - open: mixed.bin
      - allocate
      - info: {input: 2}
        expect: {dtype: uint8, shape: [3]}
      - info: {input: 1}
        expect: {dtype: int32, shape: [2, 2]}
      - info: {input: 0}
        expect: {dtype: float32, shape: [2]}
      - info: {output: 0}
        expect: {dtype: int32, shape: [2, 2]}
      - info: {output: 1}
        expect: {dtype: int32, shape: [3]}
      - info: {output: 2}
        expect: {dtype: float32, shape: [2]}

  - id: metadata/before-allocate
    title: An input's name, type and shape are right before allocation, or are refused
    why: They come from the model, and users read them to choose a resize.
    steps:
      - open: cube.bin
      - attempt:
          - info: {input: 0}
            expect: {name: pixels, dtype: float32, shape: [2, 3, 4]}

  - id: metadata/after-run
    title: A run leaves the tensors' descriptions as they were
    why: "Writing a tensor changes its data, not its shape. Related: https://github.com/am15h/tflite_flutter_plugin/issues/133"
    steps:
      - open: grid.bin
      - allocate
      - write: {input: 0, dtype: float32, shape: [4, 3], fill: 0}
      - invoke
      - read: {output: 0}
        expect: {shape: [4, 3], ramp: {step: 100}}
      - info: {input: 0}
        expect: {dtype: float32, shape: [4, 3]}
      - info: {output: 0}
        expect: {dtype: float32, shape: [4, 3]}

  - id: metadata/constant-values
    title: A constant's values can be read by its tensor index
    why: "c_api.h: TfLiteInterpreterGetTensor reaches every tensor of the model."
    steps:
      - open: lookup.bin
      - allocate
      - write: {input: 0, dtype: int32, values: [0, 0, 0, 0]}
      - invoke
      - read: {index: 0}
        expect: {shape: [8], ramp: {start: 0.5}}
