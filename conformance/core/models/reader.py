"""A .tflite file to graphs, with all their operators and constants."""

import math
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from mmap import mmap
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from conformance.core import limits
from conformance.core.elements import Array, buffer_type, numpy_type
from conformance.core.errors import ConformanceError
from conformance.core.models.graph import Details, Graph, Operator, Quantization, Signature, Tensor
from conformance.core.models.options import Options
from conformance.core.models.schema import REDUCED_PRECISION, SCHEMA_TYPES, Unnamed, named
from conformance.core.models.sparsity import Level, Sparsity, expand
from conformance.core.models.storage import stored_elements
from conformance.core.models.tables import IDENTIFIER, Table

# Nothing verifies the tables, so damage shows as any of these.
_DAMAGE = (ValueError, LookupError, TypeError, ArithmeticError, MemoryError, struct.error)
_NEWER = "that this release does not know"
_SIDES = ("inputs", "outputs")
_Item = TypeVar("_Item")


class ModelError(ConformanceError):
    """A file is not a model, or is a damaged one."""


class Model(NamedTuple):
    graphs: Sequence[Graph]
    """The first is the main one. Their constants are read-only views of `content`."""
    content: bytes

    @property
    def min_runtime_version(self) -> str | None:
        """What the converter wrote, in TensorFlow's numbering."""
        with suppress(*_DAMAGE):
            model = Table("Model", self.content)
            for entry in model["metadata"]:
                if entry["name"] == "min_runtime_version":
                    text = bytes(model["buffers"][entry["buffer"]]["data"][:32])
                    return text.partition(b"\0")[0].decode() or None
        return None


def read_model(source: Path | bytes) -> Model:
    name = str(source) if isinstance(source, Path) else "the model"
    try:
        content = source.read_bytes() if isinstance(source, Path) else source
    except OSError as error:
        raise ModelError(f"cannot read {name}: {error.strerror}") from error
    graphs, _ = read_outline(content, name)
    with _reading(f"{name} is damaged or cut short"):
        _Contents(content).fill(graphs)
    return Model(graphs, content)


def read_outline(
    content: bytes | mmap, name: str
) -> tuple[list[Graph], list[tuple[int, Signature]]]:
    """The graphs without their operators and constants, and each signature after its subgraph."""
    if content[4:8] != IDENTIFIER:
        raise ModelError(f"{name} is not a TFLite model: it does not start as one")
    with _reading(f"{name} is damaged or cut short"):
        model, signatures = Table("Model", content), []
        if not (graphs := [_graph(table) for table in model["subgraphs"]]):
            raise ModelError("it has no graph")
        for table in model["signature_defs"]:
            graph = _item(graphs, table["subgraph_index"], "subgraph")
            signature = _signature(table, graph.tensors)
            graph.signature = graph.signature or signature
            signatures.append((table["subgraph_index"], signature))
        return graphs, signatures


@contextmanager
def _reading(context: str) -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        raise ModelError(f"{context}: {error}") from None
    except _DAMAGE:
        raise ModelError(f"{context}: its data does not fit the schema") from None


def _graph(table: Table) -> Graph:
    graph = Graph()
    for index, stored in enumerate(table["tensors"]):
        with _reading(f"tensor {index}"):
            graph.tensors.append(_tensor(index, stored))
    graph.inputs, graph.outputs = (_tensors(table[side], graph.tensors) for side in _SIDES)
    return graph


def _tensor(index: int, table: Table) -> Tensor:
    kind = table["type"]
    dtype = f"type {kind}" if isinstance(kind, Unnamed) else kind.lower().replace("_", "")
    tensor = Tensor(index, table["name"] or "", dtype, table["shape"])
    tensor.signature, tensor.variable = table["shape_signature"] or None, table["is_variable"]
    if (stored := table["quantization"]) and len(stored["scale"]):
        scales, zeros = (tuple(np.asarray(stored[v]).tolist()) for v in ("scale", "zero_point"))
        tensor.quantization = Quantization(scales, zeros, stored["quantized_dimension"])
    return tensor


