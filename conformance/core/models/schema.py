"""What the tables and enumerations of a .tflite file hold. A test checks it against LiteRT's.

Members stand in the order of their numbers, and fields in the order of their slots. A field is
`name:type=default`. Without a default it has 0, and without a type it has the one in `_USUAL_TYPES`
or else int32. `-name` is declined, since no result depends on it, and `_` is a retired slot.
"""

import re
from functools import cache
from typing import Any, NamedTuple

_ENUMERATIONS = """
TensorType(FLOAT32 FLOAT16 INT32 UINT8 INT64 STRING BOOL INT16 COMPLEX64 INT8 FLOAT64 COMPLEX128
  UINT64 RESOURCE VARIANT UINT32 UINT16 INT4 BFLOAT16 INT2 UINT4 FLOAT8_E4M3FN FLOAT8_E5M2)
ActivationFunctionType(NONE RELU RELU_N1_TO_1 RELU6 TANH SIGN_BIT) Padding(SAME VALID)
CombinerType(SUM MEAN SQRTN) DimensionType(DENSE SPARSE_CSR) MirrorPadMode(REFLECT SYMMETRIC)
FullyConnectedOptionsWeightsFormat(DEFAULT SHUFFLED4x16INT8) LSTMKernelType(FULL BASIC)
LSHProjectionType(UNKNOWN SPARSE DENSE) SparseIndexVector(NONE Int32Vector Uint16Vector Uint8Vector)
QuantizationDetails(NONE CustomQuantization BlockwiseQuantization MultiAxisQuantization)
BuiltinOperator(ADD AVERAGE_POOL_2D CONCATENATION CONV_2D DEPTHWISE_CONV_2D DEPTH_TO_SPACE
  DEQUANTIZE EMBEDDING_LOOKUP FLOOR FULLY_CONNECTED HASHTABLE_LOOKUP L2_NORMALIZATION L2_POOL_2D
  LOCAL_RESPONSE_NORMALIZATION LOGISTIC LSH_PROJECTION LSTM MAX_POOL_2D MUL RELU RELU_N1_TO_1 RELU6
  RESHAPE RESIZE_BILINEAR RNN SOFTMAX SPACE_TO_DEPTH SVDF TANH CONCAT_EMBEDDINGS SKIP_GRAM CALL
  CUSTOM EMBEDDING_LOOKUP_SPARSE PAD UNIDIRECTIONAL_SEQUENCE_RNN GATHER BATCH_TO_SPACE_ND
  SPACE_TO_BATCH_ND TRANSPOSE MEAN SUB DIV SQUEEZE UNIDIRECTIONAL_SEQUENCE_LSTM STRIDED_SLICE
  BIDIRECTIONAL_SEQUENCE_RNN EXP TOPK_V2 SPLIT LOG_SOFTMAX DELEGATE BIDIRECTIONAL_SEQUENCE_LSTM CAST
  PRELU MAXIMUM ARG_MAX MINIMUM LESS NEG PADV2 GREATER GREATER_EQUAL LESS_EQUAL SELECT SLICE SIN
  TRANSPOSE_CONV SPARSE_TO_DENSE TILE EXPAND_DIMS EQUAL NOT_EQUAL LOG SUM SQRT RSQRT SHAPE POW
  ARG_MIN FAKE_QUANT REDUCE_PROD REDUCE_MAX PACK LOGICAL_OR ONE_HOT LOGICAL_AND LOGICAL_NOT UNPACK
  REDUCE_MIN FLOOR_DIV REDUCE_ANY SQUARE ZEROS_LIKE FILL FLOOR_MOD RANGE RESIZE_NEAREST_NEIGHBOR
  LEAKY_RELU SQUARED_DIFFERENCE MIRROR_PAD ABS SPLIT_V UNIQUE CEIL REVERSE_V2 ADD_N GATHER_ND COS
  WHERE RANK ELU REVERSE_SEQUENCE MATRIX_DIAG QUANTIZE MATRIX_SET_DIAG ROUND HARD_SWISH IF WHILE
  NON_MAX_SUPPRESSION_V4 NON_MAX_SUPPRESSION_V5 SCATTER_ND SELECT_V2 DENSIFY SEGMENT_SUM
  BATCH_MATMUL PLACEHOLDER_FOR_GREATER_OP_CODES CUMSUM CALL_ONCE BROADCAST_TO RFFT2D CONV_3D IMAG
  REAL COMPLEX_ABS HASHTABLE HASHTABLE_FIND HASHTABLE_IMPORT HASHTABLE_SIZE REDUCE_ALL
  CONV_3D_TRANSPOSE VAR_HANDLE READ_VARIABLE ASSIGN_VARIABLE BROADCAST_ARGS RANDOM_STANDARD_NORMAL
  BUCKETIZE RANDOM_UNIFORM MULTINOMIAL GELU DYNAMIC_UPDATE_SLICE RELU_0_TO_1 UNSORTED_SEGMENT_PROD
  UNSORTED_SEGMENT_MAX UNSORTED_SEGMENT_SUM ATAN2 UNSORTED_SEGMENT_MIN SIGN BITCAST BITWISE_XOR
  RIGHT_SHIFT STABLEHLO_LOGISTIC STABLEHLO_ADD STABLEHLO_DIVIDE STABLEHLO_MULTIPLY STABLEHLO_MAXIMUM
  STABLEHLO_RESHAPE STABLEHLO_CLAMP STABLEHLO_CONCATENATE STABLEHLO_BROADCAST_IN_DIM
  STABLEHLO_CONVOLUTION STABLEHLO_SLICE STABLEHLO_CUSTOM_CALL STABLEHLO_REDUCE STABLEHLO_ABS
  STABLEHLO_AND STABLEHLO_COSINE STABLEHLO_EXPONENTIAL STABLEHLO_FLOOR STABLEHLO_LOG
  STABLEHLO_MINIMUM STABLEHLO_NEGATE STABLEHLO_OR STABLEHLO_POWER STABLEHLO_REMAINDER
  STABLEHLO_RSQRT STABLEHLO_SELECT STABLEHLO_SUBTRACT STABLEHLO_TANH STABLEHLO_SCATTER
  STABLEHLO_COMPARE STABLEHLO_CONVERT STABLEHLO_DYNAMIC_SLICE STABLEHLO_DYNAMIC_UPDATE_SLICE
  STABLEHLO_PAD STABLEHLO_IOTA STABLEHLO_DOT_GENERAL STABLEHLO_REDUCE_WINDOW STABLEHLO_SORT
  STABLEHLO_WHILE STABLEHLO_GATHER STABLEHLO_TRANSPOSE DILATE STABLEHLO_RNG_BIT_GENERATOR
  REDUCE_WINDOW STABLEHLO_COMPOSITE STABLEHLO_SHIFT_LEFT STABLEHLO_CBRT STABLEHLO_CASE)
"""
# A union takes two slots. The first says which of its members the second holds.
_TABLES = """
Model(version:uint32 operator_codes:[OperatorCode] subgraphs:[SubGraph] -description
  buffers:[Buffer] -metadata_buffer metadata:[Metadata] signature_defs:[SignatureDef]
  -external_buffer_groups -external_buffers)
SubGraph(tensors:[Tensor] inputs:[int32] outputs:[int32] operators:[Operator] -name
  -debug_metadata_index)
SignatureDef(inputs:[TensorMap] outputs:[TensorMap] signature_key:string _ subgraph_index:uint32)
TensorMap(name:string tensor_index:uint32) Metadata(name:string buffer:uint32)
Buffer(data:[uint8] offset:uint64 size:uint64)
OperatorCode(deprecated_builtin_code:int8 custom_code:string version=1 builtin_code)
Operator(opcode_index:uint32 inputs:[int32] outputs:[int32] builtin_options_type:BuiltinOptions
  builtin_options:union custom_options:[uint8] -custom_options_format -mutating_variable_inputs
  intermediates:[int32] large_custom_options_offset:uint64 large_custom_options_size:uint64
  builtin_options_2_type:BuiltinOptions2 builtin_options_2:union -debug_metadata_index)
Tensor(shape:[int32] type:TensorType buffer:uint32 name:string quantization:QuantizationParameters
  is_variable:bool sparsity:SparsityParameters shape_signature:[int32] -has_rank -variant_tensors
  external_buffer:uint32)
QuantizationParameters(-min -max scale:[float32] zero_point:[int64]
  details_type:QuantizationDetails details:union quantized_dimension)
BlockwiseQuantization(scales zero_points block_size block_shape:[int32])
MultiAxisQuantization(scales zero_points block_size quantized_dimensions:[int32])
CustomQuantization(custom:[uint8])
SparsityParameters(traversal_order:[int32] block_map:[int32] dim_metadata:[DimensionMetadata])
DimensionMetadata(format:DimensionType dense_size array_segments_type:SparseIndexVector
  array_segments:union array_indices_type:SparseIndexVector array_indices:union)
Int32Vector(values:[int32]) Uint16Vector(values:[uint16]) Uint8Vector(values:[uint8])
"""
# The members of the two unions of options, less the "Options" that ends each name.
_OPTIONS = """
Conv2D(padding stride_w stride_h fused_activation_function dilation_w_factor=1 dilation_h_factor=1
  quantized_bias_type)
DepthwiseConv2D(padding stride_w stride_h depth_multiplier fused_activation_function
  dilation_w_factor=1 dilation_h_factor=1)
ConcatEmbeddings(num_channels num_columns_per_channel:[int32] embedding_dim_per_channel:[int32])
LSHProjection(type:LSHProjectionType)
Pool2D(padding stride_w stride_h filter_width filter_height fused_activation_function)
SVDF(rank fused_activation_function asymmetric_quantize_inputs)
RNN(fused_activation_function asymmetric_quantize_inputs)
FullyConnected(fused_activation_function weights_format:FullyConnectedOptionsWeightsFormat
  keep_num_dims:bool asymmetric_quantize_inputs quantized_bias_type quant_spec:[uint8])
Softmax(beta:float32) Concatenation(axis fused_activation_function)
Add(fused_activation_function pot_scale_int16:bool=1) L2Norm(fused_activation_function)
LocalResponseNormalization(radius bias:float32 alpha:float32 beta:float32)
LSTM(fused_activation_function cell_clip:float32 proj_clip:float32 kernel_type:LSTMKernelType
  asymmetric_quantize_inputs)
ResizeBilinear(_ _ align_corners:bool half_pixel_centers:bool) Call(subgraph:uint32)
Reshape(new_shape:[int32]) SkipGram(ngram_size max_skip_size include_all_ngrams:bool)
SpaceToDepth(block_size) EmbeddingLookupSparse(combiner:CombinerType) Mul(fused_activation_function)
Pad Gather(axis batch_dims) BatchToSpaceND SpaceToBatchND Transpose Reducer(keep_dims:bool)
Sub(fused_activation_function pot_scale_int16:bool=1) Div(fused_activation_function)
Squeeze(squeeze_dims:[int32])
SequenceRNN(time_major:bool fused_activation_function asymmetric_quantize_inputs)
StridedSlice(begin_mask end_mask ellipsis_mask new_axis_mask shrink_axis_mask offset:bool)
Exp TopKV2 Split(num_splits) LogSoftmax Cast(in_data_type:TensorType out_data_type:TensorType)
Dequantize MaximumMinimum ArgMax(output_type:TensorType) Less Neg PadV2 Greater GreaterEqual
LessEqual Select Slice
TransposeConv(padding stride_w stride_h fused_activation_function quantized_bias_type)
SparseToDense(validate_indices:bool) Tile ExpandDims Equal NotEqual Shape(out_type:TensorType) Pow
ArgMin(output_type:TensorType) FakeQuant(min:float32 max:float32 num_bits narrow_range:bool)
Pack(values_count axis) LogicalOr OneHot(axis) LogicalAnd LogicalNot Unpack(num axis) FloorDiv
Square ZerosLike Fill
BidirectionalSequenceLSTM(fused_activation_function cell_clip:float32 proj_clip:float32
  merge_outputs:bool time_major:bool=1 asymmetric_quantize_inputs)
BidirectionalSequenceRNN(time_major:bool fused_activation_function merge_outputs:bool
  asymmetric_quantize_inputs)
UnidirectionalSequenceLSTM(fused_activation_function cell_clip:float32 proj_clip:float32
  time_major:bool asymmetric_quantize_inputs diagonal_recurrent_tensors:bool)
FloorMod Range ResizeNearestNeighbor(align_corners:bool half_pixel_centers:bool)
LeakyRelu(alpha:float32) SquaredDifference MirrorPad(mode:MirrorPadMode) Abs SplitV(num_splits)
Unique(idx_out_type:TensorType=2) ReverseV2 AddN GatherNd Cos Where Rank
ReverseSequence(seq_dim batch_dim) MatrixDiag Quantize MatrixSetDiag HardSwish
If(then_subgraph_index else_subgraph_index) While(cond_subgraph_index body_subgraph_index)
DepthToSpace(block_size) NonMaxSuppressionV4 NonMaxSuppressionV5 ScatterNd SelectV2 Densify
SegmentSum BatchMatMul(adj_x:bool adj_y:bool asymmetric_quantize_inputs)
Cumsum(exclusive:bool reverse:bool) CallOnce(init_subgraph_index) BroadcastTo Rfft2d
Conv3D(padding stride_d stride_w stride_h fused_activation_function dilation_d_factor=1
  dilation_w_factor=1 dilation_h_factor=1)
Hashtable(table_id key_dtype:TensorType value_dtype:TensorType) HashtableFind HashtableImport
HashtableSize VarHandle(container:string shared_name:string) ReadVariable AssignVariable
Random(seed:int64 seed2:int64) Bucketize(boundaries:[float32]) Gelu(approximate:bool)
DynamicUpdateSlice UnsortedSegmentProd UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentSum
ATan2 Sign Bitcast BitwiseXor RightShift
"""
_OPTIONS_2 = """
StablehloConcatenate(dimension:int64) StablehloBroadcastInDim(broadcast_dimensions:[int64])
StablehloSlice(start_indices:[int64] limit_indices:[int64] strides:[int64])
StablehloConvolution(window_strides:[int64] padding:[int64] lhs_dilation:[int64]
  rhs_dilation:[int64] window_reversal:[bool] input_batch_dimension:int64
  input_feature_dimension:int64 input_spatial_dimensions:[int64]
  kernel_input_feature_dimension:int64 kernel_output_feature_dimension:int64
  kernel_spatial_dimensions:[int64] output_batch_dimension:int64 output_feature_dimension:int64
  output_spatial_dimensions:[int64] feature_group_count:int64 batch_group_count:int64
  precision_config:[uint32])
StablehloCustomCall(call_target_name:string has_side_effect:bool backend_config:string api_version
  called_computations:[int32] custom_attributes:[uint8])
StablehloReduce(dimensions:[int64] body_subgraph_index)
StablehloScatter(indices_are_sorted:bool update_window_dims:[int64] inserted_window_dims:[int64]
  scatter_dims_to_operand_dims:[int64] index_vector_dim:int64 unique_indices:bool
  update_computation_subgraph_index)
StablehloCompare(comparison_direction:uint32 compare_type:uint32)
StablehloDynamicSlice(slice_sizes:[int64])
StablehloPad(edge_padding_low:[int64] edge_padding_high:[int64] interior_padding:[int64])
StablehloIota(iota_dimension:int64)
StablehloDotGeneral(lhs_batching_dimensions:[int64] rhs_batching_dimensions:[int64]
  lhs_contracting_dimensions:[int64] rhs_contracting_dimensions:[int64] precision_config:[uint32])
StablehloReduceWindow(window_dimensions:[int64] window_strides:[int64] base_dilations:[int64]
  window_dilations:[int64] padding:[int64] body_subgraph_index)
StablehloSort(dimension:int64 is_stable:bool comparator_subgraph_index)
StablehloWhile(cond_subgraph_index body_subgraph_index)
StablehloGather(offset_dims:[int64] collapsed_slice_dims:[int64] start_index_map:[int64]
  index_vector_dim:int64 slice_sizes:[int64] indices_are_sorted:bool)
StablehloTranspose(permutation:[int64]) Dilate StablehloRngBitGenerator(algorithm:int8)
ReduceWindow(reduce_function)
StableHLOComposite(name:string decomposition_subgraph_index composite_attributes:[uint8]
  composite_attributes_format:int8 version)
StablehloShiftLeft StablehloCase(branch_subgraph_indices:[int32])
"""
_USUAL_TYPES = {
    "asymmetric_quantize_inputs": "bool",
    "fused_activation_function": "ActivationFunctionType",
    "padding": "Padding",
    "quantized_bias_type": "TensorType",
}


