"""What each operator means, in numpy, with a bound on each element's error. It never calls TFLite.

docs/appendix/bounds.md derives the bounds.
"""

# Importing a family of operators registers its meanings.
from conformance.numerics.evaluator import (  # noqa: F401
    binary,
    blockwise,
    control,
    conversions,
    detection,
    images,
    indexing,
    linear,
    logic,
    mediapipe,
    movement,
    normalizations,
    recurrent,
    reductions,
    resources,
    segments,
    shapes,
    stablehlo,
    suppression,
    transforms,
    unary,
)
from conformance.numerics.evaluator.call import Context, Value
from conformance.numerics.evaluator.evaluation import evaluate, evaluate_graph
from conformance.numerics.evaluator.precision import FP16, FP16_WITH_FP32_SUMS, FP32, Precision
from conformance.numerics.evaluator.registry import CUSTOM, MEANINGS
from conformance.numerics.evaluator.truth import Truth, Uncovered, Undefined

__all__ = [
    "COVERED",
    "FP16",
    "FP16_WITH_FP32_SUMS",
    "FP32",
    "Context",
    "Precision",
    "Truth",
    "Uncovered",
    "Undefined",
    "Value",
    "evaluate",
    "evaluate_graph",
]

COVERED = frozenset([*MEANINGS, *CUSTOM])
"""The operators that have a meaning: as the schema names them, or by their custom names."""
