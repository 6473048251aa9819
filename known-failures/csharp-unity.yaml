# Faults of TensorFlow's Interpreter.cs for Unity, at commit 814b2c0.
version: 1
backend: csharp-unity
failures:
  - reason: >-
      SetInputTensorData and GetOutputTensorData compare only byte counts, so an array of another
      element type is reinterpreted.
    outcomes: [fail]
    cases:
      - quantization/real-numbers-for-stored
      - reuse/settled-output-type
      - reuse/settled-wrong-input/type
      - types/bytes-for-bool
      - types/lossy-conversion/fraction
      - types/wrong-after-resize
      - types/wrong-input/float32-for-int32
      - types/wrong-input/float64-for-int64
      - types/wrong-input/int32-for-float32
      - types/wrong-input/narrower-of-equal-bytes
      - types/wrong-input/wider-of-equal-bytes
      - types/wrong-output/float32-for-int32
      - types/wrong-output/int32-for-float32
      - types/wrong-second-input
      - types/wrong-sign/int8-for-uint8
      - types/wrong-sign/uint16-for-int16
      - types/wrong-sign/uint32-for-int32
      - types/wrong-sign/uint8-for-int8
      - types/wrong-small-input/float32-for-uint32
      - types/wrong-small-input/int16-for-float16

  - reason: >-
      SetInputTensorData ignores the dimensions of a multidimensional array, so one of the wrong
      shape is accepted.
    outcomes: [fail]
    cases:
      - buffers/transposed-rows

  - reason: After Dispose, every call passes a null interpreter to the C API.
    outcomes: [crash]
    cases:
      - fuzz/sequences/use-after-close
      - lifetime/query-after-close/counts
      - lifetime/query-after-close/info
      - lifetime/query-after-close/read
      - lifetime/use-after-close/allocate
      - lifetime/use-after-close/invoke
      - lifetime/use-after-close/resize
      - lifetime/use-after-close/run
      - messages/closed

  - reason: >-
      The copy calls do not check that the tensor has memory, which it lacks until it is allocated.
    outcomes: [crash]
    cases:
      - fuzz/sequences/drawn-2
      - fuzz/sequences/drawn-5
      - fuzz/sequences/drawn-6
      - fuzz/sequences/read-early
      - fuzz/sequences/write-unallocated
      - messages/not-allocated
      - order/before-allocate/read-output
      - order/late-output-before-invoke
      - order/write-before-allocate
      - order/write-then-allocate
      - resize/run-after-failed-allocation
      - resize/without-allocate/grow
      - resize/without-allocate/same-size

  - reason: Input and output positions reach the C API unchecked.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - fuzz/sequences/bad-position
      - messages/position
      - metadata/minus-one/input
      - metadata/minus-one/output
      - metadata/no-such-tensor/input-count
      - metadata/no-such-tensor/input-far
      - metadata/no-such-tensor/input-negative
      - metadata/no-such-tensor/input-wraps-to-0
      - metadata/no-such-tensor/output-count
      - metadata/no-such-tensor/output-negative
      - multiple/no-such-input/count
      - multiple/no-such-input/negative
      - multiple/no-such-input/wraps-to-0
      - multiple/no-such-output/count
      - multiple/no-such-output/far
      - multiple/no-such-output/negative
      - multiple/read-minus-one
      - multiple/write-minus-one
      - resize/no-such-input/count
      - resize/no-such-input/far
      - resize/no-such-input/negative

  - reason: >-
      SetInputTensorData and GetOutputTensorData pin each array with a GCHandle that is never freed.
    outcomes: [fail]
    cases:
      - leaks/calls/late-size
      - leaks/calls/short-output
      - leaks/calls/wrong-type
      - leaks/closed-after/failed-allocate
      - leaks/interpreters
      - leaks/kept-after-close/tensors
      - leaks/nested
      - leaks/output-buffers
      - leaks/refused-input
      - leaks/resizes
      - leaks/runs

  - reason: >-
      The constructor pins the model's array with a GCHandle that neither Dispose nor a failure
      frees.
    outcomes: [fail]
    cases:
      - leaks/closed-after/failed-invoke
      - leaks/closed-after/nothing
      - leaks/failed-open/no-interpreter-bytes
      - leaks/failed-open/truncated
      - leaks/kept-after-close/model
      - leaks/models/bytes

  - reason: DataType has no name for the types after Float16, so float64 reads as 11.
    outcomes: [fail]
    cases:
      - types/reported-packed/int2
      - types/reported-packed/int4
      - types/reported-packed/uint4
      - types/reported-recent/bfloat16
      - types/reported-recent/float8e4m3fn
      - types/reported-recent/float8e5m2
      - types/reported/complex128
      - types/reported/float64
      - types/reported/uint16
      - types/reported/uint32
      - types/reported/uint64

  - reason: >-
      DataType has String, but string arrays cannot be pinned, so they can be neither written nor
      read.
    outcomes: [fail]
    cases:
      - fuzz/operators/hashtable
      - fuzz/operators/hashtable_find
      - fuzz/operators/hashtable_import
      - fuzz/operators/hashtable_size
      - leaks/strings
      - reuse/same-strings
      - strings/before-allocate
      - strings/beside-numbers
      - strings/changing-lengths
      - strings/dropped-input
      - strings/held
      - strings/many
      - strings/matrix
      - strings/no-such-input
      - strings/numbers-for-strings
      - strings/read/empty-and-nul
      - strings/read/text
      - strings/replaced/all-empty
      - strings/replaced/same-size
      - strings/resized
      - strings/reverse/all-empty
      - strings/reverse/ascii
      - strings/reverse/inner-nul
      - strings/reverse/long
      - strings/reverse/non-ascii
      - strings/reverse/not-normalized
      - strings/reverse/some-empty
      - strings/reverse/trailing-nul
      - strings/reverse/white-space
      - strings/scalar@array
      - strings/too-few/none
      - strings/too-few/three
      - strings/too-many
      - strings/unset/invoke
      - strings/unset/read-output
      - strings/write/equal
      - strings/write/nearly-equal

  - reason: The interpreter keeps using the caller's model array, without saying so.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - lifetime/bytes-changed

  - reason: >-
      The binding does not track which tensors hold values, so it runs on an unwritten input, and
      hands out an output that no run has filled.
    outcomes: [fail]
    cases:
      - order/no-value-yet/invoke-unwritten
      - order/no-value-yet/read-after-resize
      - order/no-value-yet/read-uninvoked
      - order/read-after-failure

  - reason: Every error has one of three fixed texts, which do not say what is wrong.
    outcomes: [fail]
    cases:
      - messages/failed-allocation
      - messages/failed-invoke
      - messages/model/custom-operator
      - messages/model/operator-version
      - messages/model/operator-version-with-options
      - messages/model/schema-version
      - messages/model/with-options
      - messages/short-output
      - messages/wrong-size/sizes
      - messages/wrong-size/tensor
      - messages/wrong-type
