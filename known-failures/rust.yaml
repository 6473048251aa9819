# Faults of the crate edgefirst-tflite 0.10.3, all in safe Rust.
version: 1
backend: rust
failures:
  - reason: >-
      An Interpreter does not borrow its Model, which owns the bytes that the runtime goes on
      reading. So dropping the Model first compiles, and is a use after free.
    outcomes: [crash, fail]
    unstable: true
    cases:
      - fuzz/sequences/drawn-3
      - fuzz/sequences/release-model
      - lifetime/names-after-release/model-of-bytes
      - lifetime/names-after-release/model-of-path
      - lifetime/release-small/model
      - lifetime/release/bytes-then-model
      - lifetime/release/model-of-bytes
      - lifetime/release/model-of-path
      - lifetime/release/model-then-bytes
      - lifetime/resize-after-release
      - smoke/release-early
    symptoms:
      fuzz/sequences/drawn-3: anything from step 2
      fuzz/sequences/release-model: anything from step 2
      lifetime/names-after-release/model-of-bytes: anything from step 3
      lifetime/names-after-release/model-of-path: anything from step 3
      lifetime/release-small/model: anything from step 6
      lifetime/release/bytes-then-model: anything from step 2
      lifetime/release/model-of-bytes: anything from step 2
      lifetime/release/model-of-path: anything from step 2
      lifetime/release/model-then-bytes: anything from step 2
      lifetime/resize-after-release: anything from step 3
      smoke/release-early: anything from step 2

  - reason: >-
      Delegate::xnnpack declares TfLiteXNNPackDelegateOptions with five fields, but the library's
      has more, and is returned by value. So it overruns the stack, and passes junk back.
    outcomes: [crash, fail]
    unstable: true
    cases:
      - lifetime/options/xnnpack
      - operators/add-constant-rank
      - operators/average-pool-nan
      - operators/blockwise-delegate
      - operators/cos-huge
      - operators/delegate-empty-batch
      - operators/delegate-large-factor
      - operators/delegate-rank-7
      - operators/delegate-zero-scale
      - operators/dense-int4-large-sum
      - operators/depthwise-spreads-infinity
      - operators/dequantized-constant-output
      - operators/dynamic-range-nan-bias
      - operators/exp-nan
      - operators/exp-near-largest
      - operators/half-clamp-nan
      - operators/log-infinity
      - operators/logistic-large
      - operators/matmul-broadcast-empty
      - operators/matmul-dynamic-range-computed
      - operators/matmul-dynamic-range-empty
      - operators/matmul-rank-7
      - operators/matmul-zero-point
      - operators/max-pool-nan
      - operators/maximum-constant-rank
      - operators/mean-axis-twice
      - operators/mean-no-axes
      - operators/prelu-shared-slope
      - operators/rsqrt-zero
      - operators/slice-end-zero
      - operators/sqrt-infinity
      - operators/sqrt-near-largest
      - operators/stride-past-filter/conv
      - operators/stride-past-filter/depthwise
      - operators/sum-long
      - operators/sum-nan
      - operators/tanh-nan
      - operators/transpose-conv-cropped
      - operators/transpose-then-square
      - options/kernels-convolution/xnnpack
      - options/kernels-dense/float16-xnnpack
      - options/kernels-dense/xnnpack
      - options/per-interpreter
      - options/resize/xnnpack
      - options/xnnpack-declines
      - options/kernels-by-turns
      - options/threads-start/xnnpack
      - options/xnnpack-runs/alone
      - options/xnnpack-runs/bytes
      - options/xnnpack-runs/path
      - options/xnnpack-runs/threads
    symptoms:
      lifetime/options/xnnpack: anything from step 1
      operators/add-constant-rank: anything from step 1
      operators/average-pool-nan: anything from step 1
      operators/blockwise-delegate: anything from step 1
      operators/cos-huge: anything from step 1
      operators/delegate-empty-batch: anything from step 1
      operators/delegate-large-factor: anything from step 1
      operators/delegate-rank-7: anything from step 1
      operators/delegate-zero-scale: anything from step 1
      operators/dense-int4-large-sum: anything from step 1
      operators/depthwise-spreads-infinity: anything from step 1
      operators/dequantized-constant-output: anything from step 1
      operators/dynamic-range-nan-bias: anything from step 1
      operators/exp-nan: anything from step 1
      operators/exp-near-largest: anything from step 1
      operators/half-clamp-nan: anything from step 1
      operators/log-infinity: anything from step 1
      operators/logistic-large: anything from step 1
      operators/matmul-broadcast-empty: anything from step 1
      operators/matmul-dynamic-range-computed: anything from step 1
      operators/matmul-dynamic-range-empty: anything from step 1
      operators/matmul-rank-7: anything from step 1
      operators/matmul-zero-point: anything from step 1
      operators/max-pool-nan: anything from step 1
      operators/maximum-constant-rank: anything from step 1
      operators/mean-axis-twice: anything from step 1
      operators/mean-no-axes: anything from step 1
      operators/prelu-shared-slope: anything from step 1
      operators/rsqrt-zero: anything from step 1
      operators/slice-end-zero: anything from step 1
      operators/sqrt-infinity: anything from step 1
      operators/sqrt-near-largest: anything from step 1
      operators/stride-past-filter/conv: anything from step 1
      operators/stride-past-filter/depthwise: anything from step 1
      operators/sum-long: anything from step 1
      operators/sum-nan: anything from step 1
      operators/tanh-nan: anything from step 1
      operators/transpose-conv-cropped: anything from step 1
      operators/transpose-then-square: anything from step 1
      options/kernels-convolution/xnnpack: anything from step 1
      options/kernels-dense/float16-xnnpack: anything from step 1
      options/kernels-dense/xnnpack: anything from step 1
      options/per-interpreter: anything from step 1
      options/resize/xnnpack: anything from step 1
      options/xnnpack-declines: anything from step 1
      options/kernels-by-turns: anything from step 1
      options/threads-start/xnnpack: anything from step 1
      options/xnnpack-runs/alone: anything from step 1
      options/xnnpack-runs/bytes: anything from step 1
      options/xnnpack-runs/path: anything from step 1
      options/xnnpack-runs/threads: anything from step 1

  - reason: >-
      resize_input casts its position to an i32 and passes it on unchecked, although its docs
      promise an error for one that is out of range.
    outcomes: [crash, fail]
    cases:
      - resize/no-such-input/count
      - resize/no-such-input/far
      - resize/no-such-input/wraps-at-32-bits
    symptoms:
      resize/no-such-input/count: anything from step 3
      resize/no-such-input/far: anything from step 3
      resize/no-such-input/wraps-at-32-bits: [accepted at step 3, exit from step 3]

  - reason: >-
      as_slice and copy_from_slice compare only the width of an element, so the bits of an i32 are
      taken for an f32. The module's docs say that a mismatched type is rejected.
    outcomes: [fail]
    cases:
      - fuzz/sequences/wrong-result-type
      - reuse/settled-wrong-input/type
      - types/asked-for/float32-as-int32
      - types/asked-for/int32-as-float32
      - types/asked-for/int64-as-float64
      - types/bytes-for-bool
      - types/wrong-after-resize
      - types/wrong-input/float32-for-int32
      - types/wrong-input/float64-for-int64
      - types/wrong-input/int32-for-float32
      - types/wrong-second-input
      - types/wrong-sign/uint16-for-int16
      - types/wrong-sign/uint32-for-int32
      - types/wrong-small-input/float32-for-uint32
      - types/wrong-small-input/int16-for-float16
      - fuzz/models/wrong-type
      - fuzz/models/int32-rank0
      - fuzz/models/int32-rank4
      - fuzz/models/uint32-rank2
      - fuzz/models/uint64-rank1
      - fuzz/models/uint64-rank7
      - reuse/settled-large-wrong-input/type
    symptoms:
      fuzz/sequences/wrong-result-type: values at step 7
      reuse/settled-wrong-input/type: values at step 10
      types/asked-for/float32-as-int32: values at step 6
      types/asked-for/int32-as-float32: values at step 6
      types/asked-for/int64-as-float64: values at step 6
      types/bytes-for-bool: values at step 6
      types/wrong-after-resize: values at step 8
      types/wrong-input/float32-for-int32: values at step 9
      types/wrong-input/float64-for-int64: values at step 9
      types/wrong-input/int32-for-float32: values at step 9
      types/wrong-second-input: values at step 7
      types/wrong-sign/uint16-for-int16: accepted at step 1
      types/wrong-sign/uint32-for-int32: accepted at step 1
      types/wrong-small-input/float32-for-uint32: values at step 6
      types/wrong-small-input/int16-for-float16: values at step 6
      fuzz/models/wrong-type: values at step 6
      fuzz/models/int32-rank0: values at step 20
      fuzz/models/int32-rank4: values at step 14
      fuzz/models/uint32-rank2: values at step 22
      fuzz/models/uint64-rank1: values at step 20
      fuzz/models/uint64-rank7: values at step 14
      reuse/settled-large-wrong-input/type: values at step 10

  - reason: >-
      as_slice and copy_from_slice take a null pointer for a tensor that is not allocated, but an
      empty tensor rightly has one. as_bytes allows for that.
    outcomes: [fail]
    cases:
      - buffers/no-elements@array
      - fuzz/shapes/drawn-3@array
      - fuzz/shapes/drawn-6@array
      - fuzz/shapes/drawn-7@array
      - fuzz/shapes/drawn-8@array
      - fuzz/shapes/zero-size@array
      - operators/broadcast-to-empty@array
      - operators/depthwise-empty-batch@array
      - operators/top-k-zero@array
      - operators/transpose-empty@array
      - resize/empty/inner@array
      - resize/empty/vector@array
    symptoms:
      buffers/no-elements@array: refused at step 3
      fuzz/shapes/drawn-3@array: refused at step 4
      fuzz/shapes/drawn-6@array: refused at step 4
      fuzz/shapes/drawn-7@array: refused at step 4
      fuzz/shapes/drawn-8@array: refused at step 4
      fuzz/shapes/zero-size@array: refused at step 4
      operators/broadcast-to-empty@array: refused at step 5
      operators/depthwise-empty-batch@array: refused at step 4
      operators/top-k-zero@array: refused at step 5
      operators/transpose-empty@array: refused at step 4
      resize/empty/inner@array: refused at step 5
      resize/empty/vector@array: refused at step 5

  - reason: TensorType has no variant for the newest element types, so each of them reads as NoType.
    outcomes: [fail]
    cases:
      - types/reported-packed/int2
      - types/reported-packed/uint4
      - types/reported-recent/float8e4m3fn
      - types/reported-recent/float8e5m2
      - fuzz/models/describe-float8@bytes
    symptoms:
      types/reported-packed/int2: field at step 4
      types/reported-packed/uint4: field at step 4
      types/reported-recent/float8e4m3fn: field at step 4
      types/reported-recent/float8e5m2: field at step 4
      fuzz/models/describe-float8@bytes: field at step 8
