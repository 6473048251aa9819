version: 1

fragments:
  - &why "InterpreterApi.java: the map of outputs needs entries only for those that the caller wants."
  - &pair {dtype: float32, shape: [2], fill: -1}
  - &mixed
    - {dtype: float32, values: [0.5, -2]}
    - {dtype: int32, values: [[1, 2], [3, -40]]}
    - {dtype: uint8, values: [0, 128, 255]}

cases:
  - id: multiple/some-outputs
    title: A run that is asked only for the outputs ${only} gives those, and the next gives all
    why: *why
    params:
      first: {only: [0], outputs: [values: [11, 21]]}
      last: {only: [2], outputs: [values: [13, 23]]}
      backwards: {only: [2, 0], outputs: [values: [13, 23], values: [11, 21]]}
    routes: first
    steps:
      - [open: three_outputs.bin, allocate]
      - run: {inputs: [{dtype: float32, values: [10, 20]}], only: $only}
        expect: {outputs: $outputs}
      - run: {inputs: [{dtype: float32, values: [1, 2]}]}
        expect: {outputs: [values: [2, 3], values: [3, 4], values: [4, 5]]}

  - id: multiple/some-outputs-into
    title: A run that has buffers only for the outputs ${only} fills those, and leaves them alone later
    why: *why
    params:
      first: {only: [0], into: [*pair], outputs: [values: [11, 21]], first: [11, 21]}
      middle: {only: [1], into: [*pair], outputs: [values: [12, 22]], first: [12, 22]}
      backwards: {only: [2, 0], into: [*pair, *pair], outputs: [values: [13, 23], values: [11, 21]], first: [13, 23]}
    routes: copying
    steps:
      - [open: three_outputs.bin, allocate]
      - run: {inputs: [{dtype: float32, values: [10, 20]}], only: $only, into: $into, hold: [first]}
        expect: {outputs: $outputs}
      - run: {inputs: [{dtype: float32, values: [1, 2]}], only: [1], into: [*pair]}
        expect: {outputs: [values: [3, 4]]}
      - recall: first
        expect: {dtype: float32, values: $first}

  - id: multiple/some-outputs-by-type
    title: A buffer for a later output alone is checked against that output, and not the first
    why: *why
    routes: copying
    steps:
      - [open: mixed.bin, allocate]
      - run: {inputs: *mixed, only: [2], into: [*pair]}
        expect: {outputs: [values: [1.5, -1]]}
      - run: {inputs: *mixed, only: [1], into: [{dtype: int32, shape: [3], fill: -1}]}
        expect: {outputs: [values: [0, 128, 255]]}
