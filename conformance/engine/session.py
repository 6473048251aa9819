"""One backend for the length of a run: whose fault a failure is, and whether it is known."""

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import psutil

from conformance.backends import BackendOptions, Launch, registry
from conformance.backends.supervisor import Supervisor
from conformance.engine.computed import Computed
from conformance.engine.trial import Trial
from conformance.engine.verdict import Verdict
from conformance.errors import SetupError
from conformance.known import KnownFailure, KnownFailures
from conformance.results.model import BackendInfo, Incident, Observation, Result
from conformance.settings import BackendChoice, Settings, command_line
from conformance.spec import Case, CaseBuilder
from conformance.vocabulary import Route


@dataclass(frozen=True)
class _Trial:
    computed: Computed
    observations: list[Observation] = field(default_factory=list)
    ran_before: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> Verdict:
        return self.computed.verdict

    @property
    def output(self) -> str:
        return self.computed.output


def launch_for(choice: BackendChoice, heap_check: bool = False) -> Launch:
    if choice.command is not None:
        launch = registry.launch_command(choice.command, choice.library, choice.folder)
    else:
        options = BackendOptions(
            version=choice.version,
            library=choice.library,
            binding_source=choice.binding_source,
            python=choice.python,
        )
        launch = registry.launch_backend(choice.name, options)
    return registry.with_heap_checks(launch) if heap_check else launch


