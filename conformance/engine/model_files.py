"""The renamed, damaged and overwritten copies of models that a case asks for."""

import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from conformance.engine.plan import FileChange
from conformance.engine.verdict import Decided
from conformance.protocol.framing import GUARD_BYTE
from conformance.spec import Step, actions


class ModelFiles:
    """For one run of one case."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._copies: dict[str, Path] = {}
        self.opened_from: dict[str, Path] = {}

    def prepare(self, step: Step) -> list[FileChange]:
        """Make the file for an `open`. One whose name is taken waits for its turn."""
        action: actions.Open = step.action
        if action.copy_as in self._copies:
            self.opened_from[action.name] = file = self._copies[action.copy_as]
            return [FileChange(partial(_replace, file, step))]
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


def _make(file: Path, action: actions.Open) -> None:
    if action.replace_with == "folder":
        file.mkdir()
    elif action.replace_with is None:
        file.write_bytes(action.model.read_bytes()[: action.truncate])


def _replace(file: Path, step: Step) -> None:
    """A new file under the old name: a runtime that mapped the old one keeps its content."""
    try:
        file.rmdir() if file.is_dir() else file.unlink(missing_ok=True)
    except PermissionError:
        raise Decided("unsupported", step, "this system cannot replace a file in use") from None
    _make(file, step.action)


def _overwrite(path: Path, truncate: bool) -> None:
    # Windows refuses to change a file that is mapped, which protects the binding just as well.
    with suppress(PermissionError, FileNotFoundError, IsADirectoryError), path.open("r+b") as file:
        if truncate:
            file.truncate(0)
        else:
            file.write(bytes([GUARD_BYTE]) * path.stat().st_size)
