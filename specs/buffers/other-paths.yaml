# What holds for a plain write and read must hold wherever else a binding copies a buffer.
version: 1

fragments:
  - &ramp {dtype: float32, shape: [4, 3], ramp: {start: 1}}
  - &sums {shape: [4, 3], ramp: {start: 1, step: 101}}
  - &large {dtype: float32, shape: [262147], fill: 1}

cases:
  - id: buffers/first-output-layout
    title: A ${layout} buffer for the very first result is refused, or filled rightly
    level: safe
    why: The layout of an output buffer counts from the first read on.
    params:
      fortran: {layout: fortran, routes: array}
      strided: {layout: strided, routes: array}
      big-endian: {layout: big-endian, routes: [array, buffers]}
    routes: $routes
    steps:
      - [open: grid.bin, allocate]
      - attempt:
          - write: {input: 0, <<: *ramp}
          - invoke
          - read: {output: 0, into: {dtype: float32, shape: [4, 3], fill: -1, layout: $layout}}
            expect: *sums

  - id: buffers/one-call-layout
    title: The one-call API refuses a ${layout} input, or gives the right result
    level: safe
    why: "c_api.h: TfLiteTensorCopyFromBuffer takes one plain block, so a buffer that is stored otherwise has to be packed or refused."
    params:
      fortran: {layout: fortran, routes: array}
      strided: {layout: strided, routes: array}
      big-endian: {layout: big-endian, routes: array}
    routes: $routes
    steps:
      - [open: grid.bin, allocate]
      - run: {inputs: [{<<: *ramp, layout: $layout}]}
        expect: {any_of: [refused, {outputs: [*sums]}]}

  - id: buffers/one-call-input-untouched
    title: The one-call API leaves the caller's input as it was
    why: An input is the caller's, even when it has the output's type and shape.
    routes: [array, bytes]
    steps:
      - [open: grid.bin, allocate]
      - repeat:
          times: 3
          steps:
            - run: {inputs: [{<<: *ramp, hold: input}]}
              expect: {outputs: [*sums]}
            - {recall: input, expect: *ramp}

  - id: buffers/large-wrong-length
    title: A large input that is one element too ${what} is refused, or resizes the tensor
    level: safe
    why: "c_api.h: TfLiteTensorCopyFromBuffer requires the tensor's exact size, however large that is."
    params:
      short: {what: short, shape: [262146]}
      long: {what: long, shape: [262148]}
    routes: [array, bytes, buffers]
    steps:
      - [open: add_one_large.bin, allocate]
      - attempt:
          - write: {input: 0, dtype: float32, shape: $shape, fill: 1}
          - invoke
          - read: {output: 0}
            expect: {shape: $shape, fill: 2}

  - id: buffers/large-short-output
    title: A large output buffer that is one element too short is refused
    level: safe
    why: "c_api.h: TfLiteTensorCopyToBuffer requires the tensor's exact size, however large that is."
    routes: [array, bytes, buffers]
    steps:
      - [open: add_one_large.bin, allocate]
      - attempt:
          - write: {input: 0, <<: *large}
          - invoke
          - read: {output: 0, into: {dtype: float32, shape: [262146], fill: 0}}
        expect: refused

  - id: buffers/outgrown-output
    title: An output buffer that fitted before a resize is refused once it is too short
    level: safe
    why: An output buffer has to hold the tensor as it is now, not as it was at an earlier read.
    routes: [array, bytes, buffers]
    steps:
      - [open: add_one.bin, allocate]
      - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
      - invoke
      - &read-four {read: {output: 0, into: {dtype: float32, values: [0, 0, 0, 0]}}}
      - [resize: {input: 0, shape: [6]}, allocate]
      - attempt:
          - write: {input: 0, dtype: float32, values: [1, 2, 3, 4, 5, 6]}
          - invoke
          - *read-four
        expect: refused

  - id: buffers/readonly-input-taken
    title: An input that cannot be written is accepted
    level: advisory
    why: "c_api.h: TfLiteTensorCopyFromBuffer only reads it, and decoders often return such buffers."
    routes: [array, bytes, buffers]
    steps:
      - [open: grid.bin, allocate]
      - write: {input: 0, <<: *ramp, layout: readonly}
      - invoke
      - {read: {output: 0}, expect: *sums}

  - id: buffers/input-layout-by-shape
    title: A ${layout} input of shape ${shape} is refused, or gives the right result
    level: safe
    why: An input is packed or refused whatever its rank and size.
    params:
      rank-3: {model: cube.bin, shape: [2, 3, 4], layout: fortran, start: 1, step: 101}
      large: {model: add_one_64k.bin, shape: [257, 257], layout: strided, start: 0, step: 1}
    routes: array
    steps:
      - [open: $model, allocate]
      - attempt:
          - write: {input: 0, dtype: float32, shape: $shape, ramp: {start: $start}, layout: $layout}
          - invoke
          - read: {output: 0}
            expect: {shape: $shape, ramp: {start: 1, step: $step}}

  - id: buffers/one-call-unaligned-output
    title: An unaligned buffer that is given to the one call is filled, or refused
    level: safe
    why: A caller who passes a buffer for the result reads the result from that buffer.
    routes: copying
    steps:
      - open: add_one.bin
      - allocate
      - run:
          inputs: [{dtype: float32, values: [1, 2, 3, 4]}]
          into: [{dtype: float32, values: [0, 0, 0, 0], layout: unaligned}]
        expect: {any_of: [refused, outputs: [values: [2, 3, 4, 5]]]}
