"""Operators' options, with the tables, fields and enumerations that the schema gives them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from conformance.core.models.schema import TABLES, fields_of, named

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
        declared = fields_of(self.table)[name]
        return named(declared.type, self.fields.get(name, declared.default))

    def sets(self, name: str) -> bool:
        """Whether the field differs from the schema's default."""
        return not np.array_equal(self.value(name), Options(self.table).value(name))


@cache
def _table_of(operator: str) -> str | None:
    for table, operators in _SHARED_TABLES.items():
        if operator in operators.split():
            return table
    wanted = f"{operator.replace('_', '')}OPTIONS"
    return next((table for table in TABLES if table.upper() == wanted), None)
