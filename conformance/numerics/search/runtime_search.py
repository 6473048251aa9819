"""`fuzz --ops` and `fuzz --graphs`: the order of the examples, and what their findings come to."""

import hashlib
import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from conformance.backends.scratch import scratch_folder
from conformance.core.engine.session import Session
from conformance.core.engine.suite import Suite
from conformance.core.files import add_file
from conformance.core.results.model import Result
from conformance.core.searching.drafts import Drafts
from conformance.core.searching.workers import Share
from conformance.core.settings import command_line
from conformance.core.spec import Case, load_spec
from conformance.core.spec.case import Heading
from conformance.numerics.audit import Fault, save_fault
from conformance.numerics.audit.findings import blame_for
from conformance.numerics.audit.script import script_of
from conformance.numerics.search.allowance import Allowance
from conformance.numerics.search.causes import Cause
from conformance.numerics.search.hunt import Batch, Hunt
from conformance.numerics.search.sightings import Sighting
from conformance.numerics.search.sources import SOURCES, Source

# Long enough to keep the driver busy, and short enough to share a deadline among backends.
BATCH = 25


@dataclass(frozen=True)
class News:
    """From a worker, about its present batch."""

    worker: int
    findings: list[Sighting]
    """So far. Tracing may yet replace the last one."""
    finished: Batch | None = None


@dataclass(frozen=True)
class RuntimeSearch:
    """The job of each worker."""

    sources: Sequence[str]
    seed: int
    rounds: int | None
    """None goes on until the time is up."""

    def __call__(self, suite: Suite, share: Share, send: Callable[[News], None]) -> None:
        def keep(findings: list[Sighting]) -> None:
            send(News(share.position, findings))

        with scratch_folder() as folder:
            allowance = Allowance(share.deadline)
            hunts = [Hunt(each, self.seed, folder, keep, allowance) for each in suite.sessions]
            examples = share.of(self._examples())
            while not allowance.is_over and (batch := list(itertools.islice(examples, BATCH))):
                for hunt in hunts:
                    send(News(share.position, [], hunt.search(batch)))

    def _examples(self) -> Iterator[tuple[Source, int]]:
        """Round by round, so that a search that is cut short has tried every source alike."""
        for turn in itertools.islice(itertools.count(), self.rounds):
            for name in self.sources:
                yield from SOURCES[name].turn(turn)


