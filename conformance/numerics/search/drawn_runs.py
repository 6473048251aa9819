"""Running drawn models on one backend."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from conformance.core.engine.likeness import Run
from conformance.core.engine.session import Session
from conformance.core.errors import SetupError
from conformance.core.run_options import RunOptions
from conformance.core.vocabulary import Effect
from conformance.numerics.search.screening import Solved


@dataclass(frozen=True)
class DrawnRun:
    solved: Solved
    options: RunOptions
    run: Run

    @cached_property
    def effect(self) -> Effect | None:
        return self.solved.effect(self.run.computed)

    @property
    def is_the_cpus(self) -> bool:
        """Without a plan, a right result proves nothing, but a failure may be the delegate's."""
        computed = self.run.computed
        is_unshown = computed.delegation and computed.delegation.plan is None
        return computed.ran_on_cpu and not (is_unshown and self.effect)

    @property
    def kept_to_bounds(self) -> bool:
        return self.run.computed.ok and not self.effect


class DrawnRunner:
    """One run may be under way while the caller does other work."""

    def __init__(self, session: Session, folder: Path) -> None:
        """`folder` is for the models."""
        self._session, self._folder = session, folder
        self._numbers = itertools.count()
        self._written: tuple[Solved, Path] | None = None
        self._under_way: Callable[[], DrawnRun] | None = None

    def idle_session(self) -> Session:
        """Waits for the run that is under way."""
        finish, self._under_way = self._under_way, None
        if finish:
            finish()
        return self._session

    def start(self, solved: Solved, options: RunOptions) -> Callable[[], DrawnRun]:
        case = solved.case(self._file(solved), options)
        session = self.idle_session()
        compute = session.start(case)

        @cache
        def finish() -> DrawnRun:
            run = Run(case, session.driver.routes[0], session, compute())
            return DrawnRun(solved, options, run)

        self._under_way = finish
        return lambda: self._checked(finish())

    def run(self, solved: Solved, options: RunOptions) -> DrawnRun:
        return self.start(solved, options)()

    def again(self, earlier: DrawnRun) -> DrawnRun:
        return self.run(earlier.solved, earlier.options)

    def remove_models(self) -> None:
        self._written = None
        for file in self._folder.iterdir():
            file.unlink()

    def _checked(self, drawn: DrawnRun) -> DrawnRun:
        verdict = drawn.run.verdict
        if verdict.outcome == "error":
            assert verdict.mismatch is not None
            raise SetupError(f"{self._session.choice.label}: {verdict.mismatch.message}")
        return drawn

    def _file(self, solved: Solved) -> Path:
        if not (self._written and self._written[0] is solved):
            # A new name each time, since a runtime may still have the last model mapped.
            file = self._folder / f"{next(self._numbers)}.tflite"
            file.write_bytes(solved.content)
            self._written = solved, file
        return self._written[1]
