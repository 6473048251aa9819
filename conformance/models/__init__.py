"""Building .tflite files, and reading what they declare."""

from conformance.models.graph import Graph, Options, Quantization, Signature, Tensor
from conformance.models.summary import ModelSummary, TensorSummary, summarize
from conformance.models.writer import build_model

__all__ = [
    "Graph",
    "ModelSummary",
    "Options",
    "Quantization",
    "Signature",
    "Tensor",
    "TensorSummary",
    "build_model",
    "summarize",
]
