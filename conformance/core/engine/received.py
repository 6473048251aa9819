"""The tensors in a driver's reply, decoded."""

import hashlib
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from conformance.core import limits
from conformance.core.elements import Array, numpy_type, string_array
from conformance.core.engine.plan import Reading
from conformance.core.files import replace_file
from conformance.core.protocol.replies import GarbageError, WireTensor
from conformance.core.protocol.tensors import from_base64, to_base64
from conformance.core.results.model import ObservedTensor


class TooLargeError(GarbageError):
    """A result that the runner will not load."""


@dataclass(frozen=True)
class Received:
    """A result as the driver gave it. It may not say its type or shape, or may say them wrongly."""

    content: bytes | list[bytes]
    dtype: str | None
    shape: tuple[int, ...] | None
    reading: Reading

    def elements(self, dtype: str) -> Array | None:
        """Flat; None if the content cannot be elements of that type."""
        if isinstance(self.content, list) != (dtype == "string"):
            return None
        if isinstance(self.content, list):
            return string_array(self.content, [len(self.content)])
        target = numpy_type(dtype)
        return None if len(self.content) % target.itemsize else np.frombuffer(self.content, target)

    def observed(self, name: str, folder: Path | None) -> ObservedTensor:
        dtype, shape = self.reading.dtype, self.shape
        elements = self.elements(dtype) if self.dtype in (None, dtype) else None
        if elements is None:
            dtype = "string" if isinstance(self.content, list) else "uint8"
        count = len(self.content) if elements is None else elements.size
        described = {
            "name": name,
            "dtype": dtype,
            "shape": shape if shape is not None and math.prod(shape) == count else [count],
            "quantized": self.reading.quantized,
        }
        return ObservedTensor.model_validate(described | self._stored(folder))

    def _stored(self, folder: Path | None) -> dict[str, str | list[str]]:
        if isinstance(self.content, list):
            strings = [to_base64(string) for string in self.content]
            return {"sha256": _sha256(",".join(strings).encode()), "strings": strings}
        digest = _sha256(self.content)
        if len(self.content) <= limits.INLINE_BYTES:
            return {"sha256": digest, "data": to_base64(self.content)}
        if folder is None:
            return {"sha256": digest}
        replace_file(folder / f"{digest}.bin", self.content)
        return {"sha256": digest, "file": str(folder / f"{digest}.bin")}


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def receive_tensor(wire: WireTensor, reading: Reading, scratch: Path, raw: bool) -> Received:
    """`raw` is for routes with no element type, where a driver may describe the bytes as bytes."""
    content = _content(wire, scratch)
    untyped = raw and wire.dtype in ("uint8", "int8") and wire.dtype != reading.dtype
    shape = None if wire.shape is None or untyped or reading.callers else tuple(wire.shape)
    return Received(content, None if untyped else wire.dtype, shape, reading)


def _content(wire: WireTensor, scratch: Path) -> bytes | list[bytes]:
    try:
        if wire.strings is not None:
            return [from_base64(text) for text in wire.strings]
        if wire.data is not None:
            return from_base64(wire.data)
        if wire.file is not None:
            return _take_file((scratch / wire.file).resolve(), scratch)
    except (ValueError, OSError) as error:
        raise GarbageError(f"a tensor cannot be decoded: {error}") from None
    raise GarbageError("a tensor has none of data, file and strings")


def _take_file(file: Path, scratch: Path) -> bytes:
    if not (file.is_relative_to(scratch) and file.is_file()):
        raise GarbageError(f"{file} is not a file in the scratch folder")
    if file.stat().st_size > limits.TENSOR_BYTES:
        file.unlink()
        raise TooLargeError(f"a tensor is past the limit of {limits.TENSOR_BYTES:,} bytes")
    content = file.read_bytes()
    file.unlink()
    return content
