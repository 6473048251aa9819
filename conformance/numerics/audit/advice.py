"""What to do next: an audit's remedies, its files to send, and the faults that may yet come."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from conformance.core.engine.session import Session
from conformance.core.errors import ConformanceError
from conformance.core.files import add_file
from conformance.core.known import KnownFailures
from conformance.core.limits import MIB
from conformance.core.models import read_model
from conformance.core.spec import load_spec
from conformance.numerics.audit.auditing import Audited, audited
from conformance.numerics.audit.faults import Fault
from conformance.numerics.audit.findings import known_fault
from conformance.numerics.audit.remedies import Remedies, Trials
from conformance.numerics.audit.results import Audit, Finding, MetTrigger
from conformance.numerics.audit.script import script_of
from conformance.numerics.samples import Samples
from conformance.numerics.triggers.exposure import exposures

# A script holds its model and inputs as text.
_LARGEST_SCRIPT = 32 * MIB


def advised(
    found: Audited,
    session: Session,
    path: Path,
    samples: Samples,
    remedies: Remedies,
    meets_expected: Callable[[Session], bool | None] | None = None,
) -> Audit:
    """Nothing here runs on the session itself, or changes the verdict."""
    audit = found.audit

    def audit_on(other: Session) -> Audited:
        return audited(other, path, samples, to_the_end=True)

    trials = Trials(session, found.options, found, audit_on, meets_expected)
    with_files = [
        _with_files(*pair, session) for pair in zip(audit.findings, found.faults, strict=False)
    ]
    return audit.model_copy(
        update={
            "findings": with_files or audit.findings,
            "triggers": _triggers(found, session, path),
            "remedies": trials.remedies(remedies),
        }
    )


def _triggers(found: Audited, session: Session, path: Path) -> list[MetTrigger]:
    seen = {finding.known.id for finding in found.audit.findings if finding.known}
    return [
        MetTrigger(
            **known_fault(each.fault).model_dump(), reach=each.reach, places=each.places[each.reach]
        )
        for each in exposures(read_model(path).graphs, session.runtime, found.options)
        if each.fault.id not in seen
    ]


def _with_files(finding: Finding, fault: Fault, session: Session) -> Finding:
    """A runtime that is only too old has nothing to be reported."""
    if not finding.spec or fault.lacks_code:
        return finding
    spec = Path(finding.spec)
    arrays = (file for file in spec.parent.glob("*.npy") if Path(file.stem).stem == spec.stem)
    files = [spec.with_suffix(".tflite"), spec, *sorted(arrays)]
    script = None
    if sum(file.stat().st_size for file in files) <= _LARGEST_SCRIPT:
        with suppress(ConformanceError, OSError):
            script = _script(fault, spec, session)
    send = [file.as_posix() for file in (script, *files) if file]
    return finding.model_copy(update={"send": send, "script": script and script.as_posix()})


def _script(fault: Fault, spec: Path, session: Session) -> Path:
    (case,) = load_spec(spec)
    with Session(session.choice, session.settings, KnownFailures(())) as own:
        result = own.run(case, own.routes(case)[0])
        return add_file(spec.with_suffix(".py"), script_of(fault, case, result, own))
