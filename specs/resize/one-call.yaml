version: 1

cases:
  - id: resize/late-size-one-call
    title: The one-call API gives all of a result that the invoke sizes, or refuses
    level: safe
    why: "c_api.h: an output's shape may not be available until after invoke, and the result has that shape. Related: https://github.com/google-ai-edge/LiteRT/issues/9518"
    routes: first
    steps:
      - [open: fill.bin, allocate]
      - attempt:
          - run: {inputs: [{dtype: int32, values: [2, 3]}]}
            expect: {outputs: [{shape: [2, 3], fill: 7}]}
          - run: {inputs: [{dtype: int32, values: [40, 50]}]}
            expect: {outputs: [{shape: [40, 50], fill: 7}]}

  - id: resize/none-after-refused-run
    title: A one-call run that is refused for a short output buffer leaves the input's shape
    level: advisory
    why: A caller takes a refused call to have changed nothing, the resize that it implied included.
    requires: implicit-resize
    routes: array
    steps:
      - [open: add_one.bin, allocate]
      - run:
          inputs: [{dtype: float32, values: [1, 2, 3, 4, 5, 6]}]
          into: [{dtype: float32, values: [0, 0, 0, 0]}]
        expect: refused
      - info: {input: 0}
        expect: {shape: [4]}
