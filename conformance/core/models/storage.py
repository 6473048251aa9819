"""A constant's elements as a model stores them."""

from itertools import pairwise

import numpy as np

from conformance.core.elements import Array, buffer_type, numpy_type, string_array

# These fill each byte from its low bits up.
_NARROW_BITS = {"int4": 4, "uint4": 4, "int2": 2}


def stored_bytes(elements: Array, dtype: str) -> bytes:
    if dtype == "string":
        strings = list(elements.flat)
        offsets = np.cumsum([4 * (len(strings) + 2), *map(len, strings)])
        return np.array([len(strings), *offsets], "<i4").tobytes() + b"".join(strings)
    if bits := _NARROW_BITS.get(dtype):
        column = elements.astype(np.uint8).reshape(-1, 1)
        low_bits = np.unpackbits(column, axis=1, count=bits, bitorder="little")
        return np.packbits(low_bits, bitorder="little").tobytes()
    return elements.tobytes()


def stored_elements(data: Array, dtype: str) -> Array:
    """All that these bytes hold, flat, and without a copy where the type fills whole bytes."""
    if dtype == "string":
        count = int(data[:4].view("<i4")[0])
        offsets = data[4 : 4 * (count + 2)].view("<i4").tolist()
        strings = [data[start:end].tobytes() for start, end in pairwise(offsets)]
        return string_array(strings, [count])
    target = numpy_type(buffer_type(dtype))
    if bits := _NARROW_BITS.get(dtype):
        # Moving each to the top of a byte and back extends its sign.
        shifts = np.arange(8 - bits, -1, -bits, dtype=np.uint8)
        on_top = (data[:, np.newaxis] << shifts).view(target)
        return np.asarray(on_top.reshape(-1) >> target.type(8 - bits))
    return data[: len(data) - len(data) % target.itemsize].view(target)
