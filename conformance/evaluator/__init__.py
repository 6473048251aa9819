"""What each operator means, in numpy, with a bound on each element's error. It never calls TFLite.

docs/evaluator.md derives the bounds.
"""

import importlib
import pkgutil

from conformance.evaluator.call import Context, Value
from conformance.evaluator.evaluation import evaluate, evaluate_graph
from conformance.evaluator.registry import MEANINGS
from conformance.evaluator.truth import Truth, Uncovered, Undefined

__all__ = [
    "COVERED",
    "Context",
    "Truth",
    "Uncovered",
    "Undefined",
    "Value",
    "evaluate",
    "evaluate_graph",
]

# Importing a family of operators registers its meanings.
for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

COVERED = frozenset(MEANINGS)
"""The operators that have a meaning, named as in the schema."""
