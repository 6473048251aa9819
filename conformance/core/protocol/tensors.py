"""Arrays to and from their wire form. Needs numpy only, since the Python driver uses it too."""

import base64
import os
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from conformance.core import limits
from conformance.core.elements import Array, numpy_type, string_array, type_name


def to_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def from_base64(text: str) -> bytes:
    return base64.b64decode(text, validate=True)


def encode_bytes(data: bytes | memoryview, scratch: Path | None) -> dict[str, Any]:
    if scratch is None or len(data) <= limits.INLINE_BYTES:
        return {"data": to_base64(bytes(data))}
    descriptor, name = tempfile.mkstemp(dir=scratch)
    with os.fdopen(descriptor, "wb") as file:
        file.write(data)
    return {"file": name}


def encode_tensor(array: Array, scratch: Path | None) -> dict[str, Any]:
    """Large tensors go into a new file in `scratch`, if there is one, which the runner deletes."""
    described = {"dtype": type_name(array.dtype), "shape": list(array.shape)}
    if described["dtype"] == "string":
        # The wheels leave None where a tensor has fewer strings than its shape says.
        present = (string for string in array.flat if string is not None)
        return {**described, "strings": [to_base64(string) for string in present]}
    return {**described, **encode_bytes(little_endian_bytes(array).data, scratch)}


def little_endian_bytes(array: Array) -> Array:
    """The elements in row-major order as a flat uint8 array, copied only where needed."""
    if array.dtype.byteorder == ">":
        array = array.astype(array.dtype.newbyteorder("<"))
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8)


def decode_buffer(buffer: dict[str, Any]) -> Array:
    """A request's buffer as a fresh, writable array."""
    if "strings" in buffer:
        return string_array([from_base64(text) for text in buffer["strings"]], buffer["shape"])
    if "file" in buffer:
        raw = np.fromfile(buffer["file"], np.uint8)
    else:
        raw = np.frombuffer(bytearray(from_base64(buffer["data"])), np.uint8)
    return raw.view(numpy_type(buffer["dtype"])).reshape(buffer["shape"])
