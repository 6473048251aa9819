"""The bindings that are mutated, each as a copy that `--binding-source` takes."""

import importlib.util
import sys
from dataclasses import dataclass
from pathlib import Path

from conformance.cli.options import make_settings
from conformance.core.engine.connection import Connection

# For one reply. A mutant that loops for ever costs this much.
_TIMEOUT = 6.0


@dataclass(frozen=True)
class Subject:
    backend: str
    package: str
    pattern: str
    """The files to mutate, at the top of the package."""

    @property
    def folder(self) -> Path:
        spec = importlib.util.find_spec(self.package)
        assert spec is not None, f"{self.package} is not installed"
        return Path(str(spec.origin)).parent

    def sources(self) -> dict[str, str]:
        files = sorted(self.folder.glob(self.pattern))
        return {file.name: file.read_text("utf-8") for file in files}

    def write_copy(self, folder: Path, changed: dict[str, str]) -> None:
        """Links to the installed files, but for the changed ones. It replaces any earlier copy."""
        package = folder / self.package
        package.mkdir(exist_ok=True)
        for original in self.folder.iterdir():
            if original.name == "__pycache__":
                continue
            file = package / original.name
            if original.name in changed or not file.is_symlink():
                file.unlink(missing_ok=True)
                # Python takes a file of the same size, written in the same second, for the same.
                for stale in package.glob(f"__pycache__/{file.stem}.*"):
                    stale.unlink()
                if original.name in changed:
                    file.write_text(changed[original.name], "utf-8")
                else:
                    file.symlink_to(original)


class Driver(Connection):
    """Of a copy of the binding in a folder of its own, which can be changed while it runs."""

    def __init__(
        self, subject: Subject, folder: Path, changed: dict[str, str], timeout: float = _TIMEOUT
    ) -> None:
        self._subject, self._folder = subject, folder
        subject.write_copy(folder, changed)
        python = folder / "warm"
        root = str(Path(__file__).parents[2])
        lines = (
            f"import sys; sys.path[0] = {root!r}",
            "from faults.mutants import warm; warm.main()",
        )
        python.write_text("\n".join([f"#!{sys.executable}", *lines]), "utf-8")
        python.chmod(0o700)
        settings = make_settings(
            backends=[subject.backend], binding_source=folder, python=python, timeout=timeout
        )
        super().__init__(settings.backends[0], settings)

    def change(self, changed: dict[str, str]) -> None:
        """Raises SetupError if the binding can then not be loaded."""
        self.abandon()
        self._subject.write_copy(self._folder, changed)
        # The last mutant's crashes are not to count against this one.
        self._supervisor.count("pass")
        self._supervisor.process()


SUBJECTS = (
    Subject("ctypes", "reference_binding", "*.py"),
    Subject("litert", "ai_edge_litert", "interpreter.py"),
)
