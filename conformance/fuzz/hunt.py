"""Searching one backend's runtime with drawn models, and tracing what goes wrong to its cause."""

import itertools
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from conformance import audit
from conformance.audit.subject import Subject
from conformance.catalogue import Effect
from conformance.engine.computed import Computed
from conformance.engine.session import Session
from conformance.errors import SetupError
from conformance.evaluator import Uncovered
from conformance.fuzz.causes import Cause
from conformance.fuzz.ops import Drawn
from conformance.fuzz.screening import Sign, Solved
from conformance.fuzz.sources import Source
from conformance.fuzz.tapes import shrunk
from conformance.paths import TESTDATA
from conformance.spec import Case, CaseBuilder
from conformance.vocabulary import KERNELS, Kernels

# Examples that look alike before shrinking may still have different causes.
_TRACED_PER_LOOK = 2


@dataclass(frozen=True)
class Finding:
    backend: str
    source: str
    cause: Cause
    fault: audit.Fault | None
    """None for one more of a cause that has been traced already."""


@dataclass(frozen=True)
class Batch:
    """What some examples came to on one backend."""

    backend: str
    examples: int
    counts: Counter[tuple[str, str]]
    """The runs, by source and as right, failed, refused, unsupported, avoided or uncovered."""
    findings: list[Finding]


@dataclass(frozen=True)
class _Run:
    source: Source
    tape: bytes
    solved: Solved
    kernels: Kernels | None
    threads: int | None
    case: Case


