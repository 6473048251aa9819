# A binding may take a quicker path once a call has been repeated. These cases run three times
# first, and then ask what other cases ask of the first or second run.
version: 1

fragments:
  - &good-run
    - write: {input: 0, dtype: float32, shape: [4, 3], fill: 50}
    - invoke
    - read: {output: 0}
      expect: {shape: [4, 3], ramp: {start: 50, step: 100}}
  - &settle [open: grid.bin, allocate, repeat: {times: 3, steps: *good-run}]
  - &ramp {dtype: float32, shape: [4, 3], ramp: {start: 1}}
  - &sums {shape: [4, 3], ramp: {start: 1, step: 101}}
  - &blank {dtype: float32, shape: [4, 3], fill: -1}
  - &add-one
    - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
    - invoke
    - read: {output: 0}
      expect: {values: [2, 3, 4, 5]}
  - &settle-add-one [open: add_one.bin, allocate, repeat: {times: 3, steps: *add-one}]

cases:
  - id: reuse/settled-input-layout
    title: After several runs, a ${layout} input is still refused or understood
    level: safe
    why: An input is packed or refused on every run, not only on the first ones.
    params:
      fortran: {layout: fortran, routes: array}
      strided: {layout: strided, routes: [array, bytes]}
      big-endian: {layout: big-endian, routes: [array, buffers]}
    routes: $routes
    steps:
      - *settle
      - attempt:
          - write: {input: 0, <<: *ramp, layout: $layout}
          - invoke
          - {read: {output: 0}, expect: *sums}
      - *good-run

  - id: reuse/settled-output-layout
    title: After several runs, a ${layout} output buffer is still refused or filled rightly
    level: safe
    why: An output buffer is filled in its own order or refused on every run, not only on the first ones.
    params:
      fortran: {layout: fortran, routes: array}
      big-endian: {layout: big-endian, routes: [array, buffers]}
    routes: $routes
    steps:
      - *settle
      - attempt:
          - write: {input: 0, <<: *ramp}
          - invoke
          - {read: {output: 0, into: {<<: *blank, layout: $layout}}, expect: *sums}

  - id: reuse/settled-wrong-input
    title: After several runs, ${what} is still refused, or gives its own result
    level: safe
    why: Each buffer has to suit the tensor, however many earlier ones did.
    params:
      short: {what: a short input, dtype: float32, shape: [3], routes: copying}
      long: {what: a long input, dtype: float32, shape: [5], routes: copying}
      type: {what: an input of another type, dtype: int32, shape: [4], routes: typed}
    routes: $routes
    steps:
      - *settle-add-one
      - attempt:
          - write: {input: 0, dtype: $dtype, shape: $shape, ramp: {start: 10}}
          - invoke
          - read: {output: 0}
            expect: {shape: $shape, ramp: {start: 11}}
      - *add-one

  - id: reuse/settled-large-wrong-input
    title: After several runs on a large input, ${what} is still refused, or gives its own result
    level: safe
    why: A binding may copy large buffers in another way than small ones, and one element must not be spread over all.
    params:
      one: {what: one element, dtype: float32, shape: [1]}
      type: {what: another type, dtype: int32, shape: [16387]}
    routes: [first, typed]
    steps:
      - [open: add_one_16k.bin, allocate]
      - repeat:
          times: 3
          steps: [write: {input: 0, dtype: float32, shape: [16387], fill: 5}, invoke, read: {output: 0}]
      - attempt:
          - write: {input: 0, dtype: $dtype, shape: $shape, ramp: {start: 10}}
          - invoke
          - read: {output: 0}
            expect: {shape: $shape, ramp: {start: 11}}

  - id: reuse/settled-lossy-input
    title: After several runs, ${what} for ${size} int32 elements are still refused
    level: advisory
    why: A conversion has to keep each value, on every run and at every size.
    params:
      small-wider: {size: 4, what: fractions, dtype: float64, fill: 1.5}
      large-wider: {size: 2000, what: fractions, dtype: float64, fill: 1.5}
      large-same-width: {size: 2000, what: numbers past its range, dtype: uint32, fill: 4000000000}
    routes: [first, typed]
    steps:
      - [open: add_one_int32.bin, resize: {input: 0, shape: [$size]}, allocate]
      - repeat:
          times: 3
          steps: [write: {input: 0, dtype: int32, shape: [$size], fill: 5}, invoke, read: {output: 0}]
      - attempt:
          - write: {input: 0, dtype: $dtype, shape: [$size], fill: $fill}
          - invoke
        expect: refused

  - id: reuse/settled-short-output
    title: After several runs, a short output buffer is still refused
    level: safe
    why: Each buffer has to suit the tensor, however many earlier ones did.
    routes: [array, raw, buffers]
    steps:
      - *settle-add-one
      - attempt:
          - write: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
          - invoke
          - read: {output: 0, into: {dtype: float32, values: [0, 0, 0]}}
        expect: refused
      - *add-one

  - id: reuse/settled-output-type
    title: After several runs, an output buffer of another type is still refused, or gets the values
    level: safe
    why: "c_api.cc: TfLiteTensorCopyToBuffer compares sizes alone, so the binding has to compare types, on every run."
    routes: [array, typed-buffer, direct-typed-buffer]
    steps:
      - *settle-add-one
      - attempt:
          - write: {input: 0, dtype: float32, values: [1, 3, 5, 7]}
          - invoke
          - read: {output: 0, into: {dtype: int32, values: [0, 0, 0, 0]}}
            expect: {dtype: int32, values: [2, 4, 6, 8]}

  - id: reuse/settled-results-held
    title: Results of later runs stay as they are through many more
    why: A result is the caller's own, unless the binding declares it a view, so no later run may change it.
    routes: copying
    unless: results-are-views
    steps:
      - *settle-add-one
      - write: {input: 0, dtype: float32, values: [5, 6, 7, 8]}
      - invoke
      - read: {output: 0, hold: fourth}
      - repeat: {times: 20, steps: *add-one}
      - recall: fourth
        expect: {dtype: float32, values: [6, 7, 8, 9]}

  - id: reuse/settled-change
    title: After several equal runs, an input that ${what} gives a new result
    why: Each write replaces every bit of the input, and zero is a value like any other.
    params:
      last:
        what: differs in its last element
        model: add_one.bin
        old: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
        new: {input: 0, dtype: float32, values: [1, 2, 3, 5]}
        result: {values: [2, 3, 4, 6]}
      middle:
        what: is large and differs only in its middle
        model: add_one_64k.bin
        old: {input: 0, dtype: float32, shape: [257, 257], ramp: {period: 30000}}
        new: {input: 0, dtype: float32, shape: [257, 257], ramp: {period: 60000}}
        result: {shape: [257, 257], ramp: {start: 1, period: 60000}}
      zeros:
        what: is all zeros
        model: add_one.bin
        old: {input: 0, dtype: float32, values: [1, 2, 3, 4]}
        new: {input: 0, dtype: float32, values: [0, 0, 0, 0]}
        result: {values: [1, 1, 1, 1]}
      zero-scalar:
        what: is a plain zero
        model: add_one_scalar.bin
        old: {input: 0, dtype: float32, values: 5}
        new: {input: 0, dtype: float32, values: 0}
        result: {values: 1}
      sign-of-zero:
        what: differs in the sign of a zero
        model: copy_float32.bin
        old: {input: 0, dtype: float32, values: [0, 0, 0, 0]}
        new: {input: 0, dtype: float32, hex: "00000000 00000080 00000000 00000000"}
        result: {dtype: float32, shape: [2, 2], hex: "00000000 00000080 00000000 00000000"}
    routes: [array, nested]
    steps:
      - [open: $model, allocate]
      - repeat: {times: 3, steps: [write: $old, invoke, read: {output: 0}]}
      - [write: $new, invoke]
      - {read: {output: 0}, expect: $result}

  - id: reuse/settled-input-held
    title: What was read from an input stays as it is after the next write
    why: What is read is the caller's own, unless the binding declares it a view, so no later write may change it.
    routes: copying
    unless: results-are-views
    steps:
      - *settle-add-one
      - write: {input: 0, dtype: float32, values: [5, 6, 7, 8]}
      - read: {input: 0, hold: input}
      - *add-one
      - recall: input
        expect: {dtype: float32, values: [5, 6, 7, 8]}

  - id: reuse/settled-resize
    title: After several runs, a resize of one input moves the other too
    why: "c_api.h: an allocation updates all tensors, whether they were resized or not."
    routes: first
    steps:
      - [open: two_lanes.bin, allocate]
      - repeat:
          times: 3
          steps:
            - write: {input: 0, dtype: float32, values: [1, 2]}
            - write: {input: 1, dtype: float32, values: [3, 4]}
            - invoke
      - [resize: {input: 0, shape: [5000]}, allocate]
      - write: {input: 0, dtype: float32, shape: [5000], fill: 1}
      - write: {input: 1, dtype: float32, values: [10, 20]}
      - invoke
      - read: {output: 1}
        expect: {values: [12, 22]}

  - id: reuse/settled-one-call
    title: After several equal runs, the one-call API takes each input anew
    why: Each run computes from its own arguments, however like the last ones they are.
    routes: copying
    steps:
      - [open: two_lanes.bin, allocate]
      - &settle-lanes
        repeat:
          times: 3
          steps:
            - run: {inputs: [&one {dtype: float32, values: [1, 2]}, &other {dtype: float32, values: [3, 4]}]}
              expect: {outputs: [values: [2, 3], values: [5, 6]]}
      - run: {inputs: [*one, {dtype: float32, values: [30, 40]}]}
        expect: {outputs: [values: [2, 3], values: [32, 42]]}
      - run: {inputs: [*other, *one]}
        expect: {outputs: [values: [4, 5], values: [3, 4]]}

  - id: reuse/settled-one-call-buffers
    title: After several runs, the one-call API fills each buffer that it is given, and refuses a short one
    level: safe
    why: Each buffer has to suit its tensor and get its result, however many earlier ones did.
    routes: [array, raw, buffers]
    steps:
      - [open: two_lanes.bin, allocate, *settle-lanes]
      - &into-both
        run: {inputs: [*other, *one], into: [&pair {dtype: float32, values: [0, 0]}, *pair]}
        expect: {outputs: [values: [4, 5], values: [3, 4]]}
      - *into-both
      - run: {inputs: [*one, *other], into: [*pair, {dtype: float32, values: [0]}]}
        expect: refused
      - *into-both

  - id: reuse/settled-one-call-wrong-input
    title: After several runs, the one-call API still refuses ${what}, or gives its own result
    level: safe
    why: Each buffer has to suit its tensor, however many earlier ones did.
    params:
      type: {what: a second input of another type, dtype: int32, shape: [2], routes: typed}
      one: {what: one element for the second input, dtype: float32, shape: [1], routes: copying}
    routes: $routes
    steps:
      - [open: two_lanes.bin, allocate, *settle-lanes]
      - run: {inputs: [*one, {dtype: $dtype, shape: $shape, fill: 10}]}
        expect: {any_of: [refused, {outputs: [values: [2, 3], {shape: $shape, fill: 12}]}]}

  - id: reuse/settled-failure
    title: After several runs, a failure of ${what} is still reported
    level: safe
    why: "c_api.h: any invoke may give kTfLiteError, and its output is then invalid."
    params:
      invoke:
        what: an invoke
        good: [write: {input: 0, dtype: int32, values: [0, 1, 2, 3]}, invoke, read: {output: 0}]
        bad: [write: {input: 0, dtype: int32, values: [0, 1, 2, -1]}, invoke, read: {output: 0}]
      one-call:
        what: the one-call API
        good: [run: {inputs: [{dtype: int32, values: [0, 1, 2, 3]}]}]
        bad: [run: {inputs: [{dtype: int32, values: [0, 1, 2, -1]}]}]
    routes: first
    steps:
      - [open: lookup.bin, allocate, repeat: {times: 3, steps: $good}]
      - {attempt: $bad, expect: refused}
      - $good
