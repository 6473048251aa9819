"""What a case did on its way to its result, such as the types, shapes and calls that it used."""

import math
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from conformance.core.results.model import CaseInfo, ModelInfo, Result, StepInfo
from conformance.core.run_options import kernels_by_switch
from conformance.core.spec.verbs import BLOCKS

_NAMED_ARGUMENTS = {
    "dtype": "{} elements",
    "layout": "the layout {}",
    "from": "a model from {}",
    "threads": "{} threads",
    "kernels": "the {} kernels",
    "key": "the signature {}",
}
_GIVEN_ARGUMENTS = {
    "into": "a caller's buffer for the result",
    "hold": "data that the caller keeps",
    "index": "a tensor taken by index",
    "handle": "a kept handle",
    "share": "a shared model",
    "copy_as": "an unusual file name",
}
_HIGH_RANK = 5
_SIZES = (16, 1000, 100_000)


def circumstances(result: Result, case: CaseInfo) -> list[str]:
    """Each is a phrase that can follow "with", and is compared only as a whole."""
    steps = _steps_run(result, case)
    opened = {step.arguments.get("model") for step in steps}
    found = [f"the route {result.route}"]
    for step in steps:
        found += _of_arguments(step.arguments)
        found += [] if step.verb in BLOCKS else [f"the call {step.verb}"]
    for model in case.models:
        if model.file in opened:
            found += _of_model(model)
            if any(model.signatures.get(step.arguments.get("key", "")) for step in steps):
                found.append("a signature of another graph than the first")
    return list(dict.fromkeys(found))


def element_count(case: CaseInfo) -> int:
    """Of the buffers and shapes that the case passes."""
    parts = (part for step in case.steps for part in _parts(step.arguments))
    return sum(abs(math.prod(part["shape"])) for part in parts if "shape" in part)


def _steps_run(result: Result, case: CaseInfo) -> list[StepInfo]:
    """With the last step come the steps inside it."""
    last = case.step(result.seen_at or result.step)
    if last is None:
        return case.steps
    after = case.steps.index(last) + 1
    inside = takewhile(lambda step: step.depth > last.depth, case.steps[after:])
    return [*case.steps[:after], *inside]


def _parts(arguments: dict[str, Any]) -> list[dict[str, Any]]:
    """The arguments, and those of each buffer among them."""
    inputs, into = arguments.get("inputs", []), arguments.get("into", [])
    inputs = list(inputs.values()) if isinstance(inputs, dict) else inputs
    return [arguments, *inputs, *([into] if isinstance(into, dict) else into)]


def _of_arguments(arguments: dict[str, Any]) -> Iterator[str]:
    for part in _parts(arguments):
        yield from (text.format(part[key]) for key, text in _NAMED_ARGUMENTS.items() if key in part)
        yield from (text for key, text in _GIVEN_ARGUMENTS.items() if key in part)
        if "xnnpack" in part:
            yield _NAMED_ARGUMENTS["kernels"].format(kernels_by_switch(part["xnnpack"]))
        if "shape" in part:
            yield from _of_shape(part["shape"])
        if any(isinstance(value, str) and not value.isascii() for value in part.values()):
            yield "a name that is not ASCII"


def _of_shape(shape: list[int]) -> Iterator[str]:
    count = math.prod(shape)
    if not shape:
        yield "a scalar"
    if len(shape) > 1:
        yield "more than one dimension"
    if len(shape) >= _HIGH_RANK:
        yield f"{_HIGH_RANK} or more dimensions"
    if count == 0:
        yield "a tensor of no elements"
    yield from (f"more than {size:,} elements" for size in _SIZES if count > size)


def _of_model(model: ModelInfo) -> Iterator[str]:
    yield from (f"{tensor.dtype} elements" for tensor in (*model.inputs, *model.outputs))
    if len(model.inputs) > 1 or len(model.outputs) > 1:
        yield "several inputs or outputs"
    yield f"the model {model.file}"
