# The models' own words are "cat", "", "แมว🐈" and "a\0b\0".
version: 1

fragments:
  - &routes [array, nested]

cases:
  - id: strings/reported
    title: A string tensor is reported as one
    why: "tflite_types.h: kTfLiteString is a type like any other. Related: https://github.com/tensorflow/flutter-tflite/issues/101"
    steps:
      - open: string_matrix.bin
      - allocate
      - info: {input: 0}
        expect: {dtype: string, shape: [2, 3]}

  - id: strings/write
    title: The model receives exactly the bytes of each string
    why: "string_util.h: a count, then offsets, then the bytes, with no terminators."
    params:
      equal: {strings: [cat, "", แมว🐈, "a\0b\0"], equal: [true, true, true, true]}
      nearly-equal: {strings: ["cat\0", " ", แมว, "a\0b"], equal: [false, false, false, false]}
    routes: *routes
    steps:
      - open: string_equal.bin
      - allocate
      - write: {input: 0, dtype: string, values: $strings}
      - invoke
      - read: {output: 0}
        expect: {values: $equal}

  - id: strings/read
    title: The caller receives exactly the bytes of each string
    why: "string_util.h: a count, then offsets, then the bytes, with no terminators."
    params:
      text: {indices: [2, 0], strings: [แมว🐈, cat]}
      empty-and-nul: {indices: [1, 3], strings: ["", "a\0b\0"]}
    routes: *routes
    steps:
      - open: string_lookup.bin
      - allocate
      - write: {input: 0, dtype: int32, values: $indices}
      - invoke
      - read: {output: 0}
        expect: {values: $strings}

  - id: strings/reverse
    title: Strings that are ${what} come back in reverse order
    why: "string_util.h: a string is any run of bytes, with a length of its own."
    params:
      ascii: {what: ASCII, a: one, b: two, c: three, d: four}
      all-empty: {what: all empty, a: "", b: "", c: "", d: ""}
      some-empty: {what: empty at each end, a: "", b: x, c: yz, d: ""}
      non-ascii: {what: not ASCII, a: é, b: สวัสดี, c: 画像, d: 🙂}
      not-normalized: {what: not normalized, a: "e\u0301", b: "\uFEFFx", c: "\uFB01", d: "\u212B"}
      white-space: {what: white space, a: " a ", b: "\n", c: "\r\n", d: "\t"}
      inner-nul: {what: split by NUL, a: "a\0b", b: "\0c", c: "d\0\0e", d: f}
      trailing-nul: {what: ended by NUL, a: "a\0", b: "\0", c: "\0\0", d: b}
      not-utf-8: {what: not UTF-8, a: {hex: ff}, b: {hex: "89504e47"}, c: {hex: c328}, d: {hex: eda080}}
      long:
        what: past 8 and 16 bits in length
        a: {repeat: abc, times: 100}
        b: {repeat: "0123456789", times: 6554}
        c: after
        d: ""
    routes: *routes
    steps:
      - open: string_reverse.bin
      - allocate
      - write: {input: 0, dtype: string, values: [$a, $b, $c, $d]}
      - invoke
      - read: {output: 0}
        expect: {values: [$d, $c, $b, $a]}

  - id: strings/matrix
    title: A matrix of strings keeps its order and its shape
    why: Writing strings changes a tensor's data, not its shape.
    routes: *routes
    steps:
      - open: string_matrix.bin
      - allocate
      - write: {input: 0, dtype: string, values: [[a, bb, ccc], [dddd, "", f]]}
      - invoke
      - read: {output: 0}
        expect: {values: [[a, bb], [ccc, dddd], ["", f]]}
      - info: {input: 0}
        expect: {shape: [2, 3]}

  - id: strings/scalar
    title: A scalar input holds one string
    why: Text models take one sentence so, and it is not a vector of letters.
    routes: *routes
    steps:
      - open: string_scalar.bin
      - allocate
      - write: {input: 0, dtype: string, values: a sentence}
      - invoke
      - read: {output: 0}
        expect: {values: [a sentence]}

  - id: strings/many
    title: All of 70,000 strings go in and come out
    why: "string_util.h: the count and the offsets are int32."
    routes: [first, array, nested]
    steps:
      - open: string_many.bin
      - allocate
      - write: {input: 0, dtype: string, shape: [70000], fill: ab}
      - invoke
      - read: {output: 0}
        expect: {shape: [70000], fill: ab}

  - id: strings/changing-lengths
    title: Longer strings, then shorter ones, each replace the last
    why: "string_util.h: a string tensor's size follows from its strings, so it changes with each write."
    routes: *routes
    steps:
      - open: string_reverse.bin
      - allocate
      - write: {input: 0, dtype: string, values: [a, b, c, d]}
      - invoke
      - read: {output: 0}
        expect: {values: [d, c, b, a]}
      - write: {input: 0, dtype: string, shape: [4], fill: &long {repeat: long, times: 500}}
      - invoke
      - read: {output: 0}
        expect: {shape: [4], fill: *long}
      - write: {input: 0, dtype: string, values: [e, "", "", fg]}
      - invoke
      - read: {output: 0}
        expect: {values: [fg, "", "", e]}

  - id: strings/beside-numbers
    title: A string input and an int32 input work together
    why: Each input has its own type, and so its own way of being written.
    routes: *routes
    steps:
      - open: string_pair.bin
      - allocate
      - write: {input: 0, dtype: string, values: [zero, one, two]}
      - write: {input: 1, dtype: int32, values: [2, 0]}
      - invoke
      - read: {output: 0}
        expect: {values: [two, zero]}

  - id: strings/resized
    title: A resized string input takes the new number of strings
    why: A resize applies to a tensor of any type.
    routes: *routes
    steps:
      - open: string_pair.bin
      - allocate
      - write: {input: 0, dtype: string, values: [zero, one, two]}
      - resize: {input: 0, shape: [5]}
      - allocate
      - write: {input: 0, dtype: string, values: [a, b, c, d, e]}
      - write: {input: 1, dtype: int32, values: [4, 1]}
      - invoke
      - read: {output: 0}
        expect: {values: [e, b]}

  - id: strings/dropped-input
    title: Strings that are collected between write and invoke still count
    why: A write copies, so the caller's strings need not stay alive.
    routes: [first, array, nested]
    steps:
      - open: string_reverse.bin
      - allocate
      - write: {input: 0, dtype: string, values: [a, b, c, d]}
      - collect
      - invoke
      - read: {output: 0}
        expect: {values: [d, c, b, a]}

  - id: strings/held
    title: Strings that were read stay as they are after another run
    why: A result is the caller's own, unless the binding declares it a view, so no later run may change it.
    routes: *routes
    unless: results-are-views
    steps:
      - open: string_reverse.bin
      - allocate
      - write: {input: 0, dtype: string, values: [a, b, c, d]}
      - invoke
      - read: {output: 0, hold: first}
      - write: {input: 0, dtype: string, values: [www, xxx, yyy, zzz]}
      - invoke
      - read: {output: 0}
        expect: {values: [zzz, yyy, xxx, www]}
      - recall: first
        expect: {dtype: string, values: [d, c, b, a]}
