"""Models for each element type, of four values.

`copy_T` keeps every bit, but would hide a mistake made in both directions. So `from_T` casts to
float32, which tests writing alone, and `to_T` casts from it, which tests reading alone. Runtimes
lack some casts, and differ on a cast to the ends of a type's range, so `known_T` gives constants.
"""

from numpy.typing import ArrayLike

from conformance.core.models import Graph, Quantization, build_model

from .parts import GATHER, INPUT, OUTPUT, constant, identity, reshape, unary

CASTABLE = (
    *("bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32"),
    *("float16", "float64", "bfloat16"),
)
PICKED: dict[str, list[int]] = {
    "int8": [-(2**7), -1, 2, 2**7 - 1],
    "int16": [-(2**15), -2, 258, 2**15 - 1],
    "int32": [-(2**31), -2, 2**24 + 1, 2**31 - 1],
    "int64": [-(2**63), -2, 2**53 + 1, 2**63 - 1],
    "uint8": [0, 2**7 - 1, 2**7, 2**8 - 1],
}
KNOWN: dict[str, ArrayLike] = {
    "uint16": [0, 258, 2**15, 2**16 - 1],
    "uint32": [0, 2**24 + 1, 2**31, 2**32 - 1],
    "float16": [-65504, 2**-14, 1 + 2**-10, 65504],
    "uint64": [1, 2**32, 2**63, 2**64 - 1],
    "float64": [0.1, -1e300, 5e-324, 1 + 2**-52],
    "complex64": [1 + 2j, -3.5j, 4, -0.25 + 8j],
    "complex128": [0.1 + 0.2j, -1e300j, 4, -0.25 + 8j],
    "float8e4m3fn": [1, -0.5, 448, 0.015625],
    "float8e5m2": [1, -0.5, 57344, 0.015625],
}


def models() -> dict[str, bytes]:
    return {
        **{f"copy_{dtype}": copy(dtype) for dtype in ("float32", *CASTABLE, *KNOWN)},
        **{f"from_{dtype}": unary("CAST", [4], dtype, "float32") for dtype in CASTABLE},
        **{f"to_{dtype}": unary("CAST", [4], "float32", dtype) for dtype in CASTABLE},
        **{f"known_{dtype}": known(dtype, values) for dtype, values in KNOWN.items()},
        **{f"known_{dtype}": picked(dtype, values) for dtype, values in PICKED.items()},
        **{f"from_{dtype}": unpack(dtype) for dtype in ("int2", "int4", "uint4")},
        "identity_int4": identity("int4", [5]),
        "imaginary_complex64": unary("IMAG", [4], "complex64", "float32"),
        "imaginary_complex128": unary("IMAG", [4], "complex128", "float64"),
        "logical_not": unary("LOGICAL_NOT", [4], "bool", "bool"),
    }


def copy(dtype: str) -> bytes:
    """[4] to [2, 2]."""
    graph = Graph()
    reshape(graph, graph.input(INPUT, dtype, [4]), graph.output(OUTPUT, dtype, [2, 2]))
    return build_model(graph)


def known(dtype: str, values: ArrayLike) -> bytes:
    """Gives `values`, and ignores its one float32 input."""
    graph = Graph()
    graph.input(INPUT, "float32", [1])
    reshape(graph, constant(graph, "values", values, dtype), graph.output(OUTPUT, dtype, [4]))
    return build_model(graph)


def picked(dtype: str, values: list[int]) -> bytes:
    """Gives `values` for the float32 input [0].

    A runtime may work out what `known` gives as it prepares the model, and some then lose it. This
    is safe from that, but only for the types that GATHER takes.
    """
    graph = Graph()
    index = graph.tensor("index", "int32", [1])
    graph.add("CAST", [graph.input(INPUT, "float32", [1])], [index])
    row = graph.tensor("row", dtype, [1, 4])
    graph.add("GATHER", [constant(graph, "values", [values], dtype), index], [row], GATHER)
    reshape(graph, row, graph.output(OUTPUT, dtype, [4]))
    return build_model(graph)


def unpack(dtype: str) -> bytes:
    """Five values of less than a byte, as float32. They leave the last byte part empty."""
    return unary("DEQUANTIZE", [5], dtype, source_quantization=Quantization.per_tensor(1))
