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

  - reason: TensorBuffer.read gives the buffer's bytes as whichever element type it is asked for.
    outcomes: [fail]
    cases:
      - fuzz/sequences/wrong-result-type
      - types/asked-for/float32-as-int32
      - types/asked-for/float32-as-uint8
      - types/asked-for/int32-as-float32
      - types/asked-for/int64-as-int32

  - reason: run_by_name runs a signature though one of its inputs is missing.
    outcomes: [fail]
    cases:
      - signatures/bad-call/missing-input
      - signatures/bad-secondary-call/missing-input

  - reason: >-
      After an input has grown, an output buffer of the old size can be accepted. The result is
      then written past its end.
    outcomes: [fail, crash]
    cases:
      - resize/kept-output-after-run/fixed
      - resize/kept-output/fixed

  - reason: An input buffer of the old shape silently undoes resize_input_tensor.
    outcomes: [fail]
    cases:
      - resize/kept-input/dynamic

  - reason: >-
      create_from_host_memory copies an array that is not aligned, as its docstring says, so as an
      output that array is never filled.
    outcomes: [fail]
    cases:
      - buffers/one-call-unaligned-output

  - reason: An output that is also an input of the model is left as zeros.
    outcomes: [fail]
    cases:
      - multiple/no-operators
      - multiple/repeated-output
      - reuse/two-interpreters/other-model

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
      - state/per-interpreter/same-model
      - state/reading-is-not-running
      - state/survives-refused-shape
      - state/unread-runs-count
      - threads/state-follows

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
