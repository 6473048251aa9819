"""A model on many releases, each audited once and compared with others as a search needs."""

from contextlib import ExitStack
from pathlib import Path

from conformance.core.engine.both_sides import both_sessions
from conformance.core.engine.session import Session
from conformance.core.errors import ConformanceError
from conformance.core.known import KnownFailures
from conformance.core.settings import Settings
from conformance.numerics.comparing.comparison import ModelRequest, compare_model
from conformance.numerics.comparing.results import SideAudit
from conformance.numerics.comparing.side_audits import NOT_ASKED, audit_side
from conformance.numerics.recording.record import RunError
from conformance.numerics.samples import Samples
from conformance.upgrade.results import Comparison
from conformance.upgrade.with_models import with_models


class ModelReleases:
    """With `values`, a move counts as a change even if the criteria allow it."""

    def __init__(self, path: Path, request: ModelRequest, *, values: bool) -> None:
        self._path, self._request, self._values = path, request, values
        self._samples = Samples(path, request.samples)
        request.criteria.check_names(self._samples.model)
        self._settings: dict[str, Settings] = {}
        self.audits: dict[str, SideAudit] = {}
        self._comparisons: dict[tuple[str, str], Comparison] = {}

    def add(self, settings: Settings) -> None:
        """Its one backend is then known by its label. Raises SetupError if it does not start."""
        (choice,) = settings.backends
        with Session(choice, settings, KnownFailures(())) as session:
            audit = (
                audit_side(session, self._path, self._samples, None)
                if self._request.audit
                else NOT_ASKED
            )
        self._settings[choice.label], self.audits[choice.label] = settings, audit

    def comparison(self, old: str, new: str) -> Comparison:
        if (old, new) not in self._comparisons:
            choices = tuple(self._settings[label].backends[0] for label in (old, new))
            settings = self._settings[new].model_copy(update={"backends": choices})
            with ExitStack() as stack:
                sessions = both_sessions(stack, settings)
                audits = self.audits[old], self.audits[new]
                result = compare_model(sessions, self._path, self._request, audits=audits)
            # Only two releases that both cannot run the model are known to be alike.
            if result.failure and not isinstance(result.failure, RunError):
                raise result.failure
            backends = [session.describe() for session in sessions]
            self._comparisons[old, new] = with_models(None, backends, [result])
        return self._comparisons[old, new]

    def differ(self, old: str, new: str) -> bool:
        (model,) = self.comparison(old, new).models
        # How a release fails to run a model is of no use to anyone who ships it.
        if _is_too_old(self.audits[old]) and _is_too_old(self.audits[new]):
            return False
        if model.worse or model.verdict in ("regression", "fix"):
            return True
        if any(output.moved_too_far for output in model.outputs):
            return True
        if len(self.audits[old].findings) != len(self.audits[new].findings):
            return True
        return self._values and any(output.moved for output in model.outputs)

    def check_any_ran(self) -> None:
        errors = [each.models[0].error for each in self._comparisons.values()]
        if all(errors):
            raise ConformanceError(errors[0])


def _is_too_old(audit: SideAudit) -> bool:
    return not audit.ran and (not audit.checked or any(each.lacks for each in audit.findings))
