# Faults of Samsung's TFLiteSharp, at commit 8b37f5c of Samsung/ONE.
version: 1
backend: csharp-tflitesharp
failures:
  - reason: >-
      Run allocates a byte for each element of its input and then copies the whole array there,
      which overflows the heap. Anything may follow in these cases, which overflow by more than the
      allocator's slack. fuzz/buffers/plain overflows by less, and is here to keep the fuzzer from
      growing it.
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
      - fuzz/operators/not_equal
      - fuzz/operators/pack
      - fuzz/operators/pow
      - fuzz/operators/right_shift
      - fuzz/operators/stablehlo_add
      - fuzz/operators/stablehlo_and
      - fuzz/operators/stablehlo_composite
      - fuzz/operators/stablehlo_maximum
      - fuzz/operators/stablehlo_minimum
      - fuzz/operators/stablehlo_multiply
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

  - reason: RunForMultipleInputsOutputs returns only the first output.
    outcomes: [fail]
    cases:
      - fuzz/operators/bidirectional_sequence_rnn
      - multiple/one-call-order/outputs
      - multiple/one-output-of-three
      - multiple/outputs
      - multiple/repeated-output
      - multiple/results-are-separate
      - multiple/twelve
      - resize/all-outputs
      - resize/moves-the-others
      - resize/one-of-two/second
      - reuse/held-last-output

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

  - reason: After Dispose, Run passes on a null interpreter.
    outcomes: [crash]
    cases:
      - fuzz/sequences/use-after-close
      - lifetime/query-after-close/read
      - lifetime/use-after-close/invoke
      - lifetime/use-after-close/one-call
      - lifetime/use-after-close/run
      - messages/closed

  - reason: Dispose frees neither the interpreter nor the model.
    outcomes: [fail]
    cases:
      - leaks/closed-after/failed-invoke
      - leaks/closed-after/nothing
      - leaks/failed-open/no-interpreter
      - leaks/models/path

  - reason: >-
      The model file stays mapped, so changing the file changes the model or kills the process.
    outcomes: [fail, crash]
    unstable: true
    cases:
      - lifetime/file-changed/emptied
      - lifetime/file-changed/overwritten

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
