"""Spec files and folders to cases."""

import gc
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from conformance.core.errors import ConformanceError, FileError, Mistake
from conformance.core.paths import SPECS
from conformance.core.spec.case import Case, Heading, opens
from conformance.core.spec.checking import Checker, Strict, wrong_type
from conformance.core.spec.params import Expander
from conformance.core.spec.references import check_references
from conformance.core.spec.steps import StepParser
from conformance.core.spec.text import FORMAT_VERSION
from conformance.core.spec.yaml_tree import Map, line_of

SUFFIXES = (".yaml", ".yml")
_WRITTEN_ID = re.compile(r"""\bid: ["']?([\w./-]+)""")


class SpecFile(Strict):
    version: Literal[1]
    fragments: Any = None
    cases: Annotated[list[Any], Field(min_length=1)]


class _WrittenCase(Heading):
    steps: Any
    params: Any = None


def spec_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the YAML files under the folders named, each once."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = [path] if not path.is_dir() else _files_under(path)
        if not found:
            raise ConformanceError(f"{path} holds no .yaml or .yml file")
        for file in found:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _files_under(folder: Path) -> list[Path]:
    return sorted(
        file
        for file in folder.rglob("*")
        if file.suffix.lower() in SUFFIXES
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )


def load_specs(paths: Iterable[Path], needed: Collection[str] = ()) -> list[Case]:
    """The cases of all these files and folders, or a FileError with the mistakes of all.

    If only some ids are `needed`, bundled specs that hold none of them may be left out.
    """
    files = spec_files(paths)
    if needed:
        cases = _load_files(file for file in files if _may_hold(file, needed))
        if {case.id for case in cases}.issuperset(needed):
            return cases
    return _load_files(files)


def _may_hold(file: Path, ids: Collection[str]) -> bool:
    """A bundled id begins with its folder. The name of a row of `params` is written apart."""
    if not file.is_relative_to(SPECS):
        return True
    area = file.relative_to(SPECS).parts[0]
    in_area = [case_id for case_id in ids if case_id.startswith(f"{area}/")]
    written = _WRITTEN_ID.findall(file.read_text("utf-8")) if in_area else []
    return any(f"{case_id}/".startswith(f"{each}/") for case_id in in_area for each in written)


def _load_files(files: Iterable[Path]) -> list[Case]:
    cases: list[Case] = []
    mistakes: list[Mistake] = []
    first_with_id: dict[str, str] = {}
    with without_collecting():
        for file in files:
            try:
                cases += load_spec(file, first_with_id)
            except FileError as error:
                mistakes += error.mistakes
    if mistakes:
        raise FileError(mistakes)
    return cases


@contextmanager
def without_collecting() -> Iterator[None]:
    """Loading makes many objects and no cycles, so looking for garbage would only take time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def load_spec(path: Path, first_with_id: dict[str, str] | None = None) -> list[Case]:
    """`first_with_id` says where each id stands in the files loaded so far, and is added to."""
    first_with_id = {} if first_with_id is None else first_with_id
    checker = Checker(path)
    document = checker.read(FORMAT_VERSION)
    checker.validate(SpecFile, document, document.line)

    cases = []
    expander, listed = Expander(checker), document.get("cases")
    for position, written in enumerate(listed if isinstance(listed, list) else []):
        if not isinstance(written, Map):
            checker.note(line_of(listed, position, 1), wrong_type(written, "a case"))
            continue
        for expanded, line in expander.expand(written):
            if isinstance(case_id := expanded.get("id"), str):
                if case_id in first_with_id:
                    first = first_with_id[case_id]
                    checker.note(line, f"duplicate id {case_id!r}; the first is at {first}")
                first_with_id.setdefault(case_id, f"{path}:{line}")
            cases.append(_case(expanded, line, checker))
    checker.finish()
    return _with_digests(list(filter(None, cases)))


def _with_digests(cases: list[Case]) -> list[Case]:
    digests: dict[Path, set[str]] = {}
    for action in (action for case in cases for action in opens(case.steps)):
        if action.sha256:
            digests.setdefault(action.model, set()).add(action.sha256)
    return [replace(case, digests=digests) for case in cases] if digests else cases


def parse_case(written: dict[str, Any], path: Path) -> Case:
    """A case from plain values, as if it stood in the file `path`."""
    checker = Checker(path)
    case = _case(written, 1, checker)
    checker.finish()
    assert case is not None
    return case


def _case(written: dict[str, Any], line: int, checker: Checker) -> Case | None:
    heading = checker.validate(_WrittenCase, written, line)
    if written.get("steps") is None:
        return None
    before = len(checker.mistakes)
    steps = StepParser(checker).steps(written["steps"], line_of(written, "steps", line))
    # A step that was left out would make the names that it defines look undefined.
    if len(checker.mistakes) == before:
        check_references(steps, checker)
    return Case(heading, steps, checker.path, line) if heading else None
