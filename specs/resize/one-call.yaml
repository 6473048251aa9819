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
