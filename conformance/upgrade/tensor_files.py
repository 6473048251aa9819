"""Arrays as a spec states them: small ones in place, large ones in files beside it."""

import hashlib
import re
from pathlib import Path
from typing import Any

import numpy as np

from conformance.elements import Array, type_name
from conformance.protocol.tensors import little_endian_bytes

_INLINE_ELEMENTS = 64
_OURS = re.compile(r"[0-9a-f]{16}\.npy")


class TensorFiles:
    """Files are named by their content, so equal tensors share one and none is ever changed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def elements(self, array: Array) -> dict[str, Any]:
        """The keys of a buffer or an expected tensor."""
        dtype = type_name(array.dtype)
        described = {"dtype": dtype, "shape": list(array.shape)}
        # A .npy file cannot hold strings of any length, nor the types that numpy itself lacks.
        if array.size <= _INLINE_ELEMENTS or dtype.startswith(("string", "bfloat", "float8")):
            return {**described, "values": [_literal(element) for element in array.flat]}
        digest = hashlib.sha256(repr(described).encode())
        digest.update(little_endian_bytes(array).data)
        file = self.folder / f"{digest.hexdigest()[:16]}.npy"
        if not file.exists():
            self.folder.mkdir(exist_ok=True)
            np.save(file, array)
        return {**described, "file": file}


def is_tensor_file(path: Path) -> bool:
    return bool(_OURS.fullmatch(path.name))


def _literal(element: Any) -> Any:
    if isinstance(element, bytes):
        try:
            text = element.decode()
        except UnicodeDecodeError:
            return {"hex": element.hex()}
        return text if text.isprintable() else {"hex": element.hex()}
    if element.dtype.kind in "biu":
        return element.item()
    if element.dtype.kind == "c":
        return str(element).strip("()")
    # The shortest decimal that gives the same element, where float() would show 17 digits.
    return float(str(element)) if element.dtype in (np.float16, np.float32) else float(element)
