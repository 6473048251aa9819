"""TfLiteModel."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import ArgumentTypeError, ModelError
from ._handle import Handle, Owner
from ._library import Library, StrPath, as_library
from ._outline import read_outline
from ._reporter import Reporter
from ._values import BytesLike, as_bytes

ModelSource = StrPath | BytesLike

# Kernels want their constants aligned, and XNNPACK reads a little past the end of them.
_ALIGNMENT = 64


class Model:
    """A model from a path or a bytes-like object, which any number of interpreters can share.

    It holds its own copy of the bytes, because the runtime goes on reading them: what happens to
    the file or the buffer afterwards does not matter.
    """

    def __init__(self, source: ModelSource, *, library: Library | StrPath | None = None) -> None:
        self.library = as_library(library)
        data = _read_file(source) if isinstance(source, str | os.PathLike) else _copy(source)
        self._owner = Owner(_create(self.library, data), "model")
        self._outline = read_outline(data.data)

    def _content(self) -> memoryview:
        (data,) = self._owner.get().needs
        return memoryview(data)  # type: ignore[arg-type]

    def close(self) -> None:
        """Let go of the model. Interpreters already made from it keep working."""
        self._owner.close()

    def __enter__(self) -> "Model":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _create(library: Library, data: NDArray[Any]) -> Handle:
    reporter = Reporter()
    if library._has("TfLiteModelCreateWithErrorReporter"):
        create = library._function("TfLiteModelCreateWithErrorReporter")
        pointer = create(data.ctypes.data, data.size, reporter.callback, None)
    else:
        pointer = library._function("TfLiteModelCreate")(data.ctypes.data, data.size)
    if not pointer:
        raise ModelError(
            f"these {data.size} bytes are not a valid TFLite model", runtime_message=reporter.take()
        )
    return Handle(pointer, library._function("TfLiteModelDelete"), data)


def _read_file(path: StrPath) -> NDArray[Any]:
    try:
        with Path(os.fsdecode(path)).open("rb") as file:
            data = _aligned_buffer(os.fstat(file.fileno()).st_size)
            return data[: file.readinto(data.data)]
    except (OSError, ValueError) as error:
        raise ModelError(f"cannot read the model {os.fspath(path)!r}: {error}") from error


def _copy(source: BytesLike) -> NDArray[Any]:
    try:
        content = as_bytes(memoryview(source))  # type: ignore[arg-type]
    except TypeError:
        raise ArgumentTypeError(
            "not a model", expected="a path or a bytes-like object", actual=type(source).__name__
        ) from None
    data = _aligned_buffer(content.size)
    data[:] = content
    return data


def _aligned_buffer(size: int) -> NDArray[Any]:
    block = np.zeros(size + 2 * _ALIGNMENT, np.uint8)
    start = -block.ctypes.data % _ALIGNMENT
    return block[start : start + size]
