"""A .tflite file to graphs, with all their operators and constants."""

import math
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import flatbuffers
import numpy as np
import tflite

from conformance.core import limits
from conformance.core.elements import Array, buffer_type, numpy_type
from conformance.core.errors import ConformanceError
from conformance.core.models.fields import has_unknown_field
from conformance.core.models.graph import (
    SCHEMA_TYPES,
    Graph,
    Operator,
    Quantization,
    Signature,
    Tensor,
)
from conformance.core.models.options import Options, names_of, read_options
from conformance.core.models.sparsity import Level, Sparsity, expand
from conformance.core.models.storage import shaped, stored_elements

# The flatbuffers library does not verify, so damage shows as any of these.
DAMAGE = (ValueError, LookupError, TypeError, ArithmeticError, MemoryError, struct.error)

# Fields' places in their tables. The `tflite` package is older than the first, and for a small
# number it gives the deprecated field in place of the second, though not every writer fills that.
_EXTERNAL_BUFFER, _BUILTIN_CODE = 24, 10
_EXTERNAL_BUFFER_SLOT = 10
_NEWER = "that this release does not know"


class ModelError(ConformanceError):
    """A file is not a model, or is a damaged one."""


@dataclass(frozen=True)
class Model:
    graphs: Sequence[Graph]
    """The first is the main one. Their constants are read-only views of `content`."""
    content: bytes


def read_model(source: Path | bytes) -> Model:
    name = str(source) if isinstance(source, Path) else "the model"
    try:
        content = source.read_bytes() if isinstance(source, Path) else source
    except OSError as error:
        raise ModelError(f"cannot read {name}: {error.strerror}") from error
    if not tflite.Model.ModelBufferHasIdentifier(content, 0):
        raise ModelError(f"{name} is not a TFLite model: it does not start as one")
    with _reading(f"{name} is damaged or cut short"):
        return Model(_Reader(content).graphs(), content)


@contextmanager
def _reading(context: str) -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        raise ModelError(f"{context}: {error}") from None
    except DAMAGE:
        raise ModelError(f"{context}: its data does not fit the schema") from None


def each(table: Any, vector: str) -> list[Any]:
    """The tables of a vector."""
    return [getattr(table, vector)(i) for i in range(getattr(table, f"{vector}Length")())]


def numbers(table: Any, vector: str) -> tuple[Any, ...]:
    if not getattr(table, f"{vector}Length")():
        return ()
    return tuple(getattr(table, f"{vector}AsNumpy")().tolist())


def text(name: bytes | None) -> str:
    return (name or b"").decode(errors="replace")


def type_of(tensor: Any) -> str:
    code = tensor.Type()
    return SCHEMA_TYPES[code] if 0 <= code < len(SCHEMA_TYPES) else f"type {code}"


def quantization_of(tensor: Any) -> Quantization | None:
    table = tensor.Quantization()
    if table is None or not table.ScaleLength():
        return None
    return Quantization(
        numbers(table, "Scale"), numbers(table, "ZeroPoint"), table.QuantizedDimension()
    )


class _Reader:
    def __init__(self, content: bytes) -> None:
        self.content = content
        self.model = tflite.Model.GetRootAs(content)
        self.buffers = each(self.model, "Buffers")
        self.codes = each(self.model, "OperatorCodes")

    def graphs(self) -> list[Graph]:
        graphs = [self.graph(table) for table in each(self.model, "Subgraphs")]
        if not graphs:
            raise ModelError("it has no graph")
        for graph in graphs:
            for operator in graph.operators:
                for index in operator.subgraphs:
                    _item(graphs, index, "subgraph")
        for table in each(self.model, "SignatureDefs"):
            graph = _item(graphs, table.SubgraphIndex(), "subgraph")
            graph.signature = graph.signature or _signature(table, graph.tensors)
        return graphs

    def graph(self, table: Any) -> Graph:
        tensors, operators = [], []
        for index, stored in enumerate(each(table, "Tensors")):
            with _reading(f"tensor {index}"):
                tensors.append(self.tensor(index, stored))
        for index, stored in enumerate(each(table, "Operators")):
            with _reading(f"operator {index}"):
                operators.append(self.operator(stored, tensors))
        inputs, outputs = (_tensors(table, side, tensors) for side in ("Inputs", "Outputs"))
        graph = Graph(tensors, operators, inputs, outputs)
        _mark_empty_constants(graph)
        return graph

    def tensor(self, index: int, table: Any) -> Tensor:
        tensor = Tensor(
            index,
            text(table.Name()),
            type_of(table),
            shape := numbers(table, "Shape"),
            signature=numbers(table, "ShapeSignature") or None,
            quantization=quantization_of(table),
            variable=table.IsVariable(),
            unread=_unread(table, self.buffer_table(table.Buffer())),
        )
        if min(shape, default=0) < 0:
            raise ModelError(f"its shape is {list(shape)}")
        _check_quantization(tensor)
        data = self.buffer(table.Buffer())
        if data is not None and tensor.dtype in SCHEMA_TYPES:
            elements = stored_elements(data, tensor.dtype)
            if table.Sparsity():
                if math.prod(shape) * elements.itemsize > limits.TENSOR_BYTES:
                    raise ModelError(f"it is past the limit of {limits.TENSOR_BYTES:,} bytes")
                tensor.sparsity, levels = _sparsity(table.Sparsity(), len(shape))
                tensor.data = expand(elements, levels, shape, tensor.sparsity)
            else:
                tensor.data = shaped(elements, shape)
        return tensor

    def buffer_table(self, number: int) -> Any:
        return _item(self.buffers, number, "buffer") if number else None

    def buffer(self, number: int) -> Array | None:
        table = self.buffer_table(number)
        if table and table.DataLength():
            return np.asarray(table.DataAsNumpy())
        # An offset of 1 is a placeholder.
        if table and table.Offset() > 1:
            return self.stored_after(table.Offset(), table.Size())
        return None

    def stored_after(self, offset: int, size: int) -> Array:
        if offset + size > len(self.content):
            raise ModelError("its data lies past the end of the file")
        return np.frombuffer(self.content, np.uint8, size, offset)

    def operator(self, table: Any, tensors: list[Tensor]) -> Operator:
        code = _item(self.codes, table.OpcodeIndex(), "operator code")
        number = max(_slot(code, _BUILTIN_CODE), code.DeprecatedBuiltinCode())
        custom = number == tflite.BuiltinOperator.CUSTOM
        builtins = names_of(tflite.BuiltinOperator)
        inputs = [
            None if index == -1 else _item(tensors, index, "tensor")
            for index in numbers(table, "Inputs")
        ]
        options, unread = self.options(table)
        if number not in builtins:
            unread = f"a code {_NEWER}"
        elif has_unknown_field(table) or has_unknown_field(code):
            unread = f"a field {_NEWER}"
        return Operator(
            text(code.CustomCode()) if custom else builtins.get(number, f"BUILTIN_{number}"),
            inputs,
            _tensors(table, "Outputs", tensors),
            options,
            code.Version(),
            custom,
            self.custom_options(table),
            _tensors(table, "Intermediates", tensors),
            unread,
        )

    def options(self, operator: Any) -> tuple[Options | None, str | None]:
        """And what of them went unread."""
        options = unread = None
        for union in ("BuiltinOptions", "BuiltinOptions2"):
            stored = getattr(operator, union)()
            name = names_of(getattr(tflite, union)).get(getattr(operator, f"{union}Type")())
            if not stored or name == "NONE":
                continue
            if name is None or options:
                unread = f"a table of options {_NEWER}"
                continue
            table = getattr(tflite, name)()
            table.Init(self.content, stored.Pos)
            options = read_options(table)
            if has_unknown_field(table):
                unread = f"an option {_NEWER}"
        return options, unread

    def custom_options(self, operator: Any) -> bytes:
        if (offset := operator.LargeCustomOptionsOffset()) > 1:
            return self.stored_after(offset, operator.LargeCustomOptionsSize()).tobytes()
        return bytes(operator.CustomOptionsAsNumpy()) if operator.CustomOptionsLength() else b""


