version: 1

fragments:
  - &declared-run
    - write: {input: 0, dtype: float32, shape: [1, 8, 8, 3], fill: 7}
    - invoke
    - read: {output: 0}
      expect: {shape: [1, 8, 8, 3], fill: 21}
  - &resized-run
    - resize: {input: 0, shape: $shape}
    - allocate
    - write: {input: 0, dtype: float32, shape: $shape, ramp: {start: 1}}
    - invoke
    - read: {output: 0}
      expect: {shape: $shape, ramp: {start: 3, step: 3}}

cases:
  - id: resize/run
    title: After a run, a resize to ${shape} gives results of that shape
    why: "c_api.h: allocating resizes the tensors that depend on the input, and may move them."
    params:
      shrink: {shape: [1, 2, 2, 3]}
      grow: {shape: [2, 16, 9, 3]}
      first-dimension: {shape: [3, 8, 8, 3]}
      last-dimension: {shape: [1, 8, 8, 5]}
      same-size: {shape: [1, 3, 8, 8]}
      same-shape: {shape: [1, 8, 8, 3]}
      prefix: {shape: [1, 8, 8]}
      trailing-one: {shape: [1, 8, 8, 3, 1]}
      flat: {shape: [192]}
      one-element: {shape: [1]}
      rank-6: {shape: [2, 1, 3, 1, 2, 2]}
      scalar: {shape: []}
    steps:
      - open: add.bin
      - allocate
      - *declared-run
      - *resized-run

  - id: resize/large
    title: A resize to ${shape} gives results of that shape
    why: "c_api.h: a dimension is an int, and a byte size is a size_t."
    params:
      past-8-bits: {shape: [3, 259]}
      past-16-bits: {shape: [65539]}
      megabytes: {shape: [3, 500, 200]}
    routes: [array, bytes, view, buffers]
    steps:
      - open: add.bin
      - allocate
      - *declared-run
      - *resized-run

  - id: resize/empty
    title: A resize to ${shape} gives an empty result, and can be undone
    why: "A dimension may be 0, and such a tensor rightly has no data. Related: https://github.com/tensorflow/tensorflow/issues/57084"
    params:
      vector: {shape: [0]}
      inner: {shape: [2, 0, 3]}
    routes: [array, bytes, buffers]
    steps:
      - open: add.bin
      - allocate
      - *resized-run
      - resize: {input: 0, shape: [1, 8, 8, 3]}
      - allocate
      - *declared-run

  - id: resize/before-allocate
    title: An input can be resized before the first allocation
    why: "c_api.h: an allocation is needed only after the graph is made and any inputs are resized."
    params:
      shrink: {shape: [2]}
      grow: {shape: [4, 8, 8, 3]}
    steps:
      - open: add.bin
      - *resized-run

  - id: resize/reported-shape
    title: After a resize to ${shape}, the input and output report it
    why: "c_api.h: a resize and an allocation give the input, and the tensors that depend on it, new dimensions."
    params:
      same-rank: {shape: [2, 3, 4, 5]}
      same-size: {shape: [1, 3, 8, 8]}
      lower-rank: {shape: [5, 7]}
      higher-rank: {shape: [2, 3, 1, 2, 3, 4]}
      scalar: {shape: []}
      empty: {shape: [2, 0, 3]}
      past-16-bits: {shape: [1, 70000]}
    steps:
      - open: add.bin
      - allocate
      - info: {input: 0}
        expect: {shape: [1, 8, 8, 3]}
      - info: {output: 0}
        expect: {shape: [1, 8, 8, 3]}
      - resize: {input: 0, shape: $shape}
      - allocate
      - info: {input: 0}
        expect: {shape: $shape}
      - info: {output: 0}
        expect: {shape: $shape}

  - id: resize/reported-size
    title: After a resize to ${shape}, the input and output report ${nbytes} bytes
    why: "c_api.h: TfLiteTensorByteSize is the size of the data as it is now."
    params:
      grow: {model: add.bin, shape: [100, 200], nbytes: 80000}
      scalar: {model: add.bin, shape: [], nbytes: 4}
      empty: {model: add.bin, shape: [0], nbytes: 0}
      uint8: {model: add_quantized.bin, shape: [7], nbytes: 7}
      int64: {model: add_one_int64.bin, shape: [3], nbytes: 24}
    steps:
      - open: $model
      - allocate
      - info: {input: 0}
      - info: {output: 0}
      - resize: {input: 0, shape: $shape}
      - allocate
      - info: {input: 0}
        expect: {nbytes: $nbytes}
      - info: {output: 0}
        expect: {nbytes: $nbytes}

  - id: resize/reaches-the-runtime
    title: The runtime gets the dimensions ${shape}, in that order
    why: A resize is the runtime's, and this model gives the shape that the runtime has.
    params:
      swapped: {shape: [3, 2]}
      higher-rank: {shape: [2, 3, 4, 5]}
      ones: {shape: [1, 6, 1]}
    routes: first
    steps:
      - open: shape_of.bin
      - allocate
      - resize: {input: 0, shape: $shape}
      - allocate
      - write: {input: 0, dtype: float32, shape: $shape, fill: 0}
      - invoke
      - read: {output: 0}
        expect: {values: $shape}

  - id: resize/output-differs
    title: The output takes the shape that the model gives it, not the input's
    why: "c_api.h: allocating resizes dependent tensors, each by its operator's rule."
    params:
      batch:
        model: batch.bin
        shape: [3, 3]
        input: [[1, 2, 3], [4, 5, 6], [9, 8, 7]]
        output: [[6, -2], [15, -2], [24, 2]]
      transpose: {model: transpose.bin, shape: [1, 2], input: [[1, 2]], output: [[1], [2]]}
      unchanged: {model: sum.bin, shape: [3], input: [1, 2, 4], output: 7}
    steps:
      - open: $model
      - allocate
      - resize: {input: 0, shape: $shape}
      - allocate
      - write: {input: 0, dtype: float32, values: $input}
      - invoke
      - read: {output: 0}
        expect: {values: $output}

  - id: resize/element-size
    title: A resized ${dtype} tensor holds all its elements
    why: A tensor's size is its number of elements times the size of its own type.
    params:
      int64: {model: add_one_int64.bin, dtype: int64, result: {start: 2}}
      int8: {model: add_quantized_int8.bin, dtype: int8, result: {start: 3, step: 3}}
    steps:
      - open: $model
      - allocate
      - resize: {input: 0, shape: [3, 7]}
      - allocate
      - write: {input: 0, dtype: $dtype, shape: [3, 7], ramp: {start: 1}}
      - invoke
      - read: {output: 0}
        expect: {shape: [3, 7], ramp: $result}
