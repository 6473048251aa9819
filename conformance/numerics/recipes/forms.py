"""The forms in which converters write an operator."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Form:
    dtype: str
    """Of the main input."""
    weights: str
    quantized: bool = False


_PLAIN = ("int32", "int64", "uint16", "uint32", "bool", "string", "complex64")

FORMS = {
    "float32": Form("float32", "float32"),
    "float16": Form("float32", "float16"),
    "dynamic8": Form("float32", "int8"),
    "dynamic4": Form("float32", "int4"),
    **{f"block{bits}": Form("float32", f"int{bits}") for bits in (2, 4, 8)},
    "a4w2": Form("float32", "int2"),
    "half": Form("float16", "float16"),
    "bfloat16": Form("bfloat16", "bfloat16"),
    "uint8": Form("uint8", "uint8", quantized=True),
    "int8": Form("int8", "int8", quantized=True),
    "int8x4": Form("int8", "int4", quantized=True),
    "int8xblock": Form("int8", "int4", quantized=True),
    "int16": Form("int16", "int8", quantized=True),
    **{dtype: Form(dtype, dtype) for dtype in _PLAIN},
}

FLOAT = ("float32",)
QUANTIZED = ("int8", "uint8", "int16")
INTEGER = ("int32", "int64")