class Session:
    """Starts the backend, or raises SetupError. Use it in a `with`, or call `close`."""

    def __init__(self, choice: BackendChoice, settings: Settings, known: KnownFailures) -> None:
        self.choice, self.settings = choice, settings
        try:
            launch = launch_for(choice, settings.heap_check)
            self._supervisor = Supervisor(launch, settings.timeout, trace=settings.trace)
        except SetupError as error:
            raise SetupError(f"{choice.label}: {error}") from error
        self.driver = self._supervisor.handshake
        self.known = known.for_backend(
            choice.name, self.driver.binding_version, self.driver.runtime_version
        )
        self.incidents: list[Incident] = []
        self._ran: list[str] = []

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.close(abort=kind is not None)

    def close(self, *, abort: bool = False) -> None:
        try:
            if not abort:
                self._retire()
        finally:
            self._supervisor.close()

    def describe(self) -> BackendInfo:
        driver = self.driver
        return BackendInfo(
            name=self.choice.label,
            library_sha256=_file_hash(driver.library),
            capabilities={key: getattr(driver, key) for key in ("ops", "routes", "features")},
            **driver.model_dump(include=set(BackendInfo.model_fields)),
            kernels=self.settings.kernels_of(self.choice),
        )

    def routes(self, case: Case) -> list[Route]:
        """Never empty: a case that fits none of the driver's routes is unsupported, once."""
        return case.routes_among(self.driver.routes) or case.allowed_routes()[:1]

    def run(self, case: Case, route: Route, tensor_folder: Path | None = None) -> Result:
        folder = tensor_folder or self.settings.tensor_folder
        started = time.perf_counter()
        entry = self.known.entry(case.id, route)
        if case.uses("leak"):
            # Memory that earlier cases freed would absorb a leak.
            self._retire(only_if_used=True)
        trial = self._try(case, route, entry, folder)
        if trial.ran_before and not _as_expected(trial.verdict, entry):
            shared, trial = trial, self._try(case, route, entry, folder)
            if entry is None and _as_expected(trial.verdict, None) and shared.verdict.mismatch:
                cause = f"{case.id}@{route} gave {shared.verdict.outcome} but not when run alone"
                message = f"{cause}: {shared.verdict.mismatch.message}"
                self.note_incident(message, shared.ran_before, shared.output)
        self._supervisor.count(trial.verdict.outcome)
        return self._result(case, route, trial, entry, time.perf_counter() - started)

    def probe(self, case: Case, route: Route) -> Verdict:
        """A search's quick verdict, for `run` to confirm. It restarts only where it must."""
        verdict = self._try(case, route, None, None, _is_harmless).verdict
        self._supervisor.count(verdict.outcome)
        return verdict

    def compute(self, case: Case) -> Computed:
        """What the backend gives for a case from a `CaseBuilder`."""
        return self.start(case)()

    def start(self, case: Case) -> Callable[[], Computed]:
        """`compute` in two halves: the driver works until the function returned is called.

        Call it before the session is given anything else to do.
        """
        route = self.routes(case)[0]
        trial = self._trial(route)
        trial.begin(case)
        return lambda: self._finish(trial, f"{case.id}@{route}", _is_harmless).computed

    def stream(self, parts: Iterable[Case]) -> Iterator[Computed]:
        """Run the parts as one case, and give what each computed before the next is asked for.

        It ends with the first that is not ok. A failure to close comes as one more.
        """
        route = self.driver.routes[0]
        trial, key = self._trial(route), f"built@{route}"
        is_open = False
        try:
            for part in parts:
                trial.begin(part, is_last=False)
                computed = self._finish(trial, key, _is_harmless).computed
                is_open = computed.ok
                yield computed
                if not is_open:
                    return
                del computed
        except BaseException:
            if is_open:
                self._discard()
            raise
        trial.begin(CaseBuilder().case())
        if not (closing := self._finish(trial, key, _is_harmless).computed).ok:
            yield closing

    def restart(self) -> None:
        """Give the next case a fresh process."""
        self._retire(only_if_used=True)

    def processes(self) -> list[psutil.Process]:
        """The driver and its descendants, for measuring."""
        return self._supervisor.process().family()

    def _try(
        self,
        case: Case,
        route: Route,
        entry: KnownFailure | None,
        folder: Path | None,
        survives: Callable[[Verdict], bool] = lambda verdict: verdict.outcome == "unsupported",
    ) -> _Trial:
        trial = self._trial(route, folder)
        trial.begin(case)
        # A known fault may have corrupted the process even where the case passed.
        return self._finish(trial, f"{case.id}@{route}", survives, is_suspect=entry is not None)

    def _trial(self, route: Route, folder: Path | None = None) -> Trial:
        return Trial(self._supervisor, route, self.settings.kernels_of(self.choice), folder)

    def _finish(
        self,
        trial: Trial,
        key: str,
        survives: Callable[[Verdict], bool],
        *,
        is_suspect: bool = False,
    ) -> _Trial:
        try:
            computed = trial.finish(survives)
        except BaseException:
            self._discard()
            raise
        if not trial.used_process:
            return _Trial(computed)
        if not is_suspect and (computed.ok or survives(computed.verdict)):
            if self._ran[-1:] != [key]:
                self._ran.append(key)
            return _Trial(computed, trial.observations)
        ran_before = self._ran
        return _Trial(replace(computed, output=self._discard()), trial.observations, ran_before)

    def _discard(self) -> str:
        self._ran = []
        return self._supervisor.discard()

    def _retire(self, *, only_if_used: bool = False) -> None:
        if self._ran or not only_if_used:
            ran, self._ran = self._ran, []
            bad_exit, output = self._supervisor.retire()
            if bad_exit:
                self.note_incident(f"after its last reply, {bad_exit}", ran, output)

    def note_incident(self, message: str, ran_before: list[str], output: str) -> None:
        reason = self.known.incident_reason
        self.incidents.append(
            Incident(
                backend=self.choice.label,
                message=message,
                ran_before=ran_before,
                stderr=output or None,
                known=reason is not None,
                reason=reason,
            )
        )

    def _result(
        self, case: Case, route: Route, trial: _Trial, entry: KnownFailure | None, seconds: float
    ) -> Result:
        verdict, expected = trial.verdict, _as_expected(trial.verdict, entry)
        failed = not _as_expected(verdict, None)
        only_warns = entry is not None and entry.bundled and not failed
        return Result(
            id=case.id,
            backend=self.choice.label,
            route=route,
            level=case.level,
            outcome=verdict.outcome,
            kind=verdict.kind,
            known=entry is not None and expected,
            unstable=entry is not None and expected and entry.unstable,
            reason=entry.reason if entry else None,
            surprise=entry.surprise(verdict.outcome) if entry else None,
            fails_run=not (expected or only_warns or case.level == "advisory"),
            step=verdict.step.number if verdict.step else None,
            observations=trial.observations,
            stderr=trial.output if failed and trial.output else None,
            rerun=self._rerun(case, route),
            seconds=round(seconds, 5),
            **(vars(verdict.mismatch) if verdict.mismatch else {}),
        )

    def _rerun(self, case: Case, route: Route) -> str:
        # An absolute path cannot be taken for a flag.
        file = [] if case.bundled else [str(case.path.absolute())]
        selection = ["--case", case.id, "--route", route]
        return command_line("run", *file, *self.settings.rerun_arguments(self.choice), *selection)


def _as_expected(verdict: Verdict, entry: KnownFailure | None) -> bool:
    if entry is None:
        return verdict.outcome in ("pass", "unsupported")
    return entry.surprise(verdict.outcome) is None


def _is_harmless(verdict: Verdict) -> bool:
    return verdict.outcome == "unsupported" or verdict.kind in ("wrong value", "wrongly refused")


def _file_hash(name: str | None) -> str | None:
    if not (name and Path(name).is_file()):
        return None
    digest = hashlib.sha256()
    with Path(name).open("rb") as file:
        while chunk := file.read(1 << 20):
            digest.update(chunk)
    return digest.hexdigest()
