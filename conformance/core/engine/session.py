"""One backend for the length of a run: its results, whose fault each is, and what is known."""

import time
from dataclasses import replace
from pathlib import Path

from conformance.core.earned.runtime_faults import doubt_of_fault
from conformance.core.engine.blame import Arbiter
from conformance.core.engine.computed import Computed
from conformance.core.engine.connection import Connection, Ended, is_harmless
from conformance.core.engine.effects import confirmed_effect
from conformance.core.engine.fault_evidence import fault_evidence
from conformance.core.engine.forms import Forms
from conformance.core.engine.likeness import Run
from conformance.core.engine.model_files import file_hash
from conformance.core.engine.options import require_options
from conformance.core.engine.plants import Plants
from conformance.core.engine.recorded_models import on_other_model, other_model
from conformance.core.engine.subsets import as_lack
from conformance.core.engine.trial import Trial
from conformance.core.engine.unsupported import needs_confirming, unfounded
from conformance.core.engine.untested import why_untested
from conformance.core.engine.verdict import Verdict
from conformance.core.known import KnownFailures, Status
from conformance.core.results.costs import costs_of
from conformance.core.results.describing import describe_case
from conformance.core.results.misused import laid_on_misuse
from conformance.core.results.model import BackendInfo, Result
from conformance.core.settings import BackendChoice, Settings, command_line
from conformance.core.spec import Case
from conformance.core.vocabulary import ReasonCode, Route


