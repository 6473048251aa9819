version: 1

cases:
  - id: strings/replaced
    title: Strings that ${what} replace the earlier ones
    why: Neither the size of the packed block nor a lack of text shows that nothing has changed.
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
    why: Strings are packed in row-major order, by other code than copies numbers.
    routes: array
    steps:
      - [open: string_matrix.bin, allocate]
      - attempt:
          - write: {input: 0, dtype: string, values: [[a, b, c], [d, e, f]], layout: fortran}
          - invoke
          - read: {output: 0}
            expect: {values: [[a, b], [c, d], [e, f]]}
