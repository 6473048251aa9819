"""`audit`: does this runtime compute my model rightly?"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from conformance.backends.scratch import scratch_folder
from conformance.cli.compared_models import (
    activity,
    criteria_options,
    remedies_option,
    take_criteria,
)
from conformance.cli.meanings import meanings_option
from conformance.cli.options import (
    FILE,
    choice_options,
    driver_options,
    make_settings,
    threads_option,
)
from conformance.cli.outputs import take_files
from conformance.cli.progress import progress
from conformance.cli.samples import ManyFilesCommand, named_path, sample_options, take_samples
from conformance.core.earned.exits import Exit
from conformance.core.engine.options import require_options
from conformance.core.engine.session import Session
from conformance.core.engine.suite import Suite
from conformance.core.errors import ConformanceError
from conformance.core.files import check_folder
from conformance.core.interrupts import held
from conformance.core.models import read_model
from conformance.core.models.bundles import ModelFile, models_in
from conformance.core.printable import one_line, printable
from conformance.core.project import Project
from conformance.core.report.formats import AUDIT
from conformance.core.run_options import RunOptions
from conformance.numerics.audit import Audit, AuditReport
from conformance.numerics.audit.advice import advised
from conformance.numerics.audit.auditing import audited
from conformance.numerics.audit.remedies import Remedies
from conformance.numerics.audit.results import NotAudited
from conformance.numerics.audit.views.markdown import audit_markdown
from conformance.numerics.audit.views.page import audit_page
from conformance.numerics.audit.views.terminal import print_audit
from conformance.numerics.audit.views.wording import conclusion
from conformance.numerics.comparing.criteria import Criteria
from conformance.numerics.comparing.expected import Expected, ExpectedFiles
from conformance.numerics.samples import SampleRequest, Samples

_STYLES = {Exit.RIGHT: "bold green", Exit.UNCHECKED: "bold yellow"}


@click.command("audit", cls=ManyFilesCommand, short_help="Check each operator of your model.")
@click.argument("models", metavar="MODEL...", nargs=-1, required=True, type=Path)
@choice_options
@sample_options
@meanings_option
@click.option(
    "--expect",
    multiple=True,
    type=named_path,
    metavar="[NAME=]PATH...",
    help="The original model's outputs for these samples: .npy or .npz files.",
)
@criteria_options
@driver_options
@threads_option
@remedies_option
@click.option(
    "--allow-unchecked",
    multiple=True,
    metavar="OPERATOR",
    help="Pass even if operators of this name go unchecked. Repeatable.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="audit-findings",
    show_default=True,
    help="Where findings are saved, each as a small model and a spec.",
)
@click.option("--json", "json_file", type=FILE, help="Write the JSON report.")
@click.option("--html", "html_file", type=FILE, help="Write a page that works offline.")
@click.option("--markdown", "markdown_file", type=FILE, help="Write a summary for GitHub.")
def audit(models: tuple[Path, ...], out: Path, threads: int | None, **flags: Any) -> None:
    """Check that a runtime computes models rightly, against an independent evaluator.

    Exits 0 if everything was checked and is right, 1 on a finding or outputs that miss --expect, 2
    if a model, a sample, the call or the set-up is wrong, and 3 if nothing is wrong but something
    went unchecked.
    """
    files = take_files(flags, AUDIT)
    check_folder(out)
    request, criteria, expect = take_samples(flags), take_criteria(flags), flags.pop("expect")
    if criteria != Criteria() and not expect:
        raise click.UsageError("--top-k, --threshold and the tolerances need --expect")
    allowed = flags.pop("allow_unchecked") or Project().settings.allow_unchecked
    console, options, complete = Console(), RunOptions(threads=threads), False
    job = _Job(console, request, options, out, allowed, expect, criteria, flags.pop("remedies"))
    audits, errors = job.audits, job.errors
    with Suite(make_settings(**flags)) as suite:
        for session in suite.sessions if options.given else ():
            require_options(session, options)
        try:
            for path in dict.fromkeys(models):
                job.audit_all_in(path, suite.sessions)
            complete = True
        except KeyboardInterrupt:
            suite.close(abort=True)

    tool = version("tflite-conformance")
    report = AuditReport(
        version=1, tool_version=tool, complete=complete, audits=audits, errors=errors
    )
    with held():
        files.write(
            json=lambda: report.model_dump_json(indent=1) + "\n",
            html=lambda: audit_page(report),
            markdown=lambda: audit_markdown(report),
        )
    console.print(conclusion(report), style=_STYLES.get(report.status, "bold red"))
    if report.status is Exit.UNCHECKED:
        _name_unused(allowed, audits)
    raise SystemExit(report.status)


@dataclass
class _Job:
    console: Console
    request: SampleRequest
    options: RunOptions
    out: Path
    allowed: Sequence[str]
    expect: ExpectedFiles
    criteria: Criteria
    remedies: Remedies
    audits: list[Audit] = field(default_factory=list)
    errors: list[NotAudited] = field(default_factory=list)

    def audit_all_in(self, named: Path, sessions: Sequence[Session]) -> None:
        with self._errors_of(ModelFile(str(named), named)), scratch_folder() as folder:
            for file in models_in(named, folder):
                with self._errors_of(file):
                    self._audit_on_each(file, sessions)

    def _audit_on_each(self, file: ModelFile, sessions: Sequence[Session]) -> None:
        # The reader says best what is wrong with a damaged model.
        read_model(file.path)
        samples = Samples(file.path, self.request)
        expected = Expected(file.path, samples, self.expect, self.criteria) if self.expect else None
        for session in sessions:
            with self._errors_of(file, session.choice.label):
                self._audit(file, session, samples, expected)

    def _audit(
        self, file: ModelFile, session: Session, samples: Samples, expected: Expected | None
    ) -> None:
        """The verdict is kept, whatever becomes of the advice."""
        path, audits = file.path, self.audits
        with _progress(f"{path.name} on {session.choice.label}", len(samples)) as advance:
            found = audited(
                session,
                path,
                samples,
                options=self.options,
                out=self.out,
                progress=advance,
                allow_unchecked=self.allowed,
                to_the_end=True,
            )
        found = found._replace(audit=found.audit.model_copy(update={"model": file.name}))
        audits.append(found.audit)
        try:
            with activity() as show:
                show(f"{path.name}: working out what to do next")
                audits[-1] = advised(
                    found,
                    session,
                    path,
                    samples,
                    self.remedies,
                    expected.are_met if expected else None,
                )
                if expected:
                    judged = expected.judged(audits[-1], session, self.options)
                    audits[-1] = audits[-1].model_copy(update={"expected": judged})
        finally:
            print_audit(audits[-1], self.console)

    @contextmanager
    def _errors_of(self, file: ModelFile, backend: str | None = None) -> Iterator[None]:
        try:
            yield
        except ConformanceError as error:
            message = file.shown(str(error))
            if Path(file.name).name.partition(":")[0] not in message:
                message = f"{file.name}: {message}"
            self.errors.append(NotAudited(model=file.name, backend=backend, message=message))
            click.echo(f"error: {printable(message)}", err=True)


@contextmanager
def _progress(title: str, samples: int) -> Iterator[Callable[[int], None]]:
    with progress() as update:
        update(0, title := one_line(title))
        yield lambda done: update(done / samples, f"{title}: {done} of {samples} samples")


def _name_unused(allowed: Sequence[str], audits: Sequence[Audit]) -> None:
    """It is no error, since one list may serve many models, and such a name allows nothing."""
    names = {result.name for each in audits for result in each.results}
    for name in sorted(set(allowed) - names):
        note = f"--allow-unchecked {name} allows nothing: no model has an operator of that name"
        click.echo(f"note: {one_line(note)}", err=True)
