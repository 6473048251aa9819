"""Graphs to .tflite bytes. The same graphs always give the same bytes."""

from collections.abc import Mapping, Sequence
from typing import Any

import flatbuffers
import numpy as np
import tflite

from conformance.elements import Array
from conformance.models.graph import SCHEMA_TYPES, Graph, Operator, Options, Tensor

_ALIGNMENT = 16


def build_model(*graphs: Graph, external_weights: bool = False, schema_version: int = 3) -> bytes:
    """The first graph is the main one. `external_weights` puts constants after the flatbuffer."""
    constants = [t for graph in graphs for t in graph.tensors if t.data is not None]
    weights = [_stored_bytes(tensor) for tensor in constants]
    if not external_weights:
        return _Writer(graphs, constants).model(weights, None, schema_version)

    # Offsets are fixed-width fields, so a first pass with any offset gives the flatbuffer's size.
    size = len(_padded(_Writer(graphs, constants).model(weights, _ALIGNMENT, schema_version)))
    flatbuffer = _Writer(graphs, constants).model(weights, size, schema_version)
    return b"".join(_padded(part) for part in (flatbuffer, *weights))


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % _ALIGNMENT)


def _stored_bytes(tensor: Tensor) -> bytes:
    assert tensor.data is not None
    if tensor.sparse:
        return np.extract(tensor.data != 0, tensor.data).tobytes()
    if tensor.dtype != "string":
        return tensor.data.tobytes()
    strings = list(tensor.data.flat)
    offsets = np.cumsum([4 * (len(strings) + 2), *map(len, strings)])
    return np.array([len(strings), *offsets], "<i4").tobytes() + b"".join(strings)


class _Writer:
    def __init__(self, graphs: Sequence[Graph], constants: Sequence[Tensor]) -> None:
        self.builder = flatbuffers.Builder(1024)
        self.graphs = graphs
        # Buffer 0 is the schema's "no data".
        self.buffer_of = {tensor: number for number, tensor in enumerate(constants, start=1)}
        self.codes = list(dict.fromkeys(_code(op) for graph in graphs for op in graph.operators))

    def model(self, weights: Sequence[bytes], external_at: int | None, version: int) -> bytes:
        signatures = [
            self.signature(number, graph)
            for number, graph in enumerate(self.graphs)
            if graph.signature
        ]
        root = self.table(
            "Model",
            version=version,
            buffers=self.tables(self.buffers(weights, external_at)),
            operator_codes=self.tables([self.operator_code(*code) for code in self.codes]),
            subgraphs=self.tables([self.subgraph(graph) for graph in self.graphs]),
            signature_defs=self.tables(signatures) if signatures else None,
        )
        self.builder.Finish(root, file_identifier=b"TFL3")
        return bytes(self.builder.Output())

    def buffers(self, weights: Sequence[bytes], external_at: int | None) -> list[int]:
        buffers = [self.table("Buffer")]
        for data in weights:
            if external_at is None:
                self.builder.Prep(_ALIGNMENT, len(data))
                buffers.append(self.table("Buffer", data=self.builder.CreateByteVector(data)))
            else:
                buffers.append(self.table("Buffer", offset=external_at, size=len(data)))
                external_at += len(_padded(data))
        return buffers

    def operator_code(self, name: str, version: int, custom: bool) -> int:
        code = getattr(tflite.BuiltinOperator, "CUSTOM" if custom else name)
        return self.table(
            "OperatorCode",
            deprecated_builtin_code=min(code, 127),
            builtin_code=code,
            custom_code=name if custom else None,
            version=version,
        )

    def subgraph(self, graph: Graph) -> int:
        return self.table(
            "SubGraph",
            tensors=self.tables([self.tensor(tensor) for tensor in graph.tensors]),
            inputs=_indices(graph.inputs),
            outputs=_indices(graph.outputs),
            operators=self.tables([self.operator(operator) for operator in graph.operators]),
        )

    def tensor(self, tensor: Tensor) -> int:
        quantization = tensor.quantization and self.table(
            "QuantizationParameters",
            scale=np.array(tensor.quantization.scales, "<f4"),
            zero_point=np.array(tensor.quantization.zero_points, "<i8"),
            quantized_dimension=tensor.quantization.axis,
        )
        return self.table(
            "Tensor",
            name=tensor.name,
            type=SCHEMA_TYPES.index(tensor.dtype),
            shape=tensor.shape,
            shape_signature=tensor.signature,
            buffer=self.buffer_of.get(tensor, 0),
            quantization=quantization,
            is_variable=tensor.variable,
            sparsity=self.sparsity(np.asarray(tensor.data)) if tensor.sparse else None,
        )

    def sparsity(self, matrix: Array) -> int:
        row_starts = np.cumsum([0, *np.count_nonzero(matrix, axis=1)]).tolist()
        rows = self.table("DimensionMetadata", dense_size=len(matrix))
        columns = self.table(
            "DimensionMetadata",
            format=tflite.DimensionType.SPARSE_CSR,
            array_segments_type=tflite.SparseIndexVector.Int32Vector,
            array_segments=self.table("Int32Vector", values=row_starts),
            array_indices_type=tflite.SparseIndexVector.Int32Vector,
            array_indices=self.table("Int32Vector", values=np.nonzero(matrix)[1].tolist()),
        )
        return self.table(
            "SparsityParameters", traversal_order=[0, 1], dim_metadata=self.tables([rows, columns])
        )

    def operator(self, operator: Operator) -> int:
        options: Options | None = operator.options
        return self.table(
            "Operator",
            opcode_index=self.codes.index(_code(operator)),
            inputs=_indices(operator.inputs),
            outputs=_indices(operator.outputs),
            builtin_options_type=options and getattr(tflite.BuiltinOptions, options.table),
            builtin_options=options and self.table(options.table, **options.fields),
        )

    def signature(self, subgraph_index: int, graph: Graph) -> int:
        assert graph.signature is not None
        return self.table(
            "SignatureDef",
            signature_key=graph.signature.key,
            subgraph_index=subgraph_index,
            inputs=self.tensor_map(graph.signature.inputs),
            outputs=self.tensor_map(graph.signature.outputs),
        )

    def tensor_map(self, tensors: Mapping[str, Tensor]) -> int:
        return self.tables(
            [self.table("TensorMap", name=k, tensor_index=t.index) for k, t in tensors.items()]
        )

    def table(self, table: str, /, **fields: Any) -> int:
        """Write one table of the schema, leaving out the fields that are None."""
        # A flatbuffer's strings and vectors must be complete before their table starts.
        written = {name: self.field(value) for name, value in fields.items() if value is not None}
        getattr(tflite, f"{table}Start")(self.builder)
        for name, value in written.items():
            getattr(tflite, f"{table}Add{name.title().replace('_', '')}")(self.builder, value)
        return int(getattr(tflite, f"{table}End")(self.builder))

    def field(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.builder.CreateString(value)
        if isinstance(value, Sequence):
            return self.builder.CreateNumpyVector(np.array(value, "<i4"))
        if isinstance(value, np.ndarray):
            return self.builder.CreateNumpyVector(value)
        return value

    def tables(self, offsets: Sequence[int]) -> int:
        self.builder.StartVector(4, len(offsets), 4)
        for offset in reversed(offsets):
            self.builder.PrependUOffsetTRelative(offset)
        return int(self.builder.EndVector())


def _code(operator: Operator) -> tuple[str, int, bool]:
    return operator.name, operator.version, operator.custom


def _indices(tensors: Sequence[Tensor | None]) -> list[int]:
    return [-1 if tensor is None else tensor.index for tensor in tensors]
