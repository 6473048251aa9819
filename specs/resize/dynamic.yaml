# Dimensions that a model leaves open, and outputs whose size is known only after invoke.
version: 1

fragments:
  - &two-cells
    - write: {input: 0, dtype: bool, shape: [3, 4], values: [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]}
    - invoke
    - read: {output: 0}
      expect: {values: [[0, 1], [2, 3]]}

cases:
  - id: resize/open-dimensions
    title: Dimensions that are -1 in the signature can be resized, with strict ${strict}
    why: "schema.fbs: -1 in a shape signature marks a dimension that the caller chooses. Related: https://github.com/tensorflow/tensorflow/issues/65515"
    params:
      plain: {strict: false}
      strict: {strict: true}
    routes: first
    steps:
      - open: add_one_dynamic.bin
      - allocate
      - resize: {input: 0, shape: [1, 3, 5, 5], strict: $strict}
      - allocate
      - resize: {input: 0, shape: [1, 3, 2, 4], strict: $strict}
      - allocate
      - write: {input: 0, dtype: float32, shape: [1, 3, 2, 4], ramp: {}}
      - invoke
      - read: {output: 0}
        expect: {shape: [1, 3, 2, 4], ramp: {start: 1}}

  - id: resize/signature-stays
    title: A resize changes the shape and keeps the shape signature
    why: "schema.fbs: shape_signature says which dimensions are unknown to the model, whatever they are now."
    steps:
      - open: add_one_dynamic.bin
      - resize: {input: 0, shape: [1, 3, 2, 4]}
      - allocate
      - info: {input: 0}
        expect: {shape: [1, 3, 2, 4], shape_signature: [1, 3, -1, -1]}
      - info: {output: 0}
        expect: {shape: [1, 3, 2, 4], shape_signature: [1, 3, -1, -1]}

  - id: resize/late-size
    title: An output that only invoking sizes is read whole, as it grows and shrinks
    why: "c_api.h: an output's shape may not be available until after invoke, and the result has that shape. Related: https://github.com/google-ai-edge/LiteRT/issues/9518"
    steps:
      - open: fill.bin
      - allocate
      - write: {input: 0, dtype: int32, values: [2, 3]}
      - invoke
      - read: {output: 0}
        expect: {shape: [2, 3], fill: 7}
      - write: {input: 0, dtype: int32, values: [40, 50]}
      - invoke
      - read: {output: 0}
        expect: {shape: [40, 50], fill: 7}
      - write: {input: 0, dtype: int32, values: [1, 2]}
      - invoke
      - read: {output: 0}
        expect: {shape: [1, 2], fill: 7}

  - id: resize/late-size-reported
    title: An output that only invoking sizes reports its ${what} after each run
    why: "c_api.h: an output's shape may not be available until after invoke."
    params:
      shape: {what: shape, first: {shape: [2, 3]}, second: {shape: [5, 1]}}
      size: {what: size in bytes, first: {nbytes: 24}, second: {nbytes: 20}}
    routes: first
    steps:
      - open: fill.bin
      - allocate
      - info: {output: 0}
        expect: {any_of: [accepted, refused]}
      - write: {input: 0, dtype: int32, values: [2, 3]}
      - invoke
      - info: {output: 0}
        expect: $first
      - write: {input: 0, dtype: int32, values: [5, 1]}
      - invoke
      - info: {output: 0}
        expect: $second

  - id: resize/late-size-values
    title: An output that only invoking sizes has the values of the latest run
    why: "c_api.h: an output's shape and data may not be available until after invoke, and each invoke sets them anew."
    steps:
      - open: where.bin
      - allocate
      - *two-cells
      - write: {input: 0, dtype: bool, shape: [3, 4], values: [1, 0, 0, 1, 0, 1, 1, 0, 1, 0, 0, 0]}
      - invoke
      - read: {output: 0}
        expect: {values: [[0, 0], [0, 3], [1, 1], [1, 2], [2, 0]]}
      - *two-cells

  - id: resize/late-size-empty
    title: An output that turns out empty can be read
    why: "A result may rightly have no elements. Related: https://github.com/tensorflow/tensorflow/issues/57084"
    params:
      first-run: {before: []}
      later-run: {before: *two-cells}
    routes: [array, bytes, buffers]
    steps:
      - open: where.bin
      - allocate
      - $before
      - write: {input: 0, dtype: bool, shape: [3, 4], fill: false}
      - invoke
      - read: {output: 0}
        expect: {shape: [0, 2], values: []}
      - *two-cells

  - id: resize/late-size-held-handle
    title: A tensor object from before the invoke gives the whole late-sized output, or refuses
    level: safe
    why: "c_api.h: an output's shape and data may not be available until after invoke."
    steps:
      - open: where.bin
      - allocate
      - handle: {output: 0, as: y}
      - *two-cells
      - read: {handle: y}
        expect: {any_of: [refused, {values: [[0, 1], [2, 3]]}]}
      - *two-cells

  - id: resize/late-size-short-buffer
    title: A buffer that fits the placeholder but not the result is refused
    level: safe
    why: "c_api.h: an output's shape may not be available until after invoke, and a buffer has to hold that shape."
    routes: [array, raw, buffers]
    steps:
      - open: fill.bin
      - allocate
      - attempt:
          - write: {input: 0, dtype: int32, values: [2, 3]}
          - invoke
          - read: {output: 0, into: {dtype: float32, values: [[0]]}}
        expect: refused
      - write: {input: 0, dtype: int32, values: [1, 1]}
      - invoke
      - read: {output: 0}
        expect: {values: [[7]]}
