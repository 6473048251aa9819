# Faults of org.tensorflow.lite in ai.djl.tflite:tflite-engine 0.27.0, which has TFLite 2.6.2.
version: 1
backend: java
failures:
  - reason: >-
      The order of a ByteBuffer is not checked, so a big-endian one, which is Java's default, is
      read and filled in the wrong order.
    outcomes: [fail]
    cases:
      - buffers/first-output-layout/big-endian@byte-buffer
      - buffers/first-output-layout/big-endian@direct-byte-buffer
      - buffers/input-layout-by-type/big-endian-int16@byte-buffer
      - buffers/input-layout-by-type/big-endian-int16@direct-byte-buffer
      - buffers/input-layout-by-type/big-endian-int64@byte-buffer
      - buffers/input-layout-by-type/big-endian-int64@direct-byte-buffer
      - buffers/input-layout/big-endian@byte-buffer
      - buffers/input-layout/big-endian@direct-byte-buffer
      - buffers/output-layout/big-endian@byte-buffer
      - buffers/output-layout/big-endian@direct-byte-buffer
      - reuse/settled-input-layout/big-endian@byte-buffer
      - reuse/settled-input-layout/big-endian@direct-byte-buffer
      - reuse/settled-output-layout/big-endian@byte-buffer
      - reuse/settled-output-layout/big-endian@direct-byte-buffer
      - signatures/byte-order@byte-buffer
      - signatures/byte-order@direct-byte-buffer
    symptoms:
      buffers/first-output-layout/big-endian@byte-buffer: values at step 6
      buffers/first-output-layout/big-endian@direct-byte-buffer: values at step 6
      buffers/input-layout-by-type/big-endian-int16@byte-buffer: values at step 6
      buffers/input-layout-by-type/big-endian-int16@direct-byte-buffer: values at step 6
      buffers/input-layout-by-type/big-endian-int64@byte-buffer: values at step 6
      buffers/input-layout-by-type/big-endian-int64@direct-byte-buffer: values at step 6
      buffers/input-layout/big-endian@byte-buffer: values at step 9
      buffers/input-layout/big-endian@direct-byte-buffer: values at step 9
      buffers/output-layout/big-endian@byte-buffer: values at step 9
      buffers/output-layout/big-endian@direct-byte-buffer: values at step 9
      reuse/settled-input-layout/big-endian@byte-buffer: values at step 10
      reuse/settled-input-layout/big-endian@direct-byte-buffer: values at step 10
      reuse/settled-output-layout/big-endian@byte-buffer: values at step 10
      reuse/settled-output-layout/big-endian@direct-byte-buffer: values at step 10
      signatures/byte-order@byte-buffer: values at step 3
      signatures/byte-order@direct-byte-buffer: values at step 3

  - reason: >-
      A heap buffer is read from its position and a direct one from its start, while both are
      checked by capacity. An unrewound heap buffer writes nothing, and the previous input runs
      again.
    outcomes: [fail]
    cases:
      - buffers/input-layout/unrewound@byte-buffer
      - buffers/input-layout/unrewound@typed-buffer
    symptoms:
      buffers/input-layout/unrewound@byte-buffer: values at step 9
      buffers/input-layout/unrewound@typed-buffer: values at step 9

  - reason: >-
      A String is written with a terminating NUL, so the model sees one byte more than it was given.
    outcomes: [fail]
    cases:
      - strings/write/equal
    symptoms:
      strings/write/equal: values at step 5

  - reason: >-
      Strings, tensor names and paths pass through JNI's modified UTF-8. A string that is read ends
      at its first NUL, and characters past U+FFFF and bytes that are not UTF-8 are mangled.
    outcomes: [fail]
    cases:
      - loading/file-name/emoji
      - metadata/find/non-ascii
      - metadata/name/non-ascii
      - metadata/find/converter
      - metadata/find/digit
      - metadata/find/long
      - metadata/find/prefix-of-another
      - metadata/find/spaces
      - metadata/find/upper-case
      - metadata/name/converter
      - metadata/name/digit
      - metadata/name/long
      - metadata/name/prefix-of-another
      - metadata/name/spaces
      - metadata/name/upper-case
      - strings/read/empty-and-nul
      - strings/read/text
      - strings/reverse/not-utf-8
    symptoms:
      loading/file-name/emoji: refused at step 1
      metadata/find/non-ascii: refused at step 3
      metadata/name/non-ascii: field at step 3
      metadata/find/converter: untrue-info at step 2
      metadata/find/digit: untrue-info at step 2
      metadata/find/long: untrue-info at step 2
      metadata/find/prefix-of-another: untrue-info at step 2
      metadata/find/spaces: untrue-info at step 2
      metadata/find/upper-case: untrue-info at step 2
      metadata/name/converter: untrue-info at step 2
      metadata/name/digit: untrue-info at step 2
      metadata/name/long: untrue-info at step 2
      metadata/name/prefix-of-another: untrue-info at step 2
      metadata/name/spaces: untrue-info at step 2
      metadata/name/upper-case: untrue-info at step 2
      strings/read/empty-and-nul: values at step 5
      strings/read/text: values at step 5
      strings/reverse/not-utf-8: values at step 5

  - reason: A run does not count its inputs, so one that is left out keeps its old data.
    outcomes: [fail]
    cases:
      - messages/signature/missing
      - multiple/one-call-count/too-few
      - signatures/bad-call/missing-input
    symptoms:
      messages/signature/missing: accepted at step 3
      multiple/one-call-count/too-few: accepted at step 7
      signatures/bad-call/missing-input: accepted at step 4

  - reason: An unknown signature key or input name gives a bare NullPointerException.
    outcomes: [fail]
    cases:
      - messages/signature/key
      - messages/signature/misspelt
    symptoms:
      messages/signature/key: poor-message at step 3
      messages/signature/misspelt: poor-message at step 3

  - reason: >-
      runSignature runs the first graph whatever the key, taking the signature's tensor indices to
      be that graph's. Other signatures give wrong numbers or stray errors.
    outcomes: [fail]
    cases:
      - capacity/signature-calls
      - signatures/alternate
      - signatures/bad-secondary-call/missing-input
      - signatures/bad-secondary-call/misspelt-input
      - signatures/bad-secondary-call/unequal-lengths
      - signatures/call/secondary
      - signatures/declared-size-again
      - signatures/failed-invoke
      - signatures/held/secondary
      - signatures/main-graph-afterwards
      - signatures/mixed@byte-buffer
      - signatures/mixed@direct-byte-buffer
      - signatures/mixed@nested
      - signatures/non-ascii
      - signatures/strings
      - signatures/two-secondary
      - signatures/without-allocate
      - state/per-signature
      - fuzz/models/several-signatures
      - fuzz/models/int32-rank2
      - fuzz/models/uint8-rank0
      - fuzz/models/float32-rank1-2
    symptoms:
      capacity/signature-calls: values at step 4
      signatures/alternate: values at step 4
      signatures/bad-secondary-call/missing-input: values at step 3
      signatures/bad-secondary-call/misspelt-input: values at step 3
      signatures/bad-secondary-call/unequal-lengths: values at step 3
      signatures/call/secondary: values at step 3
      signatures/declared-size-again: refused at step 3
      signatures/failed-invoke: refused at step 3
      signatures/held/secondary: values at step 5
      signatures/main-graph-afterwards: values at step 3
      signatures/mixed@byte-buffer: refused at step 3
      signatures/mixed@direct-byte-buffer: refused at step 3
      signatures/mixed@nested: refused at step 3
      signatures/non-ascii: refused at step 3
      signatures/strings: refused at step 3
      signatures/two-secondary: values at step 4
      signatures/without-allocate: values at step 4
      state/per-signature: values at step 4
      fuzz/models/several-signatures: values at step 3
      fuzz/models/int32-rank2: values at step 3
      fuzz/models/uint8-rank0: values at step 3
      fuzz/models/float32-rank1-2: values at step 3

  - reason: >-
      Tensor.shape() is refreshed only after an allocation, so it is stale for an output that each
      invoke sizes. An array of the right shape is refused, and one of the old shape gets part of
      the result.
    outcomes: [fail]
    cases:
      - resize/late-size@nested
      - resize/late-size-one-call
      - resize/late-size-reported/shape
      - resize/late-size-values@nested
      - fuzz/models/string-rank2@nested
      - fuzz/models/string-resize
    symptoms:
      resize/late-size@nested: size at step 8
      resize/late-size-one-call: size at step 5
      resize/late-size-reported/shape: field at step 6
      resize/late-size-values@nested: size at step 8
      fuzz/models/string-rank2@nested: size at step 19
      fuzz/models/string-resize: size at step 10

  - reason: >-
      The flag that says that tensors are allocated stays set after a failed resize or allocation,
      so allocateTensors does nothing and reports success.
    outcomes: [fail]
    cases:
      - order/failed-allocation-twice
      - resize/refusal-changes-nothing
    symptoms:
      order/failed-allocation-twice: accepted at step 4
      resize/refusal-changes-nothing: refused at step 9

  - reason: >-
      A run resizes its inputs to fit, and does not undo that if it is then refused. The next run
      resizes back, which clears the model's state.
    outcomes: [fail]
    cases:
      - resize/none-after-refused-run
      - state/survives-refused-shape
    symptoms:
      resize/none-after-refused-run: field at step 4
      state/survives-refused-shape: values at step 6

  - reason: >-
      When the interpreter cannot be made, the model that was loaded for it is not freed, and its
      file stays open.
    outcomes: [fail]
    cases:
      - leaks/failed-open/no-interpreter
    symptoms:
      leaks/failed-open/no-interpreter: leak at step 1

  - reason: >-
      byte[] stands for both int8 and uint8, so a negative value for a uint8 tensor is taken as its
      bits.
    outcomes: [fail]
    cases:
      - types/wrong-sign/int8-for-uint8
    symptoms:
      types/wrong-sign/int8-for-uint8: accepted at step 1

  - reason: >-
      The model's buffer is used in place, as the Javadoc says, so changing it changes the model.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - lifetime/bytes-changed
    symptoms:
      lifetime/bytes-changed: anything from step 3

  - reason: The model's file is mapped, so changing the file changes the model or kills the process.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - lifetime/file-changed/emptied
      - lifetime/file-changed/overwritten
    symptoms:
      lifetime/file-changed/emptied: anything from step 3
      lifetime/file-changed/overwritten: anything from step 3

  - reason: TFLite 2.6.2 accepts a dense layer with a scale for each channel, and computes zeros.
    blame: runtime
    outcomes: [fail]
    cases:
      - quantization/per-channel-dense
    symptoms:
      quantization/per-channel-dense: values at step 6

  - reason: TFLite 2.6.2 accepts a negative dimension beside a zero.
    blame: runtime
    outcomes: [fail]
    cases:
      - resize/impossible-shape/zero-and-negative
    symptoms:
      resize/impossible-shape/zero-and-negative: accepted at step 3

  - reason: >-
      TFLite 2.6.2 aborts on broadcasts over more axes than a kernel allows for, from rank 5 for
      MUL, SQUARED_DIFFERENCE and integer ADD.
    blame: runtime
    outcomes: [crash]
    cases:
      - fuzz/shapes/high-rank@byte-buffer
      - fuzz/shapes/high-rank@direct-byte-buffer
      - fuzz/shapes/high-rank@direct-typed-buffer
      - fuzz/shapes/high-rank@nested
      - fuzz/shapes/high-rank@typed-buffer
      - probes/broadcast-rank/rank-7
      - probes/broadcast-rank/rank-8
    symptoms:
      fuzz/shapes/high-rank@byte-buffer: exit at step 5
      fuzz/shapes/high-rank@direct-byte-buffer: exit at step 5
      fuzz/shapes/high-rank@direct-typed-buffer: exit at step 5
      fuzz/shapes/high-rank@nested: exit at step 5
      fuzz/shapes/high-rank@typed-buffer: exit at step 5
      probes/broadcast-rank/rank-7: exit at step 8
      probes/broadcast-rank/rank-8: exit at step 8

  - reason: TFLite 2.6.2 divides the least int32 by -1, which traps.
    blame: runtime
    outcomes: [crash]
    cases:
      - probes/binary/divide-overflow
    symptoms:
      probes/binary/divide-overflow: exit at step 6
