# Faults of the stock ai-edge-litert wheel. The tests show each by direct calls.
version: 1
backend: litert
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

  - reason: &scalar-view For a scalar, the function from tensor() gives a copy, which cannot be written, and not a view.
    outcomes: [fail]
    cases:
      - buffers/tiny/scalar@view
      - fuzz/models/scalar@view
      - fuzz/models/int8-rank0@view
    symptoms:
      buffers/tiny/scalar@view: refused at step 3
      fuzz/models/scalar@view: refused at step 3
      fuzz/models/int8-rank0@view: refused at step 3

  - reason: *scalar-view
    versions: ">=1.1"
    platform: [x86_64, macos, windows]
    outcomes: [fail]
    cases:
      - resize/run/scalar@view
      - fuzz/shapes/scalar@view
      - fuzz/shapes/drawn-1@view
      - fuzz/shapes/drawn-3@view
      - fuzz/shapes/drawn-6@view
    symptoms:
      resize/run/scalar@view: refused at step 8
      fuzz/shapes/scalar@view: refused at step 4
      fuzz/shapes/drawn-1@view: refused at step 4
      fuzz/shapes/drawn-3@view: refused at step 9
      fuzz/shapes/drawn-6@view: refused at step 9

  - reason: On 64-bit Arm, resize_tensor_input crashes on a shape of no dimensions. Only 2.4.1 was tried.
    versions: ">=1.1"
    platform: linux-aarch64
    outcomes: [crash]
    cases:
      - resize/run/scalar
      - resize/reported-shape/scalar
      - resize/reported-size/scalar
      - fuzz/shapes/scalar
      - fuzz/shapes/drawn-1
      - fuzz/shapes/drawn-3
      - fuzz/shapes/drawn-6
    symptoms:
      resize/run/scalar: exit at step 6
      resize/reported-shape/scalar: exit at step 5
      resize/reported-size/scalar: exit at step 5
      fuzz/shapes/scalar: exit at step 2
      fuzz/shapes/drawn-1: exit at step 2
      fuzz/shapes/drawn-3: exit at step 7
      fuzz/shapes/drawn-6: exit at step 7

  - reason: resize_tensor_input lets numpy 1 wrap a dimension to 32 bits. Numpy 2 refuses it.
    outcomes: [fail]
    unstable: true
    cases: [resize/impossible-shape/wraps-to-2]
    symptoms:
      resize/impossible-shape/wraps-to-2: accepted at step 3

  - reason: A float8 tensor is reported and read as int8, so its bits pass for other numbers.
    versions: ">=2.1.6"
    outcomes: [fail]
    cases:
      - types/reported-recent/float8e4m3fn
      - types/reported-recent/float8e5m2
      - types/read-recent/float8e4m3fn
      - types/read-recent/float8e5m2
      - fuzz/models/float8e4m3fn@view
      - fuzz/models/float8e5m2@view
      - fuzz/models/describe-float8@view
    symptoms:
      types/reported-recent/float8e4m3fn: field at step 4
      types/reported-recent/float8e5m2: field at step 4
      types/read-recent/float8e4m3fn: element-type at step 6
      types/read-recent/float8e5m2: element-type at step 6
      fuzz/models/float8e4m3fn@view: element-type at step 6
      fuzz/models/float8e5m2@view: element-type at step 6
      fuzz/models/describe-float8@view: element-type at step 6

  - reason: A model's file is not verified, so an offset that points outside it is followed.
    versions: "<2.1.6"
    outcomes: [crash]
    cases: [loading/not-a-model/root-path]
    symptoms:
      loading/not-a-model/root-path: exit at step 2

  - reason: A model's file is not verified, so one that is cut short runs with zeros for its lost weights.
    versions: "<2.1.6"
    outcomes: [fail]
    cases: [loading/truncated-weights/inline-path]
    symptoms:
      loading/truncated-weights/inline-path: accepted at step 1

  - reason: get_signature_runner leaves a few kilobytes behind at each call.
    versions: "<2.1.6"
    outcomes: [fail]
    cases: [leaks/small/signature]
    symptoms:
      leaks/small/signature: leak at step 3

  - reason: GATHER reads the count of strings from an input that has no bytes yet.
    blame: runtime
    versions: "<2.1.6"
    outcomes: [crash]
    cases: [strings/unset/invoke]
    symptoms:
      strings/unset/invoke: exit at step 4

  - reason: A negative dimension is accepted if another dimension is zero.
    blame: runtime
    versions: "<2.1.5"
    outcomes: [fail]
    cases: [resize/impossible-shape/zero-and-negative]
    symptoms:
      resize/impossible-shape/zero-and-negative: accepted at step 3

  - reason: A negative dimension is accepted for one-byte elements, and the heap may not survive it.
    blame: runtime
    versions: "<2.1.5"
    outcomes: [fail, crash]
    cases: [resize/negative-bytes]
    symptoms:
      resize/negative-bytes: [accepted at step 3, exit from step 3]

  - reason: Once XNNPACK has the graph, a resize to more than its six dimensions kills the process.
    blame: runtime
    versions: "<2.1.5"
    outcomes: [crash]
    cases: [resize/high-rank]
    symptoms:
      resize/high-rank: exit at step 5

  - reason: A bfloat16 tensor is reported as float16.
    versions: "<1.1"
    outcomes: [fail]
    cases: [types/reported-recent/bfloat16]
    symptoms:
      types/reported-recent/bfloat16: field at step 4

  - reason: A resize to no dimensions kills the process.
    versions: "<1.1"
    outcomes: [crash]
    cases:
      - resize/run/scalar
      - resize/reported-shape/scalar
      - resize/reported-size/scalar
      - fuzz/shapes/scalar
      - fuzz/shapes/drawn-1
      - fuzz/shapes/drawn-3
      - fuzz/shapes/drawn-6
    symptoms:
      resize/run/scalar: exit at step 6
      resize/reported-shape/scalar: exit at step 5
      resize/reported-size/scalar: exit at step 5
      fuzz/shapes/scalar: exit at step 2
      fuzz/shapes/drawn-1: exit at step 2
      fuzz/shapes/drawn-3: exit at step 7
      fuzz/shapes/drawn-6: exit at step 7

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

  - reason: >-
      The interpreter keeps the caller's own list of delegates, not a copy. Emptying that list
      destroys a delegate that is still in use.
    outcomes: [crash]
    cases: [delegates/released/list]
    symptoms:
      delegates/released/list: exit at step 4
