"""The version that TensorFlow's converter gives an operator.

A version marks a feature, such as an element type, so that a runtime which is too old for it can
refuse the model. It does not choose the kernel.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from conformance.core.models.graph import Operator, Tensor

Condition = Callable[[Operator], bool] | str
"""A string lists element types, one of which the first input must have."""
_FLOAT8 = "float8e4m3fn float8e5m2"


def versioned(operators: Iterable[Operator]) -> list[Operator]:
    """Each with its version raised to what a converter would write."""
    return [replace(op, version=max(op.version, _converter_version(op))) for op in operators]


def _converter_version(operator: Operator) -> int:
    """The first rule that holds decides, even where a later one has a higher version."""
    rules = {} if operator.custom else _RULES.get(operator.name, {})
    return next((version for version, rule in rules.items() if _holds(rule, operator)), 1)


def _holds(condition: Condition, op: Operator) -> bool:
    return _is(_at(op.inputs, 0), condition) if isinstance(condition, str) else condition(op)


def _at(tensors: Sequence[Tensor | None], position: int) -> Tensor | None:
    return tensors[position] if position < len(tensors) else None


def _is(tensor: Tensor | None, dtypes: str) -> bool:
    return tensor is not None and tensor.dtype in dtypes.split()


def _takes(dtypes: str, position: int) -> Condition:
    return lambda op: _is(_at(op.inputs, position), dtypes)


def _by_input(position: int, rules: dict[int, str]) -> dict[int, Condition]:
    return {version: _takes(dtypes, position) for version, dtypes in rules.items()}


def _gives(dtypes: str, position: int = 0) -> Condition:
    return lambda op: _is(_at(op.outputs, position), dtypes)


def _has(dtypes: str) -> Condition:
    return _any(dtypes, _gives(dtypes))


def _weighs(activations: str, weights: str, position: int = 1) -> Condition:
    return _all(_gives(activations), _takes(weights, position))


def _option(name: str, usual: object = 0) -> Condition:
    return lambda op: bool(op.option(name) != usual)


def _all(*conditions: Condition) -> Condition:
    return lambda op: all(_holds(each, op) for each in conditions)


def _any(*conditions: Condition) -> Condition:
    return lambda op: any(_holds(each, op) for each in conditions)


def _shape(op: Operator, position: int) -> Sequence[int]:
    tensor = _at(op.inputs, position)
    return tuple(tensor.shape) if tensor else ()


def _scales(tensor: Tensor | None) -> Sequence[float]:
    return tensor.quantization.scales if tensor and tensor.quantization else ()


def _rank_above(rank: int) -> Condition:
    return lambda op: len(_shape(op, 0)) > rank


def _per_channel(position: int) -> Condition:
    return lambda op: len(_scales(_at(op.inputs, position))) > 1


def _plain(dtypes: str) -> Condition:
    """Integers that stand for themselves."""
    return lambda op: _is(op.inputs[0], dtypes) and not _scales(op.inputs[0])


def _broadcasts_past_rank_4(op: Operator) -> bool:
    left, right = _shape(op, 0), _shape(op, 1)
    return left != right and max(len(left), len(right)) > 4


def _scales_up(op: Operator) -> bool:
    factors = [*_scales(op.inputs[0])[:1], *_scales(op.inputs[1])[:1]]
    return len(factors) == 2 and math.prod(factors) >= min(_scales(op.outputs[0]), default=math.inf)


def _has_block_shape(op: Operator) -> bool:
    return any(t and t.details and t.details.fields.get("block_shape") for t in op.inputs)


def _is_sparse(op: Operator) -> bool:
    weights = op.inputs[1]
    return weights is not None and weights.sparsity is not None


_DYNAMIC_RANGE, _LSTM_DYNAMIC_RANGE = _weighs("float32", "int8"), _weighs("float32", "int8", 2)
_ASYMMETRIC = _option("asymmetric_quantize_inputs")
_DYNAMIC_ASYMMETRIC = _all(_DYNAMIC_RANGE, _ASYMMETRIC)
_DYNAMIC_PER_CHANNEL = _all(_DYNAMIC_RANGE, _per_channel(1))
_TYPED_BIAS = _all(_weighs("int16", "int8"), _option("quantized_bias_type", "FLOAT32"))
_FREE_SCALES = _all("int16", _option("pot_scale_int16", True))
_HALF_PIXEL = _option("half_pixel_centers")

_GROUPED_RULES: dict[str, dict[int, Condition]] = {
    "ABS": {5: "int32", 4: _plain("int16"), 3: "int16", 2: "int8 uint8"},
    "ADD": {6: "float16", 5: _plain("int16"), 4: "int64", 3: _FREE_SCALES, 2: "int8"},
    "ARG_MAX ARG_MIN": {3: "bool", 2: "int8"},
    "AVERAGE_POOL_2D GREATER_EQUAL LESS LOGISTIC MAX_POOL_2D MEAN MIRROR_PAD REDUCE_MAX REDUCE_MIN"
    " RELU6 RSQRT TANH": {3: "int16", 2: "int8"},
    "BATCH_MATMUL": {3: "int16", 2: "int8", 4: _DYNAMIC_ASYMMETRIC},
    "BATCH_TO_SPACE_ND SPACE_TO_BATCH_ND": {
        4: "int16",
        3: lambda op: len(_shape(op, 0)) != 4,
        2: "int8",
    },
    "BIDIRECTIONAL_SEQUENCE_LSTM BIDIRECTIONAL_SEQUENCE_RNN RNN UNIDIRECTIONAL_SEQUENCE_RNN": {
        3: _DYNAMIC_ASYMMETRIC,
        2: _DYNAMIC_RANGE,
    },
    "BROADCAST_TO": {4: _FLOAT8, 3: "int8 int16", 2: lambda _: True},
    "CAST": {
        9: _has(_FLOAT8),
        8: _has("int2 uint4"),
        7: _has("bfloat16"),
        6: _all("int4", _gives("float32")),
        5: _has("float16 float64"),
        4: _has("uint16"),
        3: _has("int8"),
        2: _has("uint32"),
    },
    "CONCATENATION": {7: _FLOAT8, 6: "float16", 5: "int4", 4: "uint32", 3: "int16", 2: "int8"},
    "CONV_2D": {
        8: _TYPED_BIAS,
        6: lambda op: _shape(op, 0)[-1:] != _shape(op, 1)[-1:],
        3: _weighs("int8", "int8"),
        7: _weighs("int8", "int4"),
        5: _DYNAMIC_PER_CHANNEL,
        2: _DYNAMIC_RANGE,
    },
    "COS SIN": {2: "float16"},
    "DEPTH_TO_SPACE GREATER L2_NORMALIZATION LESS_EQUAL LOG_SOFTMAX SPACE_TO_DEPTH"
    " SQUARED_DIFFERENCE SUM": {2: "int8"},
    "DEPTHWISE_CONV_2D": {
        6: _DYNAMIC_PER_CHANNEL,
        4: _DYNAMIC_RANGE,
        3: _weighs("int8", "int8"),
        7: _weighs("int8", "int4"),
        2: _any(_option("dilation_w_factor", 1), _option("dilation_h_factor", 1)),
    },
    "DEQUANTIZE": {
        10: _has_block_shape,
        9: _FLOAT8,
        8: "uint4",
        7: "int2",
        6: "int4",
        3: "int16 float16",
        5: _all("int8", _per_channel(0)),
        2: "int8",
    },
    "DIV": {2: _broadcasts_past_rank_4},
    "DYNAMIC_UPDATE_SLICE": {
        6: "bfloat16",
        5: "int4",
        4: "int16",
        3: "float16",
        2: _takes("int64", 2),
    },
    "EMBEDDING_LOOKUP": {
        6: _has_block_shape,
        4: _any(_takes("int4", 1), _per_channel(1)),
        5: _takes("int2", 1),
    },
    "EQUAL": {5: "int16", 3: "string", 2: "int8"},
    "EXP FLOOR_MOD LOG REDUCE_PROD SQRT": {2: "int8 int16"},
    "FAKE_QUANT": {2: _option("narrow_range")},
    "FILL": _by_input(1, {5: _FLOAT8, 4: "float16", 3: "int8 int16", 2: "bool string"}),
    "FLOOR_DIV": {3: "int8 int16", 2: "float32"},
    "FULLY_CONNECTED": {
        16: _all("int8", _has_block_shape),
        17: _has_block_shape,
        15: lambda op: op.option("quant_spec") is not None,
        14: _takes("int2", 1),
        13: _weighs("int16", "int4"),
        12: _DYNAMIC_PER_CHANNEL,
        11: _TYPED_BIAS,
        8: _is_sparse,
        7: _weighs("int16", "int16"),
        6: lambda op: len(op.inputs) == 2,
        5: _option("keep_num_dims"),
        4: _weighs("int8", "int8"),
        10: _weighs("int8", "int4"),
        9: _DYNAMIC_ASYMMETRIC,
        3: _DYNAMIC_RANGE,
        2: _option("weights_format", "DEFAULT"),
    },
    "GATHER": {
        8: _FLOAT8,
        7: "int4",
        6: _takes("int16", 1),
        5: _option("batch_dims"),
        4: "int16",
        3: "bool",
        2: "int8",
    },
    "GATHER_ND": {6: _FLOAT8, 5: "bool", 4: _takes("int16", 1), 3: "int16", 2: "string"},
    "GELU": {3: "float16", 2: "int8 uint8"},
    "LEAKY_RELU": {2: "int16"},
    "LSTM": {
        5: _weighs("int16", "int8", 2),
        4: _all(_LSTM_DYNAMIC_RANGE, _ASYMMETRIC),
        3: _LSTM_DYNAMIC_RANGE,
        2: _option("kernel_type", "FULL"),
    },
    "MAXIMUM MINIMUM": {4: "int16", 3: _broadcasts_past_rank_4, 2: "int8"},
    "MUL": {
        8: "float16",
        7: _plain("int16 uint32"),
        6: "complex64",
        5: "int64",
        4: "int16",
        3: _scales_up,
        2: "int8",
    },
    "NOT_EQUAL": {4: "int16", 3: "string", 2: "int8"},
    "PACK": {5: _FLOAT8, 4: "uint32", 3: "int16", 2: "int8"},
    "PAD PADV2": {6: _FLOAT8, 5: "bool", 4: _rank_above(4), 3: "int16", 2: "int8"},
    "QUANTIZE": {
        5: _has("uint4"),
        4: _has("int4"),
        3: lambda op: len(_scales(op.outputs[0])) > 1,
        2: _gives("int16"),
    },
    "RANGE": {2: "int64"},
    "RELU": {3: "int16", 2: "int8 uint8"},
    "RESIZE_BILINEAR": {4: "int16", 3: _HALF_PIXEL, 2: "int8"},
    "RESIZE_NEAREST_NEIGHBOR": {
        4: "int16",
        3: _any(_HALF_PIXEL, _option("align_corners")),
        2: "int8",
    },
    "REVERSE_V2": {4: _FLOAT8, 3: "int8", 2: "bool"},
    "SELECT": {3: lambda op: any(len(_shape(op, position)) == 5 for position in range(3))},
    "SIGN": {2: "int32"},
    "SLICE": {
        8: "float16",
        7: "int4",
        6: "uint32",
        5: _rank_above(4),
        4: "int16",
        3: "string",
        2: "int8",
    },
    "SOFTMAX": {4: "float16", 3: "int16", 2: "int8"},
    "SPARSE_TO_DENSE": _by_input(2, {3: "int8 uint8", 2: "int64"}),
    "SPLIT": _by_input(1, {5: _FLOAT8, 4: "int16", 3: "int32", 2: "int8"}),
    "SPLIT_V": {3: _FLOAT8, 2: "int8"},
    "SQUEEZE": {2: "string"},
    "STRIDED_SLICE": {
        8: _option("offset"),
        7: "uint32",
        6: _any(_option("ellipsis_mask"), _option("new_axis_mask")),
        5: "string",
        4: _rank_above(4),
        3: "bool",
        2: "int8",
    },
    "SUB": {5: _FREE_SCALES, 4: "int64", 3: _broadcasts_past_rank_4, 2: "int8"},
    "SVDF": {3: "int8", 4: _DYNAMIC_ASYMMETRIC, 2: _DYNAMIC_RANGE},
    "TILE": {3: "int8", 2: "string"},
    "TOPK_V2": {3: _any("int16", _takes("int16", 1), _gives("int16", 1)), 2: "int8"},
    "TRANSPOSE": {
        9: "float16",
        8: _any(_rank_above(6), "bfloat16"),
        7: "int4",
        6: _rank_above(5),
        5: "int16",
        4: _rank_above(4),
        3: "bool",
        2: "int8",
    },
    "TRANSPOSE_CONV": {
        4: _option("fused_activation_function", "NONE"),
        3: lambda op: _at(op.inputs, 3) is not None,
        2: _takes("int8", 1),
    },
    "UNIDIRECTIONAL_SEQUENCE_LSTM": {
        5: _weighs("int16", "int8", 2),
        4: _option("diagonal_recurrent_tensors"),
        3: _all(_LSTM_DYNAMIC_RANGE, _ASYMMETRIC),
        2: _LSTM_DYNAMIC_RANGE,
    },
    "UNPACK": {6: _FLOAT8, 5: "float16 bfloat16", 4: "int16", 3: "bool", 2: "int8 uint8"},
    "WHERE": {2: lambda op: not _is(op.inputs[0], "bool")},
}
_RULES = {name: rules for names, rules in _GROUPED_RULES.items() for name in names.split()}
