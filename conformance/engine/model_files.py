"""The renamed, damaged and overwritten copies of models that a case asks for."""

import hashlib
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from conformance.engine.plan import FileChange
from conformance.engine.verdict import Decided, InexpressibleError, Mismatch
from conformance.protocol.framing import GUARD_BYTE
from conformance.spec import Case, Step, actions
from conformance.spec.case import walk


class ModelFiles:
    """For one run of one case."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._copies: dict[str, Path] = {}
        self.opened_from: dict[str, Path] = {}

    def prepare(self, step: Step, action: actions.Open) -> list[FileChange]:
        """Make the file for an `open`. One whose name is taken waits for its turn."""
        if action.copy_as in self._copies:
            self.opened_from[action.name] = file = self._copies[action.copy_as]
            return [FileChange(partial(_replace, file, step, action))]
        file = action.model
        if action.copy_as or action.replace_with or action.truncate is not None:
            file = Path(tempfile.mkdtemp(dir=self._scratch), action.copy_as or file.name)
            _make(file, action)
        if action.copy_as:
            self._copies[action.copy_as] = file
        self.opened_from[action.name] = file
        return []

    def overwrite(self, action: actions.Overwrite) -> FileChange:
        return FileChange(partial(_overwrite, self.opened_from[action.on], action.truncate))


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
        while chunk := file.read(1 << 20):
            digest.update(chunk)
    return digest.hexdigest()


def _make(file: Path, action: actions.Open) -> None:
    if action.replace_with == "folder":
        file.mkdir()
    elif action.replace_with is None:
        file.write_bytes(action.model.read_bytes()[: action.truncate])


def _replace(file: Path, step: Step, action: actions.Open) -> None:
    """A new file under the old name: a runtime that mapped the old one keeps its content."""
    try:
        file.rmdir() if file.is_dir() else file.unlink(missing_ok=True)
    except PermissionError:
        raise InexpressibleError(
            "this system cannot replace a file in use", step, "system"
        ) from None
    _make(file, action)


def _overwrite(path: Path, truncate: bool) -> None:
    # Windows refuses to change a file that is mapped, which protects the binding just as well.
    with suppress(PermissionError, FileNotFoundError, IsADirectoryError), path.open("r+b") as file:
        if truncate:
            file.truncate(0)
        else:
            file.write(bytes([GUARD_BYTE]) * path.stat().st_size)
