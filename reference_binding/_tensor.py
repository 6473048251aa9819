"""TfLiteTensor.

`write`, `read`, `Interpreter.invoke` and `run` start with a fast path, for a repeat of a call that
has already passed every check. The fast paths spell out the taking of the turn (see _turn.py),
because a function for it would take a fifth of a small model's time.
"""

import math
from collections.abc import Callable
from threading import get_ident
from typing import Any, TypeVar, overload

import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike, DTypeLike

from ._capi import NO_BUFFER_HANDLE, CTensor
from ._data import TensorData
from ._errors import ArgumentTypeError, StateError
from ._graph import Graph, in_turn, name_of, peeking, shape_of, shape_signature_of
from ._quantization import Quantization, dequantize, quantize, read_quantization
from ._state import WHOLE
from ._types import OPAQUE, TensorType, numpy_dtype
from ._values import Array, Shape, check_unmasked

Out = TypeVar("Out")


class Tensor:
    """A tensor of an interpreter. It holds no native pointer, so it is never out of date."""

    __slots__ = ("__weakref__", "_graph", "_slot", "_turn")

    def __init__(self, graph: Graph, index: int) -> None:
        self._graph = graph
        self._turn = graph.session.turn
        self._slot = graph.session.use(lambda: graph.slot(index), may_nest=True)

    def _native(self) -> CTensor:
        return self._graph.native.tensor(self._slot.index)

    def _data(self) -> TensorData:
        return TensorData(self._graph, self._slot)

    @property
    def index(self) -> int:
        """The index among all the tensors of its subgraph."""
        return self._slot.index

    @property
    def subgraph(self) -> int:
        return self._graph.native.outline.index

    @property
    @peeking
    def name(self) -> str:
        tensor = self._native()
        return name_of(tensor)

    @property
    @peeking
    def type(self) -> TensorType:
        tensor = self._native()
        return TensorType(tensor.type)

    @property
    def dtype(self) -> np.dtype[Any] | None:
        """The numpy type of its values, or None for an opaque or unknown type."""
        kind = self.type
        return None if kind in OPAQUE else numpy_dtype(kind)

    @property
    @peeking
    def shape(self) -> Shape:
        tensor = self._native()
        return shape_of(tensor)

    @property
    @peeking
    def shape_signature(self) -> Shape:
        """The shape with -1 for each dimension that the model lets vary."""
        tensor = self._native()
        return shape_signature_of(tensor)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    @peeking
    def nbytes(self) -> int:
        tensor = self._native()
        return int(tensor.bytes)

    @property
    @peeking
    def quantization(self) -> Quantization:
        tensor = self._native()
        return read_quantization(tensor)

    @property
    @peeking
    def has_buffer_handle(self) -> bool:
        """Whether a delegate has bound a buffer of its own to the tensor."""
        tensor = self._native()
        return bool(tensor.buffer_handle != NO_BUFFER_HANDLE)

    def write(self, value: Any) -> None:
        """Copy in an array, nested lists, a scalar or raw bytes of exactly the tensor's size."""
        slot = self._slot
        turn = self._turn
        small = slot.small
        if small is not None:
            if type(value) is ndarray and value.dtype is slot.dtype and value.shape == slot.shape:
                content = value.tobytes()
                try:
                    del turn.free
                except AttributeError:
                    pass
                else:
                    # No holder is named: with no call here, no signal handler can come and ask.
                    try:
                        if slot.small is small:
                            small[WHOLE] = content
                            return
                    finally:
                        turn.free = True
        elif type(value) is ndarray and slot.writable and not turn.wanted:
            me = get_ident()
            try:
                del turn.free
            except AttributeError:
                pass
            else:
                try:
                    turn.holder = me
                    array = slot.array
                    if (
                        array is not None
                        and value.dtype is slot.dtype
                        and value.shape == slot.shape
                    ):
                        array[...] = value
                        return
                finally:
                    turn.holder = None
                    turn.free = True
        converted = self._convert(value)
        self._write_in_turn(converted)

    def _convert(self, value: Any) -> Array | memoryview:
        """Converting can run the caller's code, so it is done outside the turn."""
        return value if self._slot.matches(value) else self._converter()(value)

    @peeking
    def _converter(self) -> Callable[[Any], Array | memoryview]:
        return self._data().converter()

    def _write(self, value: Array | memoryview) -> None:
        remembered = self._slot.array
        if remembered is not None and self._slot.writable and self._slot.matches(value):
            remembered[...] = value
        else:
            self._data().write(value)

    _write_in_turn = in_turn(_write)

    @overload
    def read(self, out: None = None) -> Array: ...
    @overload
    def read(self, out: Out) -> Out: ...
    def read(self, out: Any = None) -> Any:
        """A copy of the values, or `out` with the values at its start and the rest untouched."""
        turn = self._turn
        if not turn.wanted:
            me = get_ident()
            try:
                del turn.free
            except AttributeError:
                pass
            else:
                try:
                    turn.holder = me
                    array = self._slot.array
                    if array is not None:
                        if out is None:
                            return array.copy()
                        if self._slot.can_fill(out):
                            out[...] = array
                            return out
                finally:
                    turn.holder = None
                    turn.free = True
        return self._read_in_turn(out)

    def _read(self, out: Any = None) -> Any:
        remembered = self._slot.array
        if remembered is not None and out is None:
            return remembered.copy()
        if self._slot.can_fill(out):
            out[...] = remembered
            return out
        data = self._data()
        if out is None:
            return data.values().copy()
        data.read_into(out)
        return out

    _read_in_turn = in_turn(_read)

    def read_as(self, dtype: DTypeLike) -> Array:
        """`read()`, for a caller who relies on the element type: any other is refused."""
        wanted, values = np.dtype(dtype), self.read()
        if values.dtype != wanted:
            raise ArgumentTypeError(
                "wrong element type", tensor=self.name, expected=values.dtype, actual=wanted
            )
        return values

    @in_turn
    def read_bytes(self) -> bytes:
        """A copy of the bytes as the runtime stores them."""
        data = self._data()
        return data.raw().tobytes()

    @in_turn
    def view(self, *, writable: bool = False) -> Array:
        """An array over the tensor's own memory, so later writes and invokes show through it.

        While it or any array made from it lives, calls that could move the memory are refused.
        A writable view of an input counts as a write. It starts with the input's last value, or as
        zeros if there is none of this shape.
        """
        return self._data().view(writable=writable)

    def quantize(self, real: ArrayLike) -> Array:
        """What to write for `real`: rounded half away from zero, and saturated."""
        check_unmasked(real, self.name)
        return quantize(real, self.quantization, self.type, self.name)

    @in_turn
    def dequantize(self) -> Array:
        """The tensor's values as the float32 numbers that they stand for."""
        data = self._data()
        return dequantize(data.values(), self.quantization, self.type, self.name)

    def __repr__(self) -> str:
        try:
            text = f"Tensor {self.index} {self.name!r} {self.type.name.lower()}{list(self.shape)}"
            quantization = self.quantization
        except StateError:
            return f"<Tensor {self.index} of a closed interpreter>"
        if len(quantization.scales) == 1:
            text += f" scale={quantization.scale:g} zero_point={quantization.zero_point}"
        elif quantization.scales:
            text += f" {len(quantization.scales)} scales along axis {quantization.axis}"
        return f"<{text}>"
