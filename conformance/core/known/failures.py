"""Which known-failures entry covers a case."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from conformance.core.catalogue import Runtime, known_cases
from conformance.core.errors import FileError, Mistake
from conformance.core.known.entries import KnownFailure
from conformance.core.known.format import read_known_file
from conformance.core.known.matching import BackendFailures
from conformance.core.known.platforms import is_on, this_platform
from conformance.core.paths import KNOWN_FAILURES, SPECS
from conformance.core.spec import load_specs
from conformance.core.spec.yaml_tree import line_of
from conformance.core.versions import in_range


class KnownFailures:
    """With no files, nothing is excused: not even a catalogued fault of the runtime."""

    def __init__(self, files: Iterable[Path], *, bundled: bool = False) -> None:
        files = list(files)
        self._excuses_runtime = bundled or bool(files)
        self._bundled_lists: KnownFailures | None = None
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
        lists = [path for path in sorted(KNOWN_FAILURES.glob("*.yaml")) if path.stem in backends]
        bundled = cls(lists, bundled=True)
        if files is None:
            return bundled
        known = cls(files)
        known._bundled_lists = bundled
        return known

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

    def for_backend(
        self,
        name: str,
        version: str | None,
        runtime: str | None,
        *,
        platform: str | None = None,
        catalogued_as: Runtime | None = None,
    ) -> BackendFailures:
        """The versions and the platform are as in the driver's handshake."""
        platform = platform or this_platform()
        applicable = [
            known
            for known in self._entries
            if _plain(known.backend or name) == _plain(name)
            and in_range(version, known.entry.versions)
            and in_range(runtime, known.entry.runtime)
            and any(is_on(platform, named) for named in known.entry.platform or [platform])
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
        of_incidents = [known for known in applicable if known.entry.incidents]
        faults = {f.case_id: f for f in known_cases(catalogued_as)} if catalogued_as else {}
        bundled: Mapping[str, KnownFailure] = {}
        if self._bundled_lists:
            bundled = self._bundled_lists.for_backend(
                name, version, runtime, platform=platform
            ).by_case
        return BackendFailures(by_case, of_incidents, faults, self._excuses_runtime, bundled)

    def stale(self, loaded_ids: Collection[str]) -> list[Mistake]:
        """The user's entries that name no case of this run, the bundled specs or their `specs`."""
        unmatched = [item for item in self._listed() if item[0] not in loaded_ids]
        for path in (SPECS, *self._specs):
            if unmatched and path.exists():
                needed = [case_id for case_id, _ in unmatched]
                ids = {case.id for case in load_specs([path], needed)}
                unmatched = [item for item in unmatched if item[0] not in ids]
        return [mistake for _, mistake in unmatched]

    def _listed(self) -> Iterator[tuple[str, Mistake]]:
        for known in self._entries:
            for case, line in () if known.bundled else known.lines.items():
                case_id = case.partition("@")[0]
                yield case_id, Mistake(known.path, line, f"no spec has a case {case_id}")


def _plain(backend: str) -> str:
    """Like the names of packages, whatever the letter case and the kind of dash."""
    return backend.casefold().replace("_", "-")
