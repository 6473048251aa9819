"""Plain `fuzz`: the order in which the families are searched, and what their trials come to."""

import itertools
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from conformance.bindings.fuzz.example import PLAIN
from conformance.bindings.fuzz.families import BINDING_EXAMPLES, BINDING_FAMILIES
from conformance.bindings.fuzz.findings import save_findings, save_spec, stem_of
from conformance.bindings.fuzz.search import Search, Trial
from conformance.core.engine.suite import Suite
from conformance.core.results.model import Result
from conformance.core.searching.drafts import Drafts
from conformance.core.searching.workers import Share
from conformance.core.spec import Case


@dataclass(frozen=True)
class Turn:
    """The end of one family's turn on one backend and route."""

    backend: str
    family: str
    route: str
    judged: int
    avoided: frozenset[str]


@dataclass(frozen=True)
class BindingSearch:
    """The job of each worker."""

    families: Sequence[str]
    seed: int
    examples: int | None
    """None goes on until the time is up."""
    scratch: Path

    def __call__(self, suite: Suite, share: Share, send: Callable[[Trial | Turn], None]) -> None:
        searches = []
        for search in share.of(self.searches(suite)):
            search.keep = send
            for trial in search.try_witnesses():
                send(trial)
            self._turn(search, 0, send)
            searches.append(search)
        for number in itertools.count(1) if self.examples is None else ():
            searches = [each for each in searches if PLAIN not in each.avoided]
            for search in searches:
                if not share.is_over:
                    self._turn(search, number, send)
            if share.is_over or not searches:
                return

    def searches(self, suite: Suite) -> list[Search]:
        return [
            Search(family, session, route, self.scratch)
            for session in suite.sessions
            for family in BINDING_FAMILIES
            if family.name in self.families
            for route in session.driver.routes
        ]

    def _turn(self, search: Search, number: int, send: Callable[[Trial | Turn], None]) -> None:
        family, route, before = search.family.name, search.route, search.judged
        # With one seed, like families and all routes would draw the same examples.
        own_seed = self.seed + zlib.crc32(f"{family} {route}".encode()) + (number << 32)
        for trial in search.draw(own_seed, self.examples or BINDING_EXAMPLES):
            send(trial)
        label = search.session.choice.label
        send(Turn(label, family, route, search.judged - before, frozenset(search.avoided)))


class BindingOutcome:
    """Gathers the trials."""

    def __init__(self, search: BindingSearch, suite: Suite, out: Path) -> None:
        self.suite, self.out = suite, out
        self._expected_turns = search.examples and len(search.searches(suite))
        self._trials: dict[tuple[str, str, str], Trial] = {}
        self._turns: list[Turn] = []
        self._drafts = Drafts(out)
        self.lines: list[str] = []
        """What to tell the user at the end."""

    def add(self, event: Trial | Turn) -> None:
        if isinstance(event, Turn):
            self._turns.append(event)
            return
        backend, route = event.result.backend, event.result.route
        self._trials.pop((backend, event.replaces or "", route), None)
        self._trials[backend, event.result.id, route] = event
        if _is_found(event):
            save = partial(save_spec, [event], self.out)
            self._drafts.add((event.result.id, route), stem_of(event), save)

    def checked(self, backend: str) -> int:
        return sum(turn.judged for turn in self._turns if turn.backend == backend)

    @property
    def done(self) -> float:
        return len(self._turns) / self._expected_turns if self._expected_turns else 0

    @property
    def state(self) -> str:
        examples = sum(turn.judged for turn in self._turns)
        return f"examples: {examples:,}, failures: {sum(map(_is_found, self._trials.values()))}"

    def results(self) -> list[tuple[Case, Result]]:
        """Saves the failures."""
        self.lines += self._summary()
        trials = self._trials.values()
        saved = save_findings(filter(_is_found, trials), self.out, self.suite.settings)
        self._drafts.remove()
        others = [trial for trial in trials if not _is_found(trial)]
        return [(trial.case, trial.result) for trial in (*others, *saved)]

    def _summary(self) -> Iterator[str]:
        for label in (session.choice.label for session in self.suite.sessions):
            turns = [turn for turn in self._turns if turn.backend == label]
            judged = Counter[str]()
            for turn in turns:
                judged[f"{turn.family}@{turn.route}"] += turn.judged
            hazards = {(turn.family, each) for turn in turns for each in turn.avoided - {PLAIN}}
            avoiding = f", avoiding {len(hazards)} hazards" if hazards else ""
            yield f"{label}: {judged.total():,} examples{avoiding}"
            if idle := ", ".join(name for name, count in judged.items() if not count):
                yield f"  not searched, as the plainest example does not apply or pass: {idle}"


def _is_found(trial: Trial) -> bool:
    return trial.result.fails_run and trial.result.failed
