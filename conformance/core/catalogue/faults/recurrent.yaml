# Recurrent operators.
version: 1
faults:
  - id: svdf-int8-relu
    summary: SVDF in int8 demands the activation RELU, and then does not apply it.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: SVDF, types: int8}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", micro: "0.dev20261023182759"}

  - id: bidirectional-rnn-second-input
    summary: >-
      BIDIRECTIONAL_SEQUENCE_RNN that is not time major gives its backward cell the first input,
      where a second one without weights is meant for it.
    effects: wrong values
    spares: {elements: [[0, 0, 0]]}
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: BIDIRECTIONAL_SEQUENCE_RNN, when: batch_major_with_backward_input}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all"}

  - id: bidirectional-rnn-dynamic-range
    summary: >-
      BIDIRECTIONAL_SEQUENCE_RNN with int8 weights, time major, repeats its whole pass for each time
      step. With merged outputs it can crash.
    effects: [wrong values, crash]
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: BIDIRECTIONAL_SEQUENCE_RNN, when: time_major_with_int8_weights}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all"}

  - id: bidirectional-lstm-merged-state
    summary: >-
      BIDIRECTIONAL_SEQUENCE_LSTM with merged outputs, not time major, keeps the state of every
      batch but the first in the wrong place, even outside its tensor.
    effects: [wrong values, crash]
    at: [invoke, afterwards]
    spares: {outputs: [0]}
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: BIDIRECTIONAL_SEQUENCE_LSTM, when: merged_batches}
    unstable: true
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all"}

  - id: lstm-wide-projection
    summary: >-
      An LSTM in float32 whose projection is wider than its cell writes past its scratch memory.
    effects: [wrong values, crash]
    at: [invoke, afterwards]
    ordinary: true
    kernels: [builtin, reference]
    trigger:
      operators: [LSTM, UNIDIRECTIONAL_SEQUENCE_LSTM, BIDIRECTIONAL_SEQUENCE_LSTM]
      types: float32
      when: projection_wider_than_cell
    unstable: true
    versions: {litert: "all", library: "2.17.1, 2.23.0"}

  - id: lstm-int8-peephole
    summary: >-
      An LSTM in int8 applies as many peephole weights as it has outputs, not as it has cells.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger:
      operators: [LSTM, UNIDIRECTIONAL_SEQUENCE_LSTM]
      types: int8
      when: peephole_with_projection
    unstable: true
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all"}
