"""A model's invoke time and peak memory on both sides, from rounds that take turns."""

import re
import statistics
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from conformance.backends.descriptions import DISTRIBUTIONS
from conformance.core.engine.session import Session
from conformance.core.spec import Case, CaseBuilder
from conformance.core.spec.model_trial import ModelTrial
from conformance.numerics.comparing.results import Measure
from conformance.numerics.comparing.runs import Stopped, stop_of
from conformance.numerics.recording.drafts import Stop, slug
from conformance.numerics.samples import Samples

DEFAULT_ROUNDS = 5
_ROUND_SECONDS = 0.1
_MOST_INVOKES = 100


@dataclass(frozen=True)
class CostRequest:
    """The limits are the growth allowed, as a share of the old figure."""

    rounds: int = DEFAULT_ROUNDS
    time_limit: float | None = None
    memory_limit: float | None = None


@dataclass(frozen=True)
class _Round:
    seconds: float
    peak_bytes: float


def measure_costs(
    sessions: Sequence[Session], path: Path, samples: Samples, request: CostRequest
) -> tuple[Measure, Measure] | Stopped:
    """Time and memory, on the first sample, unless a side does not get through a round."""
    old, new = list[_Round](), list[_Round]()
    for number in range(request.rounds):
        # Whichever goes second finds the processor warm, so they swap places.
        order = -1 if number % 2 else 1
        before, after = [_round(session, path, samples) for session in sessions[::order]][::order]
        if isinstance(before, Stop) or isinstance(after, Stop):
            stops = (each if isinstance(each, Stop) else None for each in (before, after))
            return Stopped(f"{slug(path.stem)}/time-and-memory", *stops)
        old.append(before)
        new.append(after)
    seconds = [[each.seconds for each in rounds] for rounds in (old, new)]
    peaks = [[each.peak_bytes for each in rounds] for rounds in (old, new)]
    return _measure(seconds, request.time_limit), _measure(peaks, request.memory_limit)


def are_timed_alike(sessions: Sequence[Session]) -> bool:
    """The bundled Python backends share one driver."""
    names = {session.choice.name for session in sessions}
    return len(names) == 1 or names <= DISTRIBUTIONS.keys()


def _round(session: Session, path: Path, samples: Samples) -> _Round | Stop:
    session.restart()
    idle = sum(process.memory_info().rss for process in session.processes())
    times: list[float] = []
    peak = 0

    def parts() -> Iterator[Case]:
        nonlocal peak
        builder = CaseBuilder()
        # The first invoke is slower, as it touches fresh pages and may pack weights.
        ModelTrial(builder, path, samples.model.inputs).invoke(next(iter(samples)).main)
        while sum(times) < _ROUND_SECONDS and len(times) < _MOST_INVOKES:
            builder.invoke(timed=True)
            yield builder.case()
        peak = sum(map(_peak_bytes, session.processes()))

    for computed in session.stream(parts()):
        if stop := stop_of(session, computed):
            return stop
        times += computed.seconds.values()
    return _Round(statistics.median(times), max(peak - idle, 0))


def _peak_bytes(process: psutil.Process) -> int:
    """Linux and Windows keep the peak. Elsewhere, it is what the open interpreter holds."""
    with suppress(OSError):
        status = Path(f"/proc/{process.pid}/status").read_text()
        if peak := re.search(r"^VmHWM:\s*(\d+) kB", status, re.MULTILINE):
            return int(peak[1]) * 1024
    memory = process.memory_info()
    return int(getattr(memory, "peak_wset", memory.rss))


def _measure(sides: list[list[float]], limit: float | None) -> Measure:
    old, new = medians = [statistics.median(figures) for figures in sides]
    spreads = [
        (max(figures) - min(figures)) / 2 / median if median else 0
        for figures, median in zip(sides, medians, strict=True)
    ]
    return Measure(old=old, new=new, rounds=len(sides[0]), noise=max(spreads), limit=limit)
