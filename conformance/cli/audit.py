"""`audit`: does this runtime compute my model rightly?"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from conformance.cli.options import FILE, choice_options, driver_options, make_settings
from conformance.cli.outputs import take_files
from conformance.cli.progress import progress
from conformance.cli.samples import ManyFilesCommand, sample_options, take_samples
from conformance.core.earned.exits import Exit
from conformance.core.engine.options import require_options
from conformance.core.engine.session import Session
from conformance.core.engine.suite import Suite
from conformance.core.errors import ConformanceError
from conformance.core.files import check_folder
from conformance.core.interrupts import held
from conformance.core.models import read_model
from conformance.core.printable import one_line, printable
from conformance.core.project import Project
from conformance.core.report.formats import AUDIT
from conformance.core.run_options import RunOptions
from conformance.numerics.audit import Audit, AuditReport, audit_model
from conformance.numerics.audit.results import NotAudited
from conformance.numerics.audit.views.markdown import audit_markdown
from conformance.numerics.audit.views.page import audit_page
from conformance.numerics.audit.views.terminal import print_audit
from conformance.numerics.audit.views.wording import conclusion
from conformance.numerics.samples import SampleRequest, Samples

_MOST_THREADS = 256
_STYLES = {Exit.RIGHT: "bold green", Exit.UNCHECKED: "bold yellow"}


@click.command("audit", cls=ManyFilesCommand, short_help="Check each operator of your model.")
@click.argument("models", metavar="MODEL...", nargs=-1, required=True, type=Path)
@choice_options
@sample_options
@driver_options
@click.option(
    "--threads",
    type=click.IntRange(1, _MOST_THREADS),
    metavar="N",
    help="Ask for N threads. Default: the binding's own.",
)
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

    Exits 0 if everything was checked and is right, 1 on a finding, 2 if a model, a sample, the
    call or the set-up is wrong, and 3 if nothing is wrong but something went unchecked.
    """
    files = take_files(flags, AUDIT)
    check_folder(out)
    request = take_samples(flags)
    allowed = flags.pop("allow_unchecked") or Project().settings.allow_unchecked
    console, audits, errors = Console(), list[Audit](), list[NotAudited]()
    options, complete = RunOptions(threads=threads), False
    with Suite(make_settings(**flags)) as suite:
        for session in suite.sessions if options.given else ():
            require_options(session, options)
        try:
            for path in dict.fromkeys(models):
                for result in _audits(suite.sessions, path, request, options, out, allowed):
                    if isinstance(result, Audit):
                        audits.append(result)
                        print_audit(result, console)
                    else:
                        errors.append(result)
                        click.echo(f"error: {printable(result.message)}", err=True)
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


def _audits(
    sessions: Sequence[Session],
    path: Path,
    request: SampleRequest,
    options: RunOptions,
    out: Path,
    allowed: Sequence[str],
) -> Iterator[Audit | NotAudited]:
    try:
        # The reader says best what is wrong with a damaged model.
        read_model(path)
        samples = Samples(path, request)
    except ConformanceError as error:
        yield _not_audited(path, None, error)
        return
    for session in sessions:
        label = session.choice.label
        try:
            with _progress(f"{path.name} on {label}", len(samples)) as advance:
                result = audit_model(
                    session,
                    path,
                    samples,
                    options=options,
                    out=out,
                    progress=advance,
                    allow_unchecked=allowed,
                    to_the_end=True,
                )
            yield result
        except ConformanceError as error:
            yield _not_audited(path, label, error)


def _not_audited(path: Path, backend: str | None, error: ConformanceError) -> NotAudited:
    message = str(error) if path.name in str(error) else f"{path}: {error}"
    return NotAudited(model=str(path), backend=backend, message=message)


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
