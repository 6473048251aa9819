"""A runtime that documents having only some operators, and whether it lacks those of a model."""

from pathlib import Path

import numpy as np

from conformance.core.elements import buffer_type, numpy_type
from conformance.core.engine.connection import Connection
from conformance.core.engine.likeness import Run
from conformance.core.engine.verdict import Mismatch, Verdict
from conformance.core.models import summarize
from conformance.core.paths import TESTDATA
from conformance.core.run_options import UNCHOSEN, RunOptions
from conformance.core.spec import CaseBuilder, actions
from conformance.core.spec.case import opens
from conformance.core.spec.model_trial import ModelTrial

_PREPARES_OR_RUNS = actions.Allocate | actions.Invoke | actions.Run


def as_lack(run: Run) -> Verdict | None:
    """What a refusal comes to, if the model's plainest use is refused too and an ADD is not."""
    backend, verdict = run.backend, run.verdict
    limit = backend.driver.operator_limit
    if not (limit and verdict.code == "refused" and verdict.step and verdict.mismatch):
        return None
    action = verdict.step.action
    if isinstance(action, _PREPARES_OR_RUNS):
        openings = [each for each in opens(run.case.steps) if each.name == action.on]
    else:
        openings = [action] if isinstance(action, actions.Open) else []
    if not (
        openings
        and all(
            _plain_use(backend, each.model, each.options).code == "refused" for each in openings
        )
        and _plain_use(backend, TESTDATA / "add_one.bin", UNCHOSEN).outcome == "pass"
    ):
        return None
    mismatch = Mismatch(
        "limit",
        "the binding documents a limit: only some operators",
        subject=limit.what,
        refusal=verdict.mismatch.refusal,
        documented=limit.source,
    )
    return Verdict("unsupported", verdict.step, mismatch)


def _plain_use(backend: Connection, model: Path, options: RunOptions) -> Verdict:
    """Only the runtime's own steps count: a refused write is the binding's."""
    inputs, builder = summarize(model).inputs, CaseBuilder()
    types = [numpy_type(buffer_type(tensor.dtype)) for tensor in inputs]
    zeros = [
        np.full(tensor.shape, b"" if dtype.hasobject else 0, dtype)
        for tensor, dtype in zip(inputs, types, strict=True)
    ]
    ModelTrial(builder, model, inputs, options).invoke(zeros)
    verdict = backend.compute(builder.case("stand-in")).verdict
    return Verdict("fail") if verdict.step and verdict.step.verb == "write" else verdict
