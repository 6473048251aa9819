"""The byte layouts that numpy does not share: strings, and several values in a byte."""

import itertools
import math

import numpy as np

from ._errors import ArgumentValueError, ModelError
from ._types import PACKED_BITS, TensorType, numpy_dtype
from ._values import Array, Shape

_MAX_STRING_BYTES = 2**31 - 1


def pack_strings(strings: Array, name: str) -> Array:
    """An int32 count, count + 1 int32 offsets from the start, then the bytes."""
    items = strings.ravel().tolist()
    offsets = list(itertools.accumulate(map(len, items), initial=4 * (len(items) + 2)))
    if offsets[-1] > _MAX_STRING_BYTES:
        raise ArgumentValueError(
            "the strings are too long",
            tensor=name,
            expected=f"at most {_MAX_STRING_BYTES} bytes",
            actual=offsets[-1],
        )
    header = np.array([len(items), *offsets], np.int32)
    return np.frombuffer(b"".join([header.tobytes(), *items]), np.uint8)


def unpack_strings(data: Array, shape: Shape, name: str) -> Array:
    count = math.prod(shape)
    if count == 0:
        return np.empty(shape, object)
    header_size = 4 * (count + 2)
    # A constant's header comes from the model file unchecked.
    if count < 0 or data.size < header_size:
        raise ModelError(f"{data.size} bytes cannot hold {count} strings", tensor=name)
    stored_count, *offsets = data[:header_size].view(np.int32).tolist()
    bounds = [header_size, *offsets, data.size]
    if stored_count != count or bounds != sorted(bounds):
        raise ModelError(f"the data is not a valid list of {count} strings", tensor=name)
    strings = [data[start:end].tobytes() for start, end in itertools.pairwise(offsets)]
    return np.array(strings, object).reshape(shape)


def pack_bits(values: Array, kind: TensorType) -> Array:
    """The first value goes in the lowest bits, and the last byte is padded with zeros."""
    bits = PACKED_BITS[kind]
    per_byte = 8 // bits
    fields = values.ravel().astype(np.uint8) & np.uint8((1 << bits) - 1)
    data = np.zeros(math.ceil(fields.size / per_byte), np.uint8)
    for place in range(per_byte):
        column = fields[place::per_byte]
        data[: column.size] |= column << np.uint8(place * bits)
    return data


def unpack_bits(data: Array, shape: Shape, kind: TensorType) -> Array:
    bits = PACKED_BITS[kind]
    dtype = numpy_dtype(kind)
    # Moving each field to the top of a byte and back down extends its sign.
    raised = data[:, np.newaxis] << np.arange(8 - bits, -1, -bits, dtype=np.uint8)
    values: Array = raised.view(dtype) >> dtype.type(8 - bits)
    return values.ravel()[: math.prod(shape)].reshape(shape)
