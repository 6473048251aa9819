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

  - reason: >-
      A heap buffer is read from its position and a direct one from its start, while both are
      checked by capacity. An unrewound heap buffer writes nothing, and the previous input runs
      again.
    outcomes: [fail]
    cases:
      - buffers/input-layout/unrewound@byte-buffer
      - buffers/input-layout/unrewound@typed-buffer

  - reason: A tensor with no elements counts as unallocated, and an array of length 0 is refused.
    outcomes: [fail]
    cases:
      - buffers/no-elements@byte-buffer
      - buffers/no-elements@direct-byte-buffer
      - buffers/no-elements@direct-typed-buffer
      - buffers/no-elements@typed-buffer
      - fuzz/shapes/drawn-3@byte-buffer
      - fuzz/shapes/drawn-3@direct-byte-buffer
      - fuzz/shapes/drawn-3@direct-typed-buffer
      - fuzz/shapes/drawn-3@typed-buffer
      - fuzz/shapes/drawn-6@byte-buffer
      - fuzz/shapes/drawn-6@direct-byte-buffer
      - fuzz/shapes/drawn-6@direct-typed-buffer
      - fuzz/shapes/drawn-6@typed-buffer
      - fuzz/shapes/drawn-7@byte-buffer
      - fuzz/shapes/drawn-7@direct-byte-buffer
      - fuzz/shapes/drawn-7@direct-typed-buffer
      - fuzz/shapes/drawn-7@typed-buffer
      - fuzz/shapes/drawn-8@byte-buffer
      - fuzz/shapes/drawn-8@direct-byte-buffer
      - fuzz/shapes/drawn-8@direct-typed-buffer
      - fuzz/shapes/drawn-8@typed-buffer
      - fuzz/shapes/zero-size@byte-buffer
      - fuzz/shapes/zero-size@direct-byte-buffer
      - fuzz/shapes/zero-size@direct-typed-buffer
      - fuzz/shapes/zero-size@typed-buffer
      - resize/empty/inner@byte-buffer
      - resize/empty/inner@direct-byte-buffer
      - resize/empty/inner@direct-typed-buffer
      - resize/empty/inner@typed-buffer
      - resize/empty/vector

  - reason: >-
      DataType lacks float16, float64, uint32, uint64 and the complex types, so such a tensor cannot
      be fetched, even for a ByteBuffer.
    outcomes: [fail]
    cases:
      - metadata/byte-size/complex128
      - metadata/byte-size/float16
      - types/extremes/complex128@byte-buffer
      - types/extremes/complex128@direct-byte-buffer
      - types/extremes/float64
      - types/extremes/uint32@byte-buffer
      - types/extremes/uint32@direct-byte-buffer
      - types/extremes/uint64@byte-buffer
      - types/extremes/uint64@direct-byte-buffer
      - types/nan-bits/float16@byte-buffer
      - types/nan-bits/float16@direct-byte-buffer
      - types/not-finite/float16@byte-buffer
      - types/not-finite/float16@direct-byte-buffer
      - types/not-finite/float64
      - types/read-constant/complex128
      - types/read-constant/complex64
      - types/read-constant/float64
      - types/read-constant/uint64
      - types/reported/complex128
      - types/reported/complex64
      - types/reported/float16
      - types/reported/float64
      - types/reported/uint32
      - types/reported/uint64
      - types/write-complex/complex128@byte-buffer
      - types/write-complex/complex128@direct-byte-buffer
      - types/write-complex/complex64@byte-buffer
      - types/write-complex/complex64@direct-byte-buffer
      - types/zeros-and-subnormals/float16@byte-buffer
      - types/zeros-and-subnormals/float16@direct-byte-buffer
      - types/zeros-and-subnormals/float64

  - reason: >-
      A String is written with a terminating NUL, and in JNI's modified UTF-8, so the model sees
      other bytes.
    outcomes: [fail]
    cases: [strings/write/equal]

  - reason: >-
      Strings, tensor names and paths pass through JNI's modified UTF-8. A string that is read ends
      at its first NUL, and characters past U+FFFF and bytes that are not UTF-8 are mangled.
    outcomes: [fail]
    cases:
      - loading/file-name/emoji
      - metadata/find/non-ascii
      - metadata/name/non-ascii
      - strings/read/empty-and-nul
      - strings/read/text
      - strings/reverse/not-utf-8

  - reason: A run does not count its inputs, so one that is left out keeps its old data.
    outcomes: [fail]
    cases:
      - messages/signature/missing
      - multiple/one-call-count/too-few
      - signatures/bad-call/missing-input

  - reason: A run refuses an empty list of inputs, even for a model that has none.
    outcomes: [fail]
    cases: [multiple/no-inputs]

  - reason: An unknown signature key or input name gives a bare NullPointerException.
    outcomes: [fail]
    cases:
      - messages/signature/key
      - messages/signature/misspelt

  - reason: >-
      runSignature runs the first graph whatever the key, taking the signature's tensor indices to
      be that graph's. Other signatures give wrong numbers or stray errors.
    outcomes: [fail]
    cases:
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

  - reason: >-
      The flag that says that tensors are allocated stays set after a failed resize or allocation,
      so allocateTensors does nothing and reports success.
    outcomes: [fail]
    cases:
      - order/failed-allocation-twice
      - resize/refusal-changes-nothing

  - reason: >-
      When the interpreter cannot be made, the model that was loaded for it is not freed, and its
      file stays open.
    outcomes: [fail]
    cases: [leaks/failed-open/no-interpreter]

  - reason: >-
      byte[] stands for both int8 and uint8, so a negative value for a uint8 tensor is taken as its
      bits.
    outcomes: [fail]
    cases: [types/wrong-sign/int8-for-uint8]

  - reason: >-
      The model's buffer or mapped file is used in place, as the C API does, so changing it changes
      the model.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - lifetime/bytes-changed
      - lifetime/file-changed/emptied
      - lifetime/file-changed/overwritten

  - reason: TFLite 2.6.2 accepts a dense layer with a scale for each channel, and computes zeros.
    outcomes: [fail]
    cases: [quantization/per-channel-dense]

  - reason: TFLite 2.6.2 accepts a negative dimension beside a zero.
    outcomes: [fail]
    cases: [resize/impossible-shape/zero-and-negative]

  - reason: >-
      TFLite 2.6.2 aborts on broadcasts over more axes than a kernel allows for, from rank 5 for
      MUL, SQUARED_DIFFERENCE and integer ADD.
    outcomes: [crash]
    cases:
      - fuzz/shapes/high-rank@byte-buffer
      - fuzz/shapes/high-rank@direct-byte-buffer
      - fuzz/shapes/high-rank@direct-typed-buffer
      - fuzz/shapes/high-rank@nested
      - fuzz/shapes/high-rank@typed-buffer
      - operators/mul-rank-5
      - operators/squared-difference-rank-5
      - probes/broadcast-rank/rank-7
      - probes/broadcast-rank/rank-8

  - reason: In TFLite 2.6.2, XNNPACK's PRELU reads past the end of a single slope.
    outcomes: [fail, crash]
    unstable: true
    cases: [operators/prelu-shared-slope]

  - reason: >-
      In TFLite 2.6.2, XNNPACK's convolutions with SAME padding can miss the image if a stride skips
      its edge.
    outcomes: [fail]
    cases:
      - operators/stride-past-filter/conv
      - operators/stride-past-filter/depthwise

  - reason: TFLite 2.6.2 divides the least int32 by -1, which traps.
    outcomes: [crash]
    cases: [probes/binary/divide-overflow]
