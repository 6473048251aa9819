"""One run of one case on a driver process, from its plan to its verdict."""

from collections.abc import Callable, Sequence
from pathlib import Path

from conformance.backends.supervisor import Supervisor
from conformance.engine.channel import Channel
from conformance.engine.computed import Computed
from conformance.engine.executor import Execution
from conformance.engine.judge import Judge
from conformance.engine.plan import Item
from conformance.engine.planner import Planner
from conformance.engine.verdict import PASS, Decided, InexpressibleError, Mismatch, Verdict
from conformance.errors import SetupError
from conformance.results.model import Observation
from conformance.spec import Case
from conformance.vocabulary import Kernels, Route


class Trial:
    """The case may come in parts. For each, the driver works between `begin` and `finish`."""

    def __init__(
        self,
        supervisor: Supervisor,
        route: Route,
        kernels: Kernels | None,
        tensor_folder: Path | None = None,
    ) -> None:
        supervisor.clear_scratch()
        self._supervisor = supervisor
        self._planner = Planner(supervisor.handshake, route, supervisor.scratch, kernels)
        self._judge = Judge(route, supervisor.scratch, tensor_folder)
        self._execution: Execution | None = None
        self._not_begun: Verdict | None = None

    @property
    def used_process(self) -> bool:
        return self._execution is not None

    @property
    def left_in_order(self) -> bool:
        return self._execution is None or self._execution.in_order

    @property
    def observations(self) -> list[Observation]:
        return list(self._judge.observations.values())

    def begin(self, part: Case, *, is_last: bool = True) -> None:
        plan: Sequence[Item]
        try:
            plan = self._planner.plan(part)
        except Decided as decided:
            if not (self._execution and isinstance(decided, InexpressibleError)):
                self._not_begun = decided.verdict
                return
            plan = [decided]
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
        computed, self._judge.kept = self._judge.kept, Computed(PASS)
        computed.verdict = verdict
        return computed

    def _start(self) -> Execution:
        supervisor = self._supervisor
        process = supervisor.process()
        process.take_output()
        channel = Channel(process, supervisor.handshake, supervisor.timeout, supervisor.scratch)
        return Execution(channel, self._judge)
