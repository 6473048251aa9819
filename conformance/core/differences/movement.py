"""Measuring how far the elements of a tensor moved."""

import sys
from pathlib import Path

import numpy as np

from conformance.core.closeness import distance, integer_gaps, pieces
from conformance.core.differences.changes import MovedElement, Movement
from conformance.core.elements import Array
from conformance.core.errors import ConformanceError
from conformance.core.results.model import ObservedTensor
from conformance.core.results.tensors import observed_array

_SHOWN = 4
_LONGEST_STRING = 60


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
    start = 0
    for a, b in zip(pieces(before), pieces(after), strict=True):
        moved = np.flatnonzero(_moved(a, b))
        count += moved.size
        first += (moved[: _SHOWN - len(first)] + start).tolist()
        start += a.size
        if not moved.size or a.dtype.kind in "bO":
            continue
        a, b = a[moved], b[moved]
        if a.dtype.kind in "iu":
            errors.append(int(integer_gaps(a, b).max()))
            continue
        finite = np.isfinite(a) & np.isfinite(b)
        non_finite += moved.size - int(finite.sum())
        became_nan += int((np.isnan(b) & ~np.isnan(a)).sum())
        if finite.any():
            a, b = a[finite], b[finite]
            # JSON has no infinity.
            errors.append(min(float(distance(a, b).max()), sys.float_info.max))
            ulps.append(int(integer_gaps(_ranks(a), _ranks(b)).max()))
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


def _ranks(floats: Array) -> Array:
    """Integers in the order of the floats, so that neighbours differ by one. A complex has two."""
    bits = floats.view(f"i{floats.real.itemsize}")
    magnitude = bits & np.iinfo(bits.dtype).max
    return np.where(bits < 0, -magnitude, magnitude)


def _text(element: object) -> str:
    return repr(element)[:_LONGEST_STRING] if isinstance(element, bytes) else str(element)
