"""Whether a failure is the binding's or the runtime's."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from conformance.core.catalogue import Runtime
from conformance.core.engine.connection import Connection
from conformance.core.engine.likeness import Run, fail_alike, run_on
from conformance.core.engine.recorded_models import may_be_other_model
from conformance.core.engine.stand_ins import (
    carries_data,
    fails_any_model,
    follows_calls,
    kernels_of,
    runs_plain_model,
)
from conformance.core.engine.verdict import Verdict
from conformance.core.engine.withheld import withheld
from conformance.core.errors import SetupError
from conformance.core.models import ModelError, read_model
from conformance.core.run_options import RunOptions
from conformance.core.settings import BackendChoice, Settings
from conformance.core.spec import Case, actions
from conformance.core.spec.case import opens
from conformance.core.vocabulary import INVARIANTS, RUNTIME_AREAS, Blame, Misuse, ReasonCode, Route

_BINDINGS_CHECKS: tuple[ReasonCode, ...] = (
    *("accepted", "poor-message", "guards", "leak", "no-effect"),
    *INVARIANTS,
)
# The fuzzer's examples are as plain before they are bundled.
_DRAWN_FOR_BINDINGS = ("fuzz/shapes/", "fuzz/buffers/", "fuzz/sequences/", "fuzz/models/")
_BINDINGS_CALLS = (actions.Close | actions.Dispose | actions.Release | actions.Race) | (
    actions.Handle | actions.Held | actions.Collect | actions.Renew
)
_PREPARES_OR_RUNS = actions.Open | actions.Allocate | actions.Invoke | actions.Run | actions.Call


class Arbiter:
    """For one backend. It starts the reference binding only once a failure needs it."""

    def __init__(self, tested: Connection) -> None:
        self._tested = tested
        self._started: Connection | None = None
        self._broken_with: dict[RunOptions, bool] = {}

    def close(self) -> None:
        if self._started:
            self._started.close(abort=True)

    def runtime(self) -> Runtime:
        """Where the binding does not tell the version of its library, the reference may."""
        tested = self._tested
        reference = self._reference if tested.runtime.version is None else None
        return (reference or tested).runtime

    def blame(self, run: Run, misuse: Misuse | None) -> Blame | None:
        case, verdict = run.case, run.verdict
        if verdict.outcome == "error":
            return None if verdict.code == "other-model" else "driver"
        if not misuse or verdict.code == "values":
            if self._is_delegates(run):
                return "delegate"
            if self._is_gpus(run):
                return "runtime"
        if misuse or _is_about_own_calls(verdict):
            return "binding"
        second = self.second_opinion(case, run.route)
        if second and second.verdict.outcome == "unsupported":
            second = None
        if verdict.outcome == "fail" and may_be_other_model(case):
            return None if second is None or second.verdict.failed else "binding"
        if second is not None:
            is_runtimes = _same_failure(run, second) and not self._is_broken_anyway(case)
        else:
            is_runtimes = _is_about_computing(case, verdict) and _is_sound(self._tested, run)
            is_runtimes = is_runtimes and not _is_withheld(self._tested, run)
        return "runtime" if is_runtimes else "binding"

    def _is_delegates(self, run: Run) -> bool:
        """The case needs the user's delegate to fail, and the reference binding fares no better."""
        tested, case = self._tested, run.case
        asked = tested.options
        if not any(each.options.over(asked).on_delegate for each in opens(case.steps)):
            return False
        delegation = run.computed.delegation
        # A saved finding of the delegate stays its own, even if the CPU is wrong too.
        is_saved = delegation and delegation.took_any and any(e.delegate for e in opens(case.steps))
        if not (is_saved or tested.compute_with(asked.without_delegate, case, run.route).ok):
            return False
        second = self.second_opinion(case, run.route)
        return second is None or second.verdict.outcome != "pass"

    def _is_gpus(self, run: Run) -> bool:
        """The same calls are right on the CPU, and the binding's own way to the GPU is sound."""
        tested, case, verdict = self._tested, run.case, run.verdict
        on_cpu = tested.options.fallback if tested.options.on_gpu else None
        # Only the kernels can tell that an invoke has failed.
        if not on_cpu or (_is_about_own_calls(verdict) and verdict.code != "accepted"):
            return False
        there = tested.compute_with(on_cpu, case, run.route).verdict
        gets_further = there.step and verdict.step and there.step.number > verdict.step.number
        if not (there.outcome == "pass" or gets_further):
            return False
        # The kernels may refuse such tensors, or crash on them, even in a model that only copies.
        return (
            runs_plain_model(tested, kernels_of(case)) if verdict.stop else _is_sound(tested, run)
        )

    def _is_broken_anyway(self, case: Case) -> bool:
        """Whether the binding, unlike the reference, fails any model with the case's kernels."""
        options = kernels_of(case)
        if options not in self._broken_with:
            self._broken_with[options] = fails_any_model(self._tested, options) and not (
                self._reference and fails_any_model(self._reference, options)
            )
        return self._broken_with[options]

    def second_opinion(self, case: Case, route: Route) -> Run | None:
        """The reference binding on the same library, where it can put the case to the runtime."""
        reference = self._reference
        if reference is None:
            return None
        routes = reference.routes(case)
        run = run_on(reference, case, route if route in routes else routes[0])
        verdict = run.verdict
        is_untried = verdict.outcome in ("unsupported", "error") and verdict.code != "runtime-lacks"
        return None if is_untried else run

    @cached_property
    def _reference(self) -> Connection | None:
        tested = self._tested
        library = Path(tested.choice.folder or "", tested.driver.library or "")
        if library.is_file() and not tested.driver.remote:
            choice = BackendChoice(label="ctypes", name="ctypes", library=library.absolute())
            settings = Settings(
                backends=(choice,),
                options=tested.options,
                timeout=tested.settings.timeout,
                heap_check=tested.settings.heap_check,
            )
            # A library for Java or for another processor cannot be loaded.
            with suppress(SetupError):
                self._started = Connection(choice, settings)
        return self._started