def _signature(table: Table, tensors: list[Tensor]) -> Signature:
    inputs, outputs = (
        {each["name"] or "": _item(tensors, each["tensor_index"], "tensor") for each in table[side]}
        for side in _SIDES
    )
    return Signature(table["signature_key"] or "", inputs, outputs)


class _Contents:
    """Gives an outline its constants and operators."""

    def __init__(self, content: bytes) -> None:
        self.content, self.model = content, Table("Model", content)
        self.buffers: list[Table] = self.model["buffers"]
        self.codes: list[Table] = self.model["operator_codes"]

    def allows_fp16(self) -> bool:
        """The metadata lists the types that may be used, and after "acc" that of sums."""
        for entry in self.model["metadata"]:
            if entry["name"] == REDUCED_PRECISION and entry["buffer"] < len(self.buffers):
                stated = self.stored(self.buffers[entry["buffer"]], "data", "offset", "size")
                types, _, sums = bytes(b"" if stated is None else stated).partition(b"acc")
                return b"fp16" in types and sums == b"fp16"
        return False

    def fill(self, graphs: list[Graph]) -> None:
        allows_fp16 = self.allows_fp16()
        for graph, table in zip(graphs, self.model["subgraphs"], strict=True):
            graph.allows_fp16 = allows_fp16
            for tensor, stored in zip(graph.tensors, table["tensors"], strict=True):
                with _reading(f"tensor {tensor.index}"):
                    self.fill_tensor(tensor, stored, graph.tensors)
            for index, stored in enumerate(table["operators"]):
                with _reading(f"operator {index}"):
                    graph.operators.append(self.operator(stored, graph.tensors))
                for called in graph.operators[-1].subgraphs:
                    _item(graphs, called, "subgraph")
            _mark_empty_constants(graph)

    def fill_tensor(self, tensor: Tensor, table: Table, tensors: list[Tensor]) -> None:
        shape, count = tensor.shape, len(tensor.quantization.scales) if tensor.quantization else 0
        buffer = _item(self.buffers, table["buffer"], "buffer") if table["buffer"] else None
        if min(shape, default=0) < 0:
            raise ModelError(f"its shape is {list(shape)}")
        if count > 1 and count not in shape:
            raise ModelError(f"it has {count} scales for the shape {list(shape)}")
        tensor.unread = _unread(table, buffer)
        if (quantization := table["quantization"]) and quantization["details"]:
            tensor.details = _details(quantization, tensors)
        data = self.stored(buffer, "data", "offset", "size") if buffer else None
        if data is None or tensor.dtype not in SCHEMA_TYPES:
            return
        tensor.external = bool(buffer and not len(buffer["data"]))
        elements = stored_elements(data, tensor.dtype)
        if sparsity := table["sparsity"]:
            if math.prod(shape) * elements.itemsize > limits.TENSOR_BYTES:
                raise ModelError(f"it is past the limit of {limits.TENSOR_BYTES:,} bytes")
            tensor.sparsity, levels = _sparsity(sparsity, len(shape))
            tensor.data = expand(elements, levels, shape, tensor.sparsity)
        else:
            # A buffer may be padded past its last element.
            tensor.data = elements[: math.prod(shape)].reshape(shape)

    def stored(self, table: Table, inside: str, offset: str, size: str) -> Array | None:
        """Bytes in the table, or after the flatbuffer. An offset of 1 is a placeholder."""
        if len(table[inside]):
            return np.asarray(table[inside])
        if table[offset] <= 1:
            return None
        if table[offset] + table[size] > len(self.content):
            raise ModelError("its data lies past the end of the file")
        return np.frombuffer(self.content, np.uint8, table[size], table[offset])

    def operator(self, table: Table, tensors: list[Tensor]) -> Operator:
        code = _item(self.codes, table["opcode_index"], "operator code")
        # Old writers fill only the deprecated field, and some new ones only the other.
        name = named("BuiltinOperator", max(code["builtin_code"], code["deprecated_builtin_code"]))
        options, unread = _options(table)
        if isinstance(name, Unnamed):
            name, unread = f"BUILTIN_{name}", f"a code {_NEWER}"
        elif table.has_unknown_field() or code.has_unknown_field():
            unread = f"a field {_NEWER}"
        custom_options = self.stored(
            table, "custom_options", "large_custom_options_offset", "large_custom_options_size"
        )
        return Operator(
            (code["custom_code"] or "") if name == "CUSTOM" else name,
            [None if index == -1 else _item(tensors, index, "tensor") for index in table["inputs"]],
            _tensors(table["outputs"], tensors),
            options,
            code["version"],
            name == "CUSTOM",
            b"" if custom_options is None else custom_options.tobytes(),
            _tensors(table["intermediates"], tensors),
            unread,
        )


