# Faults of the stock tflite-runtime wheel. The tests show each by direct calls.
version: 1
backend: tflite-runtime
failures:
  - reason: set_tensor ignores an array's byte order, so a big-endian one gives wrong numbers silently.
    outcomes: [fail]
    cases:
      - buffers/input-layout/big-endian
      - buffers/input-layout-by-type/big-endian-int16
      - buffers/input-layout-by-type/big-endian-int64
      - reuse/settled-input-layout/big-endian
      - signatures/byte-order
    symptoms:
      buffers/input-layout/big-endian: values at step 9
      buffers/input-layout-by-type/big-endian-int16: values at step 6
      buffers/input-layout-by-type/big-endian-int64: values at step 6
      reuse/settled-input-layout/big-endian: values at step 10
      signatures/byte-order: values at step 3

  - reason: get_tensor raises "Invalid tensor size." for an output that invoking has rightly left empty.
    outcomes: [fail]
    cases: [resize/late-size-empty/first-run, resize/late-size-empty/later-run]
    symptoms:
      resize/late-size-empty/first-run: refused at step 5
      resize/late-size-empty/later-run: refused at step 8

  - reason: >-
      set_tensor is documented for inputs, but takes any index. Given a constant's, it writes to the
      read-only mapping of the model's file.
    outcomes: [crash]
    cases: [order/write-to-constant]
    symptoms:
      order/write-to-constant: exit at step 4

  - reason: get_tensor reads the count of strings from a tensor that has no bytes yet.
    outcomes: [crash]
    cases: [strings/unset/read-input, strings/unset/read-output]
    symptoms:
      strings/unset/read-input: exit at step 4
      strings/unset/read-output: exit at step 4

  - reason: Given an object array of no dimensions, set_tensor stores the string's address, not its text.
    outcomes: [fail]
    cases:
      - strings/scalar
      - fuzz/models/string-scalar@array
      - fuzz/models/string-rank0@array
    symptoms:
      strings/scalar: values at step 5
      fuzz/models/string-scalar@array: values at step 5
      fuzz/models/string-rank0@array: values at step 5

  - reason: For a scalar, the function from tensor() gives a copy, which cannot be written, and not a view.
    outcomes: [fail]
    cases:
      - buffers/tiny/scalar@view
      - resize/run/scalar@view
      - fuzz/shapes/scalar@view
      - fuzz/shapes/drawn-1@view
      - fuzz/shapes/drawn-3@view
      - fuzz/shapes/drawn-6@view
      - fuzz/models/scalar@view
      - fuzz/models/int8-rank0@view
    symptoms:
      buffers/tiny/scalar@view: refused at step 3
      resize/run/scalar@view: refused at step 8
      fuzz/shapes/scalar@view: refused at step 4
      fuzz/shapes/drawn-1@view: refused at step 4
      fuzz/shapes/drawn-3@view: refused at step 9
      fuzz/shapes/drawn-6@view: refused at step 9
      fuzz/models/scalar@view: refused at step 3
      fuzz/models/int8-rank0@view: refused at step 3

  - reason: A model is not verified, so an offset that points outside it is followed.
    outcomes: [crash]
    cases: [loading/not-a-model/root-path, loading/not-a-model/root-bytes]
    symptoms:
      loading/not-a-model/root-path: exit at step 2
      loading/not-a-model/root-bytes: exit at step 2

  - reason: >-
      A model is not verified, so one that is cut short is read past its end. What happens depends
      on the memory that follows it.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - loading/truncated/header-path
      - loading/truncated/header-bytes
      - loading/truncated/half-path
      - loading/truncated/half-bytes
      - loading/truncated-weights/inline-path
      - loading/truncated-weights/inline-bytes
    symptoms:
      loading/truncated/header-path: anything from step 1
      loading/truncated/header-bytes: anything from step 1
      loading/truncated/half-path: anything from step 1
      loading/truncated/half-bytes: anything from step 1
      loading/truncated-weights/inline-path: anything from step 1
      loading/truncated-weights/inline-bytes: anything from step 1

  - reason: get_tensor_details crashes on a sparse tensor that has no block map.
    outcomes: [crash]
    cases: [metadata/sparse]
    symptoms:
      metadata/sparse: exit at step 3

  - reason: GATHER reads the count of strings from an input that has no bytes yet.
    blame: runtime
    outcomes: [crash]
    cases: [strings/unset/invoke]
    symptoms:
      strings/unset/invoke: exit at step 4

  - reason: A negative dimension is accepted if another dimension is zero.
    blame: runtime
    outcomes: [fail]
    cases: [resize/impossible-shape/zero-and-negative]
    symptoms:
      resize/impossible-shape/zero-and-negative: accepted at step 3

  - reason: resize_tensor_input lets numpy 1 wrap a dimension to 32 bits.
    outcomes: [fail]
    cases: [resize/impossible-shape/wraps-to-2]
    symptoms:
      resize/impossible-shape/wraps-to-2: accepted at step 3

  - reason: set_tensor does not know numpy's uint16, although the runtime has the type.
    outcomes: [fail]
    cases:
      - types/write/uint16@array
      - fuzz/models/uint16@array
      - fuzz/models/uint16-rank0@array
      - fuzz/models/uint16-rank1@array
      - fuzz/models/uint16-rank2@array
      - fuzz/models/uint16-rank3@array
      - fuzz/models/uint16-rank4@array
      - fuzz/models/uint16-rank5@array
      - fuzz/models/uint16-rank7@array
      - fuzz/models/uint16-rank8@array
    symptoms:
      types/write/uint16@array: refused at step 3
      fuzz/models/uint16@array: refused at step 3
      fuzz/models/uint16-rank0@array: refused at step 3
      fuzz/models/uint16-rank1@array: refused at step 4
      fuzz/models/uint16-rank2@array: refused at step 4
      fuzz/models/uint16-rank3@array: refused at step 5
      fuzz/models/uint16-rank4@array: refused at step 3
      fuzz/models/uint16-rank5@array: refused at step 5
      fuzz/models/uint16-rank7@array: refused at step 3
      fuzz/models/uint16-rank8@array: refused at step 3

  - reason: get_signature_list and get_signature_runner leave a few kilobytes behind at each call.
    outcomes: [fail]
    cases: [leaks/small/signature]
    symptoms:
      leaks/small/signature: leak at step 3

  - reason: >-
      set_tensor of strings drops the input's shape signature. Its -1 is no longer reported, and a
      strict resize is refused.
    outcomes: [fail]
    cases:
      - fuzz/models/string-details@array
      - fuzz/models/string-rank3@array
      - fuzz/models/string-rank8@array
      - fuzz/models/string-resize@array
      - fuzz/models/string-rank2@array
    symptoms:
      fuzz/models/string-details@array: field at step 6
      fuzz/models/string-rank3@array: field at step 6
      fuzz/models/string-rank8@array: field at step 10
      fuzz/models/string-resize@array: untrue-info at step 6
      fuzz/models/string-rank2@array: untrue-info at step 11

  - reason: Once XNNPACK has part of a graph with a float16 input, a resize kills the process.
    blame: runtime
    outcomes: [crash]
    cases:
      - fuzz/models/float16-resize
      - fuzz/models/float16-rank4@array
      - fuzz/models/float16-rank8@array
    symptoms:
      fuzz/models/float16-resize: exit at step 7
      fuzz/models/float16-rank4@array: exit at step 7
      fuzz/models/float16-rank8@array: exit at step 7

  - reason: >-
      The interpreter keeps the caller's own list of delegates, not a copy. Emptying that list
      destroys a delegate that is still in use.
    outcomes: [crash]
    cases: [delegates/released/list]
    symptoms:
      delegates/released/list: exit at step 4
