version: 1

fragments:
  - &subtract
    - write: {input: 0, dtype: float32, values: [10, 20, 30, 40]}
    - write: {input: 1, dtype: float32, values: [1, 2, 3, 4]}
    - invoke
    - read: {output: 0}
      expect: {values: [9, 18, 27, 36]}

cases:
  - id: metadata/no-such-tensor
    title: Describing ${target}, which is not there, is refused
    level: safe
    why: "c_api.h: the calls that fetch a tensor require a valid position, so the binding has to check it."
    params:
      input-count: {target: {input: 2}}
      input-far: {target: {input: 2147483647}}
      input-wraps-to-0: {target: {input: 65536}}
      input-wraps-at-32-bits: {target: {input: 4294967296}}
      input-negative: {target: {input: -3}}
      output-count: {target: {output: 1}}
      output-negative: {target: {output: -2}}
      index-far: {target: {index: 100000}}
      index-negative: {target: {index: -100000}}
    routes: first
    steps:
      - open: subtract.bin
      - allocate
      - info: $target
        expect: refused
      - *subtract

  - id: metadata/minus-one
    title: Position -1 of the ${side}s is refused, or is the last
    level: safe
    why: "c_api.h: the calls that fetch a tensor require a valid position, so the binding has to check it."
    params:
      input: {side: input, target: {input: -1}, shape: [3]}
      output: {side: output, target: {output: -1}, shape: [2]}
    steps:
      - open: mixed.bin
      - allocate
      - info: $target
        expect: {any_of: [refused, {shape: $shape}]}
      - info: {input: 1}
        expect: {shape: [2, 2]}
