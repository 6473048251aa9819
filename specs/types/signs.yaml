version: 1

cases:
  - id: types/wrong-sign
    title: A ${dtype} value that ${tensor} cannot hold is refused
    level: $level
    why: The two types have one size, so a copy gives the value's bits another meaning.
    params:
      uint32-for-int32: {tensor: int32, dtype: uint32, value: 3000000000, level: safe}
      uint16-for-int16: {tensor: int16, dtype: uint16, value: 40000, level: safe}
      # Some languages have a single type for both kinds of byte.
      uint8-for-int8: {tensor: int8, dtype: uint8, value: 200, level: advisory}
      int8-for-uint8: {tensor: uint8, dtype: int8, value: -100, level: advisory}
    routes: array
    steps:
      - attempt:
          - [open: "from_${tensor}.bin", allocate]
          - write: {input: 0, dtype: $dtype, values: [1, 2, 3, $value]}
          - invoke
        expect: refused
