# What a runtime accepts at its edges. These cases judge nothing: `compare` shows what moved.
version: 1

cases:
  - id: probes/loads
    title: Whether a model with ${what} loads
    level: advisory
    why: Runtimes gain element types and operator versions, and tighten their checks.
    params:
      int2: {what: an int2 input, model: from_int2.bin}
      bfloat16: {what: a bfloat16 output, model: to_bfloat16.bin}
      operator-version: {what: FULLY_CONNECTED version 12, model: dense_version_12.bin}
      where-float64: {what: WHERE on float64, model: probe_where_float64.bin}
    steps:
      - attempt: [open: $model, allocate]

  - id: probes/high-rank
    title: Whether ${model} runs at rank ${rank}
    level: advisory
    why: Each kernel has a highest rank, and broadcasting a lower one.
    params:
      rank-7: {model: add.bin, rank: 7, shape: [1, 1, 2, 1, 1, 1, 2]}
      rank-9: {model: add.bin, rank: 9, shape: [1, 1, 2, 1, 1, 1, 1, 1, 2]}
    routes: first
    steps:
      - attempt:
          - open: $model
          - resize: {input: 0, shape: $shape}
          - allocate
          - write: {input: 0, dtype: float32, shape: $shape, ramp: {}}
          - invoke
          - read: {output: 0}
            expect: observe

  - id: probes/broadcast-rank
    title: Whether a broadcast of ${first} with ${second} runs
    level: advisory
    why: Broadcasting kernels have a highest rank.
    params:
      rank-7: {first: [2, 1, 2, 1, 2, 1, 2], second: [1, 2, 1, 2, 1, 2, 1]}
      rank-8: {first: [2, 1, 2, 1, 2, 1, 2, 1], second: [1, 2, 1, 2, 1, 2, 1, 2]}
    routes: first
    steps:
      - attempt:
          - open: subtract.bin
          - resize: {input: 0, shape: $first}
          - resize: {input: 1, shape: $second}
          - allocate
          - write: {input: 0, dtype: float32, shape: $first, ramp: {step: 100}}
          - write: {input: 1, dtype: float32, shape: $second, ramp: {}}
          - invoke
          - read: {output: 0}
            expect: observe

  - id: probes/odd-resize
    title: Which step refuses a resize of ${model} to ${shape}
    level: advisory
    why: Versions differ in whether they check a shape at the resize, at allocation or never.
    params:
      zero-and-negative: {model: add.bin, shape: [0, -1]}
      negative-bytes: {model: add_quantized.bin, shape: [-1]}
      not-broadcastable: {model: subtract.bin, shape: [3]}
    steps:
      - open: $model
      - allocate
      - resize: {input: 0, shape: $shape}
        expect: observe
      - allocate:
        expect: observe

  - id: probes/bool-byte
    title: What a boolean whose byte is 2 becomes as a number
    level: advisory
    why: C++ leaves a bool that is neither 0 nor 1 undefined.
    routes: raw
    steps:
      - attempt:
          - open: from_bool.bin
          - allocate
          - write: {input: 0, dtype: uint8, values: [0, 1, 2, 255]}
          - invoke
          - read: {output: 0}
            expect: observe

  - id: probes/intermediate
    title: Whether an intermediate ${dtype} tensor can be read after a run, and what it holds
    level: advisory
    why: A delegate may give it no memory, and the planner may reuse what it had.
    params:
      float32: {model: add.bin, dtype: float32}
      int8: {model: probe_intermediate_int8.bin, dtype: int8}
    routes: first
    steps:
      - [open: $model, allocate]
      - write: {input: 0, dtype: $dtype, shape: [1, 8, 8, 3], fill: 7}
      - invoke
      - read: {index: 0}
        expect: observe