def _slot(table: Any, place: int) -> int:
    return int(table._tab.GetSlot(place, 0, flatbuffers.number_types.Int32Flags))


def _item(items: Sequence[Any], index: int, kind: str) -> Any:
    if index not in range(len(items)):
        raise ModelError(f"it names {kind} {index}, of {len(items)}")
    return items[index]


def _tensors(table: Any, vector: str, tensors: list[Tensor]) -> list[Tensor]:
    return [_item(tensors, index, "tensor") for index in numbers(table, vector)]


def _mark_empty_constants(graph: Graph) -> None:
    """One with no elements has no bytes, just like a tensor that is computed."""
    filled = {*graph.inputs, *(tensor for op in graph.operators for tensor in op.outputs)}
    for tensor in graph.tensors:
        if 0 in tensor.shape and tensor not in filled and not tensor.variable:
            tensor.data = np.empty(tensor.shape, numpy_type(buffer_type(tensor.dtype)))


def _signature(table: Any, tensors: list[Tensor]) -> Signature:
    inputs, outputs = (
        {text(e.Name()): _item(tensors, e.TensorIndex(), "tensor") for e in each(table, side)}
        for side in ("Inputs", "Outputs")
    )
    return Signature(text(table.SignatureKey()), inputs, outputs)


def _unread(tensor: Any, buffer: Any) -> str | None:
    quantization = tensor.Quantization()
    if quantization and quantization.DetailsType():
        return "blockwise or custom quantization"
    if _slot(tensor, _EXTERNAL_BUFFER):
        return "weights in another file"
    parts = filter(None, (quantization, tensor.Sparsity(), buffer))
    if has_unknown_field(tensor, [_EXTERNAL_BUFFER_SLOT]) or any(map(has_unknown_field, parts)):
        return f"a field {_NEWER}"
    return None if type_of(tensor) in SCHEMA_TYPES else "an unknown element type"


def _check_quantization(tensor: Tensor) -> None:
    quantization = tensor.quantization
    count = len(quantization.scales) if quantization else 0
    if quantization and count > 1 and count not in tensor.shape:
        raise ModelError(f"it has {count} scales for the shape {list(tensor.shape)}")


def _sparsity(table: Any, rank: int) -> tuple[Sparsity, list[Level]]:
    order = numbers(table, "TraversalOrder")
    levels = [_level(stored) for stored in each(table, "DimMetadata")]
    block_sizes = [levels[order.index(axis)].size for axis in range(rank, len(order))]
    compressed = [level.segments is not None for level in levels]
    return Sparsity(order, compressed, numbers(table, "BlockMap"), block_sizes), levels


def _level(table: Any) -> Level:
    if table.Format() == tflite.DimensionType.DENSE:
        return Level(table.DenseSize())
    segments, indices = (_indices(table, vector) for vector in ("ArraySegments", "ArrayIndices"))
    return Level(table.DenseSize(), segments, indices)


def _indices(level: Any, union: str) -> Array:
    kind = names_of(tflite.SparseIndexVector)[getattr(level, f"{union}Type")()]
    stored = getattr(level, union)()
    if kind == "NONE" or stored is None:
        raise ModelError("a sparse axis has no indices")
    vector = getattr(tflite, kind)()
    vector.Init(stored.Bytes, stored.Pos)
    return np.array(numbers(vector, "Values"), np.int64)
