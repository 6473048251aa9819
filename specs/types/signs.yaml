# Types of one size, whose bits a copy would give another meaning.
version: 1

cases:
  - id: types/wrong-sign
    title: A ${dtype} value that ${tensor} cannot hold is refused
    level: $level
    why: A value has to keep its meaning, and the same bits mean another number in the other type.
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

  - id: types/bytes-for-bool
    title: Bytes given for a bool input are refused or converted, but not copied
    level: safe
    why: Kernels take a bool to be 0 or 1, so no other byte may reach them as one.
    routes: array
    steps:
      - attempt:
          - [open: from_bool.bin, allocate]
          - write: {input: 0, dtype: uint8, values: [0, 1, 2, 255]}
          - invoke
          - read: {output: 0}
            expect: {values: [0, 1, 1, 1]}

  - id: types/wrong-after-resize
    title: After a resize, an input of the wrong type is still refused or converted
    level: safe
    why: A resize keeps a tensor's type, and an input still has to have it.
    routes: typed
    steps:
      - [open: add_one.bin, allocate, resize: {input: 0, shape: [2]}, allocate]
      - attempt:
          - write: {input: 0, dtype: int32, values: [1, 3]}
          - invoke
          - read: {output: 0}
            expect: {values: [2, 4]}
