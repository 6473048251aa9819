"""A case as a report holds it."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from conformance.core.models import TensorSummary
from conformance.core.paths import SPECS, TESTDATA
from conformance.core.results.model import CaseInfo, ModelInfo, StepInfo, TensorInfo
from conformance.core.spec import Case, Step, actions
from conformance.core.spec.checking import Strict
from conformance.core.spec.data import SOURCES, Buffer
from conformance.core.spec.usage import Usage, usages

_LONGEST_TEXT = 1000
_DESCRIBED: WeakKeyDictionary[Case, CaseInfo] = WeakKeyDictionary()


def describe_case(case: Case) -> CaseInfo:
    if case not in _DESCRIBED:
        _DESCRIBED[case] = _described(case)
    return _DESCRIBED[case]


def _described(case: Case) -> CaseInfo:
    used = usages(case)
    steps = [
        StepInfo(
            number=step.number,
            depth=step.depth,
            line=step.line,
            verb=step.verb,
            text=step.text,
            expect=step.expect_text,
            passes_nan=any(buffer.holds_nan for buffer in actions.buffers_of(step.action)),
            **step_facts(step, usage),
        )
        for step, usage in used.items()
    ]
    return CaseInfo(
        title=case.heading.title,
        why=case.heading.why,
        file=(_in_package(case.path) if case.bundled else case.path).as_posix(),
        line=case.line,
        steps=steps,
        models=describe_models(used),
    )


@cache
def _in_package(spec: Path) -> Path:
    return spec.resolve().relative_to(SPECS.resolve().parent)


def step_facts(step: Step, usage: Usage) -> dict[str, Any]:
    """The keys of `StepInfo` that are for programs."""
    return {
        "arguments": _plain(step.action),
        "may_refuse": usage.may_refuse,
        "state": usage.state,
        "misuses": list(usage.misuses),
    }


def describe_models(used: Mapping[Step, Usage]) -> list[ModelInfo]:
    models = {
        step.action.model: usage.model
        for step, usage in used.items()
        if isinstance(step.action, actions.Open) and usage.model
    }
    return [
        ModelInfo(
            file=_plain(file),
            inputs=list(map(_tensor, model.inputs)),
            outputs=list(map(_tensor, model.outputs)),
            signatures={key: each.subgraph for key, each in model.signatures.items()},
        )
        for file, model in models.items()
    ]


def _tensor(tensor: TensorSummary) -> TensorInfo:
    return TensorInfo(name=tensor.name, dtype=tensor.dtype, shape=list(tensor.shape))


def _plain(value: object) -> Any:
    if isinstance(value, int):
        return value
    if isinstance(value, str):
        return value[:_LONGEST_TEXT]
    if isinstance(value, Strict):
        return _arguments(value)
    if isinstance(value, Path):
        return value.name if value.parent == TESTDATA else value.as_posix()
    if isinstance(value, dict):
        return {_plain(key): _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def _arguments(action: Strict) -> dict[str, Any]:
    fields, values = type(action).model_fields, vars(action)
    given = {*action.model_fields_set, "on", "name"}.difference(SOURCES)
    if isinstance(action, Buffer):
        values = values | {"dtype": action.element_type, "shape": action.full_shape}
        given |= {"dtype", "shape"}
    return {
        fields[key].alias or key: _plain(value)
        for key, value in values.items()
        if key in given and value is not None
    }
