"""What a comparison of two reports leaves out."""

from collections.abc import Iterator, Sequence

from conformance.core.results.model import BackendInfo, Report, Result
from conformance.core.wording import counted
from conformance.upgrade.results import Pair, Unchecked

ByCase = dict[str, dict[str, Result]]
"""By id and route."""


def unchecked_cases(old: ByCase, new: ByCase, backend: BackendInfo) -> Iterator[Unchecked]:
    """Where NEW, which is `backend`, may have got worse unseen."""
    routes = set(backend.capabilities.get("routes", ()))
    for case_id in old | new:
        before, after = old.get(case_id, {}), new.get(case_id, {})
        shared = before.keys() & after.keys()
        if not after:
            why = "that only the old side ran"
        elif not before and any(result.fails_run for result in after.values()):
            why = "that the new side fails and the old side did not run"
        elif shared and (before.keys() - shared) & routes:
            why = "that the new side ran by fewer routes"
        elif any(_is_unjudged(before[route], after[route]) for route in shared):
            why = "with an error on both sides"
        else:
            continue
        yield Unchecked(id=case_id, backend=backend.name, why=why)


def _is_unjudged(old: Result, new: Result) -> bool:
    return old.outcome == new.outcome == "error" and not new.known


def unchecked_backends(old: Report, pairs: Sequence[Pair]) -> Iterator[Unchecked]:
    paired = {pair.old.name for pair in pairs}
    for case_id, name in dict.fromkeys((each.id, each.backend) for each in old.results):
        if name not in paired:
            yield Unchecked(id=case_id, backend=name, why=f"of {name}, which the new side lacks")


def in_troubled_run(old: Report, new: Report) -> Iterator[Unchecked]:
    """A problem, such as a driver that runs no plain model, puts all of a run in doubt."""
    for result in new.results if new.problems and not old.problems else ():
        why = f"of a run that has a new problem ({new.problems[0]})"
        yield Unchecked(id=result.id, backend=result.backend, why=why)


def notes(old: Report, new: Report, pairs: Sequence[Pair]) -> Iterator[str]:
    for backend in new.backends:
        if backend.name not in {pair.new.name for pair in pairs}:
            yield f"Not compared: {backend.name}, which only the new side has."
    if alone := [case_id for case_id in new.cases if case_id not in old.cases]:
        cases = counted(len(alone), "case")
        yield f"Not compared: {cases} that only the new side ran, such as {alone[0]}."
    edited = [k for k, case in new.cases.items() if not case.has_steps_of(old.cases.get(k, case))]
    if edited:
        cases = counted(len(edited), "case")
        yield f"Compared by verdict alone: {cases} whose steps differ, such as {edited[0]}."
