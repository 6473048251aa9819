"""The faults in kinds/*.yaml, and the faulty source that each one makes."""

import re
import shutil
import textwrap
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, model_validator
from ruamel.yaml import YAML

import reference_binding
from conformance.core.vocabulary import Level

KINDS = Path(__file__).with_name("kinds")
SEAMS = Path(__file__).with_name("seams.py")
BINDING = Path(reference_binding.__file__).parent

_IMPORTS = "import contextlib\nfrom reference_binding import *\n"
_LOAD_SEAMS = "from . import _seams\n"


class PatchError(Exception):
    """An edit no longer fits the binding."""


class Edit(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    file: str = Field(alias="in")
    find: str | None = None
    replace: str | None = None
    before: str | None = None
    after: str | None = None
    append: str | None = None

    @model_validator(mode="after")
    def _one_change(self) -> "Edit":
        changes = sum(text is not None for text in (self.replace, self.before, self.after))
        if changes != (self.find is not None) or not (changes or self.append):
            raise ValueError("give `find` with one of replace, before and after, or give `append`")
        return self

    def apply(self, source: str) -> str:
        if self.find is not None:
            source = self._change(source, self.find)
        return f"{source}\n{self.append}\n" if self.append else source

    def _change(self, source: str, find: str) -> str:
        pattern = r"\n\s*".join(re.escape(line.strip()) for line in find.splitlines())
        matches = list(re.finditer(pattern, source))
        if len(matches) != 1:
            raise PatchError(f"{self.file} has {find!r} {len(matches)} times, not once")
        start, end = matches[0].span()
        line_start, line_end = source.rfind("\n", 0, start) + 1, source.index("\n", end) + 1
        line = source[line_start:line_end]
        indent = line.removesuffix(line.lstrip())

        def indented(text: str) -> str:
            return textwrap.indent(text.rstrip("\n"), indent)

        if self.replace is not None:
            return source[:start] + indented(self.replace).lstrip() + source[end:]
        at = line_start if self.before else line_end
        return f"{source[:at]}{indented(self.before or self.after or '')}\n{source[at:]}"


class Fault(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str
    does: str
    level: Level = "safe"
    """Cases of a later level cannot catch it, since they would not fail a user's run."""
    first: str = ""
    """The start of the ids to try first. It changes only how soon the fault is caught."""
    timeout: float | None = None
    """Seconds to wait for a reply, so that a fault which hangs is caught sooner."""
    code: str = ""
    """Wrappers for the seams of seams.py."""
    edits: tuple[Edit, ...] = ()
    """For what no seam reaches."""

    @model_validator(mode="after")
    def _changes_something(self) -> "Fault":
        if not (self.code or self.edits):
            raise ValueError("give `code` or `edits`")
        return self

    @property
    def kind(self) -> str:
        return self.id.partition("/")[0]

    def patched_files(self) -> dict[str, str]:
        files: dict[str, str] = {}
        for edit in self.edits:
            source = files.get(edit.file) or (BINDING / edit.file).read_text("utf-8")
            files[edit.file] = edit.apply(source)
        if self.code:
            files["_seams.py"] = f"{SEAMS.read_text('utf-8')}\n{_IMPORTS}\n{self.code}"
            files["__init__.py"] = (BINDING / "__init__.py").read_text("utf-8") + _LOAD_SEAMS
        return files

    def write_binding(self, folder: Path) -> None:
        """Make `folder` one that `--binding-source` takes."""
        files = self.patched_files()
        package = shutil.copytree(BINDING, folder / BINDING.name)
        for name, source in files.items():
            (package / name).write_text(source, "utf-8")


def load_faults(folder: Path = KINDS) -> Iterator[Fault]:
    for file in sorted(folder.glob("*.yaml")):
        for name, written in YAML(typ="safe").load(file).items():
            yield Fault(id=f"{file.stem}/{name}", **written)
