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
      - fuzz/models/float32-rank1@bytes
      - fuzz/models/float32-rank7@bytes
      - fuzz/models/int32-rank5@bytes
      - fuzz/models/uint8-rank6@bytes
      - fuzz/models/int8-rank1@bytes
      - fuzz/models/int64-rank1@bytes
      - fuzz/models/bool-rank1@bytes
      - fuzz/models/uint64-rank3@bytes
      - fuzz/models/float8e4m3fn-rank1@bytes
      - fuzz/models/short-write@bytes
      - fuzz/models/long-write@bytes
      - fuzz/models/short-read@bytes
    symptoms:
      buffers/large-short-output@bytes: [guards at step 6, exit from step 6]
      buffers/large-wrong-length/long@bytes: [size at step 6, exit from step 4]
      buffers/large-wrong-length/short@bytes: [size at step 6, exit from step 4]
      buffers/outgrown-output@bytes: [guards at step 11, exit from step 4]
      buffers/part-element/one-over: [accepted at step 6, exit from step 6]
      buffers/part-element/one-short: [accepted at step 6, exit from step 6]
      buffers/part-element/three-over: [accepted at step 6, exit from step 6]
      buffers/short-output-by-type/int64@bytes: [guards at step 6, exit from step 6]
      buffers/short-output-by-type/uint8@bytes: [guards at step 6, exit from step 6]
      buffers/short-output/count-for-bytes@bytes: [guards at step 9, exit from step 9]
      buffers/short-output/empty@bytes: [guards at step 9, exit from step 9]
      buffers/short-output/one-byte-short: [guards at step 9, exit from step 9]
      buffers/short-output/one-element-short@bytes: [guards at step 9, exit from step 9]
      buffers/short-window: [accepted at step 6, exit from step 6]
      buffers/wrong-length-by-type/int16-short@bytes: [size at step 6, exit from step 4]
      buffers/wrong-length-by-type/int32-short@bytes: [size at step 6, exit from step 4]
      buffers/wrong-length-by-type/int64-double@bytes: [size at step 6, exit from step 4]
      buffers/wrong-length-by-type/int64-half@bytes: [size at step 6, exit from step 4]
      buffers/wrong-length-by-type/uint8-long@bytes: [size at step 6, exit from step 4]
      buffers/wrong-length-by-type/uint8-short@bytes: [size at step 6, exit from step 4]
      buffers/wrong-length-first/long@bytes: [size at step 6, exit from step 4]
      buffers/wrong-length-first/short@bytes: [size at step 6, exit from step 4]
      buffers/wrong-length/count-of-bytes@bytes: [size at step 9, exit from step 7]
      buffers/wrong-length/double@bytes: [size at step 9, exit from step 7]
      buffers/wrong-length/empty@bytes: [size at step 9, exit from step 7]
      buffers/wrong-length/long@bytes: [size at step 9, exit from step 7]
      buffers/wrong-length/one@bytes: [size at step 9, exit from step 7]
      buffers/wrong-length/short@bytes: [size at step 9, exit from step 7]
      buffers/wrong-length/wraps-to-four@bytes: [size at step 9, exit from step 7]
      fuzz/buffers/drawn-1: [accepted at step 7, exit from step 7]
      fuzz/buffers/drawn-3@bytes: [guards at step 7, exit from step 5]
      fuzz/buffers/drawn-4@bytes: [size at step 9, exit from step 7]
      fuzz/buffers/drawn-5: [accepted at step 6, exit from step 6]
      fuzz/buffers/read-byte-short: [guards at step 6, exit from step 6]
      fuzz/buffers/read-element-short@bytes: [guards at step 6, exit from step 6]
      fuzz/buffers/read-elements-for-bytes: [guards at step 6, exit from step 6]
      fuzz/buffers/read-empty@bytes: [guards at step 6, exit from step 6]
      fuzz/buffers/write-byte-long: [accepted at step 6, exit from step 6]
      fuzz/buffers/write-byte-short: [accepted at step 6, exit from step 6]
      fuzz/buffers/write-bytes-for-elements@bytes: [size at step 9, exit from step 7]
      fuzz/buffers/write-element-long@bytes: [size at step 9, exit from step 7]
      fuzz/buffers/write-element-short@bytes: [size at step 9, exit from step 7]
      fuzz/buffers/write-elements-for-bytes: [size at step 9, exit from step 7]
      fuzz/buffers/write-empty@bytes: [size at step 9, exit from step 7]
      fuzz/sequences/long-write@bytes: [size at step 9, exit from step 7]
      fuzz/sequences/short-read@bytes: [guards at step 6, exit from step 6]
      fuzz/sequences/short-write@bytes: [size at step 9, exit from step 7]
      leaks/calls/short-output@bytes: [guards at step 7, exit from step 7]
      messages/short-output@bytes: [guards at step 6, exit from step 6]
      multiple/short-later-output@bytes: [guards at step 13, exit from step 13]
      multiple/wrong-length-first@bytes: [accepted at step 7, exit from step 7]
      multiple/wrong-length-second/long@bytes: [accepted at step 7, exit from step 7]
      multiple/wrong-length-second/short@bytes: [accepted at step 7, exit from step 7]
      order/input-survives-refusal: [accepted at step 4, exit from step 4]
      order/result-survives-refusal@bytes: [guards at step 5, exit from step 5]
      resize/late-size-short-buffer@bytes: [guards at step 6, exit from step 5]
      resize/old-size-is-gone@bytes: [size at step 11, exit from step 9]
      reuse/settled-short-output@bytes: [guards at step 10, exit from step 10]
      reuse/settled-wrong-input/long@bytes: [size at step 10, exit from step 8]
      reuse/settled-wrong-input/short@bytes: [size at step 10, exit from step 8]
      state/survives-refusal: [accepted at step 6, exit from step 6]
      fuzz/models/float32-rank1@bytes: size at step 20
      fuzz/models/float32-rank7@bytes: guards at step 16
      fuzz/models/int32-rank5@bytes: size at step 24
      fuzz/models/uint8-rank6@bytes: guards at step 18
      fuzz/models/int8-rank1@bytes: guards at step 24
      fuzz/models/int64-rank1@bytes: size at step 14
      fuzz/models/bool-rank1@bytes: guards at step 9
      fuzz/models/uint64-rank3@bytes: guards at step 16
      fuzz/models/float8e4m3fn-rank1@bytes: guards at step 12
      fuzz/models/short-write@bytes: size at step 6
      fuzz/models/long-write@bytes: size at step 6
      fuzz/models/short-read@bytes: guards at step 5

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
      - fuzz/models/float32-rank1@array
      - fuzz/models/int32-rank5@array
      - fuzz/models/uint8-rank3
      - fuzz/models/int64-rank1@array
      - fuzz/models/int64-rank4
      - fuzz/models/int32-rank4-2
      - fuzz/models/short-write@array
      - fuzz/models/long-write@array
      - reuse/settled-large-wrong-input/one
    symptoms:
      buffers/large-wrong-length/long@array: size at step 6
      buffers/large-wrong-length/short@array: size at step 6
      buffers/wrong-dimension/first: size at step 6
      buffers/wrong-dimension/last: size at step 6
      buffers/wrong-dimension/middle: size at step 6
      buffers/wrong-dimension/one-channel: size at step 6
      buffers/wrong-dimension/one-row: size at step 6
      buffers/wrong-dimension/scalar: size at step 6
      buffers/wrong-length-by-type/int16-short@array: size at step 6
      buffers/wrong-length-by-type/int32-short@array: size at step 6
      buffers/wrong-length-by-type/int64-double@array: size at step 6
      buffers/wrong-length-by-type/int64-half@array: size at step 6
      buffers/wrong-length-by-type/uint8-long@array: size at step 6
      buffers/wrong-length-by-type/uint8-short@array: size at step 6
      buffers/wrong-length-first/long@array: size at step 6
      buffers/wrong-length-first/short@array: size at step 6
      buffers/wrong-length/count-of-bytes@array: size at step 9
      buffers/wrong-length/double@array: size at step 9
      buffers/wrong-length/empty@array: size at step 9
      buffers/wrong-length/long@array: size at step 9
      buffers/wrong-length/one@array: size at step 9
      buffers/wrong-length/short@array: size at step 9
      buffers/wrong-length/wraps-to-four@array: size at step 9
      fuzz/buffers/drawn-4@array: size at step 9
      fuzz/buffers/write-bytes-for-elements@array: size at step 9
      fuzz/buffers/write-element-long@array: size at step 9
      fuzz/buffers/write-element-short@array: size at step 9
      fuzz/buffers/write-empty@array: size at step 9
      fuzz/sequences/long-write@array: size at step 9
      fuzz/sequences/short-write@array: size at step 9
      leaks/refused-input: accepted at step 4
      multiple/wrong-length-first@array: accepted at step 7
      multiple/wrong-length-second/long@array: accepted at step 7
      multiple/wrong-length-second/short@array: accepted at step 7
      resize/old-size-is-gone@array: size at step 11
      reuse/settled-wrong-input/long@array: size at step 10
      reuse/settled-wrong-input/short@array: size at step 10
      fuzz/models/float32-rank1@array: size at step 20
      fuzz/models/int32-rank5@array: size at step 24
      fuzz/models/uint8-rank3: size at step 12
      fuzz/models/int64-rank1@array: size at step 14
      fuzz/models/int64-rank4: size at step 16
      fuzz/models/int32-rank4-2: size at step 12
      fuzz/models/short-write@array: size at step 6
      fuzz/models/long-write@array: size at step 6
      reuse/settled-large-wrong-input/one: size at step 10

  - reason: >-
      A typed getter's slice is the tensor's own memory, and nothing stops a resize or a Delete from
      freeing it under the slice.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - lifetime/small-view-across-resize
      - lifetime/view-across-resize
      - lifetime/view-outlives-close
    symptoms:
      lifetime/small-view-across-resize: anything from step 6
      lifetime/view-across-resize: anything from step 6
      lifetime/view-outlives-close: anything from step 6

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
    symptoms:
      fuzz/sequences/double-close: anything from step 7
      fuzz/sequences/drawn-2@array: anything from step 2
      fuzz/sequences/drawn-2@view: anything from step 2
      fuzz/sequences/use-after-close: anything from step 7
      lifetime/close-twice: anything from step 6
      lifetime/close-twice-spares-others: anything from step 7
      lifetime/handle-description-outlives/closed: anything from step 6
      lifetime/handle-field-outlives/byte-size: anything from step 6
      lifetime/handle-field-outlives/quantization: anything from step 6
      lifetime/handle-field-outlives/type: anything from step 6
      lifetime/handle-outlives/closed: anything from step 14
      lifetime/handle-write-outlives/closed: anything from step 14
      lifetime/query-after-close/counts: anything from step 7
      lifetime/query-after-close/info: anything from step 7
      lifetime/query-after-close/read: anything from step 7
      lifetime/release-twice/model: anything from step 3
      lifetime/release-twice/options: anything from step 2
      lifetime/use-after-close/allocate: anything from step 6
      lifetime/use-after-close/invoke: anything from step 6
      lifetime/use-after-close/reset: anything from step 6
      lifetime/use-after-close/resize: anything from step 6
      lifetime/use-after-close/run: anything from step 6
      messages/closed: anything from step 3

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
    symptoms:
      fuzz/sequences/bad-position: anything from step 6
      fuzz/sequences/drawn-5@array: anything from step 7
      fuzz/sequences/drawn-5@view: anything from step 7
      messages/position: anything from step 3
      metadata/minus-one/input: anything from step 3
      metadata/minus-one/output: anything from step 3
      metadata/no-such-tensor/input-count: anything from step 3
      metadata/no-such-tensor/input-far: anything from step 3
      metadata/no-such-tensor/input-negative: anything from step 3
      metadata/no-such-tensor/input-wraps-at-32-bits: anything from step 3
      metadata/no-such-tensor/input-wraps-to-0: anything from step 3
      metadata/no-such-tensor/output-count: anything from step 3
      metadata/no-such-tensor/output-negative: anything from step 3
      multiple/no-such-input/count: anything from step 7
      multiple/no-such-input/negative: anything from step 7
      multiple/no-such-input/wraps-at-32-bits: anything from step 7
      multiple/no-such-input/wraps-to-0: anything from step 7
      multiple/no-such-output/count: anything from step 7
      multiple/no-such-output/far: anything from step 7
      multiple/no-such-output/negative: anything from step 7
      multiple/no-such-output/wraps-at-32-bits: anything from step 7
      multiple/read-minus-one: anything from step 3
      multiple/write-minus-one: anything from step 7
      resize/no-such-input/count: anything from step 3
      resize/no-such-input/far: anything from step 3
      resize/no-such-input/negative: anything from step 3
      resize/no-such-input/wraps-at-32-bits: anything from step 3
      strings/no-such-input: anything from step 3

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
    symptoms:
      fuzz/sequences/drawn-2@bytes: exit at step 6
      fuzz/sequences/drawn-5@bytes: exit at step 8
      fuzz/sequences/drawn-6@bytes: exit at step 14
      fuzz/sequences/read-early@bytes: exit at step 3
      fuzz/sequences/write-unallocated@bytes: exit at step 3
      order/before-allocate/read-output@bytes: exit at step 3
      order/late-output-before-invoke@bytes: exit at step 4
      order/write-before-allocate@bytes: exit at step 3
      resize/without-allocate/grow@bytes: exit at step 7
      resize/without-allocate/same-size@bytes: exit at step 7

  - reason: >-
      The constant Error equals OK, so AllocateTensors reports success on the nil interpreter of a
      failed NewInterpreter.
    outcomes: [fail]
    cases:
      - loading/use-after-failure
    symptoms:
      loading/use-after-failure: accepted at step 3

  - reason: NewModel copies the model to C memory that nothing frees.
    outcomes: [fail]
    cases:
      - leaks/failed-open/no-interpreter-bytes
      - leaks/failed-open/truncated
      - leaks/models/bytes
    symptoms:
      leaks/failed-open/no-interpreter-bytes: leak at step 1
      leaks/failed-open/truncated: leak at step 1
      leaks/models/bytes: leak at step 1

  - reason: ResizeInputTensor panics on the empty shape of a scalar.
    outcomes: [crash]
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
    symptoms:
      fuzz/shapes/drawn-1: panic at step 2
      fuzz/shapes/drawn-3@bytes: panic at step 7
      fuzz/shapes/drawn-3@view: panic at step 7
      fuzz/shapes/drawn-6@bytes: panic at step 7
      fuzz/shapes/drawn-6@view: panic at step 7
      fuzz/shapes/scalar: panic at step 2
      resize/reported-shape/scalar: panic at step 5
      resize/reported-size/scalar: panic at step 5
      resize/run/scalar: panic at step 6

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
    symptoms:
      buffers/no-elements@array: refused at step 3
      fuzz/shapes/drawn-3@array: refused at step 4
      fuzz/shapes/drawn-6@array: refused at step 4
      fuzz/shapes/drawn-7@array: refused at step 4
      fuzz/shapes/drawn-8@array: refused at step 4
      fuzz/shapes/zero-size@array: refused at step 4
      resize/empty/inner@array: refused at step 5
      resize/empty/vector@array: refused at step 5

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
      - fuzz/models/describe-later-type@bytes
      - fuzz/models/describe-float8@bytes
    symptoms:
      types/reported-packed/int2: field at step 4
      types/reported-packed/int4: field at step 4
      types/reported-packed/uint4: field at step 4
      types/reported-recent/bfloat16: field at step 4
      types/reported-recent/float8e4m3fn: field at step 4
      types/reported-recent/float8e5m2: field at step 4
      types/reported/complex128: field at step 3
      types/reported/float16: field at step 3
      types/reported/float64: field at step 3
      types/reported/uint16: field at step 3
      types/reported/uint32: field at step 3
      types/reported/uint64: field at step 3
      fuzz/models/describe-later-type@bytes: field at step 7
      fuzz/models/describe-float8@bytes: field at step 8

  - reason: >-
      WriteToTensorAsVector does not copy. It leaves the tensor read-only, and pointing at Go memory
      that the collector frees.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - strings/before-allocate
      - strings/dropped-input
      - strings/resized
      - fuzz/models/string-resize
    symptoms:
      strings/before-allocate: anything from step 2
      strings/dropped-input: anything from step 3
      strings/resized: anything from step 3
      fuzz/models/string-resize: anything from step 3

  - reason: >-
      WriteToTensorAsVector checks neither the tensor's type nor the number of strings, and has no
      way to refuse.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - messages/wrong-type
      - strings/strings-for-numbers
      - strings/too-many
    symptoms:
      messages/wrong-type: anything from step 3
      strings/strings-for-numbers: anything from step 3
      strings/too-many: anything from step 3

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
    symptoms:
      leaks/failed-open/no-interpreter: anything from step 1
      loading/cannot-run-with-options/custom-operator: anything from step 1
      loading/cannot-run-with-options/operator-version: anything from step 1
      messages/model/operator-version-with-options: anything from step 1
      messages/model/with-options: anything from step 1

  - reason: >-
      NewModelFromFile maps the file, so changing the file changes the model or kills the process.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - lifetime/file-changed/emptied
      - lifetime/file-changed/overwritten
    symptoms:
      lifetime/file-changed/emptied: anything from step 3
      lifetime/file-changed/overwritten: anything from step 3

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
    symptoms:
      messages/failed-allocation: poor-message at step 3
      messages/failed-invoke: poor-message at step 3
      messages/model/custom-operator: poor-message at step 1
      messages/model/missing-file: poor-message at step 1
      messages/model/operator-version: poor-message at step 1
      messages/model/schema-version: poor-message at step 1
      messages/not-allocated: poor-message at step 4
