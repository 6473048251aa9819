"""A spec's literal elements as an array, refusing any that the element type cannot hold."""

import reprlib
from typing import Any

import numpy as np

from conformance.core import limits
from conformance.core.elements import Array, numpy_type, string_array
from conformance.core.spec.checking import wrong_type


def flatten(values: Any) -> tuple[tuple[int, ...], list[Any]]:
    """The shape of nested lists, and their elements in row-major order."""
    shape: tuple[int, ...] = ()
    level = [values]
    while any(isinstance(item, list) for item in level):
        lengths = {len(item) if isinstance(item, list) else None for item in level}
        if len(lengths) > 1:
            raise ValueError("the rows differ in length; for a ragged buffer use 'layout: ragged'")
        shape += (len(level[0]),)
        level = [element for row in level for element in row]
    return shape, level


def to_array(elements: list[Any], dtype: str) -> Array:
    if dtype == "string":
        return string_array(_strings(elements), [len(elements)])
    target = numpy_type(dtype)
    if target.kind in "biu":
        return np.array(_whole_numbers(elements, dtype), target)
    wide = np.array([_number(element, target.kind == "c") for element in elements])
    with np.errstate(over="ignore", invalid="ignore"):
        array = wide.astype(target)
    overflowed = np.isfinite(wide) & ~np.isfinite(array)
    if overflowed.any():
        raise _misfit(elements[int(overflowed.argmax())], dtype)
    return array


def check_without_type(elements: list[Any]) -> None:
    """Refuse elements that no one element type could hold."""
    if any(isinstance(element, int | float) for element in elements):
        for element in elements:
            if not isinstance(element, bool):
                _number(element, may_be_complex=True)
    else:
        to_array(elements, "string")


def _misfit(element: Any, dtype: str) -> ValueError:
    return ValueError(f"{reprlib.repr(element)} does not fit {dtype}")


def _whole_numbers(elements: list[Any], dtype: str) -> list[Any]:
    low, high = (0, 1) if dtype == "bool" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    for element in elements:
        if not isinstance(element, int | float) or (isinstance(element, bool) and dtype != "bool"):
            raise ValueError(
                wrong_type(element, "true or false" if dtype == "bool" else "a number")
            )
        if not low <= element <= high or element != int(element):
            raise _misfit(element, dtype)
    return [int(element) for element in elements]


def _number(element: Any, may_be_complex: bool) -> float | complex:
    if type(element) in (int, float) or (may_be_complex and isinstance(element, str)):
        try:
            return complex(element) if may_be_complex else float(element)
        except (ValueError, OverflowError):
            pass
    raise ValueError(wrong_type(element, "a number"))


def _string(element: Any) -> bytes:
    if isinstance(element, str):
        return element.encode()
    if isinstance(element, dict) and list(element) == ["hex"]:
        if not isinstance(element["hex"], str):
            raise ValueError(wrong_type(element["hex"], "text"))
        return bytes.fromhex(element["hex"])
    if isinstance(element, dict) and set(element) == {"repeat", "times"}:
        unit, times = _string(element["repeat"]), element["times"]
        if type(times) is not int or times < 0:
            raise ValueError(wrong_type(times, "a count"))
        return unit * min(times, limits.STRING_BYTES // max(1, len(unit)) + 1)
    raise ValueError(wrong_type(element, "text"))


def _strings(elements: list[Any]) -> list[bytes]:
    strings, total = [], 0
    for element in elements:
        strings.append(_string(element))
        total += len(strings[-1])
        if total > limits.STRING_BYTES:
            raise ValueError(f"the strings are past the limit of {limits.STRING_BYTES:,} bytes")
    return strings
