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
      - reuse/settled-large-wrong-input/type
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
      - fuzz/models/wrong-type
      - fuzz/models/int32-rank0
      - fuzz/models/int32-rank4
      - fuzz/models/int64-rank0
      - fuzz/models/int64-rank8
      - fuzz/models/uint32-rank2
      - fuzz/models/uint64-rank7
      - fuzz/models/uint64-rank8
    symptoms:
      quantization/real-numbers-for-stored: size at step 6
      reuse/settled-output-type: values at step 10
      reuse/settled-wrong-input/type: values at step 10
      reuse/settled-large-wrong-input/type: values at step 10
      types/bytes-for-bool: values at step 6
      types/lossy-conversion/fraction: accepted at step 3
      types/wrong-after-resize: values at step 8
      types/wrong-input/float32-for-int32: values at step 9
      types/wrong-input/float64-for-int64: values at step 9
      types/wrong-input/int32-for-float32: values at step 9
      types/wrong-input/narrower-of-equal-bytes: size at step 9
      types/wrong-input/wider-of-equal-bytes: size at step 9
      types/wrong-output/float32-for-int32: values at step 6
      types/wrong-output/int32-for-float32: values at step 6
      types/wrong-second-input: values at step 7
      types/wrong-sign/int8-for-uint8: accepted at step 1
      types/wrong-sign/uint16-for-int16: accepted at step 1
      types/wrong-sign/uint32-for-int32: accepted at step 1
      types/wrong-sign/uint8-for-int8: accepted at step 1
      types/wrong-small-input/float32-for-uint32: values at step 6
      types/wrong-small-input/int16-for-float16: values at step 6
      fuzz/models/wrong-type: values at step 6
      fuzz/models/int32-rank0: values at step 20
      fuzz/models/int32-rank4: values at step 14
      fuzz/models/int64-rank0: values at step 28
      fuzz/models/int64-rank8: values at step 9
      fuzz/models/uint32-rank2: values at step 22
      fuzz/models/uint64-rank7: values at step 14
      fuzz/models/uint64-rank8: values at step 9

  - reason: >-
      SetInputTensorData ignores the dimensions of a multidimensional array, so one of the wrong
      shape is accepted.
    outcomes: [fail]
    cases:
      - buffers/transposed-rows
    symptoms:
      buffers/transposed-rows: accepted at step 3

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
    symptoms:
      fuzz/sequences/use-after-close: exit at step 7
      lifetime/query-after-close/counts: exit at step 8
      lifetime/query-after-close/info: exit at step 8
      lifetime/query-after-close/read: exit at step 8
      lifetime/use-after-close/allocate: exit at step 7
      lifetime/use-after-close/invoke: exit at step 7
      lifetime/use-after-close/resize: exit at step 7
      lifetime/use-after-close/run: exit at step 7
      messages/closed: exit at step 4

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
    symptoms:
      fuzz/sequences/drawn-2: exit at step 6
      fuzz/sequences/drawn-5: exit at step 8
      fuzz/sequences/drawn-6: exit at step 14
      fuzz/sequences/read-early: exit at step 3
      fuzz/sequences/write-unallocated: exit at step 3
      messages/not-allocated: exit at step 4
      order/before-allocate/read-output: exit at step 3
      order/late-output-before-invoke: exit at step 4
      order/write-before-allocate: exit at step 3
      order/write-then-allocate: exit at step 3
      resize/run-after-failed-allocation: exit at step 9
      resize/without-allocate/grow: exit at step 7
      resize/without-allocate/same-size: exit at step 7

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
    symptoms:
      fuzz/sequences/bad-position: anything from step 6
      messages/position: anything from step 3
      metadata/minus-one/input: anything from step 3
      metadata/minus-one/output: anything from step 3
      metadata/no-such-tensor/input-count: anything from step 3
      metadata/no-such-tensor/input-far: anything from step 3
      metadata/no-such-tensor/input-negative: anything from step 3
      metadata/no-such-tensor/input-wraps-to-0: anything from step 3
      metadata/no-such-tensor/output-count: anything from step 3
      metadata/no-such-tensor/output-negative: anything from step 3
      multiple/no-such-input/count: anything from step 7
      multiple/no-such-input/negative: anything from step 7
      multiple/no-such-input/wraps-to-0: anything from step 7
      multiple/no-such-output/count: anything from step 7
      multiple/no-such-output/far: anything from step 7
      multiple/no-such-output/negative: anything from step 7
      multiple/read-minus-one: anything from step 3
      multiple/write-minus-one: anything from step 7
      resize/no-such-input/count: anything from step 3
      resize/no-such-input/far: anything from step 3
      resize/no-such-input/negative: anything from step 3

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
    symptoms:
      leaks/calls/late-size: leak at step 3
      leaks/calls/short-output: leak at step 3
      leaks/calls/wrong-type: leak at step 3
      leaks/closed-after/failed-allocate: leak at step 1
      leaks/interpreters: leak at step 1
      leaks/kept-after-close/tensors: leak at step 1
      leaks/nested: leak at step 3
      leaks/output-buffers: leak at step 3
      leaks/refused-input: leak at step 3
      leaks/resizes: leak at step 3
      leaks/runs: leak at step 3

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
    symptoms:
      leaks/closed-after/failed-invoke: leak at step 1
      leaks/closed-after/nothing: leak at step 1
      leaks/failed-open/no-interpreter-bytes: leak at step 1
      leaks/failed-open/truncated: leak at step 1
      leaks/kept-after-close/model: leak at step 1
      leaks/models/bytes: leak at step 1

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
      - fuzz/models/describe-later-type
      - fuzz/models/float64-rank7
      - fuzz/models/uint16-rank2
      - fuzz/models/uint32-rank7
      - fuzz/models/uint64-rank1
      - fuzz/models/describe-float8@bytes
    symptoms:
      types/reported-packed/int2: field at step 4
      types/reported-packed/int4: field at step 4
      types/reported-packed/uint4: field at step 4
      types/reported-recent/bfloat16: field at step 4
      types/reported-recent/float8e4m3fn: field at step 4
      types/reported-recent/float8e5m2: field at step 4
      types/reported/complex128: field at step 3
      types/reported/float64: field at step 3
      types/reported/uint16: field at step 3
      types/reported/uint32: field at step 3
      types/reported/uint64: field at step 3
      fuzz/models/describe-later-type: field at step 7
      fuzz/models/float64-rank7: field at step 10
      fuzz/models/uint16-rank2: field at step 11
      fuzz/models/uint32-rank7: field at step 7
      fuzz/models/uint64-rank1: field at step 11
      fuzz/models/describe-float8@bytes: field at step 8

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
      - fuzz/models/string
      - fuzz/models/string-scalar@array
      - fuzz/models/string-details
      - fuzz/models/string-rank0
      - fuzz/models/string-rank2
      - fuzz/models/string-rank3
      - fuzz/models/string-rank5
      - fuzz/models/string-rank6
      - fuzz/models/string-rank7
      - fuzz/models/string-rank8
      - fuzz/models/string-rank6-2
      - fuzz/models/string-resize
    symptoms:
      fuzz/operators/hashtable: refused at step 5
      fuzz/operators/hashtable_find: refused at step 5
      fuzz/operators/hashtable_import: refused at step 5
      fuzz/operators/hashtable_size: refused at step 5
      leaks/strings: refused at step 4
      reuse/same-strings: refused at step 3
      strings/before-allocate: refused at step 7
      strings/beside-numbers: refused at step 3
      strings/changing-lengths: refused at step 3
      strings/dropped-input: refused at step 3
      strings/held: refused at step 3
      strings/many: refused at step 3
      strings/matrix: refused at step 3
      strings/no-such-input: refused at step 6
      strings/numbers-for-strings: refused at step 3
      strings/read/empty-and-nul: refused at step 5
      strings/read/text: refused at step 5
      strings/replaced/all-empty: refused at step 3
      strings/replaced/same-size: refused at step 3
      strings/resized: refused at step 3
      strings/reverse/all-empty: refused at step 3
      strings/reverse/ascii: refused at step 3
      strings/reverse/inner-nul: refused at step 3
      strings/reverse/long: refused at step 3
      strings/reverse/non-ascii: refused at step 3
      strings/reverse/not-normalized: refused at step 3
      strings/reverse/some-empty: refused at step 3
      strings/reverse/trailing-nul: refused at step 3
      strings/reverse/white-space: refused at step 3
      strings/scalar@array: refused at step 3
      strings/too-few/none: refused at step 6
      strings/too-few/three: refused at step 6
      strings/too-many: refused at step 6
      strings/unset/invoke: refused at step 5
      strings/unset/read-output: refused at step 5
      strings/write/equal: refused at step 3
      strings/write/nearly-equal: refused at step 3
      fuzz/models/string: refused at step 3
      fuzz/models/string-scalar@array: refused at step 3
      fuzz/models/string-details: refused at step 3
      fuzz/models/string-rank0: refused at step 3
      fuzz/models/string-rank2: refused at step 5
      fuzz/models/string-rank3: refused at step 3
      fuzz/models/string-rank5: refused at step 3
      fuzz/models/string-rank6: refused at step 3
      fuzz/models/string-rank7: refused at step 4
      fuzz/models/string-rank8: refused at step 4
      fuzz/models/string-rank6-2: refused at step 6
      fuzz/models/string-resize: refused at step 3

  - reason: The interpreter keeps using the caller's model array, without saying so.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - lifetime/bytes-changed
    symptoms:
      lifetime/bytes-changed: anything from step 3

  - reason: >-
      The binding does not track which tensors hold values, so it runs on an unwritten input, and
      hands out an output that no run has filled.
    outcomes: [fail]
    cases:
      - order/no-value-yet/invoke-unwritten
      - order/no-value-yet/read-after-resize
      - order/no-value-yet/read-uninvoked
      - order/read-after-failure
    symptoms:
      order/no-value-yet/invoke-unwritten: accepted at step 3
      order/no-value-yet/read-after-resize: accepted at step 6
      order/no-value-yet/read-uninvoked: accepted at step 4
      order/read-after-failure: accepted at step 9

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
    symptoms:
      messages/failed-allocation: poor-message at step 3
      messages/failed-invoke: poor-message at step 3
      messages/model/custom-operator: poor-message at step 1
      messages/model/operator-version: poor-message at step 1
      messages/model/operator-version-with-options: poor-message at step 1
      messages/model/schema-version: poor-message at step 1
      messages/model/with-options: poor-message at step 1
      messages/short-output: poor-message at step 3
      messages/wrong-size/sizes: poor-message at step 3
      messages/wrong-size/tensor: poor-message at step 3
      messages/wrong-type: poor-message at step 3
