"""Measuring how far the elements of a tensor moved."""

from pathlib import Path

import numpy as np

from conformance.core.differences.changes import MovedElement, Movement
from conformance.core.elements import Array
from conformance.core.errors import ConformanceError
from conformance.core.results.model import ObservedTensor
from conformance.core.results.tensors import observed_array

_SHOWN = 4
_LONGEST_STRING = 60
# Errors are taken in 64 bits, a piece at a time, so that large tensors need little memory.
_CHUNK = 1 << 18


def tensor_movement(old: ObservedTensor, new: ObservedTensor) -> Movement | None:
    """For tensors of one type and shape, whose files have absolute paths."""
    if old.sha256 == new.sha256:
        return None
    try:
        arrays = observed_array(old, Path()), observed_array(new, Path())
    except FileNotFoundError:
        return Movement(dtype=new.dtype, total=int(np.prod(new.shape)))
    except (ValueError, TypeError) as error:
        raise ConformanceError(f"a report holds a damaged tensor: {error}") from None
    return measure(*arrays, dtype=new.dtype, quantized=new.quantized)


def measure(old: Array, new: Array, *, dtype: str, quantized: bool = False) -> Movement | None:
    """None if nothing moved. Any NaN equals any other, but the two zeros differ."""
    before, after = old.reshape(-1), new.reshape(-1)
    count = non_finite = became_nan = 0
    first: list[int] = []
    errors: list[int | float] = []
    ulps: list[int] = []
    for start in range(0, before.size, _CHUNK):
        a, b = before[start : start + _CHUNK], after[start : start + _CHUNK]
        moved = np.flatnonzero(_moved(a, b))
        count += moved.size
        first += (moved[: _SHOWN - len(first)] + start).tolist()
        if not moved.size or a.dtype.kind in "bO":
            continue
        a, b = a[moved], b[moved]
        if a.dtype.kind in "iu":
            errors.append(_largest_gap(a, b))
            continue
        finite = np.isfinite(a) & np.isfinite(b)
        non_finite += moved.size - int(finite.sum())
        became_nan += int((np.isnan(b) & ~np.isnan(a)).sum())
        if finite.any():
            a, b = _reals(a[finite]), _reals(b[finite])
            errors.append(_largest_error(a, b))
            ulps.append(_largest_gap(_ranks(a), _ranks(b)))
    if not count:
        return None
    error = max(errors, default=None)
    steps = error if quantized and isinstance(error, int) else None
    return Movement(
        dtype=dtype,
        total=before.size,
        count=count,
        non_finite=non_finite,
        became_nan=became_nan,
        max_abs_error=error if steps is None else None,
        max_ulps=max(ulps, default=None),
        max_steps=steps,
        first=[
            MovedElement(
                index=[int(i) for i in np.unravel_index(at, old.shape)],
                old=_text(before[at]),
                new=_text(after[at]),
            )
            for at in first
        ],
    )


def severity(movement: Movement) -> tuple[float, ...]:
    """Orders the movements of one tensor."""
    return (
        movement.became_nan,
        movement.non_finite,
        movement.max_steps or movement.max_abs_error or 0,
    )


def combined(one: Movement, other: Movement) -> Movement:
    """Of one tensor in two runs. The elements shown are those of the worse."""
    sums = ("total", "count", "non_finite", "became_nan")
    update = {key: getattr(one, key) + getattr(other, key) for key in sums}
    for key in ("max_abs_error", "max_ulps", "max_steps"):
        sizes = (getattr(each, key) for each in (one, other))
        update[key] = max((size for size in sizes if size is not None), default=None)
    return max(one, other, key=severity).model_copy(update=update)


def _moved(a: Array, b: Array) -> Array:
    if a.dtype.kind in "biuO":
        return np.asarray(a != b)
    if a.dtype.kind == "c":
        return np.asarray(_moved(a.real, b.real) | _moved(a.imag, b.imag))
    bits = f"u{a.itemsize}"
    return np.asarray((a.view(bits) != b.view(bits)) & ~(np.isnan(a) & np.isnan(b)))


def _reals(numbers: Array) -> Array:
    return numbers.view(numbers.real.dtype) if numbers.dtype.kind == "c" else numbers


def _ranks(floats: Array) -> Array:
    """Integers in the order of the floats, so that neighbours differ by one."""
    bits = floats.view(f"i{floats.itemsize}")
    magnitude = bits & np.iinfo(bits.dtype).max
    return np.where(bits < 0, -magnitude, magnitude)


def _largest_gap(a: Array, b: Array) -> int:
    # Subtracting as uint64 is exact for every integer type, signed or not.
    return int((np.maximum(a, b).astype(np.uint64) - np.minimum(a, b).astype(np.uint64)).max())


def _largest_error(a: Array, b: Array) -> float:
    with np.errstate(over="ignore"):
        error = np.abs(a.astype(np.float64) - b.astype(np.float64)).max()
    # JSON has no infinity.
    return float(min(error, np.finfo(np.float64).max))


def _text(element: object) -> str:
    return repr(element)[:_LONGEST_STRING] if isinstance(element, bytes) else str(element)
