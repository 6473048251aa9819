version: 1
faults:
  - id: detection-merge-overrun
    summary: >-
      TFLite_Detection_PostProcess with regular suppression, on several threads, writes past a buffer
      if it keeps more detections in all than for each class.
    effects: [crash, wrong values]
    at: [invoke, afterwards]
    unstable: true
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: TFLite_Detection_PostProcess, when: more_detections_than_for_each_class}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 1.0.1, 1.1.1 to 2.3.0", library: "2.17.1 to 2.23.0"}

  - id: detection-drops-class
    summary: >-
      TFLite_Detection_PostProcess with regular suppression, on N threads, loses every detection of
      class N, counted from 0.
    effects: wrong values
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: TFLite_Detection_PostProcess, when: regular_suppression_of_three_classes}
    versions: {tflite-runtime: "2.14.0", litert: "1.0.0 to 1.0.1, 1.1.1 to 2.4.1", library: "2.17.1 to 2.23.0"}

  - id: suppression-repeats-flat-box
    summary: NON_MAX_SUPPRESSION picks a box of no area again and again, in place of all that follow.
    effects: wrong values
    spares: {elements: [[0]]}
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: [NON_MAX_SUPPRESSION_V4, NON_MAX_SUPPRESSION_V5], when: box_of_no_area}
    versions: {tflite-runtime: "2.14.0", litert: "all", library: "all"}

  - id: hadamard-rank-4
    summary: aeq.hadamard_rotation accepts more than three axes, and leaves most or all of its input unrotated.
    effects: wrong values
    ordinary: true
    kernels: builtin
    trigger: {operators: aeq.hadamard_rotation, when: rotation_past_three_axes}
    versions: {litert: "1.3.0 to 2.4.1", library: "2.22.0 to 2.23.0"}

  - id: case-returns-constant
    summary: >-
      STABLEHLO_CASE writes to a constant that a branch returns, and so crashes if the model is mapped
      from a file.
    effects: crash
    ordinary: true
    kernels: [builtin, reference]
    trigger: {operators: STABLEHLO_CASE, when: branch_returns_a_constant}
    versions: {litert: "1.1.0 to 2.4.1"}
