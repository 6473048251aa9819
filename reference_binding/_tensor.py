"""TfLiteTensor.

`write`, `read` and `Interpreter.invoke` start with a fast path, for a repeat of a call that has
already passed every check. The fast paths spell out the locking, because three `with` statements
take a fifth of a small model's time. Everything else goes through `Session.use`.
"""

import contextlib
import math
from collections.abc import Iterator
from typing import Any, TypeVar, overload

import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike

from ._capi import NO_BUFFER_HANDLE, CTensor
from ._data import TensorData
from ._graph import Graph, name_of, shape_of, shape_signature_of
from ._quantization import Quantization, dequantize, quantize, read_quantization
from ._types import OPAQUE, TensorType, numpy_dtype
from ._values import Array, Shape

Out = TypeVar("Out")


class Tensor:
    """A tensor of an interpreter. It holds no native pointer, so it is never out of date."""

    __slots__ = ("_graph", "_lock", "_slot")

    def __init__(self, graph: Graph, index: int) -> None:
        self._graph = graph
        self._slot = graph.slot(index)
        self._lock = graph.session.lock

    @contextlib.contextmanager
    def _native(self) -> Iterator[CTensor]:
        with self._graph.session.use():
            yield self._graph.native.tensor(self._slot.index)

    @contextlib.contextmanager
    def _data(self) -> Iterator[TensorData]:
        with self._graph.session.use():
            yield TensorData(self._graph, self._slot)

    @property
    def index(self) -> int:
        """The index among all the tensors of its subgraph."""
        return self._slot.index

    @property
    def subgraph(self) -> int:
        return self._graph.native.outline.index

    @property
    def name(self) -> str:
        with self._native() as tensor:
            return name_of(tensor)

    @property
    def type(self) -> TensorType:
        with self._native() as tensor:
            return TensorType(tensor.type)

    @property
    def dtype(self) -> np.dtype[Any] | None:
        """The numpy type of its values, or None for an opaque or unknown type."""
        kind = self.type
        return None if kind in OPAQUE else numpy_dtype(kind)

    @property
    def shape(self) -> Shape:
        with self._native() as tensor:
            return shape_of(tensor)

    @property
    def shape_signature(self) -> Shape:
        """The shape with -1 for each dimension that the model lets vary."""
        with self._native() as tensor:
            return shape_signature_of(tensor)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        with self._native() as tensor:
            return int(tensor.bytes)

    @property
    def quantization(self) -> Quantization:
        with self._native() as tensor:
            return read_quantization(tensor)

    @property
    def has_buffer_handle(self) -> bool:
        """Whether a delegate has bound a buffer of its own to the tensor."""
        with self._native() as tensor:
            return bool(tensor.buffer_handle != NO_BUFFER_HANDLE)

    def write(self, value: Any) -> None:
        """Copy in an array, nested lists, a scalar or raw bytes of exactly the tensor's size."""
        lock = self._lock
        slot = self._slot
        try:
            lock.acquire()
            array = slot.array
            if (
                array is not None
                and slot.writable
                and type(value) is ndarray
                and value.dtype is slot.dtype
                and value.shape == slot.shape
            ):
                array[...] = value
                return
        finally:
            lock.release()
        # Converting can run the caller's code, so the tensor is looked up again after it.
        converted = self._convert(value)
        with self._data() as data:
            data.write(converted)

    def _convert(self, value: Any) -> Array | memoryview:
        with self._data() as data:
            return data.convert(value)

    @overload
    def read(self, out: None = None) -> Array: ...
    @overload
    def read(self, out: Out) -> Out: ...
    def read(self, out: Any = None) -> Any:
        """A copy of the values, or `out` with the values at its start and the rest untouched."""
        lock = self._lock
        try:
            lock.acquire()
            array = self._slot.array
            if array is not None:
                if out is None:
                    return array.copy()
                if self._slot.matches(out) and out.flags.writeable:
                    out[...] = array
                    return out
        finally:
            lock.release()
        with self._data() as data:
            if out is None:
                return data.values().copy()
            data.read_into(out)
            return out

    def read_bytes(self) -> bytes:
        """A copy of the bytes as the runtime stores them."""
        with self._data() as data:
            return data.raw().tobytes()

    def view(self, *, writable: bool = False) -> Array:
        """An array over the tensor's own memory, so later writes and invokes show through it.

        While it or any array made from it lives, calls that could move the memory are refused.
        A writable view of an input counts as a write, and starts as zeros if it is the first.
        """
        with self._data() as data:
            return data.view(writable=writable)

    def quantize(self, real: ArrayLike) -> Array:
        """What to write for `real`: rounded half away from zero, and saturated."""
        return quantize(real, self.quantization, self.type, self.name)

    def dequantize(self) -> Array:
        """The tensor's values as the float32 numbers that they stand for."""
        with self._data() as data:
            return dequantize(data.values(), self.quantization, self.type, self.name)

    def __repr__(self) -> str:
        with self._lock:
            if self._graph.session.owner.closed:
                return f"<Tensor {self.index} of a closed interpreter>"
            text = f"Tensor {self.index} {self.name!r} {self.type.name.lower()}{list(self.shape)}"
            quantization = self.quantization
        if len(quantization.scales) == 1:
            text += f" scale={quantization.scale:g} zero_point={quantization.zero_point}"
        elif quantization.scales:
            text += f" {len(quantization.scales)} scales along axis {quantization.axis}"
        return f"<{text}>"
