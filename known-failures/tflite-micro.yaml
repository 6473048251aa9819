# Faults of tflite-micro 0.dev20261023182759. The tests show each by direct calls.
version: 1
backend: tflite-micro
failures:
  - reason: >-
      set_input ignores an array's byte order, so a big-endian one gives wrong numbers silently.
    outcomes: [fail]
    cases:
      - buffers/input-layout-by-type/big-endian-int16
      - buffers/input-layout/big-endian
      - reuse/settled-input-layout/big-endian
    symptoms:
      buffers/input-layout-by-type/big-endian-int16: values at step 6
      buffers/input-layout/big-endian: values at step 9
      reuse/settled-input-layout/big-endian: values at step 10

  - reason: >-
      set_input takes a uint16 array for one of no type, so a uint16 input cannot be set.
    outcomes: [fail]
    cases:
      - fuzz/models/uint16
      - fuzz/models/uint16-rank0
      - fuzz/models/uint16-rank3
      - fuzz/models/uint16-rank5
      - fuzz/models/uint16-rank7
      - fuzz/models/uint16-rank8
      - types/write/uint16
    symptoms:
      fuzz/models/uint16: refused at step 3
      fuzz/models/uint16-rank0: refused at step 3
      fuzz/models/uint16-rank3: refused at step 5
      fuzz/models/uint16-rank5: refused at step 5
      fuzz/models/uint16-rank7: refused at step 3
      fuzz/models/uint16-rank8: refused at step 3
      types/write/uint16: refused at step 3

  - reason: >-
      The model is not verified. Another identifier, missing weights and unknown versions are
      accepted, and a missing graph or tensor is a crash.
    outcomes: [crash, fail]
    cases:
      - loading/cannot-run/operator-version
      - loading/cannot-run/schema-version
      - loading/cannot-run/tensor-index
      - loading/failure-spares-others
      - loading/no-graph
      - loading/not-a-model/identifier
      - loading/truncated-weights/external-bytes
      - loading/truncated-weights/external-path
    symptoms:
      loading/cannot-run/operator-version: accepted at step 1
      loading/cannot-run/schema-version: accepted at step 1
      loading/cannot-run/tensor-index: exit at step 5
      loading/failure-spares-others: accepted at step 3
      loading/no-graph: exit at step 2
      loading/not-a-model/identifier: accepted at step 1
      loading/truncated-weights/external-bytes: accepted at step 1
      loading/truncated-weights/external-path: accepted at step 1

  - reason: >-
      Each call for a tensor's details leaks the arrays and the dictionary that it makes.
    outcomes: [fail]
    cases:
      - leaks/small/describe
    symptoms:
      leaks/small/describe: leak at step 3

  - reason: >-
      The details of a bfloat16 tensor crash, since numpy has no type of the number that is asked
      for.
    outcomes: [crash]
    cases:
      - types/reported-recent/bfloat16
    symptoms:
      types/reported-recent/bfloat16: exit at step 4

  - reason: >-
      Constants that are stored after the flatbuffer are not read, and the model runs without them.
    blame: runtime
    outcomes: [fail]
    cases:
      - loading/external-weights/bytes
      - loading/external-weights/path
      - loading/weights-after-flatbuffer/bytes
      - loading/weights-after-flatbuffer/path
      - operators/weights-after-flatbuffer
    symptoms:
      loading/external-weights/bytes: values at step 6
      loading/external-weights/path: values at step 6
      loading/weights-after-flatbuffer/bytes: values at step 5
      loading/weights-after-flatbuffer/path: values at step 5
      operators/weights-after-flatbuffer: values at step 5

  - reason: >-
      ADD goes by the type that its result is declared to have, even if its operands have another.
      TFLite's own int8 add model declares its inner tensor as float32.
    blame: runtime
    outcomes: [fail]
    cases:
      - quantization/add-saturates/int8-high
      - quantization/add-saturates/int8-low
      - quantization/add/int8
    symptoms:
      quantization/add-saturates/int8-high: values at step 5
      quantization/add-saturates/int8-low: values at step 5
      quantization/add/int8: values at step 5

  - reason: >-
      SVDF crashes without its optional bias, which is the catalogued fault micro-svdf-no-bias.
    blame: runtime
    outcomes: [crash]
    cases:
      - fuzz/operators/svdf
    symptoms:
      fuzz/operators/svdf: exit at step 1

  - reason: >-
      RELU6 ignores its output's scale, which is the catalogued fault micro-relu6-output-scale.
    blame: runtime
    outcomes: [fail]
    cases:
      - operators/relu6-fine-output
    symptoms:
      operators/relu6-fine-output: values at step 5
