"""What the C API does not tell about a model, read from its flatbuffer.

The runtime trusts the indices of inputs, outputs and signatures, and crashes on bad ones. It also
keeps to itself which signatures share the main graph's tensors.
"""

import struct
from collections.abc import Sequence
from dataclasses import dataclass

from ._errors import ModelError

# Field numbers in schema.fbs.
_MODEL_CODES, _MODEL_SUBGRAPHS, _MODEL_SIGNATURES = 1, 2, 7
_SUBGRAPH_TENSORS, _SUBGRAPH_INPUTS, _SUBGRAPH_OUTPUTS, _SUBGRAPH_OPERATORS = 0, 1, 2, 3
_OPERATOR_CODE, _OPERATOR_INPUTS, _OPERATOR_OUTPUTS = 0, 1, 2
_CODE_OLD_NUMBER, _CODE_CUSTOM_NAME, _CODE_NUMBER = 0, 1, 3
_SIGNATURE_INPUTS, _SIGNATURE_OUTPUTS, _SIGNATURE_KEY, _SIGNATURE_SUBGRAPH = 0, 1, 2, 4
_MAP_NAME, _MAP_TENSOR = 0, 1
_TENSOR_TYPE, _TENSOR_IS_VARIABLE = 1, 5

_RESOURCE_TYPE = 13


@dataclass(frozen=True)
class SubgraphOutline:
    index: int
    tensor_count: int
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]


@dataclass(frozen=True)
class SignatureOutline:
    key: bytes
    subgraph: SubgraphOutline
    inputs: dict[bytes, int]
    outputs: dict[bytes, int]


@dataclass(frozen=True)
class Outline:
    main: SubgraphOutline
    signatures: tuple[SignatureOutline, ...]


def read_outline(data: memoryview) -> Outline:
    """`data` must have passed the runtime's verifier, which checks every offset."""
    model = _Table(data, 0)
    subgraphs = [
        _read_subgraph(index, table) for index, table in enumerate(model.tables(_MODEL_SUBGRAPHS))
    ]
    if not subgraphs:
        raise ModelError("the model has no subgraph")
    signatures = [_read_signature(table, subgraphs) for table in model.tables(_MODEL_SIGNATURES)]
    if len({signature.key for signature in signatures}) < len(signatures):
        raise ModelError("the model has two signatures with the same key")
    return Outline(subgraphs[0], tuple(signatures))


@dataclass(frozen=True)
class OperatorOutline:
    code: int
    custom_name: bytes
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]


def read_stateful(data: memoryview) -> list[bool]:
    """For each subgraph, whether it has a variable or a resource."""
    return [
        any(
            tensor.integer(_TENSOR_IS_VARIABLE, "<b")
            or tensor.integer(_TENSOR_TYPE, "<b") == _RESOURCE_TYPE
            for tensor in subgraph.tables(_SUBGRAPH_TENSORS)
        )
        for subgraph in _Table(data, 0).tables(_MODEL_SUBGRAPHS)
    ]


def read_operators(data: memoryview, subgraph: int = 0) -> list[OperatorOutline]:
    model = _Table(data, 0)
    codes, operators = model.tables(_MODEL_CODES), []
    for table in model.tables(_MODEL_SUBGRAPHS)[subgraph].tables(_SUBGRAPH_OPERATORS):
        code = codes[table.integer(_OPERATOR_CODE)]
        number = max(code.integer(_CODE_OLD_NUMBER, "<b"), code.integer(_CODE_NUMBER))
        tensors = table.integers(_OPERATOR_INPUTS), table.integers(_OPERATOR_OUTPUTS)
        operators.append(OperatorOutline(number, code.string(_CODE_CUSTOM_NAME), *tensors))
    return operators


def with_outputs(data: memoryview, added: Sequence[int]) -> bytearray:
    """The model with more outputs in its main graph. Their list is new, and goes at the end."""
    main = _Table(data, 0).tables(_MODEL_SUBGRAPHS)[0]
    outputs, reference = (*main.integers(_SUBGRAPH_OUTPUTS), *added), main.find(_SUBGRAPH_OUTPUTS)
    if reference is None:
        raise ModelError("the model has no outputs")
    patched = bytearray(data)
    patched += bytes(-len(patched) % 4)
    struct.pack_into("<I", patched, reference, len(patched) - reference)
    patched += struct.pack(f"<I{len(outputs)}i", len(outputs), *outputs)
    return patched


def _read_subgraph(index: int, table: "_Table") -> SubgraphOutline:
    tensor_count = len(table.positions(_SUBGRAPH_TENSORS))
    inputs, outputs = table.integers(_SUBGRAPH_INPUTS), table.integers(_SUBGRAPH_OUTPUTS)
    for tensor in inputs + outputs:
        _check_index("tensor", tensor, tensor_count)
    return SubgraphOutline(index, tensor_count, inputs, outputs)


def _read_signature(table: "_Table", subgraphs: list[SubgraphOutline]) -> SignatureOutline:
    index = table.integer(_SIGNATURE_SUBGRAPH)
    _check_index("subgraph", index, len(subgraphs))
    subgraph = subgraphs[index]
    inputs = _read_names(table.tables(_SIGNATURE_INPUTS))
    outputs = _read_names(table.tables(_SIGNATURE_OUTPUTS))
    for tensor in (*inputs.values(), *outputs.values()):
        _check_index("tensor", tensor, subgraph.tensor_count)
    return SignatureOutline(table.string(_SIGNATURE_KEY), subgraph, inputs, outputs)


def _read_names(tables: list["_Table"]) -> dict[bytes, int]:
    names = {table.string(_MAP_NAME): table.integer(_MAP_TENSOR) for table in tables}
    # The order in which the runtime lists them.
    return dict(sorted(names.items()))


def _check_index(what: str, index: int, count: int) -> None:
    if not 0 <= index < count:
        raise ModelError(f"the model refers to {what} {index}, but has {count}")


class _Table:
    """A flatbuffer table. An absent field reads as zero or as empty."""

    def __init__(self, data: memoryview, reference: int) -> None:
        self._data = data
        self._start = reference + self._read("<I", reference)
        self._vtable = self._start - self._read("<i", self._start)

    def integer(self, field: int, layout: str = "<I") -> int:
        position = self.find(field)
        return self._read(layout, position) if position else 0

    def string(self, field: int) -> bytes:
        """Cut at the first NUL, as the runtime does."""
        positions = self.positions(field, width=1)
        return bytes(self._data[positions.start : positions.stop]).partition(b"\0")[0]

    def integers(self, field: int) -> tuple[int, ...]:
        return tuple(self._read("<i", position) for position in self.positions(field))

    def tables(self, field: int) -> list["_Table"]:
        return [_Table(self._data, position) for position in self.positions(field)]

    def positions(self, field: int, width: int = 4) -> range:
        """Where each element of a vector starts."""
        position = self.find(field)
        if not position:
            return range(0)
        vector = position + self._read("<I", position)
        first = vector + 4
        return range(first, first + width * self._read("<I", vector), width)

    def find(self, field: int) -> int | None:
        entry = 4 + 2 * field
        if entry >= self._read("<H", self._vtable):
            return None
        offset = self._read("<H", self._vtable + entry)
        return self._start + offset if offset else None

    def _read(self, layout: str, position: int) -> int:
        return int(struct.unpack_from(layout, self._data, position)[0])
