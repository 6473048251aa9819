"""Element types by name. Needs numpy only, since the Python driver uses it too."""

from functools import cache
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

BufferType = Literal[
    "bool",
    "int8",
    "int16",
    "int32",
    "int64",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
    "float16",
    "float32",
    "float64",
    "bfloat16",
    "float8e4m3fn",
    "float8e5m2",
    "complex64",
    "complex128",
    "string",
]
"""What a caller's buffer can hold."""

TensorType = Literal[BufferType, "int2", "int4", "uint4", "resource", "variant"]
"""What a tensor can hold."""

_ML_DTYPES = {"bfloat16": "bfloat16", "float8e4m3fn": "float8_e4m3fn", "float8e5m2": "float8_e5m2"}
_NAMES = {"object": "string", **{numpy_name: name for name, numpy_name in _ML_DTYPES.items()}}
_BUFFER_TYPES: dict[str, BufferType] = {
    **{name: name for name in get_args(BufferType)},
    "int2": "int8",
    "int4": "int8",
    "uint4": "uint8",
}
_NARROW_RANGES = {"bool": (0, 1), "int2": (-2, 1), "int4": (-8, 7), "uint4": (0, 15)}


@cache
def numpy_type(name: str) -> np.dtype[Any]:
    """The dtype of a buffer; strings are `bytes` objects."""
    if name in _ML_DTYPES:
        import ml_dtypes

        return np.dtype(getattr(ml_dtypes, _ML_DTYPES[name]))
    return np.dtype(object if name == "string" else name)


@cache
def type_name(dtype: np.dtype[Any]) -> str:
    return "string" if dtype.kind in "SU" else _NAMES.get(dtype.name, dtype.name)


def buffer_type(tensor_type: str) -> BufferType:
    """What a caller reads a tensor into: sub-byte types take a byte each, opaque ones are bytes."""
    return _BUFFER_TYPES.get(tensor_type, "uint8")


def integer_range(name: str) -> tuple[int, int]:
    return _NARROW_RANGES.get(name) or (int(np.iinfo(name).min), int(np.iinfo(name).max))


def string_array(strings: list[bytes], shape: tuple[int, ...] | list[int]) -> Array:
    # np.array(strings) would make a fixed-width array, which drops trailing NULs.
    return np.array(strings, dtype=object).reshape(shape)
