"""One small case for each operator, so that `run` and `compare` touch them all."""

import random
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from conformance.core.catalogue import Runtime
from conformance.core.closeness import widened
from conformance.core.run_options import UNCHOSEN
from conformance.core.spec.model_trial import ModelTrial, SpecSteps
from conformance.numerics.evaluator import Truth, Uncovered
from conformance.numerics.evaluator.registry import MEANINGS
from conformance.numerics.evaluator.truth import is_float
from conformance.numerics.recipes import RECIPES, TAPE_BYTES
from conformance.numerics.recording.tensor_files import with_paths
from conformance.numerics.search.screening import Solved

_TRIES = 100
_GOOD_SIZE, _MOST_ELEMENTS = 6, 64
# The types that most bindings have come first.
_FORMS = ("float32", "int32", "int8")
_ANY_RUNTIME = Runtime("library", None)


CORPUS_OPERATORS = sorted({name for name, _ in RECIPES if name in MEANINGS})
"""A binding may bring its own kernel for a custom operator, with results of another encoding."""


def case_id(operator: str) -> str:
    return f"fuzz/operators/{operator.lower()}"


def corpus_case(operator: str) -> tuple[dict[str, Any], str, bytes]:
    """The case, and the name and content of its model's file."""
    solved = min(_candidates(operator), key=_awkwardness)
    file = f"operators/{operator.lower()}.tflite"
    spec = SpecSteps()
    trial = ModelTrial(spec, Path(file), solved.graph.inputs)
    for inputs, truths in zip(solved.drawn.steps, solved.truths, strict=True):
        trial.invoke(inputs)
        for at, tensor in enumerate(solved.graph.outputs):
            spec.read(at, _expected(truths[tensor]))
    steps = with_paths(spec.steps, Path.as_posix)
    heading = {"id": case_id(operator), "title": f"{operator} gives the evaluator's result"}
    return (
        {**heading, "routes": "first", "optional": True, "steps": steps},
        file,
        solved.content,
    )


def _candidates(operator: str) -> Iterator[Solved]:
    forms = [form for name, form in RECIPES if name == operator]
    form = next((form for form in _FORMS if form in forms), forms[0])
    chance = random.Random(operator)
    for _ in range(_TRIES):
        with suppress(Uncovered):
            tape = bytes(chance.randrange(128) for _ in range(TAPE_BYTES))
            solved = Solved(RECIPES[operator, form](tape))
            if _is_ordinary(solved):
                yield solved


def _is_ordinary(solved: Solved) -> bool:
    """Every element is settled, and no release is known to get it wrong by default."""
    if not all(truth.value.size and truth.settled.all() for truth in solved.expected):
        return False
    arrays = (truth.nearest() for truth in solved.truths[0].values())
    if any(array.dtype.kind == "f" and not np.isfinite(array).all() for array in arrays):
        return False
    return not solved.known_fault(_ANY_RUNTIME, UNCHOSEN, None, open_only=False)


def _awkwardness(solved: Solved) -> tuple[int, ...]:
    """A good case is short, suits any binding, and has enough different results to show a fault."""
    ends = (*solved.graph.inputs, *solved.graph.outputs)
    elements = sum(truths[tensor].value.size for truths in solved.truths for tensor in ends)
    rare = sum(t.dtype not in _FORMS or not 1 <= len(t.shape) <= 4 for t in ends)
    # Whether a binding passes on a zero byte in a string is for other cases to say.
    strings = (each for truth in solved.expected for each in truth.value.flat)
    rare += sum(isinstance(each, bytes) and b"\0" in each for each in strings)
    results = [truth.nearest() for truth in solved.expected]
    given = {array.tobytes() for array in solved.drawn.steps[0]}
    copies = sum(result.tobytes() in given for result in results)
    variety = min(sum(np.unique(result).size for result in results), _GOOD_SIZE)
    length = min(sum(result.size for result in results), _GOOD_SIZE)
    return max(elements, _MOST_ELEMENTS), rare, copies, -variety, -length, elements


def allowed_error(truth: Truth) -> float:
    """How far any element may be from the nearest that its type can hold."""
    if not truth.bound.any():
        return 0
    with np.errstate(invalid="ignore"):
        rounded_by = np.nan_to_num(np.abs(widened(truth.nearest()) - widened(truth.value)))
    allowed = np.max(truth.bound + rounded_by)
    return float(allowed if is_float(truth.dtype) else np.floor(allowed))


def _expected(truth: Truth) -> dict[str, Any]:
    if not (allowed := allowed_error(truth)):
        return SpecSteps().elements(truth.nearest())
    # Made a little wider, so that three digits allow no less.
    return {
        **SpecSteps().elements(truth.nearest()),
        "tolerance": {"abs": float(f"{allowed * 1.01:.3g}")},
    }
