"""Operators' options, with the tables, fields and enumerations that the schema gives them."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import flatbuffers
import numpy as np
import tflite

_TYPE_FIELDS = (
    *("output_type", "out_type", "idx_out_type", "in_data_type", "out_data_type"),
    *("quantized_bias_type", "key_dtype", "value_dtype"),
)
_ENUMERATIONS = {
    "combiner": tflite.CombinerType,
    "fused_activation_function": tflite.ActivationFunctionType,
    "kernel_type": tflite.LSTMKernelType,
    "mode": tflite.MirrorPadMode,
    "padding": tflite.Padding,
    "type": tflite.LSHProjectionType,
    "weights_format": tflite.FullyConnectedOptionsWeightsFormat,
    **dict.fromkeys(_TYPE_FIELDS, tflite.TensorType),
}
# The other tables are named after their operator.
_SHARED_TABLES = {
    "Conv3DOptions": "CONV_3D_TRANSPOSE",
    "L2NormOptions": "L2_NORMALIZATION",
    "MaximumMinimumOptions": "MAXIMUM MINIMUM",
    "Pool2DOptions": "AVERAGE_POOL_2D L2_POOL_2D MAX_POOL_2D",
    "RandomOptions": "MULTINOMIAL RANDOM_STANDARD_NORMAL RANDOM_UNIFORM",
    "ReducerOptions": "MEAN REDUCE_ALL REDUCE_ANY REDUCE_MAX REDUCE_MIN REDUCE_PROD SUM",
    "SequenceRNNOptions": "UNIDIRECTIONAL_SEQUENCE_RNN",
}


@dataclass(frozen=True)
class Options:
    """An operator's options table and its fields, named as in the schema.

    An enumeration's value is its name, such as "SAME", or its number.
    """

    table: str
    fields: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, operator: str, /, **fields: Any) -> "Options | None":
        """The options of an operator such as "CONV_2D"; None if it has no table."""
        table = _table_of(operator)
        return cls(table, fields) if table else None

    def value(self, name: str) -> Any:
        """The field or the schema's default, with an enumeration by name."""
        value = self.fields[name] if name in self.fields else _defaults(self.table)[name]
        return _named(name, value)

    def sets(self, name: str) -> bool:
        """Whether the field differs from the schema's default."""
        return not np.array_equal(self.value(name), Options(self.table).value(name))

    def numbered(self) -> dict[str, Any]:
        """The fields as they are stored."""
        return {
            name: getattr(_ENUMERATIONS[name], value)
            if name in _ENUMERATIONS and isinstance(value, str)
            else value
            for name, value in self.fields.items()
        }


@cache
def names_of(enumeration: type) -> dict[int, str]:
    return {number: name for name, number in vars(enumeration).items() if name[0] != "_"}


def is_unnamed(name: str, value: Any) -> bool:
    """Whether what `Options.value` gave is a member of an enumeration that our schema lacks."""
    return name in _ENUMERATIONS and not isinstance(value, str)


def read_options(stored: Any) -> Options:
    table = type(stored).__name__
    fields = {name: _field(stored, accessor) for name, accessor in _accessors(table).items()}
    given = {name: _named(name, value) for name, value in fields.items() if value is not None}
    return Options(table, given)


def _field(stored: Any, accessor: str) -> Any:
    if not hasattr(stored, f"{accessor}AsNumpy"):
        value = getattr(stored, accessor)()
        return value.decode(errors="replace") if isinstance(value, bytes) else value
    if getattr(stored, f"{accessor}IsNone")():
        return None
    vector = getattr(stored, f"{accessor}AsNumpy")()
    # The writer takes a plain sequence for int32, so the other vectors keep their type.
    return tuple(vector.tolist()) if vector.dtype == np.int32 else vector


def _named(name: str, value: Any) -> Any:
    if name in _ENUMERATIONS and isinstance(value, int):
        return names_of(_ENUMERATIONS[name]).get(value, value)
    return value


@cache
def _accessors(table: str) -> dict[str, str]:
    """`StrideW` by `stride_w`. The generated module has an `Add` function for each field."""
    functions = vars(sys.modules[f"tflite.{table}"])
    prefix = f"{table}Add"
    accessors = [name.removeprefix(prefix) for name in functions if name.startswith(prefix)]
    return {re.sub("(?<=.)(?=[A-Z])", "_", accessor).lower(): accessor for accessor in accessors}


@cache
def _defaults(table: str) -> dict[str, Any]:
    builder = flatbuffers.Builder(16)
    builder.StartObject(0)
    builder.Finish(builder.EndObject())
    empty = getattr(tflite, table).GetRootAs(builder.Output())
    return {name: _field(empty, accessor) for name, accessor in _accessors(table).items()}


@cache
def _table_of(operator: str) -> str | None:
    for table, operators in _SHARED_TABLES.items():
        if operator in operators.split():
            return table
    wanted = f"{operator.replace('_', '')}OPTIONS"
    tables = (*vars(tflite.BuiltinOptions), *vars(tflite.BuiltinOptions2))
    return next((table for table in tables if table.upper() == wanted), None)
