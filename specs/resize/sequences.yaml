version: 1

fragments:
  - &run-2
    - write: {input: 0, dtype: float32, values: [1, 3]}
    - invoke
    - read: {output: 0}
      expect: {values: [3, 9]}
  - &run-5
    - write: {input: 0, dtype: float32, values: [5, 4, 3, 2, 1]}
    - invoke
    - read: {output: 0}
      expect: {values: [15, 12, 9, 6, 3]}
  - &run-declared
    - write: {input: 0, dtype: float32, shape: [1, 8, 8, 3], ramp: {start: 1}}
    - invoke
    - read: {output: 0}
      expect: {shape: [1, 8, 8, 3], ramp: {start: 3, step: 3}}
  - &to-2 [resize: {input: 0, shape: [2]}, allocate]
  - &to-5 [resize: {input: 0, shape: [5]}, allocate]

cases:
  - id: resize/back-and-forth
    title: Each of many resizes takes effect, and so does a return to the declared shape
    why: "c_api.h: tensors are allocated anew after each resize, not only after the first."
    steps:
      - open: add.bin
      - allocate
      - repeat:
          times: 3
          steps:
            - [*to-2, *run-2, *to-5, *run-5]
            - resize: {input: 0, shape: [1, 8, 8, 3]}
            - allocate
            - *run-declared

  - id: resize/last-one-wins
    title: Of two resizes before an allocation, the second counts
    why: "interpreter.h: a resize changes the dimensions, and only an allocation changes the buffers."
    params:
      another: {shape: [2], run: *run-2}
      undone: {shape: [1, 8, 8, 3], run: *run-declared}
    routes: first
    steps:
      - open: add.bin
      - allocate
      - resize: {input: 0, shape: [5]}
      - resize: {input: 0, shape: $shape}
      - allocate
      - $run

  - id: resize/same-twice
    title: Asking twice for one new shape still leads to its allocation
    why: The second resize changes nothing, but the first one is still pending.
    routes: first
    steps:
      - open: add.bin
      - allocate
      - resize: {input: 0, shape: [5]}
      - *to-5
      - *run-5

  - id: resize/reported-each-time
    title: The reported shapes follow each of several resizes
    why: A tensor reports the shape that it has now.
    steps:
      - open: add.bin
      - *to-2
      - info: {output: 0}
        expect: {shape: [2]}
      - *to-5
      - info: {input: 0}
        expect: {shape: [5]}
      - info: {output: 0}
        expect: {shape: [5]}

  - id: resize/one-of-two
    title: A resize of input ${resized} leaves the other input as it was
    why: "c_api.h: TfLiteInterpreterResizeInputTensor takes a position among the inputs."
    params:
      first: {resized: 0, a: [1, 2, 3], b: [4, 5], a_out: [2, 3, 4], b_out: [6, 7]}
      second: {resized: 1, a: [1, 2], b: [3, 4, 5], a_out: [2, 3], b_out: [5, 6, 7]}
    steps:
      - open: two_lanes.bin
      - allocate
      - resize: {input: $resized, shape: [3]}
      - allocate
      - write: {input: 0, dtype: float32, values: $a}
      - write: {input: 1, dtype: float32, values: $b}
      - invoke
      - read: {output: 0}
        expect: {values: $a_out}
      - read: {output: 1}
        expect: {values: $b_out}

  - id: resize/moves-the-others
    title: A resize of one input does not leave the other at its old address
    why: "c_api.h: an allocation updates all tensors, whether they were resized or not."
    routes: [array, bytes, view, buffers]
    steps:
      - open: two_lanes.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [1, 2]}
      - write: {input: 1, dtype: float32, values: [3, 4]}
      - invoke
      - read: {output: 1}
        expect: {values: [5, 6]}
      - resize: {input: 0, shape: [50000]}
      - allocate
      - write: {input: 0, dtype: float32, shape: [50000], ramp: {}}
      - write: {input: 1, dtype: float32, values: [30, 40]}
      - invoke
      - read: {output: 1}
        expect: {values: [32, 42]}
      - read: {output: 0}
        expect: {shape: [50000], ramp: {start: 1}}

  - id: resize/both-then-allocate
    title: Two inputs that must agree can be resized one after the other
    why: Between the two resizes the shapes do not fit, so allocation has to wait.
    steps:
      - open: subtract.bin
      - allocate
      - resize: {input: 0, shape: [3]}
      - resize: {input: 1, shape: [3]}
      - allocate
      - write: {input: 0, dtype: float32, values: [10, 20, 30]}
      - write: {input: 1, dtype: float32, values: [1, 2, 3]}
      - invoke
      - read: {output: 0}
        expect: {values: [9, 18, 27]}

  - id: resize/all-outputs
    title: Every output follows a resize, not only the first
    why: "c_api.h: allocating resizes all the tensors that depend on the input."
    steps:
      - open: three_outputs.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [0, 0]}
      - invoke
      - read: {output: 2}
        expect: {values: [3, 3]}
      - resize: {input: 0, shape: [3]}
      - allocate
      - write: {input: 0, dtype: float32, values: [10, 20, 30]}
      - invoke
      - read: {output: 2}
        expect: {values: [13, 23, 33]}
      - read: {output: 1}
        expect: {values: [12, 22, 32]}

  - id: resize/old-size-is-gone
    title: After a resize, a buffer of the old size is refused, or resizes the input again
    level: safe
    why: An input has to have the size that its tensor has now.
    routes: copying
    steps:
      - open: add.bin
      - allocate
      - *run-declared
      - *to-2
      - attempt: *run-declared
      - *run-2

  - id: resize/held-handle
    title: A tensor object from before a resize has the new shape, or refuses
    level: safe
    why: A resize gives a tensor other memory, so a tensor object has to follow it or refuse.
    routes: [array, bytes, view, buffers]
    steps:
      - open: add.bin
      - *to-2
      - handle: {input: 0, as: x}
      - handle: {output: 0, as: y}
      - write: {handle: x, dtype: float32, values: [1, 3]}
      - invoke
      - read: {handle: y}
        expect: {values: [3, 9]}
      - resize: {input: 0, shape: [50000]}
      - allocate
      - attempt:
          - write: {handle: x, dtype: float32, shape: [50000], ramp: {start: 1}}
          - invoke
          - read: {handle: y}
            expect: {shape: [50000], ramp: {start: 3, step: 3}}
      - [*to-5, *run-5]

  - id: resize/implicit
    title: The one-call API resizes to fit each input in turn
    why: The binding's docs promise it.
    requires: implicit-resize
    routes: [array, nested]
    steps:
      - open: add.bin
      - allocate
      - run: {inputs: [{dtype: float32, values: [1, 3]}]}
        expect: {outputs: [{values: [3, 9]}]}
      - run: {inputs: [{dtype: float32, values: [[1, 2, 3], [4, 5, 6]]}]}
        expect: {outputs: [{values: [[3, 6, 9], [12, 15, 18]]}]}
      - run: {inputs: [{dtype: float32, values: [[6, 5], [4, 3], [2, 1]]}]}
        expect: {outputs: [{values: [[18, 15], [12, 9], [6, 3]]}]}
      - run: {inputs: [{dtype: float32, values: [7]}]}
        expect: {outputs: [{values: [21]}]}

  - id: resize/implicit-second-input
    title: The one-call API resizes every input that needs it
    why: The binding's docs promise it, and not for the first input alone.
    requires: implicit-resize
    routes: [array, nested]
    steps:
      - open: two_lanes.bin
      - allocate
      - run: {inputs: [{dtype: float32, values: [1, 2]}, {dtype: float32, values: [3, 4, 5]}]}
        expect: {outputs: [{values: [2, 3]}, {values: [5, 6, 7]}]}
      - run: {inputs: [{dtype: float32, values: [9]}, {dtype: float32, values: [8]}]}
        expect: {outputs: [{values: [10]}, {values: [10]}]}
