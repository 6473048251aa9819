# Faults of CompiledModel in ai-edge-litert 2.4.1. The tests show each by direct calls.
version: 1
backend: litert-compiled
failures:
  - reason: >-
      TensorBuffer.write takes an array that is too short, and the rest of the buffer keeps its
      old values.
    outcomes: [fail]
    cases:
      - buffers/large-wrong-length/short
      - buffers/one-call-wrong-length/short
      - buffers/wrong-dimension/middle
      - buffers/wrong-dimension/one-channel
      - buffers/wrong-dimension/one-row
      - buffers/wrong-dimension/scalar
      - buffers/wrong-length-by-type/int32-short
      - buffers/wrong-length-by-type/int64-half
      - buffers/wrong-length-by-type/uint8-short
      - buffers/wrong-length-first/short
      - buffers/wrong-length/empty
      - buffers/wrong-length/one
      - buffers/wrong-length/short
      - fuzz/buffers/drawn-4
      - fuzz/buffers/write-element-short
      - fuzz/buffers/write-empty
      - fuzz/sequences/short-write
      - multiple/wrong-length-first
      - multiple/wrong-length-second/short
      - reuse/settled-wrong-input/short
      - signatures/fixed-dimension/short
      - fuzz/models/float32-rank1
      - fuzz/models/float32-rank6
      - fuzz/models/int32-rank5
      - fuzz/models/uint8-rank3
      - fuzz/models/int64-rank1
      - fuzz/models/int64-rank4
      - fuzz/models/bool-rank3
      - fuzz/models/bool-rank8
      - fuzz/models/float16-rank5
      - fuzz/models/float16-rank6
      - fuzz/models/bfloat16-rank2
      - fuzz/models/float8e4m3fn-rank4
      - fuzz/models/int32-rank4-2
      - fuzz/models/short-write
      - reuse/settled-large-wrong-input/one
      - reuse/settled-one-call-wrong-input/one
    symptoms:
      buffers/large-wrong-length/short: size at step 6
      buffers/one-call-wrong-length/short: size at step 6
      buffers/wrong-dimension/middle: size at step 6
      buffers/wrong-dimension/one-channel: size at step 6
      buffers/wrong-dimension/one-row: size at step 6
      buffers/wrong-dimension/scalar: size at step 6
      buffers/wrong-length-by-type/int32-short: size at step 6
      buffers/wrong-length-by-type/int64-half: size at step 6
      buffers/wrong-length-by-type/uint8-short: size at step 6
      buffers/wrong-length-first/short: size at step 6
      buffers/wrong-length/empty: size at step 9
      buffers/wrong-length/one: size at step 9
      buffers/wrong-length/short: size at step 9
      fuzz/buffers/drawn-4: size at step 9
      fuzz/buffers/write-element-short: size at step 9
      fuzz/buffers/write-empty: size at step 9
      fuzz/sequences/short-write: size at step 9
      multiple/wrong-length-first: accepted at step 7
      multiple/wrong-length-second/short: accepted at step 7
      reuse/settled-wrong-input/short: size at step 10
      signatures/fixed-dimension/short: size at step 4
      fuzz/models/float32-rank1: size at step 20
      fuzz/models/float32-rank6: size at step 16
      fuzz/models/int32-rank5: size at step 24
      fuzz/models/uint8-rank3: size at step 12
      fuzz/models/int64-rank1: size at step 14
      fuzz/models/int64-rank4: size at step 16
      fuzz/models/bool-rank3: size at step 25
      fuzz/models/bool-rank8: size at step 19
      fuzz/models/float16-rank5: size at step 8
      fuzz/models/float16-rank6: size at step 12
      fuzz/models/bfloat16-rank2: size at step 25
      fuzz/models/float8e4m3fn-rank4: size at step 19
      fuzz/models/int32-rank4-2: size at step 12
      fuzz/models/short-write: size at step 6
      reuse/settled-large-wrong-input/one: size at step 10
      reuse/settled-one-call-wrong-input/one: size at step 5

  - reason: >-
      TensorBuffer.write does not compare element types, so the array's bytes pass for other
      numbers.
    outcomes: [fail]
    cases:
      - quantization/real-numbers-for-stored
      - reuse/settled-wrong-input/type
      - signatures/wrong-type
      - types/wrong-after-resize
      - types/wrong-input/float32-for-int32
      - types/wrong-input/int32-for-float32
      - types/wrong-input/narrower
      - types/wrong-input/narrower-of-equal-bytes
      - types/wrong-one-call
      - types/wrong-second-input
      - types/wrong-small-input/float16-for-int16
      - types/wrong-small-input/float32-for-uint32
      - fuzz/models/int32-rank0
      - fuzz/models/int32-rank4
      - fuzz/models/wrong-type
      - reuse/settled-large-wrong-input/type
      - reuse/settled-one-call-wrong-input/type
    symptoms:
      quantization/real-numbers-for-stored: size at step 6
      reuse/settled-wrong-input/type: values at step 10
      signatures/wrong-type: values at step 3
      types/wrong-after-resize: values at step 8
      types/wrong-input/float32-for-int32: values at step 9
      types/wrong-input/int32-for-float32: values at step 9
      types/wrong-input/narrower: values at step 9
      types/wrong-input/narrower-of-equal-bytes: size at step 9
      types/wrong-one-call: values at step 4
      types/wrong-second-input: values at step 7
      types/wrong-small-input/float16-for-int16: values at step 6
      types/wrong-small-input/float32-for-uint32: values at step 6
      fuzz/models/int32-rank0: values at step 20
      fuzz/models/int32-rank4: values at step 14
      fuzz/models/wrong-type: values at step 6
      reuse/settled-large-wrong-input/type: values at step 10
      reuse/settled-one-call-wrong-input/type: values at step 5

  - reason: TensorBuffer.read gives the buffer's bytes as whichever element type it is asked for.
    outcomes: [fail]
    cases:
      - fuzz/sequences/wrong-result-type
      - types/asked-for/float32-as-int32
      - types/asked-for/float32-as-uint8
      - types/asked-for/int32-as-float32
      - types/asked-for/int64-as-int32
    symptoms:
      fuzz/sequences/wrong-result-type: values at step 7
      types/asked-for/float32-as-int32: values at step 6
      types/asked-for/float32-as-uint8: values at step 6
      types/asked-for/int32-as-float32: values at step 6
      types/asked-for/int64-as-int32: values at step 6

  - reason: run_by_name runs a signature though one of its inputs is missing.
    outcomes: [fail]
    cases:
      - signatures/bad-call/missing-input
      - signatures/bad-secondary-call/missing-input
    symptoms:
      signatures/bad-call/missing-input: accepted at step 4
      signatures/bad-secondary-call/missing-input: accepted at step 4

  - reason: >-
      After an input has grown, an output buffer of the old size can be accepted. The result is
      then written past its end.
    outcomes: [fail, crash]
    cases:
      - resize/kept-output-after-run/fixed
      - resize/kept-output/fixed
    symptoms:
      resize/kept-output-after-run/fixed: anything from step 8
      resize/kept-output/fixed: anything from step 6

  - reason: An input buffer of the old shape silently undoes resize_input_tensor.
    outcomes: [fail]
    cases:
      - resize/kept-input/dynamic
    symptoms:
      resize/kept-input/dynamic: accepted at step 6

  - reason: >-
      create_from_host_memory copies an array that is not aligned, as its docstring says, so as an
      output that array is never filled.
    outcomes: [fail]
    cases:
      - buffers/one-call-unaligned-output
    symptoms:
      buffers/one-call-unaligned-output: values at step 3

  - reason: An output that is also an input of the model is left as zeros.
    outcomes: [fail]
    cases:
      - multiple/no-operators
      - multiple/repeated-output
      - reuse/two-interpreters/other-model
    symptoms:
      multiple/no-operators: values at step 5
      multiple/repeated-output: values at step 5
      reuse/two-interpreters/other-model: values at step 10

  - reason: >-
      An output whose size is settled only as the model runs cannot be had. The run refuses its
      buffer, or on some models leaves it as zeros the first time.
    outcomes: [fail]
    cases:
      - leaks/calls/late-size
      - order/failed-resizing-invoke
      - order/late-output-before-invoke
      - resize/late-size
      - resize/late-size-empty/first-run
      - resize/late-size-empty/later-run
      - resize/late-size-reported/shape
      - resize/late-size-reported/size
      - resize/late-size-short-buffer
      - resize/late-size-values
      - reuse/held-late-result
    symptoms:
      leaks/calls/late-size: refused at step 5
      order/failed-resizing-invoke: refused at step 7
      order/late-output-before-invoke: refused at step 6
      resize/late-size: refused at step 4
      resize/late-size-empty/first-run: refused at step 4
      resize/late-size-empty/later-run: refused at step 4
      resize/late-size-reported/shape: refused at step 5
      resize/late-size-reported/size: refused at step 5
      resize/late-size-short-buffer: refused at step 8
      resize/late-size-values: refused at step 4
      reuse/held-late-result: refused at step 4

  - reason: A model with a variable tensor does not load, and only the log says why.
    outcomes: [fail]
    cases:
      - fuzz/sequences/drawn-3
      - fuzz/sequences/drawn-4
      - fuzz/sequences/drawn-7
      - fuzz/sequences/drawn-8
      - fuzz/sequences/variables
      - metadata/by-index/variable
      - metadata/counts/variable
      - order/runs-without-writing
      - order/state-survives/allocate
      - order/state-survives/same-shape
      - state/accumulates
      - state/new-interpreter
      - state/one-call
      - state/per-interpreter/same-file
      - state/per-signature
      - state/per-interpreter/same-model
      - state/reading-is-not-running
      - state/survives-refused-shape
      - state/unread-runs-count
      - threads/state-follows
    symptoms:
      fuzz/sequences/drawn-3: refused at step 1
      fuzz/sequences/drawn-4: refused at step 4
      fuzz/sequences/drawn-7: refused at step 1
      fuzz/sequences/drawn-8: refused at step 1
      fuzz/sequences/variables: refused at step 1
      metadata/by-index/variable: refused at step 1
      metadata/counts/variable: refused at step 1
      order/runs-without-writing: refused at step 1
      order/state-survives/allocate: refused at step 1
      order/state-survives/same-shape: refused at step 1
      state/accumulates: refused at step 1
      state/new-interpreter: refused at step 2
      state/one-call: refused at step 1
      state/per-interpreter/same-file: refused at step 1
      state/per-signature: refused at step 1
      state/per-interpreter/same-model: refused at step 1
      state/reading-is-not-running: refused at step 1
      state/survives-refused-shape: refused at step 1
      state/unread-runs-count: refused at step 1
      threads/state-follows: refused at step 1

  - reason: resize_input_tensor refuses a shape of no dimensions.
    outcomes: [fail]
    cases:
      - fuzz/shapes/drawn-1
      - fuzz/shapes/drawn-3
      - fuzz/shapes/drawn-6
      - fuzz/shapes/scalar
      - resize/reported-shape/scalar
      - resize/reported-size/scalar
      - resize/run/scalar
    symptoms:
      fuzz/shapes/drawn-1: refused at step 2
      fuzz/shapes/drawn-3: refused at step 7
      fuzz/shapes/drawn-6: refused at step 7
      fuzz/shapes/scalar: refused at step 2
      resize/reported-shape/scalar: refused at step 5
      resize/reported-size/scalar: refused at step 5
      resize/run/scalar: refused at step 6

  - reason: The SHAPE of a tensor that is sized only as the model runs is left as zeros.
    blame: binding
    outcomes: [fail]
    cases:
      - operators/micro-slice-strings
    symptoms:
      operators/micro-slice-strings: values at step 4

  - reason: >-
      Buffers go by the tensor's name, even when they are asked for by position. Unnamed tensors all
      get the first one's size, and tensors that share a name get no buffer.
    outcomes: [fail]
    cases:
      - multiple/same-names-other-sizes/equal
      - multiple/same-names-other-sizes/none
    symptoms:
      multiple/same-names-other-sizes/equal: refused at step 2
      multiple/same-names-other-sizes/none: refused at step 4
