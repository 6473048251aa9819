# A binding may find the fault as it opens, allocates or invokes.
version: 1

fragments:
  - &use
    - allocate
    - write: {input: 0, dtype: float32, values: [[1, 2, 3]]}
    - invoke
  - &recovery
    - open: {model: dense.bin, as: good}
    - allocate: {on: good}
    - write: {on: good, input: 0, dtype: float32, values: [[1, 2, 3]]}
    - invoke: {on: good}
    - read: {on: good, output: 0}
      expect: {values: [[15, 28]]}

cases:
  - id: loading/no-file
    title: A path that leads to ${what} is refused
    level: safe
    why: "c_api.h: TfLiteModelCreateFromFile returns null on failure."
    params:
      missing: {what: nothing}
      folder: {what: folder}
    routes: first
    steps:
      - attempt:
          - open: {model: dense.bin, from: path, replace_with: $what}
          - *use
        expect: refused
      - *recovery

  - id: loading/not-a-model
    title: ${what} is refused, from ${from}
    level: safe
    why: "c_api.h: the calls that create a model return null on failure."
    params:
      text-path: {what: A web page, model: bad_text.bin, from: path}
      text-bytes: {what: A web page, model: bad_text.bin, from: bytes}
      zeros: {what: A block of zeros, model: bad_zeros.bin, from: bytes}
      identifier: {what: Another kind of flatbuffer, model: bad_identifier.bin, from: path}
      root-path: {what: A root offset past the end, model: bad_root_offset.bin, from: path}
      root-bytes: {what: A root offset past the end, model: bad_root_offset.bin, from: bytes}
    routes: first
    steps:
      - attempt:
          - open: {model: $model, from: $from}
          - *use
        expect: refused
      - *recovery

  - id: loading/truncated
    title: A model cut to ${length} bytes is refused, from ${from}
    level: safe
    why: "c_api.h: the calls that create a model return null on failure, and a file that is cut short is no model. Related: https://github.com/google-ai-edge/LiteRT/issues/10080"
    params:
      empty-path: {length: 0, from: path}
      empty-bytes: {length: 0, from: bytes}
      part-header-path: {length: 5, from: path}
      part-header-bytes: {length: 5, from: bytes}
      header-path: {length: 8, from: path}
      header-bytes: {length: 8, from: bytes}
      half-path: {length: 248, from: path}
      half-bytes: {length: 248, from: bytes}
    routes: first
    steps:
      - attempt:
          - open: {model: dense.bin, from: $from, truncate: $length}
          - *use
        expect: refused
      - *recovery

  - id: loading/truncated-weights
    title: A model that has lost the end of its ${what} is refused, from ${from}
    level: safe
    why: A model needs all of its weights, even if its graph is whole.
    params:
      inline-path: {what: weights, model: dense.bin, from: path}
      inline-bytes: {what: weights, model: dense.bin, from: bytes}
      external-path: {what: external weights, model: dense_external.bin, from: path}
      external-bytes: {what: external weights, model: dense_external.bin, from: bytes}
    routes: first
    steps:
      - attempt:
          - open: {model: $model, from: $from, truncate: -20}
          - *use
        expect: refused
      - *recovery

  - id: loading/cannot-run
    title: A model with ${what} is refused
    level: safe
    why: "c_api.h: TfLiteInterpreterCreate returns null, or allocation returns a status other than OK."
    params:
      schema-version: {what: an unknown schema version, model: bad_schema_version.bin}
      operator-version: {what: an unknown version of an operator, model: bad_operator_version.bin}
      custom-operator: {what: a custom operator that is not there, model: bad_custom_operator.bin}
      flex-operator: {what: a Flex operator that is not there, model: bad_flex_operator.bin}
      tensor-index: {what: an operand that is not there, model: bad_tensor_index.bin}
    routes: first
    steps:
      - attempt:
          - open: $model
          - *use
        expect: refused
      - *recovery

  - id: loading/missing-tensor
    title: A model whose ${side} is a tensor that is not there is refused
    level: advisory
    why: The runtime's verifier checks a file's structure, but not its indices, which the C API then trusts.
    params:
      input: {side: input}
      output: {side: output}
    routes: first
    steps:
      - attempt:
          - open: "bad_${side}_index.bin"
          - *use
        expect: refused
      - *recovery

  - id: loading/missing-tensor-of-signature
    title: A signature whose output is a tensor that is not there is refused
    level: advisory
    why: The runtime's verifier checks a file's structure, but not its indices, which the C API then trusts.
    routes: first
    steps:
      - attempt:
          - open: bad_signature_index.bin
          - allocate
          - call: {key: dense, inputs: {x: {dtype: float32, values: [[1, 2, 3]]}}}
        expect: refused

  - id: loading/cannot-run-with-options
    title: A model with ${what} is refused when options are given too
    level: safe
    why: Options do not make such a model fit to run, and reporting its error must do no harm.
    params:
      custom-operator: {what: a custom operator that is not there, model: bad_custom_operator.bin}
      operator-version: {what: an unknown version of an operator, model: bad_operator_version.bin}
    routes: first
    steps:
      - attempt:
          - open: {model: $model, threads: 2}
          - *use
        expect: refused
      - *recovery

  - id: loading/no-graph
    title: A model with no graph is refused
    level: safe
    why: "schema.fbs: the first subgraph is the main one, so there has to be one."
    routes: first
    steps:
      - attempt:
          - open: bad_no_graph.bin
          - *use
        expect: refused
      - *recovery

  - id: loading/failure-spares-others
    title: A failed load leaves an open interpreter working
    level: safe
    why: Cleaning up after the failure must free nothing that belongs to another interpreter.
    routes: first
    steps:
      - open: {model: dense.bin, as: good}
      - allocate: {on: good}
      - attempt:
          - open: bad_operator_version.bin
          - *use
        expect: refused
      - collect
      - write: {on: good, input: 0, dtype: float32, values: [[1, 2, 3]]}
      - invoke: {on: good}
      - read: {on: good, output: 0}
        expect: {values: [[15, 28]]}

  - id: loading/use-after-failure
    title: What a failed open leaves cannot be allocated
    level: safe
    why: There is no interpreter after a failed open, so no call on what it left can succeed.
    routes: first
    steps:
      - attempt: [open: bad_operator_version.bin]
      - attempt: [allocate]
        expect: refused
      - *recovery