class RuntimeOutcome:
    """Gathers the batches."""

    def __init__(self, search: RuntimeSearch, suite: Suite, out: Path) -> None:
        self.search, self.suite, self.out = search, suite, out
        self.examples = 0
        self.counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.groups: dict[tuple[str, Cause], list[Sighting]] = defaultdict(list)
        self.lines: list[str] = []
        """What to tell the user at the end."""
        self._drafts = Drafts(out)
        self._unfinished: dict[int, list[Sighting]] = {}
        self._evidence: dict[tuple[str, str], tuple[Case, Result]] = {}

    def add(self, news: News) -> None:
        self._unfinished[news.worker] = news.findings
        for finding in news.findings:
            if fault := finding.fault:
                case_id = _case_id(finding.source, fault)
                save = partial(save_fault, fault, self.out, case_id=case_id)
                self._drafts.add((case_id, fault.kind), finding.cause.name, save)
        if news.finished:
            self._count(news.finished)

    def _count(self, batch: Batch) -> None:
        self.examples += batch.examples
        for (source, count), runs in batch.counts.items():
            self.counts[batch.backend, source][count] += runs
        for case, result in batch.evidence:
            if result.fails_run or (batch.backend, case.id) not in self._evidence:
                self._evidence[batch.backend, case.id] = case, result
        self._group(batch.findings)

    def _group(self, findings: list[Sighting]) -> None:
        for finding in findings:
            self.groups[finding.backend, finding.cause].append(finding)

    def checked(self, backend: str) -> int:
        runs = (runs for (on, _), runs in self.counts.items() if on == backend)
        return sum(each["right"] + each["failed"] for each in runs)

    @property
    def done(self) -> float:
        if self.search.rounds is None:
            return 0
        each_round = sum(SOURCES[name].weight for name in self.search.sources)
        return self.examples / (self.search.rounds * each_round * len(self.suite.sessions))

    @property
    def state(self) -> str:
        return f"examples: {self.examples:,}, causes of failure: {len(self.groups)}"

    def results(self) -> list[tuple[Case, Result]]:
        """Saves the smallest finding of each cause, and replays it from its file."""
        for findings in self._unfinished.values():
            self._group(findings)
        results = list(self._evidence.values())
        for session in self.suite.sessions:
            label = session.choice.label
            counts = {name: runs for (on, name), runs in self.counts.items() if on == label}
            totals = sorted(sum(counts.values(), Counter[str]()).items(), key=lambda c: -c[1])
            self.lines.append(f"{label}: runs: {', '.join(f'{n:,} {what}' for what, n in totals)}")
            results += [self._searched(session, name, runs) for name, runs in counts.items()]
            groups = [group for (on, _), group in self.groups.items() if on == label]
            results += [self._saved(session, group) for group in sorted(groups, key=len)[::-1]]
        self._drafts.remove()
        return results

    def _searched(self, session: Session, source: str, runs: Counter[str]) -> tuple[Case, Result]:
        """Stands for the examples that were right; the others have results of their own."""
        title = f"Drawn examples of {source} agree with the evaluator"
        heading = Heading.model_construct(id=f"fuzz/{source}/drawn", title=title, routes=("first",))
        mode = "--ops" if SOURCES[source].one_operator else "--graphs"
        choice = ["--only", source, "--seed", str(self.search.seed)]
        backend = self.suite.settings.rerun_arguments(session.choice)
        result = Result(
            id=heading.id,
            backend=session.choice.label,
            route=session.driver.routes[0],
            level="core",
            outcome="pass" if runs["right"] else "unsupported",
            message=None if runs["right"] else f"each run was {' or '.join(sorted(runs))}",
            rerun=command_line("fuzz", mode, *choice, *backend),
        )
        return Case(heading, (), Path("drawn"), 1), result

    def _saved(self, session: Session, group: list[Sighting]) -> tuple[Case, Result]:
        traced = [(finding.fault, finding) for finding in group if finding.fault]
        fault, finding = min(traced, key=lambda pair: _size(pair[0]))
        spec = save_fault(fault, self.out, finding.cause.name, _case_id(finding.source, fault))
        [case] = load_spec(spec)
        result = session.run(case, session.routes(case)[0])
        script = add_file(spec.with_suffix(".py"), script_of(fault, case, result, session))
        if not result.failed:
            cause = f"{spec} gave {fault.kind} in the search, but not when run alone"
            session.note_incident(cause, [], "", f"{case.id}@{result.route}")
        known = f", the known fault {finding.cause.known}" if finding.cause.known else ""
        cure = f", {finding.cause.cure.in_words}" if finding.cause.cure else ""
        what = f"{fault.kind} in {' then '.join(fault.operators) or 'a whole model'}{known}{cure}"
        self.lines.append(f"  {len(group):,} of {what}: {spec}, {script.name}")
        blamed = {"blame": blame_for(fault, session), "fault": finding.cause.known}
        return case, result.model_copy(update=blamed if result.failed else {})


def _case_id(source: str, fault: Fault) -> str:
    digest = hashlib.sha256(fault.subject.content + str(fault.options.kernels).encode()).hexdigest()
    return f"fuzz/{source}/found-{digest[:8]}"


def _size(fault: Fault) -> tuple[int, int, int, bytes]:
    inputs = sum(array.nbytes for step in fault.steps for array in step)
    content = fault.subject.content
    return len(fault.operators), len(fault.steps), inputs + len(content), content
