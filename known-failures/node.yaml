# Faults of @litertjs/core 2.5.3.
version: 1
backend: node
failures:
  - reason: >-
      Only float32, int32 and uint8 have a data type. A model with an input or output of any other
      is refused whole, so int8 quantization cannot be used.
    outcomes: [fail]
    cases:
      - buffers/into-odd-bytes
      - buffers/into/int64
      - buffers/short-output-by-type/int64
      - buffers/wrong-length-by-type/int16-short
      - buffers/wrong-length-by-type/int64-double
      - buffers/wrong-length-by-type/int64-half
      - fuzz/buffers/drawn-4
      - fuzz/buffers/int64
      - leaks/strings
      - metadata/byte-size/bool
      - metadata/byte-size/float16
      - metadata/byte-size/int16
      - metadata/byte-size/int64
      - metadata/shape-signature/output-only
      - operators/matmul-zero-point
      - quantization/add-parameters/int8
      - quantization/add-saturates/int8-high
      - quantization/add-saturates/int8-low
      - quantization/add/int8
      - quantization/before-allocate
      - quantization/each-output
      - quantization/each-side
      - quantization/negative-zero-point
      - quantization/parameters/int16
      - quantization/parameters/int8
      - quantization/parameters/int8-bottom
      - quantization/per-channel-has-no-single-scale
      - quantization/per-channel-parameters/input
      - quantization/per-channel-parameters/weights
      - quantization/per-tensor-as-one-channel
      - quantization/read/int16
      - quantization/read/int8
      - quantization/read/int8-bottom
      - quantization/requantize
      - quantization/saturation/int16
      - quantization/saturation/int8
      - quantization/write/int16
      - quantization/write/int8
      - quantization/write/int8-bottom
      - resize/late-size-empty/first-run
      - resize/late-size-empty/later-run
      - resize/late-size-values
      - reuse/held-late-result
      - reuse/held-result-by-kind/int64
      - signatures/failed-invoke
      - signatures/strings
      - strings/before-allocate
      - strings/beside-numbers
      - strings/changing-lengths
      - strings/column-major
      - strings/held
      - strings/many
      - strings/matrix
      - strings/numbers-for-strings
      - strings/read/empty-and-nul
      - strings/read/text
      - strings/replaced/all-empty
      - strings/replaced/same-size
      - strings/reported
      - strings/reverse/all-empty
      - strings/reverse/ascii
      - strings/reverse/inner-nul
      - strings/reverse/long
      - strings/reverse/non-ascii
      - strings/reverse/not-normalized
      - strings/reverse/not-utf-8
      - strings/reverse/some-empty
      - strings/reverse/trailing-nul
      - strings/reverse/white-space
      - strings/scalar
      - strings/too-few/none
      - strings/too-few/three
      - strings/too-many
      - strings/write/equal
      - strings/write/nearly-equal
      - types/add-one/int64
      - types/bool/not
      - types/bool/read
      - types/bool/write
      - types/extremes/float64
      - types/extremes/int64
      - types/extremes/uint32
      - types/extremes/uint64
      - types/nan-bits/float16
      - types/not-finite/float16
      - types/not-finite/float64
      - types/read-constant/complex64
      - types/read-constant/float64
      - types/read-constant/uint64
      - types/read/float16
      - types/read/float64
      - types/read/int16
      - types/read/int64
      - types/read/int8
      - types/read/uint16
      - types/read/uint32
      - types/recent-available/bfloat16
      - types/recent-available/float8e4m3fn
      - types/recent-available/float8e5m2
      - types/reported/bool
      - types/reported/complex64
      - types/reported/float16
      - types/reported/float64
      - types/reported/int16
      - types/reported/int64
      - types/reported/int8
      - types/reported/uint16
      - types/reported/uint32
      - types/reported/uint64
      - types/write-complex/complex64
      - types/write/float16
      - types/write/float64
      - types/write/int16
      - types/write/int64
      - types/write/int8
      - types/write/uint16
      - types/write/uint32
      - types/wrong-input/float64-for-int64
      - types/wrong-input/narrower
      - types/wrong-input/narrower-of-equal-bytes
      - types/wrong-output/narrower
      - types/zeros-and-subnormals/float16
      - types/zeros-and-subnormals/float64

  - reason: The loader has no complex128.
    outcomes: [fail]
    cases:
      - metadata/byte-size/complex128
      - types/extremes/complex128
      - types/read-constant/complex128
      - types/reported/complex128
      - types/write-complex/complex128

  - reason: The loader refuses a model that has a variable tensor.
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
      - state/accumulates
      - state/new-interpreter
      - state/one-call
      - state/per-interpreter/same-file
      - state/per-interpreter/same-model

  - reason: >-
      run drops the status of the allocation and the invoke. After a failure, such as an unresolved
      operator, it only logs, and returns outputs that were never computed.
    outcomes: [fail]
    cases:
      - fuzz/sequences/failed-invoke
      - lifetime/error-after-collection
      - loading/cannot-run-with-options/custom-operator
      - loading/cannot-run/custom-operator
      - loading/cannot-run/flex-operator
      - messages/failed-invoke
      - messages/model/custom-operator
      - messages/model/with-options
      - order/failed-invoke/again
      - order/failed-invoke/first
      - order/failed-invoke/later
      - order/failed-one-call
      - order/failed-resizing-invoke
      - order/failure-spares-others
      - order/many-failures

  - reason: >-
      Outputs are made before the invoke, at their declared size. One that the invoke sizes comes
      back with the wrong shape and no data, and the next run is refused.
    outcomes: [fail]
    cases:
      - leaks/calls/late-size
      - resize/late-size
      - resize/late-size-one-call
      - resize/late-size-reported/shape

  - reason: >-
      Where a tensor is both an input and an output, or an output twice, the results are
      uninitialized memory.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - multiple/no-operators
      - multiple/repeated-output
      - reuse/two-interpreters/other-model

  - reason: A Tensor with no elements cannot be made.
    outcomes: [fail]
    cases: [buffers/no-elements]

  - reason: When a model is refused, its copy in WebAssembly memory is not freed.
    outcomes: [fail]
    cases: [leaks/failed-open/truncated]

  - reason: >-
      A failed compile leaks the model and leaves the module damaged. A few hundred of them end in a
      trap or a hang.
    outcomes: [fail, crash, timeout]
    unstable: true
    cases: [leaks/failed-open/no-interpreter-bytes]

  - reason: A model with no graph aborts the WebAssembly module.
    outcomes: [crash]
    cases: [loading/no-graph]

  - reason: The runtime divides the least int32 by -1, which traps.
    outcomes: [crash]
    cases: [probes/binary/divide-overflow]

  - reason: A signature's run ignores input names that it does not know.
    outcomes: [fail]
    cases:
      - messages/signature/misspelt
      - signatures/bad-call/extra-input

  - reason: >-
      When compiling fails, the error has only source positions; the cause goes to the console.
    outcomes: [fail]
    cases:
      - messages/model/operator-version
      - messages/model/schema-version

  - reason: The error for a wrong shape does not say which input has it.
    outcomes: [fail]
    cases: [messages/wrong-size/tensor]
