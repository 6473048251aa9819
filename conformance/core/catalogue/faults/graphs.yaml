# Faults that need several operators, each of which is right alone.
version: 1
faults:
  - id: transpose-then-square
    summary: BATCH_MATMUL of a transposed tensor with itself gives wrong values.
    effects: wrong values
    ordinary: true
    kernels: xnnpack
    trigger: {operators: BATCH_MATMUL, when: transposed_tensor_twice}
    versions: {litert: "2.1.0 to 2.4.1", library: "2.22.0 to 2.23.0", litertjs: "2.5.3"}

  - id: dequantized-constant-output
    summary: >-
      DEQUANTIZE of a constant, or DENSIFY, leaves its result unwritten if that is an output of the
      model. If nothing else is delegated, invoke fails.
    effects: [wrong values, refusal]
    spares: {outputs: [1]}
    stray_values: true
    ordinary: true
    kernels: xnnpack
    trigger: {operators: [DEQUANTIZE, DENSIFY], when: constant_made_an_output}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all", litertjs: "2.5.3"}

  - id: reshape-shared-buffer
    summary: >-
      A result that is still needed is overwritten, if it was computed in place and an operator then
      works in place on its reshaped copy.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger:
      operators: [ADD, SUB, MUL, DIV, SOFTMAX, DYNAMIC_UPDATE_SLICE, RESHAPE, EXPAND_DIMS, SQUEEZE,
        BITCAST]
      when: overwritten_while_needed
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "2.17.1 to 2.23.0"}
