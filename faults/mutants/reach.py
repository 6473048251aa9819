"""Which lines of a binding each case runs, on each route."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np

from conformance.core.elements import Array
from conformance.core.files import replace_file
from conformance.core.paths import cache_folder
from conformance.core.spec import Case
from conformance.core.spec.case import walk
from conformance.core.vocabulary import Route
from faults.mutants.sites import Mutant
from faults.mutants.subjects import Driver, Subject

_TRACER = Path(__file__).with_name("tracer.py")
_TRACED_TIMEOUT = 60.0


@dataclass(frozen=True, eq=False)
class Job:
    case: Case
    route: Route
    lines: int
    """A bit for each line that it runs."""


class Reach:
    """It is kept in the cache, so that only new cases are traced until the binding changes."""

    def __init__(self, subject: Subject, cases: Sequence[Case], folder: Path) -> None:
        sources = subject.sources()
        *starts, size = accumulate((text.count("\n") + 2 for text in sources.values()), initial=0)
        self._starts = dict(zip(sources, starts, strict=True))
        marks = np.memmap(folder / "marks", np.uint8, "w+", shape=size)
        paths = {str(folder / subject.package / name): at for name, at in self._starts.items()}
        first = (subject.folder / "__init__.py").read_text("utf-8")
        call = f"runpy.run_path({str(_TRACER)!r})['trace']({str(folder / 'marks')!r}, {paths!r})"
        hooked = {"__init__.py": f"{first}\nimport runpy\n{call}\n"}

        store = cache_folder() / "mutants" / f"{_digest(sources)}.json"
        known = json.loads(store.read_text("utf-8")) if store.exists() else {}
        self.jobs = []
        with Driver(subject, folder, hooked, _TRACED_TIMEOUT) as traced:
            self._at_start = int.from_bytes(_packed(marks), "little")
            for case in cases:
                steps = _digest([step.written for step in walk(case.steps)])
                for route in traced.routes(case):
                    if (key := f"{case.id}@{route} {steps}") not in known:
                        marks[:] = 0
                        traced.probe(case, route)
                        known[key] = _packed(marks).hex()
                    lines = int.from_bytes(bytes.fromhex(known[key]), "little")
                    self.jobs += [Job(case, route, lines)] if lines else []
        replace_file(store, json.dumps(known))

    def of(self, mutant: Mutant) -> list[Job]:
        wanted = sum(1 << self._starts[mutant.file] + line for line in mutant.lines or ())
        if mutant.lines is None or wanted & self._at_start:
            return self.jobs
        return [job for job in self.jobs if job.lines & wanted]


def _packed(marks: Array) -> bytes:
    return np.packbits(marks, bitorder="little").tobytes()


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]
