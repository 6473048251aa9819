# Each way in and out of a binding has its own clean-up, and so has each way to fail.
version: 1

fragments:
  - &cycles {cycles: 16, bytes: 1048576}
  - &large {dtype: float32, shape: [262147], fill: 1}
  - &large-run [write: {input: 0, <<: *large}, invoke]

cases:
  - id: leaks/calls
    title: ${what} leave nothing behind
    level: safe
    why: Whatever a call pins, converts or copies has to go when it returns.
    params:
      one-call:
        what: Runs through the one-call API
        model: add_one_large.bin
        routes: first
        steps: [run: {inputs: [*large]}]
      late-size:
        what: Results that are sized by the invoke
        model: fill.bin
        routes: first
        steps: [write: {input: 0, dtype: int32, values: [512, 512]}, invoke, read: {output: 0}]
      short-output:
        what: Reads that are refused for a short buffer
        model: add_one_large.bin
        routes: [array, bytes]
        steps: [attempt: [*large-run, read: {output: 0, into: {<<: *large, shape: [262146]}}]]
      wrong-type:
        what: Inputs of the wrong type
        model: add_one_large.bin
        routes: [first, typed]
        steps: [attempt: [write: {input: 0, <<: *large, dtype: int32}, invoke]]
      wrong-signature-input:
        what: Signature calls with an unknown input name
        model: signature_large.bin
        routes: first
        steps: [attempt: [call: {key: add_one, inputs: {z: *large}}]]
    routes: $routes
    steps:
      - [open: $model, allocate]
      - leak: {<<: *cycles, steps: $steps}

  - id: leaks/nested
    title: Runs with nested inputs leave nothing behind
    level: safe
    why: Whatever is made to gather nested rows has to go when the call returns.
    routes: nested
    steps:
      - [open: add_one_64k.bin, allocate]
      - leak:
          cycles: 32
          bytes: 264196
          steps: [write: {input: 0, dtype: float32, shape: [257, 257], fill: 1}, invoke]

  - id: leaks/dequantized
    title: Dequantized results leave nothing behind
    level: safe
    why: Real numbers that the caller has dropped can be freed, like any other result.
    routes: first
    steps:
      - [open: add_quantized.bin, resize: {input: 0, shape: [262147]}, allocate]
      - write: {input: 0, dtype: uint8, shape: [262147], fill: 1}
      - invoke
      - leak: {<<: *cycles, steps: [read: {output: 0, dequantize: true}]}

  - id: leaks/closed-after
    title: An interpreter that is closed ${when} leaves nothing behind
    level: safe
    why: Closing has to free all that was made, however far the interpreter got.
    params:
      nothing: {when: before it is allocated, steps: [open: heavy.bin]}
      failed-invoke:
        when: after a failed invoke
        steps:
          - [open: heavy.bin, allocate]
          - attempt: [write: {input: 0, dtype: int32, values: [0, 1, 2, -1]}, invoke]
      failed-allocate:
        when: after a failed allocation
        steps:
          - [open: subtract.bin, resize: {input: 0, shape: [262147]}, resize: {input: 1, shape: [262147]}]
          - [allocate, write: {input: 1, <<: *large}, *large-run]
          - attempt: [resize: {input: 1, shape: [3]}, allocate]
      signature:
        when: after a call of a second signature
        steps: [open: signatures.bin, allocate, attempt: [call: {key: 加一, inputs: {entrée: *large}}]]
      sharing:
        when: after sharing its model
        steps: [open: heavy.bin, open: {model: heavy.bin, as: other, share: main}, dispose: {on: other}]
    routes: first
    steps:
      - leak: {<<: *cycles, steps: [$steps, dispose]}

  - id: leaks/views
    title: An interpreter whose views have gone leaves nothing behind
    level: safe
    why: A view may keep its interpreter alive, but only for as long as the view itself is.
    routes: view
    steps:
      - leak:
          <<: *cycles
          steps: [open: add_one_large.bin, allocate, *large-run, read: {output: 0}, dispose]
