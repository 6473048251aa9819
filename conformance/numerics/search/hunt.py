"""Searching one backend's runtime with drawn models, and tracing what goes wrong to its cause."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from conformance.core.engine.connection import OutOfTimeError
from conformance.core.engine.session import Session
from conformance.core.errors import SetupError
from conformance.core.paths import TESTDATA
from conformance.core.results.model import Result
from conformance.core.run_options import CPU_KERNELS, NO_DELEGATE, PLAINEST, Kernels, RunOptions
from conformance.core.spec import Case, CaseBuilder
from conformance.core.vocabulary import Effect
from conformance.numerics import audit
from conformance.numerics.evaluator import Uncovered
from conformance.numerics.recipes import Drawn
from conformance.numerics.search.allowance import Allowance
from conformance.numerics.search.causes import Cause
from conformance.numerics.search.drawn_runs import DrawnRun, DrawnRunner
from conformance.numerics.search.evidence import Evidence
from conformance.numerics.search.screening import Solved
from conformance.numerics.search.sightings import Sighting, Sorter, as_drawn
from conformance.numerics.search.sources import Source
from conformance.numerics.search.tapes import shrunk

# Examples that look alike before shrinking may still have different causes.
_TRACED_PER_LOOK = 2


@dataclass(frozen=True)
class Batch:
    """What some examples came to on one backend."""

    backend: str
    examples: int
    counts: Counter[tuple[str, str]]
    """The runs, by source and by what each counts as, such as right, failed or declined."""
    findings: list[Sighting]
    evidence: list[tuple[Case, Result]]


@dataclass(frozen=True)
class _Origin:
    source: Source
    tape: bytes


class Hunt:
    def __init__(
        self,
        session: Session,
        seed: int,
        folder: Path,
        keep: Callable[[list[Sighting]], None] = lambda _: None,
        allowance: Allowance | None = None,
    ) -> None:
        """`folder` is for the models. `keep` is told a batch's findings whenever they change."""
        self.session, self.seed, self._keep = session, seed, keep
        self._allowance, self._drawn = allowance or Allowance(), 0
        chosen = session.options.kernels
        tried = dict.fromkeys((*CPU_KERNELS, chosen or PLAINEST))
        self._offered = offered = [kernels for kernels in tried if _offers(session, kernels)]
        if chosen and chosen not in offered:
            raise SetupError(f"{session.choice.label}: it cannot choose the {chosen} kernels")
        distinct = offered[:1] if session.runtime.is_micro else offered
        if session.options.delegate and PLAINEST in offered:
            distinct = [PLAINEST]
        self.kernels: Sequence[Kernels | None] = [chosen] if chosen or not offered else distinct
        limits = (each for each in session.driver.limits if each.what == "element-types")
        self._lacked_types = {dtype for limit in limits for dtype in limit.types}
        self._runner = DrawnRunner(session, folder)
        self._evidence = Evidence(self._runner)
        self._sorter = Sorter(session, self._runner, self._evidence)
        self._traced: dict[Hashable, list[Cause]] = {}
        self._counts = Counter[tuple[str, str]]()
        self._findings: list[Sighting] = []
        self._suspects: list[tuple[_Origin, DrawnRun]] = []

    def search(self, examples: Sequence[tuple[Source, int]]) -> Batch:
        """Each example is a source and a number."""
        self._counts, self._findings, self._evidence.results = Counter(), [], []
        self._drawn = 0
        for each in self._runs(examples):
            # Looking into one run takes others, which may fail in ways of their own.
            self._suspects.append(each)
            while self._suspects:
                origin, run = self._suspects.pop()
                self._counts[origin.source.name, self._look_in_time(origin, run)] += 1
        self._runner.remove_models()
        label = self.session.choice.label
        return Batch(label, self._drawn, self._counts, self._findings, self._evidence.results)

    def _runs(self, examples: Iterable[tuple[Source, int]]) -> Iterator[tuple[_Origin, DrawnRun]]:
        """The driver works on one run while the one before is judged and the next is drawn."""
        waiting: tuple[_Origin, Callable[[], DrawnRun]] | None = None
        for source, number in examples:
            if self._allowance.is_over:
                break
            self._drawn += 1
            if device := self.session.device:
                on_gpu = self.session.options.on_gpu
                source = source.computed(fp16=device.precision == "fp16", on_gpu=on_gpu)
            choices = source.choices(self.seed, number, self.kernels)
            try:
                solved = Solved(source.draw(choices.tape))
            except Uncovered:
                self._counts[source.name, "uncovered"] += 1
                continue
            if self._lacked_types.intersection(
                tensor.dtype for tensor in (*solved.graph.inputs, *solved.graph.outputs)
            ):
                self._counts[source.name, "unsupported"] += 1
                continue
            for drawn_options in choices.runs:
                options = replace(drawn_options, delegate=self.session.options.delegate)
                options = options.kernels_only if self.session.runtime.is_micro else options
                if self._evidence.would_harm(solved, options.without_delegate):
                    self._counts[source.name, "avoided"] += 1
                    continue
                done = waiting and (waiting[0], waiting[1]())
                finish = self._runner.start(solved, options)
                waiting = _Origin(source, choices.tape), finish
                if done:
                    yield done
        if waiting:
            yield waiting[0], waiting[1]()

    def _look_in_time(self, origin: _Origin, run: DrawnRun) -> str:
        """An audit of a run that seemed right is never cut short, lest its finding be lost."""
        before = len(self._findings)
        try:
            with self.session.until(self._allowance.end if run.effect else None):
                return self._look_into(origin, run)
        except OutOfTimeError:
            if run.effect == "refusal":
                # Most refusals are of what the runtime lacks, and nothing has shown otherwise.
                return "uncovered"
            if len(self._findings) == before:
                self._findings.append(self._sorter.sighting(origin.source, as_drawn(run)))
            return "failed"

    def _look_into(self, origin: _Origin, run: DrawnRun) -> str:
        """Returns what the run counts as."""
        effect, source = run.effect, origin.source
        if run.is_the_cpus or self._fails_without_delegate(run):
            # What the CPU makes of it is for a search of the CPU.
            return "declined"
        if run.kept_to_bounds and run.solved.has_telling_bounds:
            return "right"
        if run.kept_to_bounds:
            return "uncovered" if source.one_operator else self._audit_loose(source, run)
        if effect is None:
            return "unsupported"
        if effect == "refusal" and self._evidence.is_listed_refusal(run):
            return "avoided"
        if self._evidence.is_listed_loss(run):
            return "avoided"
        if effect == "refusal" and self._is_lack(origin, run):
            return "refused"
        if source.one_operator and self._evidence.is_open_fault(run):
            return "avoided"
        # Tracing takes long, and the search may be killed meanwhile.
        self._keep([*self._findings, self._sorter.sighting(source, as_drawn(run))])
        findings = self._traced_or_counted(origin, run)
        self._add(findings)
        return "failed" if findings else "avoided"

    def _fails_without_delegate(self, run: DrawnRun) -> bool:
        """What the delegate computes all by itself is its own, however the CPU fares."""
        delegation, operators = run.run.computed.delegation, run.solved.graph.operators
        if not (run.options.delegate and run.effect):
            return False
        if delegation and all(map(delegation.took, range(len(operators)))):
            return False
        return self._runner.run(run.solved, run.options.without_delegate).effect == run.effect

    def _add(self, findings: list[Sighting]) -> None:
        self._findings += findings
        self._keep(list(self._findings))
        for finding in findings:
            cause = finding.backend, finding.cause
            if (fault := finding.fault) and self._allowance.lacks_replay(cause):
                self._runner.idle_session().restart()
                with self._allowance.timing_replay(cause):
                    self._runner.run(Solved(Drawn(fault.graphs, fault.steps)), fault.options)

    def _audit_loose(self, source: Source, run: DrawnRun) -> str:
        examination = self._examine(run.solved, run.options)
        faults = examination.faults
        if examination.invalid and not faults:
            faults = [as_drawn(run)]
        if findings := self._sorter.unexcused(source, faults):
            self._add(findings)
            return "failed"
        if faults:
            return "avoided"
        places = examination.model.places
        is_checked = examination.tally.checked >= {places[op] for op in run.solved.graph.operators}
        return "right" if is_checked and not examination.tally.gaps else "uncovered"

    def _is_lack(self, origin: _Origin | None, refused: DrawnRun) -> bool:
        """A delegate must leave to the builtin kernels whatever it cannot do."""
        solved, options = refused.solved, refused.options.kernels_only
        plain = options.fallback if options.asks_for_delegate else None
        if (
            plain
            and plain.kernels in self._offered
            and not self._evidence.would_harm(solved, plain)
        ):
            builtin = self._runner.run(solved, plain)
            if builtin.kept_to_bounds:
                return False
            if origin:
                self._suspects.append((origin, builtin))
        return self._evidence.is_lack(refused)

    def _traced_or_counted(self, origin: _Origin, seen: DrawnRun) -> list[Sighting]:
        source, run, effect = origin.source, self._on_plainest_kernels(seen), seen.effect
        if run is not seen and source.one_operator and self._evidence.is_open_fault(run):
            return []
        look = self._sorter.cause(run.solved, run.options, effect)
        earlier = self._traced.setdefault(look, [])
        if len(earlier) >= _TRACED_PER_LOOK and not self._evidence.open_fault(
            run.solved, run.options, effect
        ):
            return [Sighting(self.session.choice.label, source.name, earlier[-1], None)]
        findings = self._traced_findings(origin, run)
        earlier += [finding.cause for finding in findings]
        return findings

    def _traced_findings(self, origin: _Origin, run: DrawnRun) -> list[Sighting]:
        source, as_seen, effect = origin.source, as_drawn(run), run.effect
        if (
            run.options.threads
            and (plain := self._runner.run(run.solved, run.options.kernels_only)).effect == effect
        ):
            run = plain
        elif effect != "hang" and self._runner.again(run).effect != effect:
            return [
                self._sorter.sighting(source, replace(as_seen, message="it did not recur at once"))
            ]
        solved = self._shrunk(origin, run) if source.one_operator else run.solved
        # Shrinking has used one process for many faulty runs.
        self._runner.idle_session().restart()
        faults = self._examine(solved, run.options).faults
        if source.one_operator:
            # The failure as it was drawn has no excuse, whatever it shrinks to.
            return [self._sorter.sighting(source, each) for each in faults or [as_seen]]
        findings = self._sorter.unexcused(source, faults)
        is_explained = any(fault.effect == effect for fault in faults)
        evidence = self._evidence
        if findings or (
            is_explained and (evidence.is_open_fault(run) or evidence.is_stray_write(run))
        ):
            return findings
        return [self._sorter.sighting(source, as_seen)]

    def _on_plainest_kernels(self, run: DrawnRun) -> DrawnRun:
        """The other kernel sets fall back on builtin code, so a fault that it shares is its own."""
        if (
            run.options.kernels == PLAINEST
            or PLAINEST not in self.kernels
            or run.effect in ("hang", "refusal")
        ):
            return run
        builtin = self._runner.run(run.solved, replace(run.options, kernels=PLAINEST))
        return builtin if builtin.effect == run.effect else run

    def _shrunk(self, origin: _Origin, run: DrawnRun) -> Solved:
        effect = run.effect
        known = self._sorter.cause(run.solved, run.options, effect).known
        outcomes: dict[Hashable, bool] = {}
        others: dict[Effect | None, tuple[_Origin, DrawnRun]] = {}

        def fails(tape: bytes) -> bool:
            if self._allowance.is_over:
                return False
            try:
                solved = Solved(origin.source.draw(tape))
            except Uncovered:
                return False
            inputs = tuple(array.tobytes() for step in solved.drawn.steps for array in step)
            if (example := (solved.content, inputs)) not in outcomes:
                outcomes[example] = fails_alike(tape, solved)
            return outcomes[example]

        def fails_alike(tape: bytes, solved: Solved) -> bool:
            if self._sorter.cause(solved, run.options, effect).known != known:
                return False
            if self._evidence.would_harm(solved, run.options):
                return False
            tried = self._runner.run(solved, run.options)
            if tried.is_the_cpus or self._fails_without_delegate(tried):
                return False
            if tried.effect not in (effect, None):
                others.setdefault(tried.effect, (_Origin(origin.source, tape), tried))
            return tried.effect == effect and not (
                effect == "refusal" and self._is_lack(None, tried)
            )

        # Each try at a hang would take the whole timeout.
        tape = origin.tape if effect == "hang" else shrunk(origin.tape, fails)
        self._suspects += others.values()
        return Solved(origin.source.draw(tape))

    def _examine(self, solved: Solved, options: RunOptions) -> audit.Examination:
        drawn, session = solved.drawn, self._runner.idle_session()
        return audit.examine(session, drawn.graphs, drawn.steps, options)


def _offers(session: Session, kernels: Kernels) -> bool:
    builder = CaseBuilder()
    builder.open(TESTDATA / "add.bin", RunOptions(kernels, delegate=NO_DELEGATE))
    computed = session.compute(builder.case())
    if computed.verdict.failed and (mismatch := computed.verdict.mismatch):
        cause = f"opening add.bin on the {kernels} kernels: {mismatch.message}"
        session.note_incident(cause, [], computed.output, "built")
    return computed.verdict.outcome != "unsupported"
