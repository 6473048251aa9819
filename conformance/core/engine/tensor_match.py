"""Comparing a result with an expected tensor."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from conformance.core.closeness import Allowance, is_within, wrong_places
from conformance.core.elements import Array, type_name
from conformance.core.engine.received import Received
from conformance.core.engine.verdict import Mismatch
from conformance.core.protocol.tensors import little_endian_bytes
from conformance.core.results.model import Difference, DifferingElement
from conformance.core.spec.data import ExpectedTensor, Tolerance

_SHOWN = 8
_SMALL = 1 << 18


def tensor_mismatch(
    expected: ExpectedTensor, received: Received, quantization: tuple[float, int] | None
) -> Mismatch | None:
    """`quantization` is the binding's own scale and zero point, for `dequantized`."""
    default = "float32" if expected.dequantized else received.reading.dtype
    try:
        wanted = expected.array(default)
    except ValueError as error:
        return Mismatch(
            "element-type", f"the result is {default}, and so cannot be as expected: {error}"
        )
    dtype = received.reading.dtype if expected.dequantized else type_name(wanted.dtype)
    if isinstance(got := _flat(received, dtype, wanted), Mismatch):
        return got
    if expected.dequantized and quantization:
        got = np.float32(quantization[0]) * (got.astype(np.int64) - quantization[1]).astype("f4")

    if got.size != wanted.size:
        return Mismatch(
            "size",
            f"the result has {got.size} elements, not {wanted.size}",
            _brief(wanted),
            _brief(got),
        )
    if received.shape not in (None, wanted.shape) and not expected.any_shape:
        return Mismatch(
            "shape", "the shape differs", str(list(wanted.shape)), str(list(received.shape or ()))
        )
    return _element_mismatch(expected, wanted, got)


def same_result(first: Received, second: Received, tolerance: Tolerance | None) -> bool:
    """Whether two bindings, or two runs, gave the same. One may not know the shape."""
    if None not in (first.shape, second.shape) and first.shape != second.shape:
        return False
    if first.content == second.content:
        return True
    ours, theirs = (each.elements(first.reading.dtype) for each in (first, second))
    if ours is None or theirs is None or ours.size != theirs.size:
        return False
    allowance = replace(tolerance.allowance(), unrounded=False) if tolerance else Allowance()
    if allowance.each is not None and allowance.each.size != ours.size:
        allowance = replace(allowance, each=None)
    return is_within(ours, theirs, allowance)


def as_array(received: Received, expected_shape: tuple[int, ...] | None) -> Array | Mismatch:
    """Where the binding gives no shape: the expected or the declared one if it fits, else flat."""
    if isinstance(got := _flat(received, received.reading.dtype), Mismatch):
        return got
    if received.shape is not None and math.prod(received.shape) != got.size:
        return Mismatch(
            "shape", f"the result has {got.size} elements, but the shape {list(received.shape)}"
        )
    for shape in received.shape, expected_shape, received.reading.shape:
        if shape is not None and math.prod(shape) == got.size and min(shape, default=0) >= 0:
            return got.reshape(shape)
    return got


def _flat(received: Received, dtype: str, wanted: Array | None = None) -> Array | Mismatch:
    if received.dtype not in (None, dtype):
        return Mismatch("element-type", "the element type differs", dtype, received.dtype)
    if (got := received.elements(dtype)) is not None:
        return got
    size = f"{len(received.content)} {'strings' if isinstance(received.content, list) else 'bytes'}"
    expected = dtype if wanted is None else _brief(wanted)
    return Mismatch("element-type", f"the result is not {dtype} elements", expected, size)


def _element_mismatch(expected: ExpectedTensor, wanted: Array, got: Array) -> Mismatch | None:
    flat, by_bits = wanted.reshape(-1), expected.hex is not None
    if got.size <= _SMALL and not got.dtype.hasobject and flat.tobytes() == got.tobytes():
        return None
    if by_bits:
        places = _other_bits(flat, got)
    elif tolerance := expected.tolerance:
        centre = tolerance.centre()
        places = wrong_places(flat if centre is None else centre, got, tolerance.allowance())
    else:
        places = wrong_places(flat, got, None)
    count, first = 0, list[int]()
    for wrong in places:
        count += wrong.size
        first += wrong[: _SHOWN - len(first)].tolist()
    if not count:
        return None
    elements = []
    for at in first:
        index = [int(i) for i in np.unravel_index(at, wanted.shape)]
        one, other = _told_apart(flat[at : at + 1], got[at : at + 1], by_bits)
        elements.append(DifferingElement(index=index, expected=one, observed=other))
    return Mismatch(
        "values",
        f"{count} of {got.size} elements differ, the first at {elements[0].index}: "
        f"expected {elements[0].expected}, observed {elements[0].observed}",
        _brief(wanted),
        _brief(got),
        Difference(count=count, total=got.size, first=elements),
    )


def _other_bits(wanted: Array, got: Array) -> Iterator[Array]:
    differs = little_endian_bytes(wanted) != little_endian_bytes(got)
    yield np.flatnonzero(differs.reshape(got.size, -1).any(axis=1))


def _told_apart(wanted: Array, got: Array, by_bits: bool) -> list[str]:
    """Long strings that start alike are shown from where they part."""
    texts = [(_bits if by_bits else _element)(each) for each in (wanted, got)]
    if texts[0] != texts[1] or not got.dtype.hasobject:
        return texts
    one, other = wanted[0], got[0]
    start = next(at for at in range(len(one) + 1) if one[at : at + 1] != other[at : at + 1])
    return [f"{each[start : start + 20]!r} from byte {start}" for each in (one, other)]


def _element(one: Array) -> str:
    return repr(one[0])[:80] if one.dtype.hasobject else str(one[0])


def _bits(one: Array) -> str:
    return f"{_element(one)} ({one.tobytes().hex()})"


def _brief(array: Array) -> str:
    head = array.flat[:_SHOWN]
    elements = [_element(head[i : i + 1]) for i in range(head.size)]
    more = [f"... {array.size - _SHOWN} more"] if array.size > _SHOWN else []
    return f"{type_name(array.dtype)} [{', '.join(elements + more)}]"