class Session(Connection):
    def __init__(self, choice: BackendChoice, settings: Settings, known: KnownFailures) -> None:
        super().__init__(choice, settings)
        self.arbiter, self._plants, self._forms = Arbiter(self), Plants(self), Forms(self)
        self._next: tuple[Case, Route] | None = None
        self._planned: dict[tuple[Case, Route], Trial] = {}
        try:
            self.runtime = self.arbiter.runtime()
            self.known = known.for_backend(
                choice.name,
                self.driver.binding_version,
                self.driver.runtime_version,
                platform=self.platform,
                catalogued_as=self.runtime,
            )
            self.device = require_options(self)
        except BaseException:
            self.close(abort=True)
            raise

    def close(self, *, abort: bool = False) -> None:
        try:
            super().close(abort=abort)
        finally:
            self.arbiter.close()

    def describe(self) -> BackendInfo:
        driver = self.driver
        library = Path(driver.library or "")
        is_here = library.is_file() and not driver.remote
        return BackendInfo(
            name=self.choice.label,
            library_sha256=file_hash(library) if is_here else None,
            capabilities={
                "ops": driver.ops,
                "routes": list(driver.routes),
                "features": list(driver.features),
            },
            kernels=self.options.kernels,
            delegate=self.options.delegate or None,
            device=self.device,
            platform=self.platform,
            **driver.model_dump(include=BackendInfo.model_fields.keys() - {"platform"}),
        )

    def comes_next(self, case: Case, route: Route) -> None:
        """Name the case that follows the next `run`, to be planned while the driver works."""
        self._next = case, route

    def run(self, case: Case, route: Route, tensor_folder: Path | None = None) -> Result:
        started = time.perf_counter()
        seeks_leak = case.uses("leak")
        if seeks_leak and "allocations" not in self.driver.extensions:
            # Memory that earlier cases freed would absorb a leak.
            self.restart()
        ended, status = self._judged(case, route, tensor_folder)
        if ended.ran_before and not status.as_expected:
            shared, was_excused = ended, not status.fails
            ended, status = self._judged(case, route, tensor_folder)
            if shared.verdict.failed and not (was_excused or status.fails):
                self._note_alone(f"{case.id}@{route}", shared)
        if seeks_leak and ended.computed.ok and (doubt := self._plants.confirm(case)).mismatch:
            ended, status = Ended(Computed(doubt)), self.known.status(case, route, doubt.symptom)
        self._supervisor.count(ended.verdict.outcome)
        return self._result(case, route, ended, status, time.perf_counter() - started)

    def rerun(self, case: Case, route: Route) -> Result:
        """Many failures in a row are expected here, and are no sign of a broken driver."""
        self._supervisor.count("pass")
        return self.run(case, route)

    def _judged(self, case: Case, route: Route, folder: Path | None) -> tuple[Ended, Status]:
        ended = self._attempt(case, route, folder)
        if needs_confirming(case, ended.verdict):
            ended = self._confirmed(case, route, ended)
        if malformed := self._forms.laid_on_driver(ended.verdict, route):
            ended = replace(ended, computed=Computed(malformed))
        if ended.verdict.code == "no-effect":
            run = Run(case, route, self, ended.computed)
            ended.computed.verdict = confirmed_effect(self.arbiter, self._plants, run)
        if (mismatch := why_untested(self, self.device, case, route, ended.computed)) is not None:
            ended = Ended(Computed(Verdict("unsupported", None, mismatch)))
        if lack := as_lack(Run(case, route, self, ended.computed)):
            ended = Ended(Computed(lack))
        catalogued, doubt = self.known.catalogued(case), None
        if catalogued and ended.verdict.failed:
            run = Run(case, route, self, ended.computed)
            doubt = doubt_of_fault(fault_evidence(self.arbiter, catalogued, run))
        return ended, self.known.status(case, route, ended.verdict.symptom, doubt)

    def _attempt(self, case: Case, route: Route, folder: Path | None = None) -> Ended:
        is_suspect = self.known.may_corrupt(case, route)
        only_miscomputes = not is_suspect and self.known.catalogued(case) is not None
        survives = is_harmless if only_miscomputes else _is_unsupported
        trial = None if folder else self._planned.pop((case, route), None)
        folder = folder or self.settings.tensor_folder
        trial = trial or self._trial(route, folder, invariants=not case.built)
        trial.begin(case)
        self._work_ahead()
        return self._finish(trial, f"{case.id}@{route}", survives, is_suspect=is_suspect)

    def _confirmed(self, case: Case, route: Route, first: Ended) -> Ended:
        """A case that the driver or the binding turned down is a failure, unless that holds up."""
        again = self._attempt(case, route)
        if again.verdict.failed and self.known.entry(case.id, route):
            return again
        run = Run(case, route, self, first.computed)
        if verdict := unfounded(self.arbiter, run, again.verdict):
            return Ended(Computed(verdict), first.observations)
        return first

    def _work_ahead(self) -> None:
        upcoming, self._next = self._next, None
        if upcoming:
            case, route = upcoming
            trial = self._trial(route, self.settings.tensor_folder, invariants=not case.built)
            trial.plan_ahead(case)
            self._planned = {upcoming: trial}

    def _note_alone(self, key: str, shared: Ended) -> None:
        verdict = shared.verdict
        assert verdict.mismatch is not None
        cause = f"{key} gave {verdict.outcome} but not when run alone: {verdict.mismatch.message}"
        self.note_incident(cause, shared.ran_before, shared.computed.output, key, verdict.code)

    def _incident_reason(self, code: ReasonCode | None) -> str | None:
        listed = self.known.incident_entry(code)
        return listed.entry.reason if listed else None

    def _result(
        self, case: Case, route: Route, ended: Ended, status: Status, seconds: float
    ) -> Result:
        verdict = ended.verdict
        result = Result(
            id=case.id,
            backend=self.choice.label,
            route=route,
            level=case.level,
            outcome=verdict.outcome,
            kind=verdict.kind,
            known=status.known,
            unstable=status.unstable,
            reason=status.reason,
            fault=status.fault,
            blame=status.blame if verdict.failed else None,
            surprise=status.surprise,
            fails_run=status.fails and case.level != "advisory",
            step=verdict.step.number if verdict.step else None,
            observations=ended.observations,
            costs=list(costs_of(ended.computed.timings, route)),
            stderr=(verdict.failed and ended.computed.output) or None,
            rerun=self._rerun(case, route),
            seconds=round(seconds, 5),
            **(vars(verdict.mismatch) if verdict.mismatch else {}),
        )
        if not verdict.failed:
            return result
        if verdict.outcome != "error" and (model := other_model(case)):
            return on_other_model(result, model)
        result = laid_on_misuse(result, describe_case(case).steps)
        sources = [
            each.source for each in self.driver.preconditions if each.misuse == result.misuse
        ]
        run = Run(case, route, self, ended.computed)
        blame = result.blame or self.arbiter.blame(run, result.misuse)
        return result.model_copy(update={"blame": blame, "documented": next(iter(sources), None)})

    def _rerun(self, case: Case, route: Route) -> str:
        # An absolute path cannot be taken for a flag.
        file = [] if case.bundled else [str(case.path.absolute())]
        selection = ["--case", case.id, "--route", route]
        return command_line("run", *file, *self.settings.rerun_arguments(self.choice), *selection)


def _is_unsupported(verdict: Verdict) -> bool:
    return verdict.outcome == "unsupported"
