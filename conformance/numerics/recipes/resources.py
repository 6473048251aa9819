"""Resource variables and hash tables. It takes several operators to show what one of them does."""

import numpy as np

from conformance.core.models import Options
from conformance.numerics.recipes.control import subgraph
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT, INTEGER, QUANTIZED
from conformance.numerics.recipes.registry import recipe

_NAME = {"container": "", "shared_name": "state"}


@recipe("READ_VARIABLE ASSIGN_VARIABLE", FLOAT, QUANTIZED, INTEGER, "bool")
@recipe("VAR_HANDLE CALL_ONCE", FLOAT, "int8")
def _variable(draw: Draw) -> None:
    """Each invoke gives the input of the one before it, as a streaming model's buffer does."""
    draw.invokes, shape = 3, draw.shape(limit=100, empty=False)
    x = draw.operand("input", shape)

    index, start = subgraph(draw)
    handle = start.tensor("handle", "resource", ())
    start.add("VAR_HANDLE", [], [handle], Options.of("VAR_HANDLE", **_NAME))
    first = start.constant("first", draw.elements(shape), quantization=x.quantization)
    start.add("ASSIGN_VARIABLE", [handle, first], [])

    handle = draw.graph.tensor("handle", "resource", ())
    draw.apply([], [], "CALL_ONCE", init_subgraph_index=index)
    draw.apply([], [handle], "VAR_HANDLE", **_NAME)
    draw.apply([handle], [draw.like(x, "before")], "READ_VARIABLE")
    draw.apply([handle, x], [], "ASSIGN_VARIABLE")
    if draw.flag():
        draw.apply([handle], [draw.like(x, "after")], "READ_VARIABLE")


@recipe("HASHTABLE HASHTABLE_FIND HASHTABLE_IMPORT HASHTABLE_SIZE", "int64", "string")
def _table(draw: Draw) -> None:
    """The runtime has tables from int64 to string, and back."""
    other, count = "string" if draw.dtype == "int64" else "int64", draw.number(1, 9)
    table = draw.graph.tensor("table", "resource", ())
    types = {"key_dtype": draw.dtype.upper(), "value_dtype": other.upper()}
    draw.apply([], [table], "HASHTABLE", table_id=1, **types)
    table.shape = (1,)
    distinct = np.unique(draw.elements((count,)))
    keys = draw.given("keys", distinct, constant=True)
    values = draw.given("values", draw.elements(distinct.shape, other), constant=True)
    draw.apply([table, keys, values], [], "HASHTABLE_IMPORT")
    wanted = draw.operand("wanted", draw.shape((1, 2), limit=20, empty=False))
    default = draw.given("default", draw.elements((1,), other), constant=True)
    draw.apply([table, wanted, default], [draw.result(other)], "HASHTABLE_FIND")
    draw.apply([table], [draw.result("int64", name="size")], "HASHTABLE_SIZE")


@recipe("HASHTABLE_LOOKUP", FLOAT, "int32")
def _lookup(draw: Draw) -> None:
    distinct = np.unique(draw.integers((draw.number(1, 9),), -9, 9))
    wanted = draw.given("wanted", draw.integers((draw.number(1, 9),), -9, 9).astype(np.int32))
    row = draw.shape((0, 1, 2), limit=20, empty=False)
    rows = draw.operand("rows", (len(distinct), *row), constant=not draw.flag())
    outputs = [draw.like(rows), draw.result("uint8", name="found")]
    draw.apply([wanted, draw.parameter("keys", distinct), rows], outputs)
