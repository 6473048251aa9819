"""Errors that are the user's to mend. The command line prints them and exits with status 2."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


class ConformanceError(Exception):
    """The call, a file or the set-up is wrong."""


class SetupError(ConformanceError):
    """A backend cannot be found, installed, built or started."""


class ShortageError(ConformanceError):
    """The machine is out of disk or memory. That ends the command, and decides no case."""


@dataclass(frozen=True, order=True)
class Mistake:
    path: Path
    line: int
    cause: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.cause}"


class FileError(ConformanceError):
    """Every mistake found in one or more spec or known-failures files."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = sorted(set(mistakes))
        super().__init__("\n".join(map(str, self.mistakes)))


def system_failure(error: OSError) -> str:
    """A full disk or the like, in words that name the file if the system did."""
    cause = error.strerror or str(error)
    return f"{error.filename}: {cause}" if error.filename else cause