def _options(operator: Table) -> tuple[Options | None, str | None]:
    """And what of them went unread."""
    options = unread = None
    for union in ("builtin_options", "builtin_options_2"):
        if not operator.place(union) or operator[f"{union}_type"] == "NONE":
            continue
        if options or (table := operator[union]) is None:
            unread = f"a table of options {_NEWER}"
            continue
        options = Options(table.kind, table.values())
        if table.has_unknown_field():
            unread = f"an option {_NEWER}"
    return options, unread


def _item(items: Sequence[_Item], index: int, kind: str) -> _Item:
    if not 0 <= index < len(items):
        raise ModelError(f"it names {kind} {index}, of {len(items)}")
    return items[index]


def _tensors(indices: Sequence[int], tensors: list[Tensor]) -> list[Tensor]:
    return [_item(tensors, index, "tensor") for index in indices]


def _mark_empty_constants(graph: Graph) -> None:
    """One with no elements has no bytes, just like a tensor that is computed."""
    filled = {*graph.inputs, *(tensor for op in graph.operators for tensor in op.outputs)}
    for tensor in graph.tensors:
        if 0 in tensor.shape and tensor not in filled and not tensor.variable:
            tensor.data = np.empty(tensor.shape, numpy_type(buffer_type(tensor.dtype)))


def _unread(tensor: Table, buffer: Table | None) -> str | None:
    quantization = tensor["quantization"]
    details = quantization and quantization["details"]
    if quantization and quantization["details_type"] != "NONE" and not details:
        return f"a kind of quantization {_NEWER}"
    if tensor["external_buffer"]:
        return "weights in another file"
    parts = (tensor, quantization, details, tensor["sparsity"], buffer)
    if any(part and part.has_unknown_field() for part in parts):
        return f"a field {_NEWER}"
    return "an unknown element type" if isinstance(tensor["type"], Unnamed) else None


def _details(quantization: Table, tensors: list[Tensor]) -> Details:
    fields = quantization["details"].values()
    held = {
        name: _item(tensors, fields.pop(name), "tensor")
        for name in ("scales", "zero_points")
        if fields.get(name, -1) >= 0
    }
    return Details(quantization["details_type"], fields, held, quantization["quantized_dimension"])


def _sparsity(table: Table, rank: int) -> tuple[Sparsity, list[Level]]:
    order, levels = table["traversal_order"], [_level(each) for each in table["dim_metadata"]]
    block_sizes = [levels[order.index(axis)].size for axis in range(rank, len(order))]
    compressed = [level.segments is not None for level in levels]
    return Sparsity(order, compressed, table["block_map"], block_sizes), levels


def _level(table: Table) -> Level:
    if table["format"] == "DENSE":
        return Level(table["dense_size"])
    vectors = table["array_segments"], table["array_indices"]
    if None in vectors:
        raise ModelError("a sparse axis has no indices")
    return Level(table["dense_size"], *(np.array(each["values"], np.int64) for each in vectors))
