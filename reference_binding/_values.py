"""Checking what the caller passes, and turning it into arrays. Nothing here is native."""

import numbers
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import ArgumentTypeError, ArgumentValueError
from ._types import PACKED_BITS, TensorType, integer_range, numpy_dtype

Array = NDArray[Any]
Shape = tuple[int, ...]
BytesLike = bytes | bytearray | memoryview | Array

# The most that numpy 1 can hold.
MAX_RANK = 32

_ROWS = (list, tuple)
_NESTED = (*_ROWS, np.ndarray)
_BYTE_FORMATS = ("B", "c", "<B", "<c")

# The Python values that each kind of numpy type takes. Floats take the rest.
_ACCEPTED: dict[str, tuple[type, ...]] = {
    "b": (bool, np.bool_),
    "i": (numbers.Integral,),
    "u": (numbers.Integral,),
    "c": (numbers.Complex,),
}


def as_integer(value: Any, what: str) -> int:
    if isinstance(value, bool) or not isinstance(value, (int, np.integer)):
        raise ArgumentTypeError(f"{what} must be an integer, not {type(value).__name__}")
    return int(value)


def as_bytes(buffer: memoryview) -> Array:
    """A buffer's bytes as a flat array, copied only if they are not contiguous."""
    return np.frombuffer(buffer if buffer.c_contiguous else buffer.tobytes(), np.uint8)


def as_buffer(value: Any) -> memoryview | None:
    """The memory of a bytes-like object that is not numpy's."""
    if isinstance(value, np.ndarray | np.generic):
        return None
    try:
        return memoryview(value)
    except TypeError:
        return None


def is_raw(buffer: memoryview) -> bool:
    """A typed buffer, such as array.array("i"), holds values, and its type must be checked."""
    return buffer.format in _BYTE_FORMATS


def convert(value: Any, kind: TensorType, name: str) -> Array | memoryview:
    """`value` as an array of the tensor's type, or as raw bytes. Its shape is not checked."""
    check_unmasked(value, name)
    if kind is TensorType.STRING:
        return _convert_strings(value, name)
    buffer = as_buffer(value)
    if buffer is not None and is_raw(buffer):
        return buffer
    if buffer is not None or (hasattr(value, "__array__") and not np.isscalar(value)):
        array = np.asarray(value)
        check_dtype(array, kind, name)
        if kind in PACKED_BITS:
            _check_range(array, kind, name)
        return array
    return _convert_numbers(value, kind, name)


def check_unmasked(value: Any, name: str, depth: int = 0) -> None:
    """numpy drops a mask without a word, and so uses the values that it hides."""
    if isinstance(value, np.ndarray):
        if type(value) is not np.ndarray and np.ma.is_masked(value):  # type: ignore[no-untyped-call,unused-ignore]
            raise ArgumentValueError(
                "a tensor has no mask: say what the masked elements are, with filled()", tensor=name
            )
    elif isinstance(value, _ROWS) and value and isinstance(value[0], _NESTED) and depth < MAX_RANK:
        for row in value:
            check_unmasked(row, name, depth + 1)


def check_dtype(array: Array, kind: TensorType, name: str) -> None:
    """Byte order may differ, since numpy swaps as it copies."""
    dtype = numpy_dtype(kind)
    if not np.can_cast(array.dtype, dtype, "equiv"):
        raise ArgumentTypeError(
            "wrong element type", tensor=name, expected=dtype, actual=array.dtype
        )


def _convert_numbers(value: Any, kind: TensorType, name: str) -> Array:
    dtype = numpy_dtype(kind)
    objects = _as_objects(
        value, (dtype.type, *_ACCEPTED.get(dtype.kind, (numbers.Real,))), kind, name
    )
    if dtype.kind in "iu":
        _check_range(objects, kind, name)
    if dtype.kind in "biu":
        return objects.astype(dtype)
    try:
        wide = objects.astype(np.complex128 if dtype.kind == "c" else np.float64)
    except OverflowError as error:
        raise ArgumentValueError(str(error), tensor=name) from error
    with np.errstate(over="ignore"):
        array = wide.astype(dtype)
    overflowed = wide[np.isfinite(wide) & ~np.isfinite(array)]
    if overflowed.size:
        raise ArgumentValueError(f"{overflowed[0]} is too large for {dtype}", tensor=name)
    return array


def _convert_strings(value: Any, name: str) -> Array:
    if isinstance(value, bytearray | memoryview):
        value = bytes(value)
    texts = _as_objects(value, (bytes, str), TensorType.STRING, name)
    strings = np.empty(texts.size, object)
    try:
        strings[:] = [text.encode() if isinstance(text, str) else text for text in texts.flat]
    except UnicodeEncodeError as error:
        raise ArgumentValueError(str(error), tensor=name) from error
    return strings.reshape(texts.shape)


def _as_objects(value: Any, accepted: tuple[type, ...], kind: TensorType, name: str) -> Array:
    """Going through objects keeps 64-bit integers and trailing NULs, which numpy's guess loses."""
    try:
        objects = np.array(value, dtype=object)
    except ValueError as error:
        raise ArgumentValueError("the nested lists are ragged", tensor=name) from error
    for found in set(map(type, objects.ravel())):
        if issubclass(found, list | tuple | np.ndarray):
            raise ArgumentValueError("the nested lists are ragged", tensor=name)
        if not issubclass(found, accepted):
            raise ArgumentTypeError(
                "wrong element type", tensor=name, expected=kind.name.lower(), actual=found.__name__
            )
    return objects


def _check_range(array: Array, kind: TensorType, name: str) -> None:
    if array.size == 0:
        return
    lowest, highest = integer_range(kind)
    for extreme in (int(array.min()), int(array.max())):
        if not lowest <= extreme <= highest:
            raise ArgumentValueError(
                f"a value is out of range for {kind.name.lower()}",
                tensor=name,
                expected=f"{lowest} to {highest}",
                actual=extreme,
            )
