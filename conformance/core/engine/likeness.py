"""Whether two runs of a case, perhaps on two bindings, went wrong in the same way."""

from dataclasses import dataclass

from conformance.core.catalogue import Stage, fault_of_case
from conformance.core.engine.computed import Computed, Deviation
from conformance.core.engine.connection import Connection
from conformance.core.engine.stand_ins import kernels_of, prepares_at_open
from conformance.core.engine.tensor_match import same_result
from conformance.core.engine.verdict import Verdict
from conformance.core.spec import Case, actions
from conformance.core.spec.expectations import expected_tensors
from conformance.core.vocabulary import Route

# Results without a shape show a wrong one only by their size.
WRONG_SHAPE = ("shape", "size")


@dataclass(frozen=True)
class Run:
    case: Case
    route: Route
    backend: Connection
    computed: Computed

    @property
    def verdict(self) -> Verdict:
        return self.computed.verdict

    def stages(self, verdict: Verdict) -> set[Stage]:
        """What the runtime may be doing in that step. Bindings prepare at different calls."""
        prepares_unasked = "allocate" not in self.backend.driver.ops
        match verdict.step.action if verdict.step else None:
            case actions.Open():
                # Applying a delegate prepares the operators that it takes.
                options = kernels_of(self.case)
                may_prepare = prepares_unasked or options.asks_for_delegate
                return (
                    {"prepare"} if may_prepare or prepares_at_open(self.backend, options) else set()
                )
            case actions.Allocate():
                return {"prepare"}
            case actions.Invoke() | actions.Run() | actions.Call():
                return {"prepare", "invoke"} if prepares_unasked else {"invoke"}
            case actions.Read() | actions.Info() | None:
                return {"afterwards"}
        return set()


def run_on(backend: Connection, case: Case, route: Route) -> Run:
    computed = backend.compute(case, route)
    if case.bundled and (fault := fault_of_case(case.id)) and fault.unstable:
        backend.abandon()
    return Run(case, route, backend, computed)


def fail_alike(first: Run, second: Run) -> bool:
    ours, theirs = _comparable(first), _comparable(second)
    if len(ours) != len(theirs):
        return False
    pairs = list(zip(ours, theirs, strict=True))
    for one, other in ((one.verdict, other.verdict) for one, other in pairs):
        same_step = one.step is other.step or "prepare" in first.stages(one) & second.stages(other)
        if not (same_step and _same_code(one, other)):
            return False
    return all(_same_values(*pair) for pair in pairs)


def _comparable(run: Run) -> list[Deviation]:
    """Where `info` shows a wrong shape, a read does too, but only if the binding gives shapes."""
    failures = run.computed.failures
    if any(each.verdict.code == "field" for each in failures):
        return [each for each in failures if each.verdict.code != "shape"]
    return failures


def _same_code(first: Verdict, second: Verdict) -> bool:
    return first.code == second.code or (first.code in WRONG_SHAPE and second.code in WRONG_SHAPE)


def _same_values(first: Deviation, second: Deviation) -> bool:
    step, ours, theirs = first.verdict.step, first.tensors, second.tensors
    if not (step and ours):
        return first.verdict.code != "field" or first.verdict.mismatch == second.verdict.mismatch
    tolerance = next((each.tolerance for each in expected_tensors(step.expect)), None)
    return ours.keys() == theirs.keys() and all(
        same_result(ours[name], theirs[name], tolerance) for name in ours
    )
