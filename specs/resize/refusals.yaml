version: 1

fragments:
  - &recovery
    - resize: {input: 0, shape: [2]}
    - allocate
    - write: {input: 0, dtype: float32, values: [1, 3]}
    - invoke
    - read: {output: 0}
      expect: {values: [3, 9]}

cases:
  - id: resize/impossible-shape
    title: A resize to ${shape} is refused
    level: safe
    why: No tensor has this shape, and a failed resize or allocation has a status that says so.
    params:
      negative: {shape: [-1]}
      two-negatives: {shape: [-2, -3]}
      negative-last: {shape: [2, 3, -4]}
      zero-and-negative: {shape: [0, -1]}
      size-overflows: {shape: [65536, 65536, 65536, 65536]}
      wraps-to-2: {shape: [4294967298]}
    routes: first
    steps:
      - open: add.bin
      - allocate
      - attempt:
          - resize: {input: 0, shape: $shape}
          - allocate
        expect: refused
      - *recovery

  - id: resize/negative-bytes
    title: A negative dimension is refused for one-byte elements too
    level: safe
    why: No tensor has a negative dimension, whatever the size of its elements.
    routes: first
    steps:
      - open: add_quantized.bin
      - allocate
      - attempt:
          - resize: {input: 0, shape: [-1]}
          - allocate
        expect: refused
      - resize: {input: 0, shape: [2]}
      - allocate
      - write: {input: 0, dtype: uint8, values: [1, 3]}
      - invoke
      - read: {output: 0}
        expect: {values: [3, 9]}

  - id: resize/refusal-changes-nothing
    title: After a refused resize, the old shape still works
    level: safe
    why: A refused shape must not stand in the way of a good one.
    routes: first
    steps:
      - open: add.bin
      - allocate
      - attempt:
          - resize: {input: 0, shape: [-2, -3]}
          - allocate
        expect: refused
      - resize: {input: 0, shape: [1, 8, 8, 3]}
      - allocate
      - write: {input: 0, dtype: float32, shape: [1, 8, 8, 3], ramp: {start: 1}}
      - invoke
      - read: {output: 0}
        expect: {shape: [1, 8, 8, 3], ramp: {start: 3, step: 3}}

  - id: resize/no-such-input
    title: A resize of input ${position}, which is not there, is refused
    level: safe
    why: "c_api.h: TfLiteInterpreterResizeInputTensor requires a valid position, so the binding has to check it."
    params:
      count: {position: 1}
      far: {position: 1000000}
      wraps-at-32-bits: {position: 4294967296}
      negative: {position: -2}
    routes: first
    steps:
      - open: add.bin
      - allocate
      - resize: {input: $position, shape: [3]}
        expect: refused
      - *recovery

  - id: resize/failed-allocation
    title: An allocation that an operator rejects is reported, and a better shape mends it
    level: safe
    why: "c_api.h: TfLiteInterpreterAllocateTensors returns a status."
    routes: first
    steps:
      - open: fold.bin
      - allocate
      - attempt:
          - resize: {input: 0, shape: [3]}
          - allocate
        expect: refused
      - resize: {input: 0, shape: [1, 4]}
      - allocate
      - write: {input: 0, dtype: int32, values: [[1, 2, 3, 4]]}
      - invoke
      - read: {output: 0}
        expect: {values: [[1, 2], [3, 4]]}

  - id: resize/run-after-failed-allocation
    title: After a failed allocation, a run is refused
    level: safe
    why: The tensors have no memory, and the earlier result is not that of this input.
    routes: first
    steps:
      - open: fold.bin
      - allocate
      - write: {input: 0, dtype: int32, values: [1, 2, 3, 4]}
      - invoke
      - attempt:
          - resize: {input: 0, shape: [300]}
          - allocate
      - attempt:
          - write: {input: 0, dtype: int32, shape: [300], fill: 9}
          - invoke
        expect: refused
      - resize: {input: 0, shape: [4]}
      - allocate
      - write: {input: 0, dtype: int32, values: [5, 6, 7, 8]}
      - invoke
      - read: {output: 0}
        expect: {values: [[5, 6], [7, 8]]}

  - id: resize/strict
    title: A strict resize of [1, 3, -1, -1] to ${shape} is refused
    level: safe
    why: "interpreter.h: ResizeInputTensorStrict changes only the dimensions that are -1."
    params:
      first-dimension: {shape: [2, 3, 1, 1]}
      second-dimension: {shape: [1, 4, 2, 2]}
      lower-rank: {shape: [1, 3, 2]}
      higher-rank: {shape: [1, 3, 2, 2, 1]}
    routes: first
    steps:
      - open: add_one_dynamic.bin
      - allocate
      - resize: {input: 0, shape: $shape, strict: true}
        expect: refused
      - allocate
      - write: {input: 0, dtype: float32, shape: [1, 3, 1, 1], values: [1, 2, 3]}
      - invoke
      - read: {output: 0}
        expect: {shape: [1, 3, 1, 1], values: [2, 3, 4]}

  - id: resize/high-rank
    title: A resize to rank 8 is refused, or gives the right result
    level: safe
    why: Kernels, delegates and bindings may have a highest rank, and have to refuse what is above it.
    routes: first
    steps:
      - open: add.bin
      - allocate
      - attempt:
          - resize: {input: 0, shape: [1, 2, 1, 1, 2, 1, 1, 3]}
          - allocate
          - write: {input: 0, dtype: float32, shape: [1, 2, 1, 1, 2, 1, 1, 3], ramp: {start: 1}}
          - invoke
          - read: {output: 0}
            expect: {shape: [1, 2, 1, 1, 2, 1, 1, 3], ramp: {start: 3, step: 3}}
      - *recovery

  - id: resize/without-allocate
    title: A run after a resize with no allocation is refused, or allocates by itself
    level: safe
    why: "c_api.h: after a resize, tensors must be allocated before their data is touched. Related: https://github.com/asus4/tf-lite-unity-sample/issues/333"
    params:
      grow: {shape: [4, 8, 8, 3]}
      same-size: {shape: [192]}
    steps:
      - open: add.bin
      - allocate
      - write: {input: 0, dtype: float32, shape: [1, 8, 8, 3], fill: 7}
      - invoke
      - resize: {input: 0, shape: $shape}
      - attempt:
          - write: {input: 0, dtype: float32, shape: $shape, ramp: {start: 1}}
          - invoke
          - read: {output: 0}
            expect: {shape: $shape, ramp: {start: 3, step: 3}}
      - *recovery
