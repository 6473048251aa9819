"""Which known-failures entry covers a case."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from conformance.errors import FileError, Mistake
from conformance.known.format import Entry, read_known_file
from conformance.paths import KNOWN_FAILURES, SPECS
from conformance.spec import load_specs
from conformance.spec.yaml_tree import line_of
from conformance.versions import in_range
from conformance.vocabulary import Outcome


@dataclass(frozen=True, eq=False)
class KnownFailure:
    """One entry, and where it stands."""

    entry: Entry
    backend: str | None
    path: Path
    position: int
    lines: dict[str, int]
    """The line of each of its cases."""
    bundled: bool

    @property
    def reason(self) -> str:
        return self.entry.reason

    @property
    def unstable(self) -> bool:
        return self.entry.unstable

    def surprise(self, outcome: Outcome) -> str | None:
        # Undefined behaviour may spare a case, which then ends as it would without the fault.
        if outcome in self.entry.outcomes or (self.unstable and outcome in ("pass", "unsupported")):
            return None
        listed = " or ".join(self.entry.outcomes)
        return f"unexpected {outcome}: {self.path.name} lists this case as {listed}"


@dataclass(frozen=True)
class BackendFailures:
    """The entries that apply to one backend at its present version."""

    by_case: dict[str, KnownFailure]
    incident_reason: str | None

    def entry(self, case_id: str, route: str) -> KnownFailure | None:
        return self.by_case.get(f"{case_id}@{route}") or self.by_case.get(case_id)


class KnownFailures:
    def __init__(self, files: Iterable[Path], *, bundled: bool = False) -> None:
        self._entries: list[KnownFailure] = []
        self._specs: list[Path] = []
        mistakes: list[Mistake] = []
        for path in files:
            try:
                self._read(path, bundled)
            except FileError as error:
                mistakes += error.mistakes
        if mistakes:
            raise FileError(mistakes)

    @classmethod
    def chosen(cls, files: Iterable[Path] | None, backends: Collection[str]) -> "KnownFailures":
        """These files, or with None the bundled lists of these backends."""
        if files is not None:
            return cls(files)
        lists = [path for path in sorted(KNOWN_FAILURES.glob("*.yaml")) if path.stem in backends]
        return cls(lists, bundled=True)

    def _read(self, path: Path, bundled: bool) -> None:
        file, tree = read_known_file(path)
        self._specs += [path.parent / spec for spec in file.specs]
        for position, entry in enumerate(file.failures):
            node = tree["failures"][position]
            lines = {
                case: line_of(node.get("cases"), number, node.line)
                for number, case in enumerate(entry.cases)
            }
            backend = entry.backend or file.backend
            self._entries.append(KnownFailure(entry, backend, path, position, lines, bundled))

    def for_backend(self, name: str, version: str | None, runtime: str | None) -> BackendFailures:
        applicable = [
            known
            for known in self._entries
            if known.backend in (None, name)
            and in_range(version, known.entry.versions)
            and in_range(runtime, known.entry.runtime)
        ]
        by_case: dict[str, KnownFailure] = {}
        mistakes = []
        for known in applicable:
            for case, line in known.lines.items():
                if (first := by_case.setdefault(case, known)) is not known:
                    where = f"{first.path}:{first.lines[case]}"
                    cause = f"{case} is listed twice for {name}; the first is at {where}"
                    mistakes.append(Mistake(known.path, line, cause))
        if mistakes:
            raise FileError(mistakes)
        reasons = (known.reason for known in applicable if known.entry.incidents)
        return BackendFailures(by_case, next(reasons, None))

    def stale(self, loaded_ids: Collection[str]) -> list[Mistake]:
        """The user's entries that name no case of this run, the bundled specs or their `specs`."""
        unmatched = [item for item in self._listed() if item[0] not in loaded_ids]
        for path in (SPECS, *self._specs):
            if unmatched and path.exists():
                ids = {case.id for case in load_specs([path])}
                unmatched = [item for item in unmatched if item[0] not in ids]
        return [mistake for _, mistake in unmatched]

    def _listed(self) -> Iterator[tuple[str, Mistake]]:
        for known in self._entries:
            for case, line in () if known.bundled else known.lines.items():
                case_id = case.partition("@")[0]
                yield case_id, Mistake(known.path, line, f"no spec has a case {case_id}")
