# Buffers that store the right elements in an unusual way. Each is refused or understood.
version: 1

fragments:
  - &first-run
    - open: grid.bin
    - allocate
    - write: {input: 0, dtype: float32, shape: [4, 3], fill: 50}
    - invoke
    - read: {output: 0}
      expect: {shape: [4, 3], ramp: {start: 50, step: 100}}
  - &recovery
    - write: {input: 0, dtype: float32, shape: [4, 3], fill: 7}
    - invoke
    - read: {output: 0}
      expect: {shape: [4, 3], ramp: {start: 7, step: 100}}

cases:
  - id: buffers/input-layout
    title: A ${layout} input is refused, or gives the right result
    level: safe
    why: "c_api.h: TfLiteTensorCopyFromBuffer takes one plain block, so a buffer that is stored otherwise has to be packed or refused."
    params:
      fortran: {layout: fortran, routes: array}
      strided: {layout: strided, routes: [array, bytes]}
      reversed: {layout: reversed, routes: array}
      big-endian: {layout: big-endian, routes: [array, buffers]}
      unaligned: {layout: unaligned, routes: [array, bytes, buffers]}
      readonly: {layout: readonly, routes: [array, bytes, buffers]}
      window: {layout: window, routes: [bytes, buffers]}
      unrewound: {layout: unrewound, routes: [bytes, buffers]}
    routes: $routes
    steps:
      - *first-run
      - attempt:
          - write: {input: 0, dtype: float32, shape: [4, 3], ramp: {start: 1}, layout: $layout}
          - invoke
          - read: {output: 0}
            expect: {shape: [4, 3], ramp: {start: 1, step: 101}}
      - *recovery

  - id: buffers/input-layout-by-type
    title: A ${layout} ${dtype} input is refused, or gives the right result
    level: safe
    why: An input is packed or refused whatever the size of its elements.
    params:
      big-endian-int16: {layout: big-endian, dtype: int16, routes: [array, buffers]}
      big-endian-int64: {layout: big-endian, dtype: int64, routes: [array, buffers]}
      strided-uint8: {layout: strided, dtype: uint8, routes: array}
      window-int64: {layout: window, dtype: int64, routes: [bytes, buffers]}
    routes: $routes
    steps:
      - attempt:
          - open: "from_${dtype}.bin"
          - allocate
          - write: {input: 0, dtype: $dtype, values: [1, 2, 3, 200], layout: $layout}
          - invoke
          - read: {output: 0}
            expect: {values: [1, 2, 3, 200]}

  - id: buffers/input-layout-kept
    title: A ${layout} input is not rearranged in place
    level: safe
    why: The buffer is the caller's, who may use it again.
    params:
      big-endian: {layout: big-endian}
      fortran: {layout: fortran}
    routes: array
    steps:
      - open: grid.bin
      - allocate
      - attempt:
          - write: {input: 0, dtype: float32, shape: [4, 3], ramp: {}, layout: $layout, hold: input}
          - invoke
          - recall: input
            expect: {dtype: float32, shape: [4, 3], ramp: {}}
      - *recovery

  - id: buffers/output-layout
    title: A ${layout} output buffer is refused, or gets the right result
    level: safe
    why: "c_api.h: TfLiteTensorCopyToBuffer fills one plain block, so a buffer that is stored otherwise has to be filled in its own order, or refused."
    params:
      fortran: {layout: fortran, routes: array}
      strided: {layout: strided, routes: [array, bytes]}
      reversed: {layout: reversed, routes: array}
      big-endian: {layout: big-endian, routes: [array, buffers]}
      unaligned: {layout: unaligned, routes: [array, bytes, buffers]}
      window: {layout: window, routes: [bytes, buffers]}
    routes: $routes
    steps:
      - *first-run
      - attempt:
          - write: {input: 0, dtype: float32, shape: [4, 3], ramp: {start: 1}}
          - invoke
          - read: {output: 0, into: {dtype: float32, shape: [4, 3], fill: -1, layout: $layout}}
            expect: {shape: [4, 3], ramp: {start: 1, step: 101}}
      - *recovery

  - id: buffers/readonly-output
    title: An output buffer that cannot be written is refused
    level: safe
    why: Memory that the language marks read-only must not be written by native code either.
    routes: [array, bytes, buffers]
    steps:
      - *first-run
      - attempt:
          - write: {input: 0, dtype: float32, shape: [4, 3], fill: 1}
          - invoke
          - read: {output: 0, into: {dtype: float32, shape: [4, 3], fill: -1, layout: readonly}}
        expect: refused
      - *recovery

  - id: buffers/short-window
    title: A short window is refused, although the block around it is long enough
    level: safe
    why: "A buffer ends at its limit, whatever its capacity. Related: https://github.com/tensorflow/tensorflow/issues/44016"
    routes: [bytes, buffers]
    steps:
      - *first-run
      - attempt:
          - write: {input: 0, dtype: float32, shape: [11], fill: 1, layout: window}
          - invoke
        expect: refused
      - *recovery

  - id: buffers/ragged
    title: Ragged rows of shape ${shape} are refused, although their total is right
    level: safe
    why: Rows of unequal length are no tensor, and flattening them would shift every later row.
    params:
      rank-2: {model: grid.bin, shape: [4, 3]}
      rank-3: {model: cube.bin, shape: [2, 3, 4]}
    routes: nested
    steps:
      - open: $model
      - allocate
      - attempt:
          - write: {input: 0, dtype: float32, shape: $shape, ramp: {}, layout: ragged}
          - invoke
        expect: refused
      - write: {input: 0, dtype: float32, shape: $shape, fill: 7}
      - invoke
      - read: {output: 0}
        expect: {shape: $shape, ramp: {start: 7, step: 100}}
