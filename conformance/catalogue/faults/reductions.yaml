# Faults of reductions and pools.
version: 1
faults:
  - id: mean-five-axes
    summary: MEAN in int8 crashes on five axes with keep_dims.
    effects: crash
    kernels: [builtin, reference]
    trigger: {operators: MEAN, types: [int8, uint8, int16], when: five_axes}
    versions: {litert: "1.0.0 to 2.1.4", library: "2.17.1"}

  - id: mean-axis-twice
    summary: XNNPACK takes a reduction with a repeated axis, and then refuses it.
    effects: refusal
    kernels: xnnpack
    trigger: {operators: [MEAN, SUM, REDUCE_MAX, REDUCE_MIN], when: axis_twice}
    versions: {litert: "1.0.0 to 2.1.4"}

  - id: mean-no-axes
    summary: XNNPACK takes a reduction with an empty list of axes, and then refuses it.
    effects: refusal
    kernels: xnnpack
    trigger: {operators: [MEAN, SUM, REDUCE_MAX, REDUCE_MIN], when: no_axes}
    versions: {litert: "1.0.0 to 1.4.0"}

  - id: sum-reference-kernel
    summary: Quantized SUM wraps around where it should saturate.
    effects: wrong values
    kernels: reference
    trigger: {operators: SUM, types: [int8, uint8, int16], when: saturating_sum}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 2.3.0"}
