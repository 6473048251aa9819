"""Building, reading and opening .tflite files."""

from conformance.core.models.graph import Graph, Operator, Quantization, Signature, Tensor
from conformance.core.models.opening import opened_name, with_outputs
from conformance.core.models.options import Options
from conformance.core.models.reader import Model, ModelError, read_model
from conformance.core.models.sparsity import Sparsity
from conformance.core.models.summary import ModelSummary, TensorSummary, summarize
from conformance.core.models.writer import build_model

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
