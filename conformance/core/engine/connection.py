"""A backend's driver: running cases on it, and replacing a process that cannot be trusted."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import psutil
from typing_extensions import Self

from conformance.backends import BackendOptions, Launch, registry
from conformance.backends.supervisor import Supervisor
from conformance.backends.taken import check_taken
from conformance.core.catalogue import Runtime
from conformance.core.engine.computed import Computed
from conformance.core.engine.trial import Trial
from conformance.core.engine.verdict import Verdict
from conformance.core.errors import SetupError
from conformance.core.known.platforms import processor_of, this_platform
from conformance.core.protocol.replies import Handshake
from conformance.core.results.model import Incident, Observation
from conformance.core.run_options import RunOptions
from conformance.core.settings import BackendChoice, Settings
from conformance.core.spec import Case, CaseBuilder
from conformance.core.vocabulary import ReasonCode, Route

Survives = Callable[[Verdict], bool]
"""Whether the process can be used again after a verdict that is no pass."""


class OutOfTimeError(Exception):
    pass


def is_harmless(verdict: Verdict) -> bool:
    return verdict.outcome == "unsupported" or verdict.kind in ("wrong value", "wrongly refused")


@dataclass(frozen=True)
class Ended:
    computed: Computed
    observations: list[Observation] = field(default_factory=list)
    ran_before: list[str] = field(default_factory=list)
    """What the process had run, if it was stopped after this case."""

    @property
    def verdict(self) -> Verdict:
        return self.computed.verdict


def launch_for(choice: BackendChoice, heap_check: bool = False, gpu: bool = False) -> Launch:
    if choice.command is not None:
        launch = registry.launch_command(choice.command, choice.library, choice.folder)
    else:
        options = BackendOptions(
            version=choice.version,
            library=choice.library,
            binding_source=choice.binding_source,
            python=choice.python,
            gpu=gpu,
        )
        launch = registry.launch_backend(choice.name, options)
    return registry.with_heap_checks(launch) if heap_check else launch


def _runtime(driver: Handshake) -> Runtime:
    runtime = Runtime.of(driver.binding, driver.binding_version, driver.runtime_version)
    if driver.platform and processor_of(driver.platform) != processor_of(this_platform()):
        return replace(runtime, processor=processor_of(driver.platform))
    return runtime


class Connection:
    """Starts the backend, or raises SetupError. Use it in a `with`, or call `close`."""

    def __init__(self, choice: BackendChoice, settings: Settings) -> None:
        self.choice, self.settings = choice, settings
        self.options = settings.options_of(choice)
        try:
            launch = launch_for(choice, settings.heap_check, self.options.on_gpu)
            with ExitStack() as started:
                self._supervisor = Supervisor(launch, settings.timeout, trace=settings.trace)
                started.callback(self._supervisor.close)
                driver = self._supervisor.handshake
                check_taken(choice, driver, self.processes())
                started.pop_all()
        except SetupError as error:
            raise SetupError(f"{choice.label}: {error}") from error
        self.driver = driver
        self.platform = self.driver.platform or this_platform()
        self.runtime = _runtime(self.driver)
        self.incidents: list[Incident] = []
        self._ran: list[str] = []
        self._described: set[object] = set()
        self._deadline: float | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.close(abort=kind is not None)

    def close(self, *, abort: bool = False) -> None:
        try:
            if not abort:
                self._supervisor.clear_device()
                self._retire()
        finally:
            self._supervisor.close()

    def routes(self, case: Case) -> list[Route]:
        """Never empty: a case that fits none of the driver's routes is unsupported, once."""
        return case.routes_among(self.driver.routes) or case.allowed_routes()[:1]

    def probe(self, case: Case, route: Route) -> Verdict:
        """A search's quick verdict, to be confirmed. It restarts only where it must."""
        trial = self._trial(route, invariants=not case.built)
        trial.begin(case)
        verdict = self._finish(trial, f"{case.id}@{route}", is_harmless).verdict
        self._supervisor.count(verdict.outcome)
        return verdict

    def compute(self, case: Case, route: Route | None = None) -> Computed:
        """What the backend gives for a case from a `CaseBuilder`, however often it crashes."""
        return self.start(case, route)()

    def compute_with(self, options: RunOptions, case: Case, route: Route) -> Computed:
        """With these in place of the options that were chosen for the backend."""
        asked, self.options = self.options, options
        try:
            return self.compute(case, route)
        finally:
            self.options = asked

    def start(self, case: Case, route: Route | None = None) -> Callable[[], Computed]:
        """`compute` in two halves: the driver works until the function returned is called.

        Call it before the backend is given anything else to do.
        """
        route = route or self.driver.routes[0]
        trial = self._trial(route)
        trial.begin(case)
        return lambda: self._finish(trial, f"{case.id}@{route}", is_harmless).computed

    def stream(
        self, parts: Iterable[Case], count: int | None = None
    ) -> Generator[Computed, None, None]:
        """Run the parts as one case, and give what each computed before the next is asked for.

        It ends with the first that is not ok. A failure to close comes as one more. But if the
        `count` of parts is given, closing belongs to the last of them, which takes less memory.
        """
        route = self.driver.routes[0]
        trial, key = self._trial(route), f"built@{route}"
        is_open = False
        try:
            for number, part in enumerate(parts, start=1):
                trial.begin(part, is_last=number == count)
                computed = self._finish(trial, key, is_harmless).computed
                is_open = computed.ok and number != count
                yield computed
                if not is_open:
                    return
                del computed
        except BaseException:
            if is_open:
                self.abandon()
            raise
        trial.begin(CaseBuilder().case())
        if not (closing := self._finish(trial, key, is_harmless).computed).ok:
            yield closing

    @contextmanager
    def until(self, deadline: float | None) -> Iterator[None]:
        """Past this `time.time`, OutOfTimeError is raised in place of beginning a case."""
        self._deadline = deadline
        try:
            yield
        finally:
            self._deadline = None

    def restart(self) -> None:
        """Give the next case a fresh process."""
        if self._ran:
            self._retire()

    def abandon(self) -> str:
        """Kill the process, with whatever it is doing. Returns what it printed."""
        self._ran = []
        return self._supervisor.discard()

    def processes(self) -> list[psutil.Process]:
        """The driver and its descendants, for measuring."""
        return self._supervisor.process().family()

    def note_incident(
        self,
        message: str,
        ran_before: list[str],
        output: str,
        case: str | None = None,
        code: ReasonCode | None = None,
    ) -> None:
        reason = self._incident_reason(code)
        self.incidents.append(
            Incident(
                backend=self.choice.label,
                message=message,
                case=case,
                code=code,
                ran_before=ran_before,
                stderr=output or None,
                known=reason is not None,
                reason=reason,
            )
        )

    def _incident_reason(self, code: ReasonCode | None) -> str | None:
        """Why such an incident is known. A bare connection has no list."""
        return None

    def _trial(
        self, route: Route, folder: Path | None = None, *, invariants: bool = False
    ) -> Trial:
        if self._deadline is not None and time.time() > self._deadline:
            raise OutOfTimeError
        return Trial(
            self._supervisor,
            route,
            self.options,
            folder,
            self.settings.compile_timeout,
            invariants=invariants,
            described=self._described,
        )

    def _finish(
        self, trial: Trial, key: str, survives: Survives, *, is_suspect: bool = False
    ) -> Ended:
        """A suspect case may have corrupted the process even where it passed."""
        try:
            computed = trial.finish(survives)
        except BaseException:
            self.abandon()
            raise
        if not trial.used_process:
            return Ended(computed)
        if trial.left_in_order and not is_suspect:
            if self._ran[-1:] != [key]:
                self._ran.append(key)
            return Ended(computed, trial.observations)
        ran_before = self._ran
        computed.output = self.abandon()
        return Ended(computed, trial.observations, ran_before)

    def _retire(self) -> None:
        ran, self._ran = self._ran, []
        bad_exit, output = self._supervisor.retire()
        if bad_exit:
            self.note_incident(f"after its last reply, {bad_exit}", ran, output, code="exit")
