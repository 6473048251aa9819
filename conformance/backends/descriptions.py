"""What each bundled backend is. Nothing else keeps a list of them."""

from dataclasses import dataclass
from typing import Literal, get_args

Option = Literal["library", "binding_source", "python"]
OPTIONS: tuple[Option, ...] = get_args(Option)


@dataclass(frozen=True)
class Description:
    factory: str | None = None
    """`MODULE:FUNCTION` in this package, which is imported only when it is used."""
    options: tuple[Option, ...] = OPTIONS
    """Those that it takes. One that takes no `library` holds a runtime of its own."""
    distribution: str | None = None
    """For a Python backend, what holds its runtime, and is installed by `NAME==VERSION`."""
    module: str | None = None
    """For a Python backend, the binding's module."""
    by_default: bool = False
    """It runs when no backend is named, if it is installed."""
    accelerated: bool = False
    """It may have the GPU or fp16."""

    @property
    def package(self) -> str:
        return (self.module or "").partition(".")[0]


BUNDLED = {
    "ctypes": Description(
        "python:ctypes", distribution="litert-lm-api", module="reference_binding", by_default=True
    ),
    "tflite-runtime": Description(
        "python:tflite_runtime",
        ("binding_source", "python"),
        distribution="tflite-runtime",
        module="tflite_runtime.interpreter",
        by_default=True,
    ),
    "litert": Description(
        "python:litert",
        ("binding_source", "python"),
        distribution="ai-edge-litert",
        module="ai_edge_litert.interpreter",
        by_default=True,
    ),
    "litert-compiled": Description(
        "python:litert_compiled",
        ("binding_source", "python"),
        distribution="ai-edge-litert",
        module="ai_edge_litert.compiled_model",
        accelerated=True,
    ),
    "tflite-micro": Description(
        "python:tflite_micro",
        ("binding_source", "python"),
        distribution="tflite-micro",
        module="tflite_micro.runtime",
    ),
    "csharp-unity": Description("csharp:unity", ("library", "binding_source")),
    "csharp-tflitesharp": Description("csharp:tflitesharp", ("library", "binding_source")),
    "go": Description("go:go", ("library", "binding_source")),
    "java": Description("java:java", ()),
    "node": Description("node:node", ("binding_source",), accelerated=True),
    "rust": Description("rust:rust", ("library", "binding_source")),
}

ACCELERATED = "litert-compiled"
"""It runs when the GPU or fp16 is asked for, and no backend is named."""

COMMAND = Description(options=("library",))
"""A driver that is given by its command line."""

PLUGGED_IN = Description(accelerated=True)
"""A backend from another package, whose function refuses what it cannot honour."""

DISTRIBUTIONS = {name: each.distribution for name, each in BUNDLED.items() if each.distribution}


def describe(name: str, command: str | None = None) -> Description:
    return COMMAND if command is not None else BUNDLED.get(name, PLUGGED_IN)
