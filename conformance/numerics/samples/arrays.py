"""Samples from numpy's files: one array, or many stacked along a first axis."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from conformance.core import limits
from conformance.core.elements import Array
from conformance.core.errors import ConformanceError
from conformance.numerics.samples.request import Input, Shape, Source, Warn
from conformance.numerics.samples.values import converted


@dataclass(frozen=True)
class StoredArray:
    file: Path
    key: str | None
    """Its name within a .npz file."""

    @property
    def position(self) -> int | None:
        """numpy calls an array that was saved without a name arr_POSITION."""
        unnamed = re.fullmatch(r"arr_(\d{1,9})", self.key or "")
        return int(unnamed[1]) if unnamed else None

    def load(self) -> Array:
        with _reading(self.file):
            if self.key is None:
                mapped: np.memmap[Any, Any] = np.lib.format.open_memmap(self.file, mode="r")  # type: ignore[no-untyped-call,unused-ignore]
                if self.file.stat().st_size > mapped.offset + mapped.nbytes:
                    raise ValueError("more data follows its first array, so save them as one stack")
                return mapped
            with np.load(self.file, allow_pickle=False) as archive:
                return np.asarray(archive[self.key])

    def rows(self) -> Iterator[Array]:
        if self.key is not None:
            yield from self.load()
            return
        # Pages stay resident for as long as their map lasts, so each row has a map of its own.
        for index in range(len(self.load())):
            yield np.array(self.load()[index])


def stored_arrays(file: Path) -> list[StoredArray]:
    with _reading(file):
        if file.suffix.lower() != ".npz" and _is_npy(file):
            return [StoredArray(file, None)]
        with zipfile.ZipFile(file) as archive:
            entries = archive.infolist()
        if any(entry.file_size > limits.TENSOR_BYTES for entry in entries):
            raise ValueError(f"an array is past the limit of {limits.TENSOR_BYTES:,} bytes")
        if not entries:
            raise ValueError("it holds no array")
        return [StoredArray(file, entry.filename.removesuffix(".npy")) for entry in entries]


def holds_arrays(file: Path) -> bool:
    return _is_npy(file) or zipfile.is_zipfile(file)


def array_source(stored: StoredArray, target: Input, warn: Warn) -> Source:
    file, whole = stored.file, stored.load().shape
    shape, stacked = _layout(whole, target, file)
    target.check_size(shape)
    if stacked and not whole[0]:
        raise target.unsuited(file, "it holds no sample")

    def read() -> Iterator[tuple[str, Array]]:
        for index, row in enumerate(stored.rows() if stacked else [np.array(stored.load())]):
            origin = f"{file.name}[{index}]" if stacked else file.name
            yield origin, converted(np.reshape(row, shape), target, file, warn)

    return Source(whole[0] if stacked else 1, read)


def _layout(whole: Shape, target: Input, file: Path) -> tuple[Shape, bool]:
    """The shape of a sample, and whether the first axis counts samples."""
    readings = [(whole, False), ((1, *whole), False)]
    if whole:
        readings += [(whole[1:], True), ((1, *whole[1:]), True)]
    for allowed in (target.shapes.__contains__, target.fits):
        for shape, stacked in readings:
            if allowed(shape):
                return shape, stacked
    wanted = " or ".join(str(list(shape)) for shape in target.shapes or [target.tensor.signature])
    cause = f"its shape is {list(whole)}, not {wanted} or a stack of those"
    declared, rank = target.tensor.shape, len(target.tensor.shape)
    alike = [shape for shape, _ in readings if len(shape) == rank]
    if any(sorted(shape) == sorted(declared) and shape != declared for shape in alike):
        cause += ". Its axes seem to be in another order"
    elif len(whole) == rank:
        cause += ". To resize a fixed dimension, name the shape with --shape as well"
    raise target.unsuited(file, cause)


def _is_npy(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(len(np.lib.format.MAGIC_PREFIX)) == np.lib.format.MAGIC_PREFIX


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise ConformanceError(f"cannot read {file} as a .npy or .npz file: {error}") from None