def _listed(text: str, ending: str = "") -> dict[str, list[str]]:
    entries = re.findall(r"(\w+)(?:\(([^)]*)\))?", text)
    return {name + ending: words.split() for name, words in entries}


_FIRST, _SECOND = _listed(_OPTIONS, "Options"), _listed(_OPTIONS_2, "Options")
TABLES = _listed(_TABLES) | _FIRST | _SECOND
MEMBERS = _listed(_ENUMERATIONS)
MEMBERS |= {"BuiltinOptions": ["NONE", *_FIRST], "BuiltinOptions2": ["NONE", *_SECOND]}
# As the rest of the project names them. The C API numbers them otherwise.
REDUCED_PRECISION = "reduced_precision_support"
"""The name of the metadata that allows fp16."""

SCHEMA_TYPES = [name.lower().replace("_", "") for name in MEMBERS["TensorType"]]


class Unnamed(int):
    """A member of an enumeration that is newer than ours."""


class Field(NamedTuple):
    slot: int
    type: str
    stored: str
    """The type of number in its slot. An enumeration has a byte, and the rest point elsewhere."""
    default: Any


@cache
def fields_of(table: str) -> dict[str, Field]:
    """Those that are read."""
    fields = {}
    for slot, word in enumerate(TABLES[table]):
        declared, _, default = word.partition("=")
        name, _, kind = declared.partition(":")
        kind = kind or _USUAL_TYPES.get(name, "int32")
        if kind in MEMBERS:
            is_union = MEMBERS[kind][-1] in TABLES
            stored = "uint8" if is_union else "int8"
            fields[name] = Field(slot, kind, stored, int(default or 0))
        elif kind in TABLES or kind in ("string", "union") or kind[0] == "[":
            fields[name] = Field(slot, kind, "pointer", None)
        elif name[0] not in "-_":
            number = {"bool": bool, "float32": float}.get(kind, int)
            fields[name] = Field(slot, kind, kind, number(int(default or 0)))
    return fields


def named(kind: str, value: Any) -> Any:
    """A member of an enumeration by its name, and any other value as it is."""
    if kind not in MEMBERS or isinstance(value, str):
        return value
    return MEMBERS[kind][value] if 0 <= value < len(MEMBERS[kind]) else Unnamed(value)
