"""TfLiteType, and the numpy type that stands for each."""

import enum
import functools
from typing import Any

import numpy as np

from ._errors import UnsupportedError


class TensorType(enum.IntEnum):
    """An element type, numbered as in the C API. The model schema numbers them differently."""

    UNKNOWN = -1
    NOTYPE = 0
    FLOAT32 = 1
    INT32 = 2
    UINT8 = 3
    INT64 = 4
    STRING = 5
    BOOL = 6
    INT16 = 7
    COMPLEX64 = 8
    INT8 = 9
    FLOAT16 = 10
    FLOAT64 = 11
    COMPLEX128 = 12
    UINT64 = 13
    RESOURCE = 14
    VARIANT = 15
    UINT32 = 16
    UINT16 = 17
    INT4 = 18
    BFLOAT16 = 19
    INT2 = 20
    UINT4 = 21
    FLOAT8E4M3FN = 22
    FLOAT8E5M2 = 23

    @classmethod
    def _missing_(cls, value: object) -> "TensorType":
        return cls.UNKNOWN


# Types whose bytes mean nothing outside the runtime.
OPAQUE = frozenset({TensorType.UNKNOWN, TensorType.NOTYPE, TensorType.RESOURCE, TensorType.VARIANT})

# Types with several values in a byte.
PACKED_BITS = {TensorType.INT4: 4, TensorType.UINT4: 4, TensorType.INT2: 2}

_STAND_INS = {
    TensorType.STRING: "object",
    TensorType.INT4: "int8",
    TensorType.UINT4: "uint8",
    TensorType.INT2: "int8",
}

_ML_DTYPES = {
    TensorType.BFLOAT16: "bfloat16",
    TensorType.FLOAT8E4M3FN: "float8_e4m3fn",
    TensorType.FLOAT8E5M2: "float8_e5m2",
}


@functools.cache
def numpy_dtype(kind: TensorType) -> np.dtype[Any]:
    if kind in OPAQUE:
        raise UnsupportedError(f"numpy has no type for {kind.name.lower()}")
    if kind not in _ML_DTYPES:
        return np.dtype(_STAND_INS.get(kind, kind.name.lower()))
    try:
        import ml_dtypes
    except ImportError as error:
        raise UnsupportedError(f"{kind.name.lower()} values need the ml_dtypes package") from error
    return np.dtype(getattr(ml_dtypes, _ML_DTYPES[kind]))


def is_plain(kind: TensorType) -> bool:
    """Whether the tensor's memory is laid out as numpy would lay it out."""
    return kind not in _STAND_INS


def integer_range(kind: TensorType) -> tuple[int, int]:
    dtype = numpy_dtype(kind)
    bits = PACKED_BITS.get(kind, 8 * dtype.itemsize)
    lowest = -(1 << (bits - 1)) if dtype.kind == "i" else 0
    return lowest, lowest + (1 << bits) - 1


def element_size(kind: TensorType) -> int:
    """About how many bytes a value takes, without needing ml_dtypes."""
    return 1 if kind in OPAQUE or kind in _ML_DTYPES else numpy_dtype(kind).itemsize
