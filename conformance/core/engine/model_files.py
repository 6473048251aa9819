"""The files that a case opens: renamed, damaged, linked and overwritten copies of its models."""

import hashlib
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from typing_extensions import assert_never

from conformance.core.engine.plan import FileChange
from conformance.core.engine.verdict import Decided, Mismatch
from conformance.core.protocol.files import FileOp
from conformance.core.protocol.framing import GUARD_BYTE
from conformance.core.spec import Case, Step, actions
from conformance.core.spec.case import walk

_CHUNK = 1 << 22
# Past the 255 and 512 bytes of fixed buffers, and within macOS's 1,024.
_LONG_FOLDERS = "/".join(["a-long-folder-name" * 10] * 4)


@dataclass(frozen=True)
class _Copy:
    file: str
    opened_as: str
    made_by: actions.Open


class ModelFiles:
    """For one run of one case. Without a scratch folder, the driver is on another machine."""

    def __init__(self, scratch: Path | None) -> None:
        self._scratch = scratch
        self._by_name: dict[str, _Copy] = {}
        self._sent: dict[Path, _Copy] = {}
        self._of_interpreter: dict[str, _Copy] = {}
        self._first: list[FileChange] = []

    def take_first(self) -> list[FileChange]:
        """What must be made before the steps planned so far, and only once if they repeat."""
        first, self._first = self._first, []
        return first

    def prepare(self, step: Step, action: actions.Open) -> tuple[str, list[FileChange]]:
        """The path for an `open`. A copy whose name is taken is made only when its turn comes."""
        is_plain = not (action.copy_as or action.replace_with or action.through)
        is_plain &= action.truncate is None
        if is_plain and self._scratch:
            return str(action.model), []
        changes = []
        if action.copy_as in self._by_name:
            earlier = self._by_name[action.copy_as]
            copy = _Copy(earlier.file, earlier.opened_as, action)
            changes = [FileChange(step, partial(_replacing, copy))]
        elif is_plain and action.model in self._sent:
            copy = self._sent[action.model]
        else:
            copy = self._new_copy(step, action)
        if is_plain:
            self._sent[action.model] = copy
        elif action.copy_as:
            self._by_name[action.copy_as] = copy
        self._of_interpreter[action.name] = copy
        return str(self._scratch / copy.opened_as) if self._scratch else copy.opened_as, changes

    def overwrite(self, step: Step, action: actions.Overwrite) -> FileChange:
        # Windows refuses to change a file that is mapped, which protects the binding just as well.
        ops = partial(_overwriting, self._of_interpreter[action.on], action.truncate)
        return FileChange(step, ops, may_be_refused=True)

    def _new_copy(self, step: Step, action: actions.Open) -> _Copy:
        folder, name = secrets.token_hex(6), action.copy_as or action.model.name
        file, opened_as, further = _placed(folder, name, action.through)
        copy = _Copy(file, opened_as, action)
        self._first += FileChange(step, partial(_making, copy)), FileChange(step, further.copy)
        return copy


def _placed(
    folder: str, name: str, through: actions.Through | None
) -> tuple[str, str, list[FileOp]]:
    """Where the file is, the path by which it is opened, and what else that path needs."""
    direct, stored, current = f"{folder}/{name}", f"{folder}/stored/{name}", f"{folder}/current"
    match through:
        case None | "relative":
            return direct, direct, []
        case "readonly":
            return direct, direct, [FileOp("readonly", direct)]
        case "long-path":
            deep = f"{folder}/{_LONG_FOLDERS}/{name}"
            return deep, deep, []
        case "link" | "hard-link":
            return stored, direct, [FileOp(through, direct, to=f"stored/{name}")]
        case "link-chain":
            hop = FileOp("link", current, to=f"stored/{name}")
            return stored, direct, [hop, FileOp("link", direct, to="current")]
        case "linked-folder":
            return stored, f"{current}/{name}", [FileOp("link", current, to="stored")]
        case "link-then-parent":
            inner = FileOp("folder", f"{folder}/stored/inner")
            return (
                stored,
                f"{current}/../{name}",
                [inner, FileOp("link", current, to="stored/inner")],
            )
        case _:
            assert_never(through)


def _size(action: actions.Open) -> int:
    return len(range(action.model.stat().st_size)[: action.truncate])


def _making(copy: _Copy) -> Iterator[FileOp]:
    action = copy.made_by
    if action.replace_with:
        # Removing what is not there still makes the folder that it would be in.
        yield FileOp("folder" if action.replace_with == "folder" else "remove", copy.file)
        return
    size = _size(action)
    with action.model.open("rb") as source:
        for offset in range(0, max(size, 1), _CHUNK):
            yield FileOp("write", copy.file, source.read(min(_CHUNK, size - offset)), offset)


def _replacing(copy: _Copy) -> Iterator[FileOp]:
    """A new file under the old name: a runtime that mapped the old one keeps its content."""
    yield FileOp("remove", copy.file)
    yield from _making(copy)


def _overwriting(copy: _Copy, truncate: bool) -> Iterator[FileOp]:
    if copy.made_by.replace_with:
        return
    if truncate:
        yield FileOp("truncate", copy.file)
    else:
        yield FileOp("write", copy.file, bytes([GUARD_BYTE]) * _size(copy.made_by))


def check_hashes(case: Case) -> None:
    """Expectations that were recorded with one model say nothing about another."""
    for step in walk(case.steps):
        if isinstance(action := step.action, actions.Open) and action.sha256:
            found = file_hash(action.model)
            if found != action.sha256:
                message = (
                    f"{action.model.name} is not the model that was recorded: its sha256 differs. "
                    "Record again, or delete sha256 from the spec"
                )
                raise Decided("error", step, Mismatch("other-model", message, action.sha256, found))


def file_hash(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK):
            digest.update(chunk)
    return digest.hexdigest()
