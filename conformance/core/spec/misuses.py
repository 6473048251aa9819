"""What can be wrong with the buffers and shapes that a caller passes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from conformance.core.elements import buffer_type
from conformance.core.spec.data import Buffer
from conformance.core.vocabulary import Misuse

# TFLite counts a tensor's elements in a C int.
_MOST_ELEMENTS = 2**31 - 1
_PLAIN_LAYOUTS = (None, "readonly")


@dataclass(frozen=True)
class Touched:
    """A tensor as it is at one step, as far as that can be told without running the model."""

    dtype: str | None
    shape: tuple[int, ...] | None


def bad_shape(shape: Sequence[int]) -> bool:
    return min(shape, default=0) < 0 or math.prod(size or 1 for size in shape) > _MOST_ELEMENTS


def type_misuses(dtype: str | None, tensor: Touched | None) -> list[Misuse]:
    is_wrong = tensor and tensor.dtype and dtype != buffer_type(tensor.dtype)
    return ["wrong-type"] if is_wrong else []


def buffer_misuses(buffer: Buffer, tensor: Touched | None) -> Iterator[Misuse]:
    if buffer.layout not in _PLAIN_LAYOUTS:
        yield "byte-order" if buffer.layout == "big-endian" else "buffer-layout"
    shape = buffer.full_shape
    if wrong_type := type_misuses(buffer.element_type, tensor):
        yield from wrong_type
    elif tensor and tensor.shape is not None and shape is not None and shape != tensor.shape:
        yield "wrong-shape" if math.prod(shape) == math.prod(tensor.shape) else "wrong-size"


def result_misuses(into: Buffer, tensor: Touched | None) -> Iterator[Misuse]:
    if into.layout == "readonly":
        yield "readonly-buffer"
    yield from buffer_misuses(into, tensor)