class Hunt:
    def __init__(self, session: Session, seed: int, folder: Path) -> None:
        """`folder` is for the models."""
        self.session, self.seed, self.folder = session, seed, folder
        self.avoids = session.settings.known_failures != ()
        offered = [kernels for kernels in KERNELS if _offers(session, kernels)]
        self._has_builtin = "builtin" in offered
        chosen = session.kernels
        if chosen and chosen not in offered:
            raise SetupError(f"{session.choice.label}: it cannot choose the {chosen} kernels")
        self.kernels: Sequence[Kernels | None] = [chosen] if chosen or not offered else offered
        self._numbers = itertools.count()
        self._traced: dict[Hashable, list[Cause]] = {}
        self._counts = Counter[tuple[str, str]]()

    def search(self, examples: Sequence[tuple[Source, int]]) -> Batch:
        """Each example is a source and a number."""
        self._counts, suspects = Counter(), []
        for run, computed in self._pipelined(self._runs(examples)):
            sign = run.solved.sign(computed)
            if sign == "error":
                assert computed.verdict.mismatch is not None
                raise SetupError(
                    f"{self.session.choice.label}: {computed.verdict.mismatch.message}"
                )
            if sign == "right" or sign == "unsupported":
                self._counts[run.source.name, sign] += 1
            else:
                suspects.append((run, sign))
        findings = [finding for suspect in suspects for finding in self._look_into(*suspect)]
        for file in self.folder.iterdir():
            file.unlink()
        return Batch(self.session.choice.label, len(examples), self._counts, findings)

    def _runs(self, examples: Iterable[tuple[Source, int]]) -> Iterator[_Run]:
        for source, number in examples:
            choices = source.choices(self.seed, number, self.kernels)
            try:
                solved = Solved(source.draw(choices.tape))
            except Uncovered:
                self._counts[source.name, "uncovered"] += 1
                continue
            file = self._file(solved)
            for kernels in choices.kernels:
                if self._would_harm(solved, kernels):
                    self._counts[source.name, "avoided"] += 1
                    continue
                case = solved.case(file, kernels, choices.threads)
                yield _Run(source, choices.tape, solved, kernels, choices.threads, case)

    def _pipelined(self, runs: Iterable[_Run]) -> Iterator[tuple[_Run, Computed]]:
        """The driver works on one run while the one before is judged and the next is drawn."""
        waiting: tuple[_Run, Callable[[], Computed]] | None = None
        for run in runs:
            done = waiting and (waiting[0], waiting[1]())
            waiting = run, self.session.start(run.case)
            if done:
                yield done
        if waiting:
            yield waiting[0], waiting[1]()

    def _file(self, solved: Solved) -> Path:
        # A new name each time, since a runtime may still have the last model mapped.
        file = self.folder / f"{next(self._numbers)}.tflite"
        file.write_bytes(solved.content)
        return file

    def _would_harm(self, solved: Solved, kernels: Kernels | None) -> bool:
        """Any other known trigger is run all the same, and excused only if it goes as listed."""
        known = self.avoids and solved.known_fault(
            self.session.runtime, kernels, "crash", open_only=True
        )
        if not known:
            return False
        return known.unstable or (known.effects[0] == "crash" and kernels in (None, *known.kernels))

    def _is_excused(self, solved: Solved, kernels: Kernels | None, effect: Effect) -> bool:
        return self.avoids and bool(
            solved.known_fault(self.session.runtime, kernels, effect, open_only=True)
        )

    def _sign(self, solved: Solved, kernels: Kernels | None, threads: int | None) -> Sign:
        return solved.sign(self.session.compute(solved.case(self._file(solved), kernels, threads)))

    def _breaks_what_runs(self, solved: Solved, kernels: Kernels | None) -> bool:
        """Only such a refusal is a fault. Any other is of something that is not supported."""
        if kernels != "xnnpack" or not self._has_builtin or self._would_harm(solved, "builtin"):
            return False
        return self._sign(solved, "builtin", None) in ("right", "loose")

    def _look_into(self, run: _Run, sign: Effect | Literal["loose"]) -> list[Finding]:
        findings: list[Finding] = []
        if sign == "loose" and run.source.one_operator:
            counted = "uncovered"
        elif sign == "loose":
            findings = self._findings(run, self._examine(run.solved, run.kernels, run.threads))
            counted = "right"
        elif sign == "refusal" and not self._breaks_what_runs(run.solved, run.kernels):
            counted = "refused"
        else:
            run = self._on_plainest_kernels(run, sign)
            if not self._is_excused(run.solved, run.kernels, sign):
                findings = self._traced_or_counted(run, sign)
            counted = "avoided"
        self._counts[run.source.name, "failed" if findings else counted] += 1
        return findings

    def _on_plainest_kernels(self, run: _Run, effect: Effect) -> _Run:
        """The other kernel sets fall back on builtin code, so a fault that it shares is its own."""
        if run.kernels == "builtin" or "builtin" not in self.kernels or effect == "hang":
            return run
        shared = self._sign(run.solved, "builtin", run.threads) == effect
        return replace(run, kernels="builtin") if shared else run

    def _traced_or_counted(self, run: _Run, effect: Effect) -> list[Finding]:
        look = self._cause(run.solved, run.kernels, effect)
        earlier = self._traced.setdefault(look, [])
        if len(earlier) >= _TRACED_PER_LOOK:
            return [Finding(self.session.choice.label, run.source.name, earlier[-1], None)]
        solved, threads = run.solved, run.threads
        if threads and self._sign(solved, run.kernels, None) == effect:
            threads = None
        if run.source.one_operator:
            solved = self._shrunk(run, threads, effect, look.known)
        # Shrinking has used one process for many faulty runs.
        self.session.restart()
        faults = self._examine(solved, run.kernels, threads)
        findings = self._findings(run, faults or [_as_drawn(run, effect)])
        earlier += [finding.cause for finding in findings]
        return findings

    def _shrunk(self, run: _Run, threads: int | None, effect: Effect, known: str | None) -> Solved:
        outcomes: dict[Hashable, bool] = {}

        def fails(tape: bytes) -> bool:
            try:
                solved = Solved(run.source.draw(tape))
            except Uncovered:
                return False
            inputs = tuple(array.tobytes() for step in solved.drawn.steps for array in step)
            if (example := (solved.content, inputs)) not in outcomes:
                outcomes[example] = fails_alike(solved)
            return outcomes[example]

        def fails_alike(solved: Solved) -> bool:
            return (
                self._cause(solved, run.kernels, effect).known == known
                and not self._would_harm(solved, run.kernels)
                and self._sign(solved, run.kernels, threads) == effect
                and (effect != "refusal" or self._breaks_what_runs(solved, run.kernels))
            )

        # Each try at a hang would take the whole timeout.
        tape = run.tape if effect == "hang" else shrunk(run.tape, fails)
        return Solved(run.source.draw(tape))

    def _examine(
        self, solved: Solved, kernels: Kernels | None, threads: int | None
    ) -> list[audit.Fault]:
        drawn = solved.drawn
        examination = audit.examine(self.session, drawn.graphs, drawn.steps, kernels, threads)
        return [fault for fault in examination.faults if fault.kind != "refusal"]

    def _findings(self, run: _Run, faults: Iterable[audit.Fault]) -> list[Finding]:
        findings = []
        for fault in faults:
            effect: Effect = "refusal" if fault.kind == "delegate refusal" else fault.kind
            solved = Solved(Drawn(fault.graphs, fault.steps))
            if not self._is_excused(solved, run.kernels, effect):
                cause = self._cause(solved, run.kernels, effect)
                findings.append(Finding(self.session.choice.label, run.source.name, cause, fault))
        return findings

    def _cause(self, solved: Solved, kernels: Kernels | None, effect: Effect) -> Cause:
        if known := solved.known_fault(self.session.runtime, kernels, effect, open_only=False):
            return Cause(known.id)
        return Cause.of(effect, solved.graph, solved.drawn.steps, delegated=kernels == "xnnpack")


def _offers(session: Session, kernels: Kernels) -> bool:
    builder = CaseBuilder()
    builder.open(TESTDATA / "add.bin", kernels)
    return session.compute(builder.case()).ok


def _as_drawn(run: _Run, effect: Effect) -> audit.Fault:
    """For what the audit does not see again, as when it rests on stray memory."""
    drawn = run.solved.drawn
    kind = "delegate refusal" if effect == "refusal" else effect
    fault = audit.Fault(kind, Subject.of(drawn.graphs), drawn.steps, "it did not recur at once")
    return replace(fault, kernels=run.kernels, threads=run.threads)
