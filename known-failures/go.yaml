# Faults of github.com/mattn/go-tflite 1.0.5.
version: 1
backend: go
failures:
  - reason: >-
      CopyFromBuffer and CopyToBuffer pass the tensor's size, not the slice's. They read or write
      past a short slice, drop the rest of a long one, and return OK.
    outcomes: [fail, crash]
    cases:
      - buffers/large-short-output@bytes
      - buffers/large-wrong-length/long@bytes
      - buffers/large-wrong-length/short@bytes
      - buffers/outgrown-output@bytes
      - buffers/part-element/one-over
      - buffers/part-element/one-short
      - buffers/part-element/three-over
      - buffers/short-output-by-type/int64@bytes
      - buffers/short-output-by-type/uint8@bytes
      - buffers/short-output/count-for-bytes@bytes
      - buffers/short-output/empty@bytes
      - buffers/short-output/one-byte-short
      - buffers/short-output/one-element-short@bytes
      - buffers/short-window
      - buffers/wrong-length-by-type/int16-short@bytes
      - buffers/wrong-length-by-type/int32-short@bytes
      - buffers/wrong-length-by-type/int64-double@bytes
      - buffers/wrong-length-by-type/int64-half@bytes
      - buffers/wrong-length-by-type/uint8-long@bytes
      - buffers/wrong-length-by-type/uint8-short@bytes
      - buffers/wrong-length-first/long@bytes
      - buffers/wrong-length-first/short@bytes
      - buffers/wrong-length/count-of-bytes@bytes
      - buffers/wrong-length/double@bytes
      - buffers/wrong-length/empty@bytes
      - buffers/wrong-length/long@bytes
      - buffers/wrong-length/one@bytes
      - buffers/wrong-length/short@bytes
      - buffers/wrong-length/wraps-to-four@bytes
      - fuzz/buffers/drawn-1
      - fuzz/buffers/drawn-3@bytes
      - fuzz/buffers/drawn-4@bytes
      - fuzz/buffers/drawn-5
      - fuzz/buffers/read-byte-short
      - fuzz/buffers/read-element-short@bytes
      - fuzz/buffers/read-elements-for-bytes
      - fuzz/buffers/read-empty@bytes
      - fuzz/buffers/write-byte-long
      - fuzz/buffers/write-byte-short
      - fuzz/buffers/write-bytes-for-elements@bytes
      - fuzz/buffers/write-element-long@bytes
      - fuzz/buffers/write-element-short@bytes
      - fuzz/buffers/write-elements-for-bytes
      - fuzz/buffers/write-empty@bytes
      - fuzz/sequences/long-write@bytes
      - fuzz/sequences/short-read@bytes
      - fuzz/sequences/short-write@bytes
      - leaks/calls/short-output@bytes
      - messages/short-output@bytes
      - multiple/short-later-output@bytes
      - multiple/wrong-length-first@bytes
      - multiple/wrong-length-second/long@bytes
      - multiple/wrong-length-second/short@bytes
      - order/input-survives-refusal
      - order/result-survives-refusal@bytes
      - resize/late-size-short-buffer@bytes
      - resize/old-size-is-gone@bytes
      - reuse/settled-short-output@bytes
      - reuse/settled-wrong-input/long@bytes
      - reuse/settled-wrong-input/short@bytes
      - state/survives-refusal

  - reason: >-
      The typed setters, such as SetFloat32s, copy whatever fits and return nil. A short slice
      leaves stale values in the tensor.
    outcomes: [fail]
    cases:
      - buffers/large-wrong-length/long@array
      - buffers/large-wrong-length/short@array
      - buffers/wrong-dimension/first
      - buffers/wrong-dimension/last
      - buffers/wrong-dimension/middle
      - buffers/wrong-dimension/one-channel
      - buffers/wrong-dimension/one-row
      - buffers/wrong-dimension/scalar
      - buffers/wrong-length-by-type/int16-short@array
      - buffers/wrong-length-by-type/int32-short@array
      - buffers/wrong-length-by-type/int64-double@array
      - buffers/wrong-length-by-type/int64-half@array
      - buffers/wrong-length-by-type/uint8-long@array
      - buffers/wrong-length-by-type/uint8-short@array
      - buffers/wrong-length-first/long@array
      - buffers/wrong-length-first/short@array
      - buffers/wrong-length/count-of-bytes@array
      - buffers/wrong-length/double@array
      - buffers/wrong-length/empty@array
      - buffers/wrong-length/long@array
      - buffers/wrong-length/one@array
      - buffers/wrong-length/short@array
      - buffers/wrong-length/wraps-to-four@array
      - fuzz/buffers/drawn-4@array
      - fuzz/buffers/write-bytes-for-elements@array
      - fuzz/buffers/write-element-long@array
      - fuzz/buffers/write-element-short@array
      - fuzz/buffers/write-empty@array
      - fuzz/sequences/long-write@array
      - fuzz/sequences/short-write@array
      - leaks/refused-input
      - multiple/wrong-length-first@array
      - multiple/wrong-length-second/long@array
      - multiple/wrong-length-second/short@array
      - resize/old-size-is-gone@array
      - reuse/settled-wrong-input/long@array
      - reuse/settled-wrong-input/short@array

  - reason: >-
      A typed getter's slice is the tensor's own memory, and nothing stops a resize or a Delete from
      freeing it under the slice.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - lifetime/small-view-across-resize
      - lifetime/view-across-resize
      - lifetime/view-outlives-close

  - reason: >-
      Delete keeps the freed pointer, so a second Delete, or any later call on the object or its
      tensors, uses freed memory.
    outcomes: [fail, crash, timeout]
    unstable: true
    cases:
      - fuzz/sequences/double-close
      - fuzz/sequences/drawn-2@array
      - fuzz/sequences/drawn-2@view
      - fuzz/sequences/use-after-close
      - lifetime/close-twice
      - lifetime/close-twice-spares-others
      - lifetime/handle-description-outlives/closed
      - lifetime/handle-field-outlives/byte-size
      - lifetime/handle-field-outlives/quantization
      - lifetime/handle-field-outlives/type
      - lifetime/handle-outlives/closed
      - lifetime/handle-write-outlives/closed
      - lifetime/query-after-close/counts
      - lifetime/query-after-close/info
      - lifetime/query-after-close/read
      - lifetime/release-twice/model
      - lifetime/release-twice/options
      - lifetime/use-after-close/allocate
      - lifetime/use-after-close/invoke
      - lifetime/use-after-close/reset
      - lifetime/use-after-close/resize
      - lifetime/use-after-close/run
      - messages/closed

  - reason: Input and output positions reach the C API unchecked, after a cast to 32 bits.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - fuzz/sequences/bad-position
      - fuzz/sequences/drawn-5@array
      - fuzz/sequences/drawn-5@view
      - messages/position
      - metadata/minus-one/input
      - metadata/minus-one/output
      - metadata/no-such-tensor/input-count
      - metadata/no-such-tensor/input-far
      - metadata/no-such-tensor/input-negative
      - metadata/no-such-tensor/input-wraps-at-32-bits
      - metadata/no-such-tensor/input-wraps-to-0
      - metadata/no-such-tensor/output-count
      - metadata/no-such-tensor/output-negative
      - multiple/no-such-input/count
      - multiple/no-such-input/negative
      - multiple/no-such-input/wraps-at-32-bits
      - multiple/no-such-input/wraps-to-0
      - multiple/no-such-output/count
      - multiple/no-such-output/far
      - multiple/no-such-output/negative
      - multiple/no-such-output/wraps-at-32-bits
      - multiple/read-minus-one
      - multiple/write-minus-one
      - resize/no-such-input/count
      - resize/no-such-input/far
      - resize/no-such-input/negative
      - resize/no-such-input/wraps-at-32-bits
      - strings/no-such-input

  - reason: >-
      CopyFromBuffer and CopyToBuffer do not check that the tensor has memory, which it lacks until
      it is allocated.
    outcomes: [crash]
    cases:
      - fuzz/sequences/drawn-2@bytes
      - fuzz/sequences/drawn-5@bytes
      - fuzz/sequences/drawn-6@bytes
      - fuzz/sequences/read-early@bytes
      - fuzz/sequences/write-unallocated@bytes
      - order/before-allocate/read-output@bytes
      - order/late-output-before-invoke@bytes
      - order/write-before-allocate@bytes
      - resize/without-allocate/grow@bytes
      - resize/without-allocate/same-size@bytes

  - reason: >-
      The constant Error equals OK, so AllocateTensors reports success on the nil interpreter of a
      failed NewInterpreter.
    outcomes: [fail]
    cases:
      - loading/use-after-failure

  - reason: NewModel copies the model to C memory that nothing frees.
    outcomes: [fail]
    cases:
      - leaks/failed-open/no-interpreter-bytes
      - leaks/failed-open/truncated
      - leaks/models/bytes

  - reason: ResizeInputTensor panics on the empty shape of a scalar.
    outcomes: [fail]
    cases:
      - fuzz/shapes/drawn-1
      - fuzz/shapes/drawn-3@bytes
      - fuzz/shapes/drawn-3@view
      - fuzz/shapes/drawn-6@bytes
      - fuzz/shapes/drawn-6@view
      - fuzz/shapes/scalar
      - resize/reported-shape/scalar
      - resize/reported-size/scalar
      - resize/run/scalar

  - reason: The typed setters take the null data of a tensor with no elements for an error.
    outcomes: [fail]
    cases:
      - buffers/no-elements@array
      - fuzz/shapes/drawn-3@array
      - fuzz/shapes/drawn-6@array
      - fuzz/shapes/drawn-7@array
      - fuzz/shapes/drawn-8@array
      - fuzz/shapes/zero-size@array
      - resize/empty/inner@array
      - resize/empty/vector@array

  - reason: >-
      TensorType has no constant and no name for the types after Int8, so float16 reads as
      TensorType(10).
    outcomes: [fail]
    cases:
      - types/reported-packed/int2
      - types/reported-packed/int4
      - types/reported-packed/uint4
      - types/reported-recent/bfloat16
      - types/reported-recent/float8e4m3fn
      - types/reported-recent/float8e5m2
      - types/reported/complex128
      - types/reported/float16
      - types/reported/float64
      - types/reported/uint16
      - types/reported/uint32
      - types/reported/uint64

  - reason: >-
      WriteToTensorAsVector does not copy. It leaves the tensor read-only, and pointing at Go memory
      that the collector frees.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - strings/before-allocate
      - strings/dropped-input
      - strings/resized

  - reason: >-
      WriteToTensorAsVector checks neither the tensor's type nor the number of strings, and has no
      way to refuse.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - messages/wrong-type
      - strings/strings-for-numbers
      - strings/too-many

  - reason: >-
      The error reporter passes its va_list to asprintf, not vasprintf, so messages are formatted
      from junk.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - leaks/failed-open/no-interpreter
      - loading/cannot-run-with-options/custom-operator
      - loading/cannot-run-with-options/operator-version
      - messages/model/operator-version-with-options
      - messages/model/with-options

  - reason: >-
      NewModelFromFile maps the file, so changing the file changes the model or kills the process.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - lifetime/file-changed/emptied
      - lifetime/file-changed/overwritten

  - reason: >-
      The binding does not track which tensors hold values, so it runs on an unwritten input, and
      hands out an output that no run has filled.
    outcomes: [fail]
    cases:
      - order/no-value-yet/invoke-unwritten
      - order/no-value-yet/read-after-resize
      - order/no-value-yet/read-uninvoked
      - order/read-after-failure

  - reason: Errors are nil, a bare status or a fixed text, and do not say what is wrong.
    outcomes: [fail]
    cases:
      - messages/failed-allocation
      - messages/failed-invoke
      - messages/model/custom-operator
      - messages/model/missing-file
      - messages/model/operator-version
      - messages/model/schema-version
      - messages/not-allocated
