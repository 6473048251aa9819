"""What cures a model's findings. Each remedy is tried on the model, in a process of its own."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from packaging.version import Version

from conformance.backends.descriptions import DISTRIBUTIONS
from conformance.backends.environments import Patience, released_versions
from conformance.core.catalogue import all_faults
from conformance.core.catalogue.runtimes import LINE_NAMES, MEASURED
from conformance.core.engine.session import Session
from conformance.core.errors import ConformanceError
from conformance.core.known import KnownFailures
from conformance.core.run_options import CPU_KERNELS, PLAINEST, UNCHOSEN, RunOptions
from conformance.core.settings import BackendChoice, choose_backends
from conformance.numerics.audit.auditing import Audited
from conformance.numerics.audit.examination import examine
from conformance.numerics.audit.findings import blame_for
from conformance.numerics.audit.results import Audit, Remedy

Remedies = Literal["all", "installed", "none"]
"""`installed` tries no release that would need a package index."""

# Seconds for the index to answer at all, and then for every installation together.
_ANSWER, _INSTALLING = 8, 120
_MOST_FAILED_INSTALLS = 2
_DISTRIBUTION = LINE_NAMES["litert"]


@dataclass
class Trials:
    session: Session
    options: RunOptions
    found: Audited
    audit_on: Callable[[Session], Audited]
    """The same model and samples."""
    meets_expected: Callable[[Session], bool | None] | None

    def remedies(self, which: Remedies) -> list[Remedy]:
        if which == "none" or not self.found.audit.findings:
            return []
        self._faults = [fault for fault in self.found.faults if fault.unreduced is None]
        tried = [*self._other_options(), *self._other_releases(which)]
        return sorted(tried, key=lambda remedy: remedy.outcome != "works")

    def _other_options(self) -> Iterator[Remedy]:
        asked, cured = self.options, False
        on_a_delegate = bool(asked.given.keys() - {"kernels", "threads"})
        device = self.found.audit.device
        in_fp16 = device and device.precision == "fp16" and asked.precision != "fp32"
        changes = [RunOptions(precision="fp32")] if in_fp16 else []
        changes += [RunOptions(k) for k in CPU_KERNELS if k != asked.kernels or on_a_delegate]
        changes += [RunOptions(threads=1)] if asked.threads != 1 else []
        for change in changes:
            # The reference kernels are too slow to ship, if the builtin ones will do.
            if change.kernels == "reference" and cured:
                continue
            options = change.over(RunOptions(threads=asked.threads) if change.kernels else asked)
            remedy = self._tried(change.in_words, self.session.choice, options, change.flags)
            cured |= change.kernels == PLAINEST and remedy.outcome == "works"
            may_be_the_default = (
                not (asked.kernels or on_a_delegate) and options.kernels == "xnnpack"
            )
            if remedy.outcome == "works" or (remedy.outcome == "fails" and not may_be_the_default):
                yield remedy

    def _other_releases(self, which: Remedies) -> Iterator[Remedy]:
        """The nearest newer one, and the nearest older."""
        choice, runtime = self.session.choice, self.session.runtime
        is_a_wheel = choice.name in DISTRIBUTIONS and runtime.line in ("litert", "tflite-runtime")
        if not (is_a_wheel and runtime.version) or choice.binding_source:
            return
        versions, self._patience = self._versions(which)
        own = Version(runtime.version if runtime.line == "litert" else "0")
        findings = self.found.audit.findings
        known = {finding.known.id for finding in findings if finding.known}
        affected = {v for f in all_faults() if f.id in known for v in f.releases["litert"]}
        hopeful = [version for version in versions if str(version) not in affected]
        newer, older = [v for v in hopeful if v > own], [v for v in hopeful[::-1] if v < own]
        self._releases: dict[Version, Remedy] = {}
        for side in (newer, [] if any(finding.lacks for finding in findings) else older):
            self._find_nearest(side)
        tried = [remedy for _, remedy in sorted(self._releases.items())]
        working = [version for version, each in self._releases.items() if each.outcome == "works"]
        nearest = (
            min((v for v in working if v > own), default=None),
            max((v for v in working if v < own), default=None),
        )
        yield from (self._releases[version] for version in nearest if version)
        yield from (remedy for remedy in tried if remedy.outcome != "works")

    def _versions(self, which: Remedies) -> tuple[list[Version], Patience]:
        measured = list(map(Version, MEASURED["litert"]))
        try:
            with Patience(_ANSWER if which == "all" else 0):
                since = released_versions(
                    _DISTRIBUTION, self.session.choice.python, f">{measured[-1]}"
                )
        except ConformanceError:
            return measured, Patience(0)
        return [*measured, *since], Patience(_INSTALLING)

    def _find_nearest(self, versions: Sequence[Version]) -> None:
        """In ever longer strides, and then back by halves, since each try is an installation."""
        left, stride, found = list(versions), 1, False
        while left:
            at = len(left) // 2 if found else min(stride, len(left)) - 1
            outcome = self._release(left[at]).outcome
            if outcome == "works":
                left, found = left[:at], True
            elif outcome == "fails":
                left, stride = left[at + 1 :], stride * 2
            else:
                del left[at]

    def _release(self, version: Version) -> Remedy:
        own = self.session.choice
        name = "litert" if own.name == "tflite-runtime" else own.name
        (choice,) = choose_backends([f"{name}=={version}"], python=own.python)
        if sum(r.outcome == "not tried" for r in self._releases.values()) >= _MOST_FAILED_INSTALLS:
            self._patience.seconds = 0
        with self._patience:
            flags = ["--backend", choice.label]
            remedy = self._tried(f"{_DISTRIBUTION} {version}", choice, self.options, flags)
        return self._releases.setdefault(version, remedy)

    def _tried(
        self, change: str, choice: BackendChoice, options: RunOptions, flags: list[str]
    ) -> Remedy:
        remedy = Remedy(change=change, flags=flags, outcome="fails")
        settings = self.session.settings.model_copy(update={"options": UNCHOSEN})
        choice = choice.model_copy(update={"options": options})
        try:
            session = Session(choice, settings, KnownFailures(()))
        except ConformanceError as error:
            # Without its name, releases that are alike in this share a line of the report.
            why = str(error.__cause__ or error).splitlines()[0].removeprefix(f"{choice.label} ")
            return _with(remedy, outcome="not tried", detail=why)
        with session:
            try:
                return self._judged(remedy, session)
            except ConformanceError as error:
                return _with(remedy, detail=str(error).splitlines()[0])

    def _judged(self, remedy: Remedy, session: Session) -> Remedy:
        # A finding's own few operators rule most remedies out at once.
        for fault in self._faults:
            found = examine(session, fault.graphs, fault.steps).faults
            # Their results are outputs, which the model itself may not need the binding to give.
            if again := [each for each in found if blame_for(each, session) != "binding"]:
                return _with(remedy, detail=f"{again[0].kind} in {' then '.join(fault.operators)}")
        audit = self.audit_on(session).audit
        if audit.findings:
            return _with(remedy, detail=audit.findings[0].title)
        if not _checks_as_much(audit, self.found):
            return _with(remedy, detail="less of the model can be checked")
        return _with(
            remedy,
            outcome="works",
            detail=f"{audit.checked:,} of {audit.operators:,} operators checked and right",
            meets_expected=self.meets_expected(session) if self.meets_expected else None,
        )


def _with(remedy: Remedy, **changes: object) -> Remedy:
    return remedy.model_copy(update=changes)


def _checks_as_much(audit: Audit, before: Audited) -> bool:
    """A wrong value that is no longer looked at is not cured."""
    judged: set[tuple[int, int]] = {
        place
        for fault in before.faults
        if fault.deviation and not fault.agreed
        for place in (*fault.places, *fault.elsewhere)
    }
    judged |= {each.place for each in before.audit.results if each.status == "right"}
    if not judged.isdisjoint(each.place for each in audit.unchecked):
        return False
    return audit.ran and (not audit.gaps or bool(before.audit.gaps))
