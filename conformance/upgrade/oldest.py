"""The oldest release that computes a model rightly."""

from collections.abc import Callable, Iterable
from pathlib import Path

from conformance.core.engine.session import Session
from conformance.core.errors import ConformanceError, SetupError
from conformance.core.known import KnownFailures
from conformance.core.settings import Settings
from conformance.numerics.audit import Audit, audit_model
from conformance.numerics.audit.views.wording import figures
from conformance.numerics.samples import Samples


class Oldest:
    """Faults come and go, so the releases are tried in turn, and not by halves."""

    def __init__(self, path: Path, samples: Samples, say: Callable[[str], None]) -> None:
        self._path, self._samples, self._say = path, samples, say
        self.found: Audit | None = None
        """The first that runs the model and has no finding."""
        self.skipped: list[str] = []
        """Older ones that could not be installed or started."""
        self.later_wrong: list[str] = []
        self.judged = 0

    def search(self, releases: Iterable[Settings], *, every: bool) -> None:
        for settings in releases:
            label = settings.backends[0].label
            try:
                audit = self._audit(settings)
            except SetupError as error:
                self._say(f"skipped {error}")
                self.skipped += [] if self.found else [label]
                continue
            self.judged += 1
            if not (audit and audit.ran and not audit.findings):
                self.later_wrong += [label] if self.found else []
            elif self.found is None:
                self.found = audit
                if not every:
                    return

    def _audit(self, settings: Settings) -> Audit | None:
        (choice,) = settings.backends
        with Session(choice, settings, KnownFailures(())) as session:
            try:
                audit = audit_model(session, self._path, self._samples, to_the_end=True)
            except SetupError:
                raise
            except ConformanceError as error:
                self._say(str(error).splitlines()[0])
                return None
        said = [finding.summary for finding in audit.findings] or ([] if audit.ran else audit.gaps)
        self._say(f"{choice.label}: {'; '.join(said) or f'{audit.verdict}: {figures(audit)}'}")
        return audit
