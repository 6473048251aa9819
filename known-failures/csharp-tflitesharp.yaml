# Faults of Samsung's TFLiteSharp, at commit 8b37f5c of Samsung/ONE.
version: 1
backend: csharp-tflitesharp
failures:
  - reason: >-
      Run allocates a byte for each element of its input and then copies the whole array there,
      which overflows the heap. Anything may follow in these cases, which overflow by more than the
      allocator's slack. fuzz/buffers/plain and fuzz/models/plain overflow by less, and are here to
      keep the fuzzer from growing them.
    outcomes: [fail, crash, timeout]
    unstable: true
    cases:
      - buffers/flat-for-shaped
      - buffers/input-layout/big-endian
      - buffers/input-layout/fortran
      - buffers/input-layout/readonly
      - buffers/input-layout/reversed
      - buffers/input-layout/strided
      - buffers/input-layout/unaligned
      - buffers/large-wrong-length/long
      - buffers/large-wrong-length/short
      - buffers/large/past-1m-bytes
      - buffers/large/past-1m-elements
      - buffers/large/past-64k-bytes
      - buffers/large/past-64k-elements@array
      - buffers/one-call-input-untouched
      - buffers/other-shape-same-size@array
      - buffers/output-layout/big-endian
      - buffers/output-layout/fortran
      - buffers/output-layout/reversed
      - buffers/output-layout/strided
      - buffers/output-layout/unaligned
      - buffers/readonly-output
      - buffers/row-major/rank-2@array
      - buffers/row-major/rank-3@array
      - buffers/row-major/rank-5@array
      - buffers/row-major/rank-6@array
      - buffers/row-major/square@array
      - buffers/wrong-dimension/first@array
      - buffers/wrong-dimension/last@array
      - buffers/wrong-dimension/middle@array
      - buffers/wrong-dimension/one-channel@array
      - buffers/wrong-dimension/one-row@array
      - buffers/wrong-dimension/scalar@array
      - buffers/wrong-length-by-type/int64-double
      - buffers/wrong-length-by-type/int64-half
      - buffers/wrong-length/count-of-bytes
      - buffers/wrong-length/double
      - buffers/wrong-length/wraps-to-four
      - capacity/outputs
      - fuzz/buffers/drawn-4
      - fuzz/buffers/drawn-8
      - fuzz/buffers/int64
      - fuzz/buffers/plain
      - fuzz/buffers/resized
      - fuzz/buffers/write-bytes-for-elements
      - fuzz/operators/add
      - fuzz/operators/arg_max
      - fuzz/operators/arg_min
      - fuzz/operators/average_pool_2d
      - fuzz/operators/batch_to_space_nd
      - fuzz/operators/bitwise_xor
      - fuzz/operators/ceil
      - fuzz/operators/densify
      - fuzz/operators/depth_to_space
      - fuzz/operators/elu
      - fuzz/operators/fake_quant
      - fuzz/operators/floor_div
      - fuzz/operators/floor_mod
      - fuzz/operators/gather
      - fuzz/operators/gather_nd
      - fuzz/operators/greater_equal
      - fuzz/operators/hard_swish
      - fuzz/operators/hashtable
      - fuzz/operators/hashtable_import
      - fuzz/operators/hashtable_size
      - fuzz/operators/max_pool_2d
      - fuzz/operators/mean
      - fuzz/operators/reduce_max
      - fuzz/operators/reduce_min
      - fuzz/operators/reduce_prod
      - fuzz/operators/segment_sum
      - fuzz/operators/space_to_depth
      - fuzz/operators/sum
      - fuzz/operators/where
      - fuzz/sequences/resize
      - fuzz/shapes/drawn-5@array
      - fuzz/shapes/high-rank@array
      - fuzz/shapes/int64@array
      - fuzz/shapes/repeated
      - leaks/calls/one-call
      - leaks/calls/wrong-type
      - leaks/closed-after/failed-allocate
      - leaks/interpreters
      - leaks/kept-after-close/tensors
      - leaks/refused-input
      - leaks/resizes
      - leaks/runs
      - messages/wrong-size/sizes
      - messages/wrong-size/tensor
      - options/odd-threads/minus-one
      - options/odd-threads/negative
      - options/odd-threads/zero
      - options/threads-large
      - options/threads/more-than-rows
      - options/threads/one
      - options/threads-start/alone
      - options/threads-start-by-source/path
      - cost/large-tensor
      - reuse/settled-large-wrong-input/one
      - reuse/settled-large-wrong-input/type
      - probes/broadcast-rank/rank-7
      - probes/broadcast-rank/rank-8
      - probes/drift/exp
      - probes/drift/logistic
      - probes/drift/softmax
      - probes/drift/sqrt
      - probes/drift/tanh
      - probes/quantize/overflow
      - probes/quantize/ties
      - probes/special-value/exp-overflow
      - probes/special-value/logistic-nan
      - probes/special-value/round-tie
      - probes/special-value/round-to-zero
      - probes/special-value/sqrt-infinity
      - probes/special-value/sqrt-negative
      - probes/special-value/tanh-nan
      - probes/support/split-int64
      - resize/before-allocate/grow@array
      - resize/element-size/int64@array
      - resize/high-rank
      - resize/large/megabytes
      - resize/large/past-16-bits
      - resize/large/past-8-bits
      - resize/last-one-wins/undone
      - resize/old-size-is-gone@array
      - resize/open-dimensions/plain
      - resize/output-differs/batch@array
      - resize/reaches-the-runtime/higher-rank
      - resize/run-after-failed-allocation
      - resize/run/first-dimension@array
      - resize/run/flat@array
      - resize/run/grow@array
      - resize/run/last-dimension@array
      - resize/run/one-element@array
      - resize/run/prefix@array
      - resize/run/rank-6@array
      - resize/run/same-shape@array
      - resize/run/same-size@array
      - resize/run/scalar@array
      - resize/run/shrink@array
      - resize/run/trailing-one@array
      - resize/without-allocate/grow@array
      - resize/without-allocate/same-size@array
      - reuse/heap-stays-sound@array
      - reuse/held-across-resize
      - reuse/held-result-by-kind/int64
      - reuse/held-result-by-kind/large
      - reuse/models-in-turn
      - reuse/same-input/int64@array
      - reuse/same-input/int64@nested
      - reuse/same-large-input@array
      - reuse/same-large-input@nested
      - reuse/settled-change/middle@array
      - reuse/settled-input-layout/big-endian
      - reuse/settled-input-layout/fortran
      - reuse/settled-input-layout/strided
      - reuse/settled-output-layout/big-endian
      - reuse/settled-output-layout/fortran
      - reuse/settled-resize
      - smoke/add@array
      - smoke/add-one-call@array
      - smoke/add-two-threads@array
      - threads/at-once@array
      - threads/at-once@nested
      - threads/resized-elsewhere
      - types/add-one/int64
      - types/extremes/int64
      - types/lossy-conversion/too-large
      - types/write/int64
      - types/wrong-input/float64-for-int64
      - types/wrong-input/narrower
      - types/wrong-input/narrower-of-equal-bytes
      - types/wrong-input/wider-integer
      - fuzz/models/plain
      - fuzz/models/high-rank@array
      - fuzz/models/rank-past-6@array
      - fuzz/models/float32-rank5
      - fuzz/models/float32-rank6
      - fuzz/models/int32-rank4@array
      - fuzz/models/int32-rank7
      - fuzz/models/int64-rank1
      - fuzz/models/int64-rank4
      - fuzz/models/string-rank3
      - fuzz/models/string-rank5
      - fuzz/models/float64-rank4
      - fuzz/models/uint32-rank6
      - fuzz/models/uint32-rank7
      - fuzz/models/complex64-rank6
      - fuzz/models/complex128-rank3
      - fuzz/models/bfloat16-rank6
      - fuzz/models/int32-rank4-2
    symptoms:
      buffers/flat-for-shaped: anything from step 3
      buffers/input-layout/big-endian: anything from step 4
      buffers/input-layout/fortran: anything from step 4
      buffers/input-layout/readonly: anything from step 4
      buffers/input-layout/reversed: anything from step 4
      buffers/input-layout/strided: anything from step 4
      buffers/input-layout/unaligned: anything from step 4
      buffers/large-wrong-length/long: anything from step 3
      buffers/large-wrong-length/short: anything from step 3
      buffers/large/past-1m-bytes: anything from step 4
      buffers/large/past-1m-elements: anything from step 4
      buffers/large/past-64k-bytes: anything from step 4
      buffers/large/past-64k-elements@array: anything from step 4
      buffers/one-call-input-untouched: anything from step 3
      buffers/other-shape-same-size@array: anything from step 3
      buffers/output-layout/big-endian: anything from step 4
      buffers/output-layout/fortran: anything from step 4
      buffers/output-layout/reversed: anything from step 4
      buffers/output-layout/strided: anything from step 4
      buffers/output-layout/unaligned: anything from step 4
      buffers/readonly-output: anything from step 4
      buffers/row-major/rank-2@array: anything from step 4
      buffers/row-major/rank-3@array: anything from step 4
      buffers/row-major/rank-5@array: anything from step 4
      buffers/row-major/rank-6@array: anything from step 4
      buffers/row-major/square@array: anything from step 4
      buffers/wrong-dimension/first@array: anything from step 3
      buffers/wrong-dimension/last@array: anything from step 3
      buffers/wrong-dimension/middle@array: anything from step 3
      buffers/wrong-dimension/one-channel@array: anything from step 3
      buffers/wrong-dimension/one-row@array: anything from step 3
      buffers/wrong-dimension/scalar@array: anything from step 3
      buffers/wrong-length-by-type/int64-double: anything from step 3
      buffers/wrong-length-by-type/int64-half: anything from step 3
      buffers/wrong-length/count-of-bytes: anything from step 4
      buffers/wrong-length/double: anything from step 4
      buffers/wrong-length/wraps-to-four: anything from step 4
      capacity/outputs: anything from step 4
      fuzz/buffers/drawn-4: anything from step 4
      fuzz/buffers/drawn-8: anything from step 5
      fuzz/buffers/int64: anything from step 4
      fuzz/buffers/plain: anything from step 4
      fuzz/buffers/resized: anything from step 5
      fuzz/buffers/write-bytes-for-elements: anything from step 4
      fuzz/operators/add: anything from step 4
      fuzz/operators/arg_max: anything from step 4
      fuzz/operators/arg_min: anything from step 4
      fuzz/operators/average_pool_2d: anything from step 4
      fuzz/operators/batch_to_space_nd: anything from step 4
      fuzz/operators/bitwise_xor: anything from step 4
      fuzz/operators/ceil: anything from step 4
      fuzz/operators/densify: anything from step 4
      fuzz/operators/depth_to_space: anything from step 4
      fuzz/operators/elu: anything from step 4
      fuzz/operators/fake_quant: anything from step 4
      fuzz/operators/floor_div: anything from step 5
      fuzz/operators/floor_mod: anything from step 4
      fuzz/operators/gather: anything from step 5
      fuzz/operators/gather_nd: anything from step 5
      fuzz/operators/greater_equal: anything from step 4
      fuzz/operators/hard_swish: anything from step 4
      fuzz/operators/hashtable: anything from step 4
      fuzz/operators/hashtable_import: anything from step 4
      fuzz/operators/hashtable_size: anything from step 4
      fuzz/operators/max_pool_2d: anything from step 4
      fuzz/operators/mean: anything from step 4
      fuzz/operators/reduce_max: anything from step 4
      fuzz/operators/reduce_min: anything from step 4
      fuzz/operators/reduce_prod: anything from step 4
      fuzz/operators/segment_sum: anything from step 4
      fuzz/operators/space_to_depth: anything from step 4
      fuzz/operators/sum: anything from step 4
      fuzz/operators/where: anything from step 4
      fuzz/sequences/resize: anything from step 4
      fuzz/shapes/drawn-5@array: anything from step 5
      fuzz/shapes/high-rank@array: anything from step 5
      fuzz/shapes/int64@array: anything from step 5
      fuzz/shapes/repeated: anything from step 5
      leaks/calls/one-call: anything from step 3
      leaks/calls/wrong-type: anything from step 3
      leaks/closed-after/failed-allocate: anything from step 1
      leaks/interpreters: anything from step 1
      leaks/kept-after-close/tensors: anything from step 1
      leaks/refused-input: anything from step 3
      leaks/resizes: anything from step 3
      leaks/runs: anything from step 3
      messages/wrong-size/sizes: anything from step 3
      messages/wrong-size/tensor: anything from step 3
      options/odd-threads/minus-one: anything from step 1
      options/odd-threads/negative: anything from step 1
      options/odd-threads/zero: anything from step 1
      options/threads-large: anything from step 4
      options/threads/more-than-rows: anything from step 4
      options/threads/one: anything from step 4
      options/threads-start/alone: anything from step 1
      options/threads-start-by-source/path: anything from step 1
      cost/large-tensor: anything from step 5
      reuse/settled-large-wrong-input/one: anything from step 5
      reuse/settled-large-wrong-input/type: anything from step 5
      probes/broadcast-rank/rank-7: anything from step 1
      probes/broadcast-rank/rank-8: anything from step 1
      probes/drift/exp: anything from step 1
      probes/drift/logistic: anything from step 1
      probes/drift/softmax: anything from step 1
      probes/drift/sqrt: anything from step 1
      probes/drift/tanh: anything from step 1
      probes/quantize/overflow: anything from step 1
      probes/quantize/ties: anything from step 1
      probes/special-value/exp-overflow: anything from step 1
      probes/special-value/logistic-nan: anything from step 1
      probes/special-value/round-tie: anything from step 1
      probes/special-value/round-to-zero: anything from step 1
      probes/special-value/sqrt-infinity: anything from step 1
      probes/special-value/sqrt-negative: anything from step 1
      probes/special-value/tanh-nan: anything from step 1
      probes/support/split-int64: anything from step 1
      resize/before-allocate/grow@array: anything from step 5
      resize/element-size/int64@array: anything from step 6
      resize/high-rank: anything from step 3
      resize/large/megabytes: anything from step 4
      resize/large/past-16-bits: anything from step 4
      resize/large/past-8-bits: anything from step 4
      resize/last-one-wins/undone: anything from step 7
      resize/old-size-is-gone@array: anything from step 4
      resize/open-dimensions/plain: anything from step 8
      resize/output-differs/batch@array: anything from step 6
      resize/reaches-the-runtime/higher-rank: anything from step 6
      resize/run-after-failed-allocation: anything from step 4
      resize/run/first-dimension@array: anything from step 4
      resize/run/flat@array: anything from step 4
      resize/run/grow@array: anything from step 4
      resize/run/last-dimension@array: anything from step 4
      resize/run/one-element@array: anything from step 4
      resize/run/prefix@array: anything from step 4
      resize/run/rank-6@array: anything from step 4
      resize/run/same-shape@array: anything from step 4
      resize/run/same-size@array: anything from step 4
      resize/run/scalar@array: anything from step 4
      resize/run/shrink@array: anything from step 4
      resize/run/trailing-one@array: anything from step 4
      resize/without-allocate/grow@array: anything from step 4
      resize/without-allocate/same-size@array: anything from step 4
      reuse/heap-stays-sound@array: anything from step 3
      reuse/held-across-resize: anything from step 4
      reuse/held-result-by-kind/int64: anything from step 4
      reuse/held-result-by-kind/large: anything from step 4
      reuse/models-in-turn: anything from step 1
      reuse/same-input/int64@array: anything from step 4
      reuse/same-input/int64@nested: anything from step 4
      reuse/same-large-input@array: anything from step 4
      reuse/same-large-input@nested: anything from step 4
      reuse/settled-change/middle@array: anything from step 3
      reuse/settled-input-layout/big-endian: anything from step 3
      reuse/settled-input-layout/fortran: anything from step 3
      reuse/settled-input-layout/strided: anything from step 3
      reuse/settled-output-layout/big-endian: anything from step 3
      reuse/settled-output-layout/fortran: anything from step 3
      reuse/settled-resize: anything from step 3
      smoke/add@array: anything from step 4
      smoke/add-one-call@array: anything from step 3
      smoke/add-two-threads@array: anything from step 4
      threads/at-once@array: anything from step 5
      threads/at-once@nested: anything from step 5
      threads/resized-elsewhere: anything from step 4
      types/add-one/int64: anything from step 4
      types/extremes/int64: anything from step 4
      types/lossy-conversion/too-large: anything from step 3
      types/write/int64: anything from step 4
      types/wrong-input/float64-for-int64: anything from step 4
      types/wrong-input/narrower: anything from step 4
      types/wrong-input/narrower-of-equal-bytes: anything from step 4
      types/wrong-input/wider-integer: anything from step 4
      fuzz/models/plain: anything from step 3
      fuzz/models/high-rank@array: anything from step 3
      fuzz/models/rank-past-6@array: anything from step 3
      fuzz/models/float32-rank5: anything from step 3
      fuzz/models/float32-rank6: anything from step 3
      fuzz/models/int32-rank4@array: anything from step 5
      fuzz/models/int32-rank7: anything from step 3
      fuzz/models/int64-rank1: anything from step 3
      fuzz/models/int64-rank4: anything from step 5
      fuzz/models/string-rank3: anything from step 3
      fuzz/models/string-rank5: anything from step 3
      fuzz/models/float64-rank4: anything from step 3
      fuzz/models/uint32-rank6: anything from step 3
      fuzz/models/uint32-rank7: anything from step 3
      fuzz/models/complex64-rank6: anything from step 3
      fuzz/models/complex128-rank3: anything from step 3
      fuzz/models/bfloat16-rank6: anything from step 4
      fuzz/models/int32-rank4-2: anything from step 3

  - reason: >-
      RunForMultipleInputsOutputs passes on only the first input, so the others hold uninitialised
      memory.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - fuzz/operators/add_n
      - fuzz/operators/atan2
      - fuzz/operators/batch_matmul
      - fuzz/operators/concatenation
      - fuzz/operators/dynamic_update_slice
      - fuzz/operators/less
      - fuzz/operators/matrix_set_diag
      - fuzz/operators/non_max_suppression_v4
      - fuzz/operators/non_max_suppression_v5
      - fuzz/operators/not_equal
      - fuzz/operators/pack
      - fuzz/operators/pow
      - fuzz/operators/right_shift
      - fuzz/operators/stablehlo_add
      - fuzz/operators/stablehlo_and
      - fuzz/operators/stablehlo_case
      - fuzz/operators/stablehlo_composite
      - fuzz/operators/stablehlo_maximum
      - fuzz/operators/stablehlo_minimum
      - fuzz/operators/stablehlo_multiply
      - fuzz/operators/stablehlo_scatter
      - fuzz/operators/stablehlo_shift_left
      - fuzz/operators/sub
      - fuzz/operators/while
      - fuzz/sequences/two-inputs
      - multiple/inputs/in-order
      - multiple/inputs/last-first
      - multiple/no-such-output/count
      - multiple/no-such-output/far
      - multiple/no-such-output/negative
      - multiple/no-such-output/wraps-at-32-bits
      - multiple/one-call-count/none
      - multiple/one-call-count/too-few
      - multiple/one-call-count/too-many
      - multiple/one-call-order/inputs
      - multiple/same-names
      - multiple/second-input-changes
      - multiple/wrong-length-first
      - multiple/wrong-length-second/long
      - multiple/wrong-length-second/short
      - order/one-input-kept
      - probes/binary/add-ties
      - probes/binary/divide-by-zero
      - probes/binary/divide-overflow
      - probes/binary/float-overflow
      - probes/binary/mul-ties
      - probes/binary/subnormals
      - types/wrong-second-input
      - fuzz/models/several-inputs
      - fuzz/models/float32-rank1
      - fuzz/models/float32-rank3
      - fuzz/models/float32-rank4
      - fuzz/models/float32-rank7
      - fuzz/models/float32-rank8
      - fuzz/models/int32-rank0
      - fuzz/models/int32-rank3
      - fuzz/models/int32-rank5@array
      - fuzz/models/int32-rank8
      - fuzz/models/uint8-rank1
      - fuzz/models/uint8-rank4@array
      - fuzz/models/uint8-rank5
      - fuzz/models/uint8-rank6
      - fuzz/models/uint8-rank7
      - fuzz/models/uint8-rank8
      - fuzz/models/int8-rank1
      - fuzz/models/int8-rank4
      - fuzz/models/int8-rank5
      - fuzz/models/int8-rank7
      - fuzz/models/int8-rank8
      - fuzz/models/int16-rank0
      - fuzz/models/int16-rank2
      - fuzz/models/int16-rank6
      - fuzz/models/int64-rank0
      - fuzz/models/int64-rank2
      - fuzz/models/int64-rank3
      - fuzz/models/int64-rank5
      - fuzz/models/int64-rank6
      - fuzz/models/bool-rank0
      - fuzz/models/bool-rank2
      - fuzz/models/bool-rank3
      - fuzz/models/bool-rank8
      - fuzz/models/string-rank1
      - fuzz/models/string-rank2@array
      - fuzz/models/string-rank7
      - fuzz/models/string-rank8
      - fuzz/models/float16-rank2
      - fuzz/models/float16-rank3
      - fuzz/models/float16-rank5
      - fuzz/models/float16-rank7
      - fuzz/models/float64-rank2
      - fuzz/models/float64-rank3
      - fuzz/models/float64-rank5
      - fuzz/models/float64-rank7
      - fuzz/models/uint16-rank1
      - fuzz/models/uint16-rank2
      - fuzz/models/uint16-rank3
      - fuzz/models/uint16-rank6
      - fuzz/models/uint32-rank2
      - fuzz/models/uint32-rank3
      - fuzz/models/uint32-rank5
      - fuzz/models/uint64-rank1
      - fuzz/models/uint64-rank2
      - fuzz/models/uint64-rank6
      - fuzz/models/complex64-rank1
      - fuzz/models/complex64-rank2
      - fuzz/models/complex128-rank1
      - fuzz/models/complex128-rank2
      - fuzz/models/complex128-rank4
      - fuzz/models/complex128-rank7
      - fuzz/models/bfloat16-rank1
      - fuzz/models/bfloat16-rank2
      - fuzz/models/bfloat16-rank3
      - fuzz/models/bfloat16-rank5
      - fuzz/models/bfloat16-rank7
      - fuzz/models/bfloat16-rank8
      - fuzz/models/float8e4m3fn-rank1
      - fuzz/models/float8e4m3fn-rank2
      - fuzz/models/float8e4m3fn-rank3
      - fuzz/models/float8e4m3fn-rank4
      - fuzz/models/float8e4m3fn-rank8
      - fuzz/models/int4-rank0
      - fuzz/models/int4-rank2
      - fuzz/models/int4-rank3
      - fuzz/models/int4-rank5
      - fuzz/models/int16-rank1-2
      - fuzz/models/string-rank6-2
    symptoms:
      fuzz/operators/add_n: anything from step 5
      fuzz/operators/atan2: anything from step 5
      fuzz/operators/batch_matmul: anything from step 5
      fuzz/operators/concatenation: anything from step 5
      fuzz/operators/dynamic_update_slice: anything from step 5
      fuzz/operators/less: anything from step 5
      fuzz/operators/matrix_set_diag: anything from step 5
      fuzz/operators/non_max_suppression_v4: anything from step 5
      fuzz/operators/non_max_suppression_v5: anything from step 5
      fuzz/operators/not_equal: anything from step 5
      fuzz/operators/pack: anything from step 5
      fuzz/operators/pow: anything from step 5
      fuzz/operators/right_shift: anything from step 5
      fuzz/operators/stablehlo_add: anything from step 5
      fuzz/operators/stablehlo_and: anything from step 5
      fuzz/operators/stablehlo_case: anything from step 6
      fuzz/operators/stablehlo_composite: anything from step 5
      fuzz/operators/stablehlo_maximum: anything from step 5
      fuzz/operators/stablehlo_minimum: anything from step 5
      fuzz/operators/stablehlo_multiply: anything from step 5
      fuzz/operators/stablehlo_scatter: anything from step 5
      fuzz/operators/stablehlo_shift_left: anything from step 5
      fuzz/operators/sub: anything from step 5
      fuzz/operators/while: anything from step 6
      fuzz/sequences/two-inputs: anything from step 5
      multiple/inputs/in-order: anything from step 5
      multiple/inputs/last-first: anything from step 5
      multiple/no-such-output/count: anything from step 5
      multiple/no-such-output/far: anything from step 5
      multiple/no-such-output/negative: anything from step 5
      multiple/no-such-output/wraps-at-32-bits: anything from step 5
      multiple/one-call-count/none: anything from step 5
      multiple/one-call-count/too-few: anything from step 5
      multiple/one-call-count/too-many: anything from step 5
      multiple/one-call-order/inputs: anything from step 3
      multiple/same-names: anything from step 5
      multiple/second-input-changes: anything from step 5
      multiple/wrong-length-first: anything from step 5
      multiple/wrong-length-second/long: anything from step 5
      multiple/wrong-length-second/short: anything from step 5
      order/one-input-kept: anything from step 5
      probes/binary/add-ties: anything from step 1
      probes/binary/divide-by-zero: anything from step 1
      probes/binary/divide-overflow: anything from step 1
      probes/binary/float-overflow: anything from step 1
      probes/binary/mul-ties: anything from step 1
      probes/binary/subnormals: anything from step 1
      types/wrong-second-input: anything from step 3
      fuzz/models/several-inputs: anything from step 3
      fuzz/models/float32-rank1: anything from step 3
      fuzz/models/float32-rank3: anything from step 3
      fuzz/models/float32-rank4: anything from step 3
      fuzz/models/float32-rank7: anything from step 3
      fuzz/models/float32-rank8: anything from step 3
      fuzz/models/int32-rank0: anything from step 3
      fuzz/models/int32-rank3: anything from step 3
      fuzz/models/int32-rank5@array: anything from step 3
      fuzz/models/int32-rank8: anything from step 3
      fuzz/models/uint8-rank1: anything from step 5
      fuzz/models/uint8-rank4@array: anything from step 3
      fuzz/models/uint8-rank5: anything from step 3
      fuzz/models/uint8-rank6: anything from step 3
      fuzz/models/uint8-rank7: anything from step 3
      fuzz/models/uint8-rank8: anything from step 3
      fuzz/models/int8-rank1: anything from step 3
      fuzz/models/int8-rank4: anything from step 3
      fuzz/models/int8-rank5: anything from step 3
      fuzz/models/int8-rank7: anything from step 5
      fuzz/models/int8-rank8: anything from step 3
      fuzz/models/int16-rank0: anything from step 3
      fuzz/models/int16-rank2: anything from step 3
      fuzz/models/int16-rank6: anything from step 3
      fuzz/models/int64-rank0: anything from step 3
      fuzz/models/int64-rank2: anything from step 3
      fuzz/models/int64-rank3: anything from step 3
      fuzz/models/int64-rank5: anything from step 3
      fuzz/models/int64-rank6: anything from step 3
      fuzz/models/bool-rank0: anything from step 3
      fuzz/models/bool-rank2: anything from step 3
      fuzz/models/bool-rank3: anything from step 3
      fuzz/models/bool-rank8: anything from step 5
      fuzz/models/string-rank1: anything from step 3
      fuzz/models/string-rank2@array: anything from step 3
      fuzz/models/string-rank7: anything from step 3
      fuzz/models/string-rank8: anything from step 3
      fuzz/models/float16-rank2: anything from step 5
      fuzz/models/float16-rank3: anything from step 3
      fuzz/models/float16-rank5: anything from step 3
      fuzz/models/float16-rank7: anything from step 3
      fuzz/models/float64-rank2: anything from step 3
      fuzz/models/float64-rank3: anything from step 3
      fuzz/models/float64-rank5: anything from step 5
      fuzz/models/float64-rank7: anything from step 3
      fuzz/models/uint16-rank1: anything from step 3
      fuzz/models/uint16-rank2: anything from step 3
      fuzz/models/uint16-rank3: anything from step 3
      fuzz/models/uint16-rank6: anything from step 3
      fuzz/models/uint32-rank2: anything from step 5
      fuzz/models/uint32-rank3: anything from step 3
      fuzz/models/uint32-rank5: anything from step 3
      fuzz/models/uint64-rank1: anything from step 3
      fuzz/models/uint64-rank2: anything from step 3
      fuzz/models/uint64-rank6: anything from step 5
      fuzz/models/complex64-rank1: anything from step 5
      fuzz/models/complex64-rank2: anything from step 3
      fuzz/models/complex128-rank1: anything from step 3
      fuzz/models/complex128-rank2: anything from step 3
      fuzz/models/complex128-rank4: anything from step 5
      fuzz/models/complex128-rank7: anything from step 3
      fuzz/models/bfloat16-rank1: anything from step 4
      fuzz/models/bfloat16-rank2: anything from step 4
      fuzz/models/bfloat16-rank3: anything from step 4
      fuzz/models/bfloat16-rank5: anything from step 4
      fuzz/models/bfloat16-rank7: anything from step 4
      fuzz/models/bfloat16-rank8: anything from step 6
      fuzz/models/float8e4m3fn-rank1: anything from step 4
      fuzz/models/float8e4m3fn-rank2: anything from step 6
      fuzz/models/float8e4m3fn-rank3: anything from step 4
      fuzz/models/float8e4m3fn-rank4: anything from step 4
      fuzz/models/float8e4m3fn-rank8: anything from step 4
      fuzz/models/int4-rank0: anything from step 4
      fuzz/models/int4-rank2: anything from step 4
      fuzz/models/int4-rank3: anything from step 6
      fuzz/models/int4-rank5: anything from step 4
      fuzz/models/int16-rank1-2: anything from step 5
      fuzz/models/string-rank6-2: anything from step 5

  - reason: RunForMultipleInputsOutputs returns only the first output.
    outcomes: [fail]
    cases:
      - fuzz/operators/bidirectional_sequence_rnn
      - multiple/one-call-order/outputs
      - multiple/some-outputs/backwards
      - multiple/some-outputs/first
      - multiple/some-outputs/last
      - multiple/same-names-other-sizes/equal
      - multiple/same-names-other-sizes/none
      - reuse/settled-one-call
      - reuse/settled-one-call-buffers
      - reuse/settled-one-call-wrong-input/type
      - reuse/settled-one-call-wrong-input/one
      - multiple/one-output-of-three
      - multiple/outputs
      - multiple/repeated-output
      - multiple/results-are-separate
      - multiple/twelve
      - resize/all-outputs
      - resize/moves-the-others
      - resize/one-of-two/second
      - reuse/held-last-output
      - fuzz/models/several-outputs
      - fuzz/models/float32-rank0
    symptoms:
      fuzz/operators/bidirectional_sequence_rnn: missing-output at step 6
      multiple/one-call-order/outputs: missing-output at step 3
      multiple/some-outputs/backwards: missing-output at step 3
      multiple/some-outputs/first: missing-output at step 4
      multiple/some-outputs/last: missing-output at step 3
      multiple/same-names-other-sizes/equal: missing-output at step 6
      multiple/same-names-other-sizes/none: missing-output at step 6
      reuse/settled-one-call: missing-output at step 4
      reuse/settled-one-call-buffers: missing-output at step 4
      reuse/settled-one-call-wrong-input/type: missing-output at step 4
      reuse/settled-one-call-wrong-input/one: missing-output at step 4
      multiple/one-output-of-three: missing-output at step 5
      multiple/outputs: missing-output at step 5
      multiple/repeated-output: missing-output at step 6
      multiple/results-are-separate: missing-output at step 7
      multiple/twelve: missing-output at step 16
      resize/all-outputs: missing-output at step 5
      resize/moves-the-others: missing-output at step 6
      resize/one-of-two/second: missing-output at step 9
      reuse/held-last-output: missing-output at step 5
      fuzz/models/several-outputs: missing-output at step 6
      fuzz/models/float32-rank0: missing-output at step 12

  - reason: >-
      The output is given the length and the element type of the input, whatever the model's is, and
      is always flat.
    outcomes: [fail, crash]
    cases:
      - buffers/image
      - buffers/output-differs/larger
      - buffers/output-differs/scalar
      - buffers/output-differs/smaller@array
      - buffers/wrong-length-by-type/int32-short
      - buffers/wrong-length-by-type/uint8-long
      - buffers/wrong-length-by-type/uint8-short
      - capacity/inputs
      - fuzz/operators/bidirectional_sequence_lstm
      - fuzz/operators/bitcast
      - fuzz/operators/bucketize
      - fuzz/operators/cast
      - fuzz/operators/conv_2d
      - fuzz/operators/conv_3d
      - fuzz/operators/conv_3d_transpose
      - fuzz/operators/depthwise_conv_2d
      - fuzz/operators/dequantize
      - fuzz/operators/dilate
      - fuzz/operators/embedding_lookup
      - fuzz/operators/equal
      - fuzz/operators/fill
      - fuzz/operators/fully_connected
      - fuzz/operators/greater
      - fuzz/operators/hashtable_find
      - fuzz/operators/hashtable_lookup
      - fuzz/operators/less_equal
      - fuzz/operators/lstm
      - fuzz/operators/matrix_diag
      - fuzz/operators/mirror_pad
      - fuzz/operators/one_hot
      - fuzz/operators/quantize
      - fuzz/operators/rank
      - fuzz/operators/resize_bilinear
      - fuzz/operators/resize_nearest_neighbor
      - fuzz/operators/rfft2d
      - fuzz/operators/rnn
      - fuzz/operators/scatter_nd
      - fuzz/operators/shape
      - fuzz/operators/slice
      - fuzz/operators/space_to_batch_nd
      - fuzz/operators/sparse_to_dense
      - fuzz/operators/split
      - fuzz/operators/split_v
      - fuzz/operators/stablehlo_pad
      - fuzz/operators/stablehlo_reduce_window
      - fuzz/operators/strided_slice
      - fuzz/operators/svdf
      - fuzz/operators/topk_v2
      - fuzz/operators/transpose_conv
      - fuzz/operators/unidirectional_sequence_lstm
      - fuzz/operators/unidirectional_sequence_rnn
      - fuzz/operators/unique
      - fuzz/operators/unpack
      - fuzz/operators/unsorted_segment_max
      - fuzz/operators/unsorted_segment_prod
      - fuzz/operators/unsorted_segment_sum
      - fuzz/sequences/failed-invoke
      - fuzz/sequences/weights
      - lifetime/error-after-collection
      - lifetime/other-goes/same-file-closed
      - lifetime/other-goes/same-file-dropped
      - lifetime/release/nothing
      - lifetime/tensor-object-dropped
      - loading/attached-metadata/path
      - loading/cannot-run-with-options/custom-operator
      - loading/cannot-run/custom-operator
      - loading/cannot-run/flex-operator
      - loading/cannot-run/tensor-index
      - loading/deployed/hard-link
      - loading/deployed/link
      - loading/deployed/link-chain
      - loading/deployed/link-then-parent
      - loading/deployed/linked-folder
      - loading/deployed/long-path
      - loading/deployed/readonly
      - loading/deployed/relative
      - loading/external-weights/path
      - loading/file-name/accents
      - loading/file-name/cjk
      - loading/file-name/emoji
      - loading/file-name/no-extension
      - loading/file-name/punctuation
      - loading/file-name/spaces
      - loading/large/path
      - loading/newer-operator-version
      - loading/odd-size/path
      - loading/optional-operand
      - loading/same-name
      - loading/same-size/path
      - loading/source/path
      - loading/storage/float16-weights
      - loading/storage/sparse-weights
      - loading/storage/trailing-bytes
      - loading/weights-after-flatbuffer/path
      - multiple/mixed@array
      - multiple/one-call@array
      - order/failed-invoke/again
      - order/failed-invoke/first
      - order/failed-invoke/later
      - order/failed-one-call
      - order/failed-resizing-invoke
      - order/many-failures
      - quantization/read/int16
      - quantization/read/int8
      - quantization/read/int8-bottom
      - quantization/read/uint8
      - quantization/read/uint8-top
      - quantization/requantize
      - quantization/saturation/int16
      - quantization/saturation/int8
      - quantization/saturation/uint8
      - quantization/write/int8
      - quantization/write/int8-bottom
      - quantization/write/uint8
      - quantization/write/uint8-top
      - resize/late-size
      - resize/late-size-one-call
      - resize/reaches-the-runtime/ones
      - resize/reaches-the-runtime/swapped
      - reuse/settled-change/sign-of-zero@nested
      - strings/read/empty-and-nul
      - strings/read/text
      - threads/failure-stays-apart
      - threads/small-at-once/own-models
      - types/bool/read
      - types/extremes/float32@nested
      - types/extremes/int32@nested
      - types/lossy-conversion/negative
      - types/lossy-conversion/past-a-byte
      - types/not-finite/float32@nested
      - types/read-constant/complex128
      - types/read-constant/complex64
      - types/read-constant/float64
      - types/read-constant/uint64
      - types/read-recent/bfloat16
      - types/read-recent/float8e4m3fn
      - types/read-recent/float8e5m2
      - types/read/float16
      - types/read/float64
      - types/read/int16
      - types/read/int32
      - types/read/int64
      - types/read/int8
      - types/read/uint16
      - types/read/uint32
      - types/read/uint8
      - types/write/int32
      - types/write/int8
      - types/write/uint8
      - types/zeros-and-subnormals/float32@nested
    symptoms:
      buffers/image: [element-type at step 5, exit from step 4]
      buffers/output-differs/larger: [size at step 5, exit from step 4]
      buffers/output-differs/scalar: [size at step 5, exit from step 4]
      buffers/output-differs/smaller@array: [size at step 5, exit from step 4]
      buffers/wrong-length-by-type/int32-short: [element-type at step 9, exit from step 4]
      buffers/wrong-length-by-type/uint8-long: [element-type at step 9, exit from step 4]
      buffers/wrong-length-by-type/uint8-short: [element-type at step 9, exit from step 4]
      capacity/inputs: [size at step 304, exit from step 303]
      fuzz/operators/bidirectional_sequence_lstm: [size at step 5, exit from step 4]
      fuzz/operators/bitcast: [element-type at step 5, exit from step 4]
      fuzz/operators/bucketize: [element-type at step 5, exit from step 4]
      fuzz/operators/cast: [element-type at step 5, exit from step 4]
      fuzz/operators/conv_2d: [size at step 5, exit from step 4]
      fuzz/operators/conv_3d: [size at step 5, exit from step 4]
      fuzz/operators/conv_3d_transpose: [size at step 5, exit from step 4]
      fuzz/operators/depthwise_conv_2d: [size at step 5, exit from step 4]
      fuzz/operators/dequantize: [element-type at step 5, exit from step 4]
      fuzz/operators/dilate: [size at step 5, exit from step 4]
      fuzz/operators/embedding_lookup: [element-type at step 5, exit from step 4]
      fuzz/operators/equal: [element-type at step 5, exit from step 4]
      fuzz/operators/fill: [size at step 5, exit from step 4]
      fuzz/operators/fully_connected: [size at step 5, exit from step 4]
      fuzz/operators/greater: [element-type at step 5, exit from step 4]
      fuzz/operators/hashtable_find: [element-type at step 5, exit from step 4]
      fuzz/operators/hashtable_lookup: [element-type at step 5, exit from step 4]
      fuzz/operators/less_equal: [element-type at step 5, exit from step 4]
      fuzz/operators/lstm: [size at step 5, exit from step 4]
      fuzz/operators/matrix_diag: [size at step 5, exit from step 4]
      fuzz/operators/mirror_pad: [size at step 5, exit from step 4]
      fuzz/operators/one_hot: [element-type at step 5, exit from step 4]
      fuzz/operators/quantize: [element-type at step 5, exit from step 4]
      fuzz/operators/rank: [element-type at step 5, exit from step 4]
      fuzz/operators/resize_bilinear: [size at step 5, exit from step 4]
      fuzz/operators/resize_nearest_neighbor: [size at step 5, exit from step 4]
      fuzz/operators/rfft2d: [element-type at step 5, exit from step 4]
      fuzz/operators/rnn: [size at step 5, exit from step 4]
      fuzz/operators/scatter_nd: [size at step 5, exit from step 4]
      fuzz/operators/shape: [element-type at step 5, exit from step 4]
      fuzz/operators/slice: [size at step 5, exit from step 4]
      fuzz/operators/space_to_batch_nd: [size at step 5, exit from step 4]
      fuzz/operators/sparse_to_dense: [size at step 5, exit from step 4]
      fuzz/operators/split: [size at step 5, exit from step 4]
      fuzz/operators/split_v: [size at step 5, exit from step 4]
      fuzz/operators/stablehlo_pad: [size at step 5, exit from step 4]
      fuzz/operators/stablehlo_reduce_window: [size at step 5, exit from step 4]
      fuzz/operators/strided_slice: [size at step 5, exit from step 4]
      fuzz/operators/svdf: [size at step 5, exit from step 4]
      fuzz/operators/topk_v2: [size at step 5, exit from step 4]
      fuzz/operators/transpose_conv: [size at step 5, exit from step 4]
      fuzz/operators/unidirectional_sequence_lstm: [size at step 5, exit from step 4]
      fuzz/operators/unidirectional_sequence_rnn: [size at step 5, exit from step 4]
      fuzz/operators/unique: [size at step 5, exit from step 4]
      fuzz/operators/unpack: [size at step 5, exit from step 4]
      fuzz/operators/unsorted_segment_max: [size at step 5, exit from step 4]
      fuzz/operators/unsorted_segment_prod: [size at step 5, exit from step 4]
      fuzz/operators/unsorted_segment_sum: [size at step 5, exit from step 4]
      fuzz/sequences/failed-invoke: [element-type at step 5, exit from step 4]
      fuzz/sequences/weights: [element-type at step 5, exit from step 4]
      lifetime/error-after-collection: [element-type at step 9, exit from step 6]
      lifetime/other-goes/same-file-closed: [element-type at step 8, exit from step 7]
      lifetime/other-goes/same-file-dropped: [element-type at step 8, exit from step 7]
      lifetime/release/nothing: [element-type at step 6, exit from step 5]
      lifetime/tensor-object-dropped: [element-type at step 5, exit from step 4]
      loading/attached-metadata/path: [size at step 5, exit from step 4]
      loading/cannot-run-with-options/custom-operator: [size at step 10, exit from step 5]
      loading/cannot-run/custom-operator: [size at step 10, exit from step 5]
      loading/cannot-run/flex-operator: [size at step 10, exit from step 5]
      loading/cannot-run/tensor-index: [size at step 10, exit from step 5]
      loading/deployed/hard-link: [element-type at step 5, exit from step 4]
      loading/deployed/link: [element-type at step 5, exit from step 4]
      loading/deployed/link-chain: [element-type at step 5, exit from step 4]
      loading/deployed/link-then-parent: [element-type at step 5, exit from step 4]
      loading/deployed/linked-folder: [element-type at step 5, exit from step 4]
      loading/deployed/long-path: [element-type at step 5, exit from step 4]
      loading/deployed/readonly: [element-type at step 5, exit from step 4]
      loading/deployed/relative: [element-type at step 5, exit from step 4]
      loading/external-weights/path: [size at step 6, exit from step 5]
      loading/file-name/accents: [size at step 5, exit from step 4]
      loading/file-name/cjk: [size at step 5, exit from step 4]
      loading/file-name/emoji: [size at step 5, exit from step 4]
      loading/file-name/no-extension: [size at step 5, exit from step 4]
      loading/file-name/punctuation: [size at step 5, exit from step 4]
      loading/file-name/spaces: [size at step 5, exit from step 4]
      loading/large/path: [element-type at step 5, exit from step 4]
      loading/newer-operator-version: [size at step 6, exit from step 5]
      loading/odd-size/path: [size at step 5, exit from step 4]
      loading/optional-operand: [size at step 5, exit from step 4]
      loading/same-name: [size at step 8, exit from step 7]
      loading/same-size/path: [element-type at step 6, exit from step 5]
      loading/source/path: [size at step 5, exit from step 4]
      loading/storage/float16-weights: [size at step 5, exit from step 4]
      loading/storage/sparse-weights: [size at step 5, exit from step 4]
      loading/storage/trailing-bytes: [size at step 5, exit from step 4]
      loading/weights-after-flatbuffer/path: [size at step 5, exit from step 4]
      multiple/mixed@array: [element-type at step 7, exit from step 6]
      multiple/one-call@array: [element-type at step 3, exit from step 3]
      order/failed-invoke/again: [element-type at step 11, exit from step 5]
      order/failed-invoke/first: [element-type at step 8, exit from step 5]
      order/failed-invoke/later: [element-type at step 5, exit from step 4]
      order/failed-one-call: [element-type at step 5, exit from step 4]
      order/failed-resizing-invoke: [element-type at step 8, exit from step 5]
      order/many-failures: [element-type at step 9, exit from step 6]
      quantization/read/int16: [element-type at step 5, exit from step 4]
      quantization/read/int8: [element-type at step 5, exit from step 4]
      quantization/read/int8-bottom: [element-type at step 5, exit from step 4]
      quantization/read/uint8: [element-type at step 5, exit from step 4]
      quantization/read/uint8-top: [element-type at step 5, exit from step 4]
      quantization/requantize: [element-type at step 5, exit from step 4]
      quantization/saturation/int16: [element-type at step 5, exit from step 4]
      quantization/saturation/int8: [element-type at step 5, exit from step 4]
      quantization/saturation/uint8: [element-type at step 5, exit from step 4]
      quantization/write/int8: [element-type at step 5, exit from step 4]
      quantization/write/int8-bottom: [element-type at step 5, exit from step 4]
      quantization/write/uint8: [element-type at step 5, exit from step 4]
      quantization/write/uint8-top: [element-type at step 5, exit from step 4]
      resize/late-size: [element-type at step 5, exit from step 4]
      resize/late-size-one-call: [element-type at step 4, exit from step 4]
      resize/reaches-the-runtime/ones: [element-type at step 7, exit from step 6]
      resize/reaches-the-runtime/swapped: [element-type at step 7, exit from step 6]
      reuse/settled-change/sign-of-zero@nested: [shape at step 9, exit from step 5]
      strings/read/empty-and-nul: [element-type at step 5, exit from step 4]
      strings/read/text: [element-type at step 5, exit from step 4]
      threads/failure-stays-apart: [element-type at step 10, exit from step 6]
      threads/small-at-once/own-models: [element-type at step 8, exit from step 7]
      types/bool/read: [element-type at step 5, exit from step 4]
      types/extremes/float32@nested: [shape at step 5, exit from step 4]
      types/extremes/int32@nested: [shape at step 5, exit from step 4]
      types/lossy-conversion/negative: [element-type at step 8, exit from step 4]
      types/lossy-conversion/past-a-byte: [element-type at step 8, exit from step 4]
      types/not-finite/float32@nested: [shape at step 5, exit from step 4]
      types/read-constant/complex128: [element-type at step 5, exit from step 4]
      types/read-constant/complex64: [element-type at step 5, exit from step 4]
      types/read-constant/float64: [element-type at step 5, exit from step 4]
      types/read-constant/uint64: [element-type at step 5, exit from step 4]
      types/read-recent/bfloat16: [element-type at step 6, exit from step 5]
      types/read-recent/float8e4m3fn: [element-type at step 6, exit from step 5]
      types/read-recent/float8e5m2: [element-type at step 6, exit from step 5]
      types/read/float16: [element-type at step 5, exit from step 4]
      types/read/float64: [element-type at step 5, exit from step 4]
      types/read/int16: [element-type at step 5, exit from step 4]
      types/read/int32: [element-type at step 5, exit from step 4]
      types/read/int64: [element-type at step 5, exit from step 4]
      types/read/int8: [element-type at step 5, exit from step 4]
      types/read/uint16: [element-type at step 5, exit from step 4]
      types/read/uint32: [element-type at step 5, exit from step 4]
      types/read/uint8: [element-type at step 5, exit from step 4]
      types/write/int32: [element-type at step 5, exit from step 4]
      types/write/int8: [element-type at step 5, exit from step 4]
      types/write/uint8: [element-type at step 5, exit from step 4]
      types/zeros-and-subnormals/float32@nested: [shape at step 5, exit from step 4]

  - reason: ResizeInput does nothing.
    outcomes: [fail]
    cases:
      - fuzz/buffers/drawn-3
      - fuzz/buffers/drawn-6
      - fuzz/shapes/drawn-1@array
      - fuzz/shapes/drawn-2
      - fuzz/shapes/drawn-4@array
      - fuzz/shapes/int32@array
      - fuzz/shapes/plain@array
      - fuzz/shapes/scalar@array
      - fuzz/shapes/uint8@array
      - resize/back-and-forth
      - resize/before-allocate/shrink
      - resize/both-then-allocate
      - resize/last-one-wins/another
      - resize/no-such-input/count
      - resize/no-such-input/far
      - resize/no-such-input/negative
      - resize/one-of-two/first
      - resize/output-differs/transpose@array
      - resize/output-differs/unchanged
      - resize/same-twice
      - reuse/resize-one-of-two/same-file
      - smoke/add-resized
      - fuzz/models/resize
      - fuzz/models/uint8-rank6-2
    symptoms:
      fuzz/buffers/drawn-3: refused at step 5
      fuzz/buffers/drawn-6: refused at step 5
      fuzz/shapes/drawn-1@array: refused at step 5
      fuzz/shapes/drawn-2: refused at step 5
      fuzz/shapes/drawn-4@array: refused at step 5
      fuzz/shapes/int32@array: refused at step 5
      fuzz/shapes/plain@array: refused at step 5
      fuzz/shapes/scalar@array: refused at step 5
      fuzz/shapes/uint8@array: refused at step 5
      resize/back-and-forth: refused at step 7
      resize/before-allocate/shrink: refused at step 5
      resize/both-then-allocate: refused at step 8
      resize/last-one-wins/another: refused at step 7
      resize/no-such-input/count: accepted at step 3
      resize/no-such-input/far: accepted at step 3
      resize/no-such-input/negative: accepted at step 3
      resize/one-of-two/first: refused at step 7
      resize/output-differs/transpose@array: refused at step 6
      resize/output-differs/unchanged: refused at step 6
      resize/same-twice: refused at step 7
      reuse/resize-one-of-two/same-file: refused at step 9
      smoke/add-resized: refused at step 6
      fuzz/models/resize: refused at step 9
      fuzz/models/uint8-rank6-2: refused at step 9

  - reason: GetInputIndex and GetOutputIndex return 0 for any name.
    outcomes: [fail]
    cases:
      - capacity/found
      - messages/unknown-name
      - metadata/find-input-among-outputs
      - metadata/find-unknown/constant
      - metadata/find-unknown/empty
      - metadata/find-unknown/input
      - metadata/find-unknown/longer
      - metadata/find-unknown/nul
      - metadata/find-unknown/other-side
      - metadata/find-unknown/output
      - metadata/find-unknown/prefix
      - metadata/find/converter
      - metadata/find/digit
      - metadata/find/long
      - metadata/find/non-ascii
      - metadata/find/prefix-of-another
      - metadata/find/spaces
      - metadata/find/upper-case
      - reuse/two-look-ups
    symptoms:
      capacity/found: field at step 3
      messages/unknown-name: accepted at step 3
      metadata/find-input-among-outputs: accepted at step 4
      metadata/find-unknown/constant: accepted at step 3
      metadata/find-unknown/empty: accepted at step 3
      metadata/find-unknown/input: accepted at step 3
      metadata/find-unknown/longer: accepted at step 3
      metadata/find-unknown/nul: accepted at step 3
      metadata/find-unknown/other-side: accepted at step 3
      metadata/find-unknown/output: accepted at step 3
      metadata/find-unknown/prefix: accepted at step 3
      metadata/find/converter: field at step 4
      metadata/find/digit: field at step 3
      metadata/find/long: field at step 3
      metadata/find/non-ascii: field at step 3
      metadata/find/prefix-of-another: field at step 3
      metadata/find/spaces: field at step 3
      metadata/find/upper-case: field at step 3
      reuse/two-look-ups: field at step 5

  - reason: Run is documented to take multidimensional arrays, but throws on them.
    outcomes: [fail]
    cases:
      - buffers/large/past-64k-elements@nested
      - buffers/other-shape-same-size@nested
      - buffers/output-differs/smaller@nested
      - buffers/output-differs/transposed@nested
      - buffers/row-major/rank-2@nested
      - buffers/row-major/rank-3@nested
      - buffers/row-major/rank-5@nested
      - buffers/row-major/rank-6@nested
      - buffers/row-major/square@nested
      - buffers/transposed-rows
      - buffers/wrong-dimension/first@nested
      - buffers/wrong-dimension/last@nested
      - buffers/wrong-dimension/middle@nested
      - buffers/wrong-dimension/one-channel@nested
      - buffers/wrong-dimension/one-row@nested
      - fuzz/buffers/uint8@nested
      - fuzz/sequences/drawn-7@nested
      - fuzz/sequences/drawn-8@nested
      - fuzz/sequences/variables@nested
      - fuzz/shapes/drawn-4@nested
      - fuzz/shapes/drawn-5@nested
      - fuzz/shapes/high-rank@nested
      - fuzz/shapes/int32@nested
      - fuzz/shapes/int64@nested
      - fuzz/shapes/plain@nested
      - fuzz/shapes/uint8@nested
      - leaks/nested
      - loading/many-tensors@nested
      - multiple/mixed@nested
      - multiple/one-call@nested
      - quantization/add/uint8@nested
      - resize/before-allocate/grow@nested
      - resize/element-size/int64@nested
      - resize/old-size-is-gone@nested
      - resize/output-differs/batch@nested
      - resize/output-differs/transpose@nested
      - resize/run/first-dimension@nested
      - resize/run/flat@nested
      - resize/run/grow@nested
      - resize/run/last-dimension@nested
      - resize/run/one-element@nested
      - resize/run/prefix@nested
      - resize/run/rank-6@nested
      - resize/run/same-shape@nested
      - resize/run/same-size@nested
      - resize/run/scalar@nested
      - resize/run/shrink@nested
      - resize/run/trailing-one@nested
      - resize/without-allocate/grow@nested
      - resize/without-allocate/same-size@nested
      - reuse/heap-stays-sound@nested
      - reuse/settled-change/middle@nested
      - smoke/add@nested
      - smoke/add-one-call@nested
      - smoke/add-two-threads@nested
      - state/accumulates@nested
      - fuzz/models/matrix@nested
      - fuzz/models/high-rank@nested
      - fuzz/models/rank-past-6@nested
      - fuzz/models/int32-rank4@nested
      - fuzz/models/int32-rank5@nested
      - fuzz/models/uint8-rank4@nested
    symptoms:
      buffers/large/past-64k-elements@nested: refused at step 4
      buffers/other-shape-same-size@nested: refused at step 8
      buffers/output-differs/smaller@nested: refused at step 4
      buffers/output-differs/transposed@nested: refused at step 4
      buffers/row-major/rank-2@nested: refused at step 4
      buffers/row-major/rank-3@nested: refused at step 4
      buffers/row-major/rank-5@nested: refused at step 4
      buffers/row-major/rank-6@nested: refused at step 4
      buffers/row-major/square@nested: refused at step 4
      buffers/transposed-rows: refused at step 7
      buffers/wrong-dimension/first@nested: refused at step 8
      buffers/wrong-dimension/last@nested: refused at step 8
      buffers/wrong-dimension/middle@nested: refused at step 8
      buffers/wrong-dimension/one-channel@nested: refused at step 8
      buffers/wrong-dimension/one-row@nested: refused at step 8
      fuzz/buffers/uint8@nested: refused at step 4
      fuzz/sequences/drawn-7@nested: refused at step 6
      fuzz/sequences/drawn-8@nested: refused at step 4
      fuzz/sequences/variables@nested: refused at step 4
      fuzz/shapes/drawn-4@nested: refused at step 5
      fuzz/shapes/drawn-5@nested: refused at step 5
      fuzz/shapes/high-rank@nested: refused at step 5
      fuzz/shapes/int32@nested: refused at step 5
      fuzz/shapes/int64@nested: refused at step 5
      fuzz/shapes/plain@nested: refused at step 5
      fuzz/shapes/uint8@nested: refused at step 5
      leaks/nested: refused at step 5
      loading/many-tensors@nested: refused at step 4
      multiple/mixed@nested: refused at step 6
      multiple/one-call@nested: refused at step 3
      quantization/add/uint8@nested: refused at step 4
      resize/before-allocate/grow@nested: refused at step 5
      resize/element-size/int64@nested: refused at step 6
      resize/old-size-is-gone@nested: refused at step 4
      resize/output-differs/batch@nested: refused at step 6
      resize/output-differs/transpose@nested: refused at step 6
      resize/run/first-dimension@nested: refused at step 4
      resize/run/flat@nested: refused at step 4
      resize/run/grow@nested: refused at step 4
      resize/run/last-dimension@nested: refused at step 4
      resize/run/one-element@nested: refused at step 4
      resize/run/prefix@nested: refused at step 4
      resize/run/rank-6@nested: refused at step 4
      resize/run/same-shape@nested: refused at step 4
      resize/run/same-size@nested: refused at step 4
      resize/run/scalar@nested: refused at step 4
      resize/run/shrink@nested: refused at step 4
      resize/run/trailing-one@nested: refused at step 4
      resize/without-allocate/grow@nested: refused at step 4
      resize/without-allocate/same-size@nested: refused at step 4
      reuse/heap-stays-sound@nested: refused at step 5
      reuse/settled-change/middle@nested: refused at step 5
      smoke/add@nested: refused at step 4
      smoke/add-one-call@nested: refused at step 3
      smoke/add-two-threads@nested: refused at step 4
      state/accumulates@nested: refused at step 4
      fuzz/models/matrix@nested: refused at step 4
      fuzz/models/high-rank@nested: refused at step 4
      fuzz/models/rank-past-6@nested: refused at step 4
      fuzz/models/int32-rank4@nested: refused at step 6
      fuzz/models/int32-rank5@nested: refused at step 6
      fuzz/models/uint8-rank4@nested: refused at step 3

  - reason: >-
      Run takes an array of any type that it does not know for a byte array, so it accepts sbyte and
      returns the result as unsigned bytes.
    outcomes: [fail]
    cases:
      - quantization/add-saturates/int8-high
      - quantization/add-saturates/int8-low
      - quantization/add/int8@array
      - quantization/negative-zero-point
      - quantization/per-channel-dense
      - fuzz/models/int8
      - fuzz/models/int8-rank0@array
      - fuzz/models/int8-rank6
    symptoms:
      quantization/add-saturates/int8-high: element-type at step 5
      quantization/add-saturates/int8-low: element-type at step 5
      quantization/add/int8@array: element-type at step 5
      quantization/negative-zero-point: element-type at step 6
      quantization/per-channel-dense: element-type at step 6
      fuzz/models/int8: element-type at step 5
      fuzz/models/int8-rank0@array: element-type at step 5
      fuzz/models/int8-rank6: element-type at step 5

  - reason: >-
      Run looks at the first element of the first input to learn its type, so it throws if there is
      none.
    outcomes: [fail]
    cases:
      - buffers/no-elements
      - fuzz/shapes/drawn-3
      - fuzz/shapes/drawn-6
      - fuzz/shapes/drawn-7
      - fuzz/shapes/drawn-8
      - fuzz/shapes/zero-size
      - resize/empty/inner
      - resize/empty/vector
    symptoms:
      buffers/no-elements: refused at step 4
      fuzz/shapes/drawn-3: refused at step 5
      fuzz/shapes/drawn-6: refused at step 5
      fuzz/shapes/drawn-7: refused at step 5
      fuzz/shapes/drawn-8: refused at step 5
      fuzz/shapes/zero-size: refused at step 5
      resize/empty/inner: refused at step 6
      resize/empty/vector: refused at step 6

  - reason: >-
      Neither Run nor its native wrapper compares the array's type with the tensor's, so the bytes
      are reinterpreted.
    outcomes: [fail]
    cases:
      - quantization/real-numbers-for-stored
      - reuse/settled-wrong-input/type
      - types/bytes-for-bool
      - types/lossy-conversion/fraction
      - types/wrong-input/float32-for-int32
      - types/wrong-input/int32-for-float32
      - types/wrong-one-call
      - types/wrong-sign/int8-for-uint8
      - types/wrong-sign/uint8-for-int8
      - types/wrong-small-input/float32-for-uint32
      - fuzz/models/wrong-type
    symptoms:
      quantization/real-numbers-for-stored: values at step 6
      reuse/settled-wrong-input/type: element-type at step 10
      types/bytes-for-bool: element-type at step 6
      types/lossy-conversion/fraction: accepted at step 3
      types/wrong-input/float32-for-int32: element-type at step 9
      types/wrong-input/int32-for-float32: element-type at step 9
      types/wrong-one-call: element-type at step 4
      types/wrong-sign/int8-for-uint8: accepted at step 1
      types/wrong-sign/uint8-for-int8: accepted at step 1
      types/wrong-small-input/float32-for-uint32: values at step 6
      fuzz/models/wrong-type: element-type at step 6

  - reason: >-
      The constructor ignores a model that failed to load, and Run then passes on a null
      interpreter.
    outcomes: [fail, crash]
    cases:
      - loading/cannot-run-with-options/operator-version
      - loading/cannot-run/operator-version
      - loading/cannot-run/schema-version
      - loading/failure-spares-others
      - loading/no-file/folder
      - loading/no-file/missing
      - loading/no-graph
      - loading/not-a-model/identifier
      - loading/not-a-model/root-path
      - loading/not-a-model/text-path
      - loading/truncated-weights/external-path
      - loading/truncated-weights/inline-path
      - loading/truncated/empty-path
      - loading/truncated/half-path
      - loading/truncated/header-path
      - loading/truncated/part-header-path
      - messages/model/missing-file
      - messages/model/operator-version
      - messages/model/operator-version-with-options
      - messages/model/schema-version
    symptoms:
      loading/cannot-run-with-options/operator-version: anything from step 1
      loading/cannot-run/operator-version: anything from step 1
      loading/cannot-run/schema-version: anything from step 1
      loading/failure-spares-others: anything from step 3
      loading/no-file/folder: anything from step 1
      loading/no-file/missing: anything from step 1
      loading/no-graph: anything from step 1
      loading/not-a-model/identifier: anything from step 1
      loading/not-a-model/root-path: anything from step 1
      loading/not-a-model/text-path: anything from step 1
      loading/truncated-weights/external-path: anything from step 1
      loading/truncated-weights/inline-path: anything from step 1
      loading/truncated/empty-path: anything from step 1
      loading/truncated/half-path: anything from step 1
      loading/truncated/header-path: anything from step 1
      loading/truncated/part-header-path: anything from step 1
      messages/model/missing-file: anything from step 1
      messages/model/operator-version: anything from step 1
      messages/model/operator-version-with-options: anything from step 1
      messages/model/schema-version: anything from step 1

  - reason: After Dispose, Run passes on a null interpreter.
    outcomes: [crash]
    cases:
      - fuzz/sequences/use-after-close
      - lifetime/query-after-close/read
      - lifetime/use-after-close/invoke
      - lifetime/use-after-close/one-call
      - lifetime/use-after-close/run
      - messages/closed
    symptoms:
      fuzz/sequences/use-after-close: exit at step 7
      lifetime/query-after-close/read: exit at step 8
      lifetime/use-after-close/invoke: exit at step 7
      lifetime/use-after-close/one-call: exit at step 7
      lifetime/use-after-close/run: exit at step 8
      messages/closed: exit at step 6

  - reason: Dispose frees neither the interpreter nor the model.
    outcomes: [fail]
    cases:
      - leaks/closed-after/failed-invoke
      - leaks/closed-after/nothing
      - leaks/failed-open/no-interpreter
      - leaks/models/path
    symptoms:
      leaks/closed-after/failed-invoke: leak at step 1
      leaks/closed-after/nothing: leak at step 1
      leaks/failed-open/no-interpreter: leak at step 1
      leaks/models/path: leak at step 1

  - reason: >-
      The model file stays mapped, so changing the file changes the model or kills the process.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - lifetime/file-changed/emptied
      - lifetime/file-changed/overwritten
    symptoms:
      lifetime/file-changed/emptied: anything from step 3
      lifetime/file-changed/overwritten: anything from step 3

  - reason: >-
      Run ignores a null result, so any failure shows as an ArgumentNullException that does not say
      what is wrong.
    outcomes: [fail]
    cases:
      - messages/failed-allocation
      - messages/failed-invoke
      - messages/model/custom-operator
      - messages/model/with-options
      - messages/not-allocated
      - messages/wrong-type
    symptoms:
      messages/failed-allocation: poor-message at step 3
      messages/failed-invoke: poor-message at step 3
      messages/model/custom-operator: poor-message at step 1
      messages/model/with-options: poor-message at step 1
      messages/not-allocated: poor-message at step 4
      messages/wrong-type: poor-message at step 3
