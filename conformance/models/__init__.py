"""Building, reading and opening .tflite files."""

from conformance.models.graph import Graph, Operator, Quantization, Signature, Tensor
from conformance.models.opening import opened_name, with_outputs
from conformance.models.options import Options
from conformance.models.reader import Model, ModelError, read_model
from conformance.models.sparsity import Sparsity
from conformance.models.summary import ModelSummary, TensorSummary, summarize
from conformance.models.writer import build_model

__all__ = [
    "Graph",
    "Model",
    "ModelError",
    "ModelSummary",
    "Operator",
    "Options",
    "Quantization",
    "Signature",
    "Sparsity",
    "Tensor",
    "TensorSummary",
    "build_model",
    "opened_name",
    "read_model",
    "summarize",
    "with_outputs",
]