def _is_sound(tested: Connection, run: Run) -> bool:
    return all(passes(tested, run.case, run.route) for passes in (carries_data, follows_calls))


def _is_withheld(tested: Connection, run: Run) -> bool:
    """Whether it is the read, or the refusal, of an output that the binding cannot hand over."""
    verdict = run.verdict
    if verdict.outcome != "fail" or verdict.step is None:
        return False
    action = verdict.step.action
    read = action.output if isinstance(action, actions.Read) else None
    for opened in opens(run.case.steps):
        with suppress(ModelError):
            graph = read_model(opened.model).graphs[0]
            outputs = graph.outputs if read is None else graph.outputs[read : read + 1]
            if withheld(tested, graph, opened.options).intersection(outputs):
                return True
    return False


def _is_about_own_calls(verdict: Verdict) -> bool:
    if verdict.step is None or verdict.code in _BINDINGS_CHECKS:
        return True
    return isinstance(verdict.step.action, _BINDINGS_CALLS)


def _is_about_computing(case: Case, verdict: Verdict) -> bool:
    """The other bundled cases use models so plain that no runtime has computed them wrongly."""
    if case.bundled and case.id.partition("/")[0] not in RUNTIME_AREAS:
        return False
    if case.id.startswith(_DRAWN_FOR_BINDINGS):
        return False
    if verdict.code in ("values", "shape", "size"):
        return True
    return verdict.step is not None and isinstance(verdict.step.action, _PREPARES_OR_RUNS)


def _same_failure(first: Run, second: Run) -> bool:
    ours, theirs = first.verdict, second.verdict
    # Bindings prepare a model at different calls, so its refusal or crash may come at any of them.
    if ours.code == theirs.code and ours.code in ("refused", "exit", "no-reply"):
        steps = ours.step, theirs.step
        if all(step and isinstance(step.action, _PREPARES_OR_RUNS) for step in steps):
            return True
    return fail_alike(first, second)
