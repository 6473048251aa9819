"""Findings that are saved at once, so that a search that is killed loses none."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path


class Drafts:
    """They stay in the folder until the search ends and saves its smallest findings."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._made_folder = folder, not folder.exists()
        self._saved: set[Hashable] = set()
        self._files: dict[Path, bytes] = {}

    def add(self, key: Hashable, name: str, save: Callable[[str], Path]) -> None:
        """`save` takes a stem, and returns the spec. Its other files begin with the spec's stem."""
        if key in self._saved:
            return
        self._saved.add(key)
        before = set(self._folder.glob("*"))
        spec = save(f"{name}-draft")
        for file in set(self._folder.glob(f"{spec.stem}.*")) - before:
            self._files[file] = file.read_bytes()

    def remove(self) -> None:
        """A draft that the user has edited stays, with its model and tensors."""
        present = {file: data for file, data in self._files.items() if file.is_file()}
        edited = {_stem(file) for file, data in present.items() if file.read_bytes() != data}
        for file in present:
            if _stem(file) not in edited:
                file.unlink()
        if self._files and self._made_folder:
            with suppress(OSError):
                self._folder.rmdir()


def _stem(file: Path) -> str:
    return file.name.partition(".")[0]
