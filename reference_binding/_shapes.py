"""Checking a requested shape before the runtime sees it."""

import math
from collections.abc import Iterable

import numpy as np

from ._errors import ArgumentTypeError, ArgumentValueError
from ._values import MAX_RANK, Shape, as_integer

# Kernels count elements in an int, and ctypes would wrap a larger dimension silently.
_MAX_ELEMENTS = 2**31 - 1


def as_shape(dimensions: Iterable[int], name: str) -> Shape:
    try:
        shape = tuple(as_integer(size, "a dimension") for size in dimensions)
    except TypeError as error:
        raise ArgumentTypeError(f"bad shape: {error}", tensor=name) from error
    if len(shape) > MAX_RANK:
        raise ArgumentValueError(
            "too many dimensions", tensor=name, expected=f"at most {MAX_RANK}", actual=len(shape)
        )
    if any(size < 0 for size in shape):
        raise ArgumentValueError(f"shape {list(shape)} has a negative dimension", tensor=name)
    if math.prod(size or 1 for size in shape) > _MAX_ELEMENTS:
        raise ArgumentValueError(
            f"shape {list(shape)} is too large: the limit is {_MAX_ELEMENTS} elements", tensor=name
        )
    return shape


def check_signature(shape: Shape, signature: Shape, name: str) -> None:
    """Only the dimensions that the model marks with -1 may change."""
    if len(shape) != len(signature) or any(
        declared not in (-1, size) for size, declared in zip(shape, signature, strict=True)
    ):
        raise ArgumentValueError(
            "the shape does not fit the shape signature",
            tensor=name,
            expected=list(signature),
            actual=list(shape),
        )


def check_memory(shape: Shape, element_size: int, name: str) -> None:
    """Reserve address space, without touching it: XNNPACK does not survive running out."""
    try:
        np.empty((math.prod(shape), element_size), np.uint8)
    except MemoryError as error:
        raise ArgumentValueError(
            f"there is not enough memory for shape {list(shape)}", tensor=name
        ) from error
