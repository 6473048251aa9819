"""Graphs to .tflite bytes. The same graphs always give the same bytes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.core.models.graph import Graph, Operator, Signature, Tensor
from conformance.core.models.options import Options
from conformance.core.models.schema import MEMBERS, REDUCED_PRECISION, SCHEMA_TYPES
from conformance.core.models.sparsity import Level, Sparsity, compress
from conformance.core.models.storage import stored_bytes
from conformance.core.models.tables import TableWriter

_ALIGNMENT = 16


def build_model(
    *graphs: Graph,
    external_weights: bool = False,
    schema_version: int = 3,
    metadata: Mapping[str, bytes] | None = None,
    unused: Sequence[Operator] = (),
    names: Mapping[Tensor, str] | None = None,
) -> bytes:
    """The first graph is the main one. If any constant is to be `external`, all are.

    The file lists the codes of the `unused` operators too. `names` replace the tensors' own.
    """
    graphs = tuple(map(_with_named_scales, graphs))
    if graphs and graphs[0].allows_fp16:
        metadata = {REDUCED_PRECISION: b"fp16accfp16", **(metadata or {})}
    constants = [t for graph in graphs for t in graph.tensors if t.data is not None]
    weights = [_stored_bytes(tensor) for tensor in constants]

    def flatbuffer(weights_at: int | None) -> bytes:
        writer = _Writer(graphs, constants, names or {})
        writer.codes += map(_code, unused)
        return writer.model(weights, weights_at, schema_version, metadata or {})

    if not (external_weights or any(tensor.external for tensor in constants)):
        return flatbuffer(None)

    # Offsets are fixed-width fields, so a first pass with any offset gives the flatbuffer's size.
    size = len(_padded(flatbuffer(_ALIGNMENT)))
    return b"".join(_padded(part) for part in (flatbuffer(size), *weights))


def _with_named_scales(graph: Graph) -> Graph:
    """A tensor that was copied from another graph brings its scales and zero points along."""
    named = [each for t in graph.tensors if t.details for each in t.details.tensors.values()]
    return replace(graph, tensors=list(dict.fromkeys([*graph.tensors, *named]))) if named else graph


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % _ALIGNMENT)


def _stored_bytes(tensor: Tensor) -> bytes:
    assert tensor.data is not None
    elements = compress(tensor.data, tensor.sparsity)[1] if tensor.sparsity else tensor.data
    return stored_bytes(elements, tensor.dtype)


class _Writer(TableWriter):
    def __init__(
        self, graphs: Sequence[Graph], constants: Sequence[Tensor], names: Mapping[Tensor, str]
    ) -> None:
        super().__init__()
        self.graphs, self.names = graphs, names
        # Buffer 0 is the schema's "no data".
        self.buffer_of = {tensor: number for number, tensor in enumerate(constants, start=1)}
        self.codes = list(dict.fromkeys(_code(op) for graph in graphs for op in graph.operators))

    def model(
        self,
        weights: Sequence[bytes],
        external_at: int | None,
        version: int,
        metadata: Mapping[str, bytes],
    ) -> bytes:
        signatures = [
            self.signature(number, graph.signature)
            for number, graph in enumerate(self.graphs)
            if graph.signature
        ]
        buffers, entries = self.buffers(weights, external_at), []
        for name, data in metadata.items():
            entries.append(self.table("Metadata", name=name, buffer=len(buffers)))
            buffers.append(self.table("Buffer", data=data))
        root = self.table(
            "Model",
            version=version,
            buffers=self.tables(buffers),
            operator_codes=self.tables([self.operator_code(*code) for code in self.codes]),
            subgraphs=self.tables([self.subgraph(graph) for graph in self.graphs]),
            signature_defs=self.tables(signatures) if signatures else None,
            metadata=self.tables(entries) if entries else None,
        )
        return self.finish(root)

    def buffers(self, weights: Sequence[bytes], external_at: int | None) -> list[int]:
        buffers = [self.table("Buffer")]
        for data in weights:
            if external_at is None:
                self.builder.Prep(_ALIGNMENT, len(data))
                buffers.append(self.table("Buffer", data=data))
            else:
                buffers.append(self.table("Buffer", offset=external_at, size=len(data)))
                external_at += len(_padded(data))
        return buffers

    def operator_code(self, name: str, version: int, custom: bool) -> int:
        code = MEMBERS["BuiltinOperator"].index("CUSTOM" if custom else name)
        return self.table(
            "OperatorCode",
            deprecated_builtin_code=min(code, 127),
            builtin_code=code,
            custom_code=name if custom else None,
            version=version,
        )

    def subgraph(self, graph: Graph) -> int:
        numbers = {tensor: number for number, tensor in enumerate(graph.tensors)}
        return self.table(
            "SubGraph",
            tensors=self.tables([self.tensor(tensor, numbers) for tensor in graph.tensors]),
            inputs=_indices(graph.inputs),
            outputs=_indices(graph.outputs),
            operators=self.tables([self.operator(operator) for operator in graph.operators]),
        )

    def tensor(self, tensor: Tensor, numbers: Mapping[Tensor, int]) -> int:
        return self.table(
            "Tensor",
            name=self.names.get(tensor, tensor.name),
            type=SCHEMA_TYPES.index(tensor.dtype),
            shape=tensor.shape,
            shape_signature=tensor.signature,
            buffer=self.buffer_of.get(tensor, 0),
            quantization=self.quantization(tensor, numbers),
            is_variable=tensor.variable,
            sparsity=tensor.sparsity and self.sparsity(tensor, tensor.sparsity),
        )

    def quantization(self, tensor: Tensor, numbers: Mapping[Tensor, int]) -> int | None:
        fields: dict[str, Any] = {}
        if plain := tensor.quantization:
            fields.update(scale=plain.scales, zero_point=plain.zero_points)
            fields.update(quantized_dimension=plain.axis)
        if details := tensor.details:
            named = {name: numbers[each] for name, each in details.tensors.items()}
            table = self.table(details.table, **details.fields, **named)
            fields.update(details_type=details.table, details=table)
            fields.update(quantized_dimension=details.axis)
        return self.table("QuantizationParameters", **fields) if fields else None

    def sparsity(self, tensor: Tensor, sparsity: Sparsity) -> int:
        levels, _ = compress(np.asarray(tensor.data), sparsity)
        return self.table(
            "SparsityParameters",
            traversal_order=sparsity.traversal_order,
            block_map=sparsity.block_map or None,
            dim_metadata=self.tables([self.level(level) for level in levels]),
        )

    def level(self, level: Level) -> int:
        if level.segments is None or level.indices is None:
            return self.table("DimensionMetadata", dense_size=level.size)
        return self.table(
            "DimensionMetadata",
            format="SPARSE_CSR",
            array_segments_type="Int32Vector",
            array_segments=self.table("Int32Vector", values=level.segments),
            array_indices_type="Int32Vector",
            array_indices=self.table("Int32Vector", values=level.indices),
        )

    def operator(self, operator: Operator) -> int:
        return self.table(
            "Operator",
            opcode_index=self.codes.index(_code(operator)),
            inputs=_indices(operator.inputs),
            outputs=_indices(operator.outputs),
            **(self.options(operator.options) if operator.options else {}),
            custom_options=operator.custom_options or None,
            intermediates=_indices(operator.intermediates) or None,
        )

    def options(self, options: Options) -> dict[str, Any]:
        """The schema has two unions of options, as the first is full."""
        union = "builtin_options" + ("" if options.table in MEMBERS["BuiltinOptions"] else "_2")
        return {f"{union}_type": options.table, union: self.table(options.table, **options.fields)}

    def signature(self, subgraph_index: int, signature: Signature) -> int:
        return self.table(
            "SignatureDef",
            signature_key=signature.key,
            subgraph_index=subgraph_index,
            inputs=self.tensor_map(_named_indices(signature.inputs)),
            outputs=self.tensor_map(_named_indices(signature.outputs)),
        )


def _code(operator: Operator) -> tuple[str, int, bool]:
    return operator.name, operator.version, operator.custom


def _indices(tensors: Sequence[Tensor | None]) -> list[int]:
    return [-1 if tensor is None else tensor.index for tensor in tensors]


def _named_indices(tensors: Mapping[str, Tensor]) -> dict[str, int]:
    return {name: tensor.index for name, tensor in tensors.items()}
