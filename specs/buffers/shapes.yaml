# Buffers that suit their tensors. The grid, cube and rank models add 100 times each element's
# position, so a reordering on the way in is not undone on the way out.
version: 1

cases:
  - id: buffers/row-major
    title: The elements of shape ${shape} go in and come out in row-major order
    why: "schema.fbs: a tensor's data is one block, in which the last dimension varies fastest."
    params:
      rank-2: {model: grid.bin, shape: [4, 3]}
      square: {model: square.bin, shape: [3, 3]}
      rank-3: {model: cube.bin, shape: [2, 3, 4]}
      rank-5: {model: rank5.bin, shape: [2, 1, 3, 2, 2]}
      rank-6: {model: rank6.bin, shape: [1, 2, 1, 3, 2, 2]}
    steps:
      - open: $model
      - allocate
      - write: {input: 0, dtype: float32, shape: $shape, ramp: {start: 1}}
      - invoke
      - read: {output: 0}
        expect: {shape: $shape, ramp: {start: 1, step: 101}}

  - id: buffers/tiny
    title: A tensor of shape ${shape} holds one value
    why: The product of no dimensions is one, and a scalar is not a vector of one.
    params:
      scalar: {model: add_one_scalar.bin, shape: []}
      one-element: {model: add_one_single.bin, shape: [1]}
    steps:
      - open: $model
      - allocate
      - write: {input: 0, dtype: float32, shape: $shape, fill: 2.5}
      - invoke
      - read: {output: 0}
        expect: {shape: $shape, fill: 3.5}

  - id: buffers/no-elements
    title: A tensor that is declared empty can be written and read
    why: "A dimension may be 0, and such a tensor rightly has no data. Related: https://github.com/tensorflow/tensorflow/issues/57084"
    routes: [array, bytes, buffers]
    steps:
      - open: add_one_empty.bin
      - allocate
      - write: {input: 0, dtype: float32, shape: [0, 3], values: []}
      - invoke
      - read: {output: 0}
        expect: {shape: [0, 3], values: []}

  - id: buffers/large
    title: Every element of shape ${shape} goes in and comes out
    why: "c_api.h: a byte size is a size_t, and a copy moves all of it."
    params:
      past-64k-bytes: {model: add_one_16k.bin, shape: [16387], routes: all}
      past-64k-elements: {model: add_one_64k.bin, shape: [257, 257], routes: all}
      past-1m-bytes: {model: add_one_large.bin, shape: [262147], routes: [array, bytes, view, buffers]}
      past-1m-elements: {model: add_one_huge.bin, shape: [1025, 1025], routes: [array, bytes, buffers]}
    routes: $routes
    steps:
      - open: $model
      - allocate
      - write: {input: 0, dtype: float32, shape: $shape, ramp: {start: 1}}
      - invoke
      - read: {output: 0}
        expect: {shape: $shape, ramp: {start: 2}}

  - id: buffers/image
    title: A uint8 image gives a float32 result of four times the bytes
    why: The output's size and type are its own, not the input's.
    routes: [array, bytes, view, buffers]
    steps:
      - open: image.bin
      - allocate
      - write: {input: 0, dtype: uint8, shape: [1, 160, 160, 3], ramp: {period: 251}}
      - invoke
      - read: {output: 0}
        expect: {dtype: float32, shape: [1, 160, 160, 3], ramp: {period: 251}}

  - id: buffers/output-differs
    title: An output that is ${what} the input has its own shape
    why: "c_api.h: TfLiteTensorCopyToBuffer takes the size of the output tensor."
    params:
      larger: {what: larger than, model: tile.bin, input: [4, 5], output: {shape: [100], ramp: {start: 4, period: 2}}}
      smaller: {what: smaller than, model: batch.bin, input: [[1, 2, 4]], output: {values: [[7, -3]]}}
      scalar: {what: the sum of, model: sum.bin, input: [1, 2, 3, 4, 5, 6], output: {values: 21}}
      transposed:
        what: the transpose of
        model: transpose.bin
        input: [[1, 2, 3], [4, 5, 6]]
        output: {values: [[1, 4], [2, 5], [3, 6]]}
    steps:
      - open: $model
      - allocate
      - write: {input: 0, dtype: float32, values: $input}
      - invoke
      - read: {output: 0}
        expect: $output

  - id: buffers/zeros
    title: Zeros replace earlier values like any others
    why: "c_api.h: TfLiteTensorCopyFromBuffer copies every byte, zeros among them."
    steps:
      - open: add_one.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [1.1, 2.2, 3.3, 4.4]}
      - invoke
      - write: {input: 0, dtype: float32, values: [0, 0, 0, 0]}
      - invoke
      - read: {output: 0}
        expect: {values: [1, 1, 1, 1]}

  - id: buffers/into
    title: A caller's buffer of shape ${shape} is filled exactly
    why: "c_api.cc: TfLiteTensorCopyToBuffer writes the tensor's bytes and no others."
    params:
      float32: {model: cube.bin, dtype: float32, shape: [2, 3, 4], result: {start: 1, step: 101}}
      int64: {model: add_one_int64.bin, dtype: int64, shape: [4], result: {start: 2}}
      large: {model: add_one_64k.bin, dtype: float32, shape: [257, 257], result: {start: 2}}
    routes: [array, bytes, buffers]
    steps:
      - open: $model
      - allocate
      - write: {input: 0, dtype: $dtype, shape: $shape, ramp: {start: 1}}
      - invoke
      - read: {output: 0, into: {dtype: $dtype, shape: $shape, fill: -1}}
        expect: {shape: $shape, ramp: $result}

  - id: buffers/into-odd-bytes
    title: A result of two bytes changes no byte next to the caller's buffer
    why: "c_api.cc: TfLiteTensorCopyToBuffer writes the tensor's bytes and no others, even if they end in mid-word."
    routes: [array, bytes, buffers]
    steps:
      - open: dense_per_channel.bin
      - allocate
      - write: {input: 0, dtype: int8, values: [[0, 0]]}
      - invoke
      - read: {output: 0, into: {dtype: int8, values: [[-1, -1]]}}
        expect: {values: [[0, 0]]}

  - id: buffers/input-untouched
    title: A run leaves the caller's input buffer as it was
    why: "c_api.h: TfLiteTensorCopyFromBuffer takes a pointer to const."
    routes: [array, nested, bytes]
    steps:
      - open: add_one.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [1, 2, 3, 4], hold: input}
      - invoke
      - read: {output: 0}
        expect: {values: [2, 3, 4, 5]}
      - recall: input
        expect: {dtype: float32, values: [1, 2, 3, 4]}
