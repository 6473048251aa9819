"""What keeps a backend from conforming although none of its cases failed."""

from collections.abc import Iterator, Sequence
from typing import get_args

from conformance.core.engine.connection import Connection
from conformance.core.engine.stand_ins import why_no_model_runs
from conformance.core.errors import SetupError
from conformance.core.protocol.requests import ALWAYS_ANSWERED
from conformance.core.results.model import Result
from conformance.core.spec import Case, actions
from conformance.core.spec.checking import unknown
from conformance.core.spec.expectations import expected_tensors
from conformance.core.spec.usage import usages

_OPS = [action.verb for action in get_args(actions.Request) if action.verb not in ALWAYS_ANSWERED]
_OPS.append("overlap")


def wrong_declarations(backend: Connection) -> Iterator[str]:
    driver = backend.driver
    for op in driver.ops:
        if op not in (*_OPS, *ALWAYS_ANSWERED):
            yield f"the driver declares an {unknown('op', op, _OPS)}"
    declared = {*driver.ops, *driver.routes, *driver.features}
    if missing := [name for name in backend.choice.requires if name not in declared]:
        yield f"required but not declared: {', '.join(missing)}"


def untested(
    backend: Connection, results: Sequence[Result], cases: Sequence[Case]
) -> Iterator[str]:
    """`backend` has been closed."""
    if all(result.outcome == "unsupported" for result in results):
        yield "no case was judged"
        return
    if all(result.outcome == "pass" for result in results) or any(r.fails_run for r in results):
        return
    passed = {result.id for result in results if result.outcome == "pass"}
    if any(_checks_an_output(case) for case in cases if case.id in passed):
        return
    # The cases that were chosen may be just those that are unsupported or excused.
    try:
        with Connection(backend.choice, backend.settings) as again:
            cause = why_no_model_runs(again)
    except SetupError as error:
        cause = str(error)
    if cause:
        yield f"the driver runs no model: {cause}"


def _checks_an_output(case: Case) -> bool:
    if not case.uses("invoke", "run", "call"):
        return False
    return any(
        isinstance(step.action, actions.Read | actions.Run | actions.Call)
        and expected_tensors(step.expect)
        and not usage.may_refuse
        for step, usage in usages(case).items()
    )
