"""Quantized models. Most scales are powers of two, so that no result depends on rounding."""

import numpy as np

from conformance.core.models import Graph, Quantization, build_model

from .parts import ADD, DENSE, GATHER, INPUT, OUTPUT, binary, identity, unary

PARAMETERS = {
    "uint8": ("uint8", Quantization.per_tensor(0.5, 128)),
    "uint8_top": ("uint8", Quantization.per_tensor(0.25, 255)),
    "int8": ("int8", Quantization.per_tensor(0.25, -3)),
    "int8_bottom": ("int8", Quantization.per_tensor(2**-8, -128)),
    "int16": ("int16", Quantization.per_tensor(2**-10)),
}
STORED = {
    "uint8": [0, 127, 129, 255],
    "int8": [-128, -4, 0, 127],
    "int16": [-32768, -256, 1, 32767],
}


def models() -> dict[str, bytes]:
    offset = Quantization.per_tensor(0.5, -10)
    return {
        **{
            f"quantize_{name}": unary("QUANTIZE", [4], "float32", dtype, result_quantization=each)
            for name, (dtype, each) in PARAMETERS.items()
        },
        **{
            f"dequantize_{name}": unary("DEQUANTIZE", [4], dtype, source_quantization=each)
            for name, (dtype, each) in PARAMETERS.items()
        },
        **{f"stored_{name}": stored(dtype, each) for name, (dtype, each) in PARAMETERS.items()},
        # The same real numbers, so each stored value falls by 128.
        "requantize": unary(
            "QUANTIZE",
            [4],
            "uint8",
            "int8",
            source_quantization=Quantization.per_tensor(0.5, 100),
            result_quantization=Quantization.per_tensor(0.5, -28),
        ),
        # The stored result is a + b + 10.
        "add_int8": binary(
            "ADD", ADD, [4], "int8", source_quantization=offset, result_quantization=offset
        ),
        "wide_parameters": identity("int32", [2], Quantization.per_tensor(1.2345678e-12, -70000)),
        "per_channel": identity("int8", [2, 3], Quantization([0.5, 0.25, 8], [-1, 0, 100], axis=1)),
        "dense_per_channel": dense_per_channel(),
        "two_scales": two_scales(),
    }


def stored(dtype: str, quantization: Quantization) -> bytes:
    """Picks four of STORED by int32 indices, so that a type's ends come out with no arithmetic."""
    graph = Graph()
    indices = graph.input(INPUT, "int32", [4])
    y = graph.output(OUTPUT, dtype, [4], quantization=quantization)
    table = graph.constant("table", np.array(STORED[dtype], dtype), quantization=quantization)
    graph.add("GATHER", [table, indices], [y], GATHER)
    return build_model(graph)


def dense_per_channel() -> bytes:
    """Stored (a, b) gives (a + 2b, 4a - 2b) / 2. The weights, tensor 2, have a scale for each row.

    The two scales differ 64-fold, so a runtime that uses the first alone is far out.
    """
    graph = Graph()
    x = graph.input(INPUT, "int8", [1, 2], quantization=Quantization.per_tensor(1))
    y = graph.output(OUTPUT, "int8", [1, 2], quantization=Quantization.per_tensor(2))
    rows = Quantization([2**-5, 2], [0, 0])
    weights = graph.constant("weights", np.array([[32, 64], [2, -1]], np.int8), quantization=rows)
    bias = graph.constant("bias", np.zeros(2, np.int32), quantization=rows)
    graph.add("FULLY_CONNECTED", [x, weights, bias], [y], DENSE, version=4)
    return build_model(graph)


def two_scales() -> bytes:
    """Quantizes one float32 input twice, as uint8 (0.5, 200) and as int8 (0.125, -100)."""
    graph = Graph()
    x = graph.input(INPUT, "float32", [2])
    coarse = graph.output("coarse", "uint8", [2], quantization=Quantization.per_tensor(0.5, 200))
    fine = graph.output("fine", "int8", [2], quantization=Quantization.per_tensor(0.125, -100))
    graph.add("QUANTIZE", [x], [coarse])
    graph.add("QUANTIZE", [x], [fine])
    return build_model(graph)
