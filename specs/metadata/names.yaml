# names.bin has eight inputs, and eight outputs with the same names in reverse order.
version: 1

fragments:
  - &names
    converter: {name: "serving_default_x:0", input: 0, output: 7}
    non-ascii: {name: entrée/画像🙂, input: 1, output: 6}
    prefix-of-another: {name: x, input: 3, output: 4}
    upper-case: {name: X, input: 4, output: 3}
    spaces: {name: " x y ", input: 5, output: 2}
    digit: {name: "0", input: 6, output: 1}
    long:
      name: "nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn\
        nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn\
        nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn\
        nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn"
      input: 7
      output: 0

cases:
  - id: metadata/name
    title: The names of input ${input} and output ${output} are reported exactly
    why: "schema.fbs: a name is a flatbuffer string, which is UTF-8 of any length."
    params: *names
    steps:
      - open: names.bin
      - allocate
      - info: {input: $input}
        expect: {name: $name}
      - info: {output: $output}
        expect: {name: $name}

  - id: metadata/find
    title: Input ${input} and output ${output} are found by their exact name
    why: A look-up gives a position on its own side, and matches the whole name.
    params: *names
    steps:
      - open: names.bin
      - allocate
      - find: {input: $name}
        expect: {position: $input}
      - find: {output: $name}
        expect: {position: $output}

  - id: metadata/unnamed
    title: A tensor whose name is ${what} reports an empty one
    why: "schema.fbs: a name is optional."
    params:
      absent: {what: absent, position: 0}
      empty: {what: empty, position: 1}
    steps:
      - open: unnamed.bin
      - allocate
      - info: {input: $position}
        expect: {name: ""}
      - info: {output: $position}
        expect: {name: ""}

  - id: metadata/file-order
    title: Positions follow the file, not the names or the tensor indices
    why: "schema.fbs: positions follow the subgraph's own lists, which may be in any order. Related: https://github.com/tensorflow/tensorflow/issues/55242"
    steps:
      - open: three_outputs.bin
      - allocate
      - info: {output: 0}
        expect: {name: mole}
      - info: {output: 1}
        expect: {name: zebra}
      - info: {output: 2}
        expect: {name: ant}
      - open: {model: subtract.bin, as: second}
      - allocate: {on: second}
      - info: {on: second, input: 0}
        expect: {name: pixels}
      - info: {on: second, input: 1}
        expect: {name: against}

  - id: metadata/find-unknown
    title: A look-up of ${what} is refused
    level: safe
    why: No tensor on that side has this name, so any position would be another tensor's.
    params:
      input: {what: an unknown input, name: {input: nonesuch}}
      output: {what: an unknown output, name: {output: nonesuch}}
      empty: {what: the empty name, name: {input: ""}}
      prefix: {what: the start of a name, name: {input: pix}}
      longer: {what: a name with more after it, name: {input: pixels2}}
      nul: {what: a name with more after a NUL, name: {input: "pixels\0x"}}
      other-side: {what: an output among the inputs, name: {input: scores}}
      constant: {what: a constant among the inputs, name: {input: weights}}
    routes: first
    steps:
      - open: dense.bin
      - allocate
      - find: $name
        expect: refused
      - find: {input: pixels}
        expect: {position: 0}
      - write: {input: 0, dtype: float32, values: [[1, 2, 3]]}
      - invoke
      - read: {output: 0}
        expect: {values: [[15, 28]]}
