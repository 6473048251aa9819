version: 1

cases:
  - id: strings/replaced
    title: Strings that ${what} replace the earlier ones
    why: Each write replaces all the strings, whatever their sizes.
    params:
      same-size: {what: take as many bytes, values: [ab, "", c, d], reversed: [d, c, "", ab]}
      all-empty: {what: are all empty, values: ["", "", "", ""], reversed: ["", "", "", ""]}
    routes: [array, nested]
    steps:
      - [open: string_reverse.bin, allocate]
      - write: {input: 0, dtype: string, values: [w, x, y, z]}
      - invoke
      - read: {output: 0}
        expect: {values: [z, y, x, w]}
      - write: {input: 0, dtype: string, values: $values}
      - invoke
      - read: {output: 0}
        expect: {values: $reversed}

  - id: strings/column-major
    title: A column-major array of strings is refused, or gives the right result
    level: safe
    why: "string_util.h: strings are stored in one row, which is row-major like any tensor's elements."
    routes: array
    steps:
      - [open: string_matrix.bin, allocate]
      - attempt:
          - write: {input: 0, dtype: string, values: [[a, b, c], [d, e, f]], layout: fortran}
          - invoke
          - read: {output: 0}
            expect: {values: [[a, b], [c, d], [e, f]]}
