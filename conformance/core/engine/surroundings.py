"""What the runner itself sees of a driver's process, before and after a case."""

import os
from collections.abc import Callable
from contextlib import suppress

import psutil

from conformance.backends.process import DriverProcess
from conformance.core.protocol.replies import Change, Handshake

_MOST_NAMED = 3


class Surroundings:
    def __init__(self, process: DriverProcess, driver: Handshake) -> None:
        self._process, self._is_here = process, not driver.remote
        self._is_watched = "watch" in driver.extensions
        self._files, self._folders = self._temporary_files(), self._working_folders()

    def changes(self, collect: Callable[[], object]) -> list[Change]:
        found = []
        if any(self._folders.get(pid, now) != now for pid, now in self._working_folders().items()):
            found.append(Change(what="working folder"))
        if self._temporary_files() <= self._files:
            return found
        collect()  # A finalizer may yet remove them.
        if new := sorted(self._temporary_files() - self._files):
            found.append(Change(what="temporary files", detail=", ".join(new[:_MOST_NAMED])))
        return found

    def _temporary_files(self) -> set[str]:
        folder = self._process.temporary
        with suppress(FileNotFoundError):
            if not (self._is_here and os.listdir(folder)):  # noqa: PTH208
                return set()
        walked = os.walk(folder)
        return {
            os.path.relpath(f"{parent}/{name}", folder)
            for parent, folders, files in walked
            for name in (*folders, *files)
        }

    def _working_folders(self) -> dict[int, str]:
        folders = {}
        for member in self._process.first_family if self._is_here and not self._is_watched else ():
            with suppress(psutil.Error):
                folders[member.pid] = member.cwd()
        return folders
