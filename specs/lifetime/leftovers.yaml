version: 1

cases:
  - id: lifetime/handle-field-outlives
    title: After close, a tensor object refuses to give its ${field}, or gives the right one
    level: safe
    why: "A tensor goes with its interpreter, so a tensor object has to keep that alive, answer from a copy or refuse. Related: https://github.com/cocoa-xu/tflite_elixir/pull/29"
    params:
      type: {field: type, info: {dtype: uint8}}
      byte-size: {field: byte size, info: {nbytes: 4}}
      quantization: {field: quantization, info: {scale: 0.5, zero_point: 128}}
    routes: first
    steps:
      - [open: dequantize_uint8.bin, allocate, handle: {input: 0, as: x}, close, collect]
      - info: {handle: x}
        expect: {any_of: [refused, $info]}

  - id: lifetime/view-outlives-close
    title: A close under a view is refused, or leaves the view readable
    level: advisory
    why: A tensor's data goes with its interpreter, and a view must not go on to read it.
    routes: view
    steps:
      - [open: add_one_large.bin, allocate]
      - write: {input: 0, dtype: float32, shape: [262147], fill: 1}
      - invoke
      - read: {output: 0, hold: view}
      - attempt:
          - [close, collect]
          - recall: view
            expect: {dtype: float32, shape: [262147], fill: 2}

  - id: lifetime/small-view-across-resize
    title: A resize under a small view is refused, or leaves the view readable
    level: advisory
    why: A view must not show freed memory, even where reading it would not crash.
    routes: view
    steps:
      - [open: add_one.bin, allocate]
      - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
      - invoke
      - read: {output: 0, hold: view}
      - attempt:
          - [resize: {input: 0, shape: [5000]}, allocate, collect]
          - recall: view
            expect: {dtype: float32, values: [2, 3, 4, 5]}

  - id: lifetime/resize-after-release
    title: An interpreter can be resized after its model object has gone
    why: "c_api.h: the model may be deleted as soon as the interpreter is made."
    routes: first
    steps:
      - [open: add_one.bin, allocate, release: model, collect]
      - [resize: {input: 0, shape: [2]}, allocate]
      - write: {input: 0, dtype: float32, values: [1, 2]}
      - invoke
      - read: {output: 0}
        expect: {values: [2, 3]}

  - id: lifetime/signature-after-release
    title: A signature can be called after the model object has gone
    why: "c_api.h: the model may be deleted as soon as the interpreter is made."
    routes: first
    steps:
      - [open: counter.bin, allocate, release: model, collect]
      - call: {key: add, inputs: {amount: {dtype: float32, values: [1]}}}
        expect: {outputs: {total: {values: [101]}}}
