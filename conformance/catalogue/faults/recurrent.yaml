# Recurrent operators.
version: 1
faults:
  - id: svdf-int8-relu
    summary: SVDF in int8 demands the activation RELU, and then does not apply it.
    effects: wrong values
    kernels: [builtin, reference]
    trigger: {operators: SVDF, types: int8}
    versions: {}
