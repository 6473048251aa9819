"""One run of one case on a driver process, from its plan to its verdict."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from conformance.backends.supervisor import Supervisor
from conformance.core import limits
from conformance.core.catalogue import fault_of_case
from conformance.core.engine.channel import Channel
from conformance.core.engine.computed import Computed, Deviation
from conformance.core.engine.executor import Execution
from conformance.core.engine.invariants import Asides
from conformance.core.engine.judge import Judge
from conformance.core.engine.plan import Item
from conformance.core.engine.planner import Planner
from conformance.core.engine.surroundings import Surroundings
from conformance.core.engine.verdict import PASS, Decided, InexpressibleError, Mismatch, Verdict
from conformance.core.errors import SetupError
from conformance.core.results.model import Observation
from conformance.core.run_options import RunOptions
from conformance.core.spec import Case, actions
from conformance.core.spec.case import walk
from conformance.core.spec.data import Buffer
from conformance.core.vocabulary import Route

_WIDEST_ELEMENT = 16


class Trial:
    """The case may come in parts. For each, the driver works between `begin` and `finish`."""

    def __init__(
        self,
        supervisor: Supervisor,
        route: Route,
        options: RunOptions,
        tensor_folder: Path | None = None,
        compile_timeout: float = 0,
        *,
        invariants: bool = False,
        described: set[object] | None = None,
    ) -> None:
        """`invariants` is for a whole case that judges the binding. `Asides` has `described`."""
        self._supervisor, self._route, self._options = supervisor, route, options
        self._tensor_folder, self._compile_timeout = tensor_folder, compile_timeout
        self._invariants = self._asks = invariants
        self._described = set() if described is None else described
        self._opening: object = None
        self._case: Case | None = None
        self._start_over()

    def _start_over(self) -> None:
        supervisor, route = self._supervisor, self._route
        self._planner = Planner(supervisor.handshake, route, supervisor.scratch, self._options)
        self._judge = Judge(route, supervisor.scratch, self._tensor_folder)
        self._execution: Execution | None = None
        self._not_begun: Verdict | None = None
        self._ready: Sequence[Item] | Decided | None = None

    @property
    def used_process(self) -> bool:
        return self._execution is not None

    @property
    def left_in_order(self) -> bool:
        return self._execution is None or self._execution.in_order

    @property
    def observations(self) -> list[Observation]:
        return list(self._judge.observations.values())

    @property
    def breached_at(self) -> int | None:
        """The number of the request whose reply first broke an invariant, if it was not `end`."""
        return self._execution.breached_at if self._execution else None

    def plan_ahead(self, case: Case) -> None:
        """While another trial runs. Large tensors wait, as that one owns the scratch folder."""
        buffers = (each for step in walk(case.steps) for each in actions.buffers_of(step.action))
        # Lowering makes up inputs of its own, of any size.
        if "invoke" in self._supervisor.handshake.ops and all(map(_travels_inline, buffers)):
            self._ready = self._plan(case)

    def begin(self, part: Case, *, is_last: bool = True) -> None:
        self._case = part
        if self._execution is None:
            self._supervisor.clear_scratch()
            # A catalogued fault excuses its own step, and so must not hide the later ones.
            self._judge.goes_on = not part.built and part.bundled and bool(fault_of_case(part.id))
        plan, self._ready = self._plan(part) if self._ready is None else self._ready, None
        if isinstance(plan, Decided):
            if not (self._execution and isinstance(plan, InexpressibleError)):
                self._not_begun = plan.verdict
                return
            plan = [plan]
        try:
            self._execution = self._execution or self._start()
        except SetupError as error:
            self._not_begun = Verdict("error", None, Mismatch("not-run", str(error)))
        else:
            self._execution.begin(plan, is_last=is_last)

    def finish(self, survives: Callable[[Verdict], bool]) -> Computed:
        if self._not_begun:
            return Computed(self._not_begun)
        assert self._execution is not None
        verdict = self._execution.finish(survives)
        if self._judge.asked_too_much and verdict.outcome == "unsupported" and self._case:
            # After such a reply, a driver skips the rest of the case.
            if not self._execution.in_order:
                self._supervisor.discard()
            self._asks = False
            self._start_over()
            self.begin(self._case)
            return self.finish(survives)
        if self._opening and verdict.outcome == "pass":
            self._described.add(self._opening)
        computed, self._judge.kept = self._judge.kept, Computed(PASS)
        if (wrong := computed.deviations) and verdict.failed and verdict is not wrong[-1].verdict:
            wrong.append(Deviation(verdict))
        computed.verdict = wrong[0].verdict if wrong else verdict
        if self._case and self._case.heading.effect:
            computed.verdict = _as_other_kernels(computed.verdict)
        return computed

    def _plan(self, part: Case) -> Sequence[Item] | Decided:
        try:
            asides = None
            if self._invariants:
                driver = self._supervisor.handshake
                asides = Asides(part, driver, self._route, self._described, asks=self._asks)
                self._opening = asides.opening
            return self._planner.plan(part, asides)
        except Decided as decided:
            return decided

    def _start(self) -> Execution:
        supervisor = self._supervisor
        process = supervisor.process()
        process.take_output()
        channel = Channel(
            process,
            supervisor.handshake,
            supervisor.timeout,
            supervisor.scratch,
            self._compile_timeout,
        )
        around = Surroundings(process, supervisor.handshake) if self._invariants else None
        return Execution(channel, self._judge, around)


def _as_other_kernels(verdict: Verdict) -> Verdict:
    if verdict.mismatch is None or verdict.code != "values":
        return verdict
    message = "the result is not that of the kernels that were asked for"
    mismatch = replace(verdict.mismatch, code="no-effect", message=message, subject="kernels")
    return replace(verdict, mismatch=mismatch)


def _travels_inline(buffer: Buffer) -> bool:
    return math.prod(buffer.full_shape or ()) * _WIDEST_ELEMENT <= limits.INLINE_BYTES
