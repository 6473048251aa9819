"""The size of the terms from which each element of an output was probably summed.

A sum that cancels keeps the rounding error of its terms, so a small element among large ones
needs room by their size. That holds only among elements of one kind: a mask says nothing of the
logits beside it, nor a box of its score. So elements that are too small, in too great a number,
to have cancelled by chance are taken as a part with a scale of its own.
"""

import numpy as np

from conformance.core.elements import Array

_CHANCE = 1e-4
"""The likelihood under which small elements are not put down to cancelling."""
_LEAST_GAP = 4
_LEAST_MASK, _MASK_SPREAD, _MASK_GAP = 1e3, 0.05, 100
_RUN = 16
# Neighbours are not independent, and may be small together although their terms are not.
_HEADROOM = 8
# Tails of probabilities, and what is left of an exact cancellation, come from terms near one.
_LEAST_SCALE = 1.0


def scales_of(array: Array) -> Array:
    """Flat. Masks, infinities and NaNs give no scale to anything."""
    sizes = np.atleast_1d(np.abs(array))
    sizes = sizes.astype(np.promote_types(sizes.dtype, np.float32), copy=False)
    sizes[~np.isfinite(sizes)] = 0
    while (mask := _mask(sizes)).any():
        sizes[mask] = 0
    if (largest := sizes.max(initial=0)) <= _LEAST_SCALE:
        return np.broadcast_to(largest, sizes.size)
    scales = _by_gaps(sizes)
    for axis in range(sizes.ndim):
        _narrow(scales, sizes, axis)
    # Parts may also follow one another along a single axis.
    whole = sizes.size - sizes.size % _RUN
    flat = scales.reshape(-1)
    runs = sizes.reshape(-1)[:whole].reshape(-1, _RUN)
    if runs.any():
        _narrow(flat[:whole].reshape(-1, _RUN), runs, 0)
    return np.maximum(flat, _LEAST_SCALE)


def _mask(sizes: Array) -> Array:
    """The largest elements, if they are huge, all alike, and far from the others."""
    largest = sizes.max(initial=0)
    alike = sizes >= max(largest * (1 - _MASK_SPREAD), _LEAST_MASK)
    rest = sizes.max(initial=0, where=~alike)
    return np.asarray(alike & (rest < largest / _MASK_GAP))


def _by_gaps(sizes: Array) -> Array:
    """For each element, the largest that no telling gap in size parts from it."""
    ordered = np.sort(sizes[sizes > 0])
    ratios = ordered[:-1] / ordered[1:]
    gaps = np.flatnonzero(ratios < 1 / _LEAST_GAP)
    # Of sums that cancel, the k smallest are all under a share r of the next with chance r ** k.
    tops = np.append(ordered[gaps[ratios[gaps] ** (gaps + 1) < _CHANCE]], ordered[-1])
    return np.ascontiguousarray(tops[np.searchsorted(tops, sizes)])


def _narrow(scales: Array, sizes: Array, axis: int) -> None:
    """Gives a slice across `axis` its own scale, where all of it is small."""
    others = tuple(each for each in range(sizes.ndim) if each != axis)
    tops = sizes.max(others, keepdims=True, initial=0).astype(np.float64)
    counts = np.count_nonzero(sizes, others, keepdims=True)
    is_part = (tops / tops.max()) ** counts * tops.size < _CHANCE
    is_part &= counts > 1
    np.minimum(
        scales, np.minimum(tops, scales.max() / _HEADROOM) * _HEADROOM, out=scales, where=is_part
    )
