"""Moving values in and out of one tensor's memory. Callers have the interpreter's turn."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ._encoding import pack_bits, pack_strings, unpack_bits, unpack_strings
from ._errors import (
    ArgumentTypeError,
    ArgumentValueError,
    ModelError,
    StateError,
    StatusError,
    UnsupportedError,
)
from ._graph import Graph, name_of, shape_of
from ._handle import Memory
from ._state import Role, Slot
from ._types import OPAQUE, PACKED_BITS, TensorType, is_plain, numpy_dtype
from ._values import (
    MAX_RANK,
    Array,
    as_buffer,
    as_bytes,
    check_dtype,
    check_unmasked,
    convert,
    is_raw,
)


class TensorData:
    """One access to a tensor. Do not keep it: the tensor can move at the next call."""

    def __init__(self, graph: Graph, slot: Slot) -> None:
        self._graph = graph
        self._slot = slot
        self._tensor = graph.native.tensor(slot.index)
        self._name = name_of(self._tensor)
        self._kind = TensorType(self._tensor.type)
        self.shape = shape_of(self._tensor)
        if self._kind in OPAQUE:
            raise UnsupportedError(
                f"the data of type {self._kind.name.lower()} is opaque", tensor=self._name
            )

    def converter(self) -> Callable[[Any], Array | memoryview]:
        return functools.partial(convert, kind=self._kind, name=self._name)

    def write(self, value: Array | memoryview) -> None:
        """`value` comes from `converter`."""
        self.check_fits(value)
        if isinstance(value, memoryview):
            self._write_bytes(as_bytes(value))
        elif self._kind is TensorType.STRING:
            self._write_strings(pack_strings(value, self._name))
        elif self._kind in PACKED_BITS:
            self._write_bytes(pack_bits(value, self._kind))
        else:
            array = self._typed(self._memory().array())
            array[...] = value
            self._slot.remember(array)
        self._slot.filled = True
        self._slot.earlier = None

    def set_aside(self) -> None:
        """Keep a written input's value for `refill`, since a resize can move any tensor."""
        held = self.values().flatten() if self._kind is TensorType.STRING else self.raw().copy()
        earlier = self._slot.earlier
        # A longer value that was refilled keeps its end, unless a write has replaced it since.
        if earlier is None or not np.array_equal(held, earlier[: held.size]):
            self._slot.earlier = held

    def refill(self) -> None:
        """Give an unwritten input what was set aside, and zeros or empty strings after that."""
        is_text = self._kind is TensorType.STRING
        if is_text:
            held = np.full(math.prod(self.shape), b"", object)
        else:
            held = self._memory().array()
            held.fill(0)
        if (earlier := self._slot.earlier) is not None:
            held[: earlier.size] = earlier[: held.size]
        if is_text:
            self._write_strings(pack_strings(held, self._name))
        self._slot.filled = True

    def check_fits(self, value: Array | memoryview) -> None:
        self._graph.check_writable(self._slot, self._name)
        if isinstance(value, memoryview):
            self._check_byte_count(value.nbytes)
        elif value.shape != self.shape:
            raise ArgumentValueError(
                "wrong shape",
                tensor=self._name,
                expected=list(self.shape),
                actual=list(value.shape),
            )

    def put_back(self, data: Array) -> None:
        """`data` is a copy of what `raw` once gave."""
        if self._kind is TensorType.STRING:
            self._write_strings(data)
        else:
            self._write_bytes(data)
        self._slot.filled = True

    def _check_byte_count(self, count: int) -> None:
        if count != self._tensor.bytes:
            raise ArgumentValueError(
                "wrong size in bytes", tensor=self._name, expected=self._tensor.bytes, actual=count
            )

    def _write_bytes(self, data: Array) -> None:
        self._check_byte_count(data.size)
        self._memory().array()[:] = data

    def _write_strings(self, data: Array) -> None:
        # An interrupt could leave the new memory unwritten.
        self._slot.filled = False
        self._graph.state.invoke_again = None
        # TfLiteOpaqueTensorWriteStrings would flatten the shape.
        self._graph.session.library._function("TfLiteTensorRealloc")(data.size, self._tensor)
        if self._tensor.bytes != data.size:
            raise StatusError(f"cannot get {data.size} bytes for the strings", tensor=self._name)
        self._write_bytes(data)

    def raw(self) -> Array:
        """The tensor's bytes, not copied."""
        self._graph.check_readable(self._slot, self._name)
        return self._memory().array()

    def values(self) -> Array:
        """The tensor's values, not always copied."""
        data = self.raw()
        self._check_fits_numpy()
        if self._kind is TensorType.STRING:
            return unpack_strings(data, self.shape, self._name)
        if self._kind in PACKED_BITS:
            self._check_size(math.ceil(math.prod(self.shape) * PACKED_BITS[self._kind] / 8))
            return unpack_bits(data, self.shape, self._kind)
        array = self._typed(data)
        self._slot.remember(array)
        return array

    def read_into(self, out: Any) -> None:
        target, is_bytes = self._target(out)
        values = self.raw() if is_bytes else self.values()
        self._check_room(target, is_bytes)
        self._fill(target, values)

    def has_room(self, out: Any) -> bool:
        target, is_bytes = self._target(out)
        return target.size >= self._needed(is_bytes)

    def check_room(self, out: Any) -> None:
        self._check_room(*self._target(out))

    def _target(self, out: Any) -> tuple[Array, bool]:
        """The caller's buffer as an array, and whether it takes raw bytes."""
        check_unmasked(out, self._name)
        buffer = as_buffer(out)
        if buffer is None and not isinstance(out, np.ndarray):
            raise ArgumentTypeError(
                "cannot read into this",
                tensor=self._name,
                expected="an array or a writable bytes-like object",
                actual=type(out).__name__,
            )
        target = np.asarray(out if buffer is None else buffer)
        if not target.flags.writeable:
            raise ArgumentValueError("the output buffer is read-only", tensor=self._name)
        if buffer is not None and is_raw(buffer):
            return target.view(np.uint8), True
        check_dtype(target, self._kind, self._name)
        return target, False

    def _needed(self, is_bytes: bool) -> int:
        return int(self._tensor.bytes) if is_bytes else math.prod(self.shape)

    def _check_room(self, target: Array, is_bytes: bool) -> None:
        needed = self._needed(is_bytes)
        if target.size < needed:
            unit = "bytes" if is_bytes else "elements"
            raise ArgumentValueError(
                "the output buffer is too small",
                tensor=self._name,
                expected=f"at least {needed} {unit} ({needed * target.itemsize} bytes)",
                actual=f"{target.size} ({target.nbytes} bytes)",
            )

    def _fill(self, target: Array, values: Array) -> None:
        """Fill the start of `target`, in row-major order."""
        if target.shape == values.shape:
            target[...] = values
        elif target.flags.c_contiguous:
            target.reshape(-1)[: values.size] = values.reshape(-1)
        else:
            target.flat[: values.size] = values.reshape(-1)

    def view(self, *, writable: bool) -> Array:
        if not is_plain(self._kind):
            raise UnsupportedError(
                f"numpy cannot view {self._kind.name.lower()} data: use read()", tensor=self._name
            )
        if writable:
            self._graph.check_writable(self._slot, self._name)
        else:
            self._graph.check_readable(self._slot, self._name)
        self._check_fits_numpy()
        memory = self._memory(writable=writable)
        array = self._typed(memory.array())
        if writable and self._slot.role is Role.INPUT and not self._slot.filled:
            self.refill()
        if writable:
            self._slot.earlier = None
        if self._slot.role is not Role.CONSTANT:
            self._graph.state.views.add(memory)
        return array

    def _memory(self, *, writable: bool = True) -> Memory:
        address, size = self._tensor.data, self._tensor.bytes
        # A tensor with no elements rightly has no address.
        if size and not address:
            raise StateError("the runtime gave it no memory", tensor=self._name)
        return Memory(self._graph.session.owner.get(), address, size, writable=writable)

    def _typed(self, data: Array) -> Array:
        dtype = numpy_dtype(self._kind)
        self._check_size(math.prod(self.shape) * dtype.itemsize)
        return data.view(dtype).reshape(self.shape)

    def _check_size(self, size: int) -> None:
        if size != self._tensor.bytes:
            raise ModelError(
                f"its size in bytes does not match shape {list(self.shape)}",
                tensor=self._name,
                expected=size,
                actual=self._tensor.bytes,
            )

    def _check_fits_numpy(self) -> None:
        if self._tensor.sparsity:
            raise UnsupportedError(
                "it is sparse: read_bytes() gives the stored values", tensor=self._name
            )
        if len(self.shape) > MAX_RANK:
            raise UnsupportedError(
                f"it has more than {MAX_RANK} dimensions: use read_bytes()", tensor=self._name
            )
