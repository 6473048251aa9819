version: 1

fragments:
  # The filter [[1, 2], [3, 4]] over the values 0 to 15, plus 0.5.
  - &conv-run
    - allocate
    - write: {input: 0, dtype: float32, shape: [1, 4, 4, 1], ramp: {}}
    - invoke
    - read: {output: 0}
      expect: {shape: [1, 3, 3, 1], values: [34.5, 44.5, 54.5, 74.5, 84.5, 94.5, 114.5, 124.5, 134.5]}

cases:
  - id: options/threads
    title: A convolution is right on ${threads} threads
    why: The number of threads changes how a model runs, not what it computes.
    params:
      one: {threads: 1}
      more-than-rows: {threads: 16}
    routes: first
    steps:
      - open: {model: conv.bin, threads: $threads}
      - *conv-run

  - id: options/threads-large
    title: A tensor that is split between three threads is whole
    why: "c_api.h: the outputs are set once TfLiteInterpreterInvoke has returned."
    routes: first
    steps:
      - open: {model: add_one_64k.bin, threads: 3}
      - allocate
      - write: {input: 0, dtype: float32, shape: [257, 257], ramp: {}}
      - invoke
      - read: {output: 0}
        expect: {shape: [257, 257], ramp: {start: 1}}

  - id: options/odd-threads
    title: A thread count of ${threads} is refused, or gives the right result
    level: safe
    why: "interpreter.h: -1 leaves the choice to the runtime, 0 means one thread, and no count may be lower."
    params:
      zero: {threads: 0}
      minus-one: {threads: -1}
      negative: {threads: -2}
    routes: first
    steps:
      - attempt:
          - open: {model: conv.bin, threads: $threads}
          - *conv-run
      - open: conv.bin
      - *conv-run

  - id: options/kernels-convolution
    title: A convolution is right with XNNPACK ${xnnpack}
    why: "XNNPACK changes how a model runs, and these sums are exact either way. Related: https://github.com/tensorflow/tensorflow/issues/45237"
    params:
      builtin: {xnnpack: false}
      xnnpack: {xnnpack: true}
    routes: first
    steps:
      - open: {model: conv.bin, xnnpack: $xnnpack}
      - *conv-run

  - id: options/kernels-dense
    title: ${model} is right on two threads with XNNPACK ${xnnpack}
    why: "XNNPACK changes how a model runs, and these sums are exact either way. Related: https://github.com/tensorflow/tensorflow/issues/45237"
    params:
      builtin: {model: dense.bin, xnnpack: false}
      xnnpack: {model: dense.bin, xnnpack: true}
      float16-builtin: {model: dense_float16.bin, xnnpack: false}
      float16-xnnpack: {model: dense_float16.bin, xnnpack: true}
    routes: first
    steps:
      - open: {model: $model, xnnpack: $xnnpack, threads: 2}
      - allocate
      - write: {input: 0, dtype: float32, values: [[1, 2, 3]]}
      - invoke
      - read: {output: 0}
        expect: {values: [[15, 28]]}

  - id: options/full-precision
    title: Float32 is not computed in half precision unasked
    why: "interpreter.h: float16 precision for float32 is an option, which is off by default."
    routes: first
    steps:
      - open: {model: add_one.bin, threads: 2}
      - allocate
      - write: {input: 0, dtype: float32, values: [16777214, 0.00000095367431640625, 70000, -4097]}
      - invoke
      - read: {output: 0}
        expect: {values: [16777215, 1.00000095367431640625, 70001, -4096]}

  - id: options/xnnpack-declines
    title: A model that XNNPACK cannot take still runs when it is asked for
    why: A delegate takes the operators that it knows, and leaves the rest.
    routes: first
    steps:
      - open: {model: lookup.bin, xnnpack: true}
      - allocate
      - write: {input: 0, dtype: int32, values: [7, 0, 3, 3]}
      - invoke
      - read: {output: 0}
        expect: {values: [7.5, 0.5, 3.5, 3.5]}

  - id: options/resize
    title: A resize after a run works with XNNPACK ${xnnpack}
    why: An input can be resized whichever kernels run the model.
    params:
      builtin: {xnnpack: false}
      xnnpack: {xnnpack: true}
    routes: first
    steps:
      - open: {model: conv.bin, xnnpack: $xnnpack}
      - *conv-run
      - resize: {input: 0, shape: [2, 9, 5, 1]}
      - allocate
      - write: {input: 0, dtype: float32, shape: [2, 9, 5, 1], fill: 1}
      - invoke
      - read: {output: 0}
        expect: {shape: [2, 8, 4, 1], fill: 10.5}

  - id: options/per-interpreter
    title: An interpreter with XNNPACK works after another one has gone
    why: "c_api.h: a delegate must remain valid for the lifetime of each interpreter that uses it."
    routes: first
    steps:
      - open: {model: conv.bin, xnnpack: true, threads: 2}
      - open: {model: dense.bin, xnnpack: true, threads: 3, as: other}
      - *conv-run
      - allocate: {on: other}
      - dispose: {on: other}
      - collect
      - *conv-run
