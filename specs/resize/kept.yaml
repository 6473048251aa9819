# For bindings whose buffers are objects that the caller makes and keeps.
version: 1

cases:
  - id: resize/renewed-buffers
    title: After a resize, new buffers for both sides give the new size's result
    why: "c_api.h: tensors are allocated anew after each resize."
    routes: first
    steps:
      - open: add.bin
      - allocate
      - resize: {input: 0, shape: [3]}
      - renew: input
      - renew: output
      - write: {input: 0, dtype: float32, values: [1, 2, 3]}
      - invoke
      - read: {output: 0}
        expect: {values: [3, 6, 9]}

  - id: resize/kept-output
    title: An output buffer from before the input grew is refused
    level: safe
    why: The result no longer fits in it, so it would be written past the buffer's end.
    params:
      fixed: {model: add.bin, shape: [2, 8, 8, 3]}
      dynamic: {model: add_one_dynamic.bin, shape: [2, 3, 4, 4]}
    routes: first
    steps:
      - open: $model
      - allocate
      - resize: {input: 0, shape: $shape}
      - renew: input
      - write: {input: 0, dtype: float32, shape: $shape, fill: 1}
      - invoke:
        expect: refused

  - id: resize/kept-output-after-run
    title: An output buffer that has been used is refused once the input has grown
    level: safe
    why: The result no longer fits in it, so it would be written past the buffer's end.
    params:
      fixed: {model: add.bin, before: [1, 8, 8, 3], shape: [2, 8, 8, 3]}
      dynamic: {model: add_one_dynamic.bin, before: [1, 3, 1, 1], shape: [2, 3, 4, 4]}
    routes: first
    steps:
      - open: $model
      - allocate
      - write: {input: 0, dtype: float32, shape: $before, fill: 1}
      - invoke
      - resize: {input: 0, shape: $shape}
      - renew: input
      - write: {input: 0, dtype: float32, shape: $shape, fill: 1}
      - invoke:
        expect: refused

  - id: resize/kept-input
    title: An input buffer from before the input grew is refused
    level: safe
    why: It holds too few elements for the new shape, and running on it would undo the resize.
    params:
      fixed: {model: add.bin, before: [1, 8, 8, 3], shape: [2, 8, 8, 3]}
      dynamic: {model: add_one_dynamic.bin, before: [1, 3, 1, 1], shape: [2, 3, 4, 4]}
    routes: first
    steps:
      - open: $model
      - allocate
      - write: {input: 0, dtype: float32, shape: $before, fill: 1}
      - resize: {input: 0, shape: $shape}
      - renew: output
      - invoke:
        expect: refused
