version: 1

fragments:
  - &routes [array, nested]
  - &recovery
    - write: {input: 0, dtype: string, values: [w, x, y, z]}
    - invoke
    - read: {output: 0}
      expect: {values: [z, y, x, w]}

cases:
  - id: strings/too-few
    title: ${count} strings for an input of four are refused
    level: safe
    why: A string tensor holds as many strings as its shape says, and only the binding can check that.
    params:
      none: {count: 0}
      three: {count: 3}
    routes: *routes
    steps:
      - open: string_reverse.bin
      - allocate
      - attempt:
          - write: {input: 0, dtype: string, shape: [$count], fill: a}
          - invoke
        expect: refused
      - *recovery

  - id: strings/too-many
    title: Five strings for an input of four are refused
    level: safe
    why: A string tensor holds as many strings as its shape says, and only the binding can check that.
    routes: *routes
    steps:
      - open: string_copy.bin
      - allocate
      - attempt:
          - write: {input: 0, dtype: string, values: [a, b, c, d, e]}
          - invoke
        expect: refused
      - write: {input: 0, dtype: string, values: [w, x, y, z]}
      - invoke
      - read: {output: 0}
        expect: {values: [w, x, y, z]}

  - id: strings/numbers-for-strings
    title: Numbers for a string input are refused, or become their text
    level: safe
    why: "string_util.h: a string tensor starts with a count and offsets, so other bytes must not be copied into it."
    routes: *routes
    steps:
      - open: string_reverse.bin
      - allocate
      - *recovery
      - attempt:
          - write: {input: 0, dtype: int32, values: [4, 1000000, 2000000, 3000000]}
          - invoke
          - read: {output: 0}
            expect: {values: ["3000000", "2000000", "1000000", "4"]}
      - *recovery

  - id: strings/strings-for-numbers
    title: Strings for a float32 input are refused
    level: safe
    why: Only a string tensor can hold strings.
    routes: *routes
    steps:
      - open: add_one.bin
      - allocate
      - attempt:
          - write: {input: 0, dtype: string, values: [abcd, efgh, ijkl, mnop]}
          - invoke
        expect: refused
      - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
      - invoke
      - read: {output: 0}
        expect: {values: [2, 3, 4, 5]}

  - id: strings/before-allocate
    title: Strings written before allocation are refused, or are used
    level: safe
    why: A write before allocation is refused, or reaches the next run, for strings as for numbers.
    routes: *routes
    steps:
      - open: string_reverse.bin
      - attempt:
          - write: {input: 0, dtype: string, values: [a, b, c, d]}
          - invoke
          - read: {output: 0}
            expect: {values: [d, c, b, a]}
      - allocate
      - *recovery

  - id: strings/no-such-input
    title: Strings for an input that is not there are refused
    level: safe
    why: "c_api.h: TfLiteInterpreterGetInputTensor requires a valid position, for strings as for numbers. Related: https://github.com/mattn/go-tflite/issues/51"
    routes: *routes
    steps:
      - open: string_reverse.bin
      - allocate
      - attempt:
          - write: {input: 3, dtype: string, values: [a, b, c, d]}
          - invoke
        expect: refused
      - *recovery

  - id: strings/unset
    title: ${what} before any string is written does not crash
    level: safe
    why: A string tensor has no bytes until it is written, not even its count, so the binding has to check that.
    params:
      read-input: {what: Reading the input, step: {read: {input: 0}}}
      read-output: {what: Reading the output, step: {read: {output: 0}}}
      invoke: {what: Invoking, step: invoke}
    routes: [first, array, nested]
    steps:
      - open: string_reverse.bin
      - allocate
      - attempt: [$step]
      - *recovery
