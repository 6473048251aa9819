"""What a strategy yields."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hypothesis.strategies import SearchStrategy

from conformance.core.files import replace_file


@dataclass(frozen=True)
class Example:
    """A case as plain values, just as a spec file would hold it, but for its id."""

    title: str
    steps: list[Any]
    level: str = "core"
    routes: str | list[str] = "all"
    hazards: frozenset[str] = frozenset()
    """What is risky in it. Known faults are steered around by these."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """Further keys of the case, such as `why`."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The models that it opens and that are not bundled, each named by its hash."""

    def written(self, case_id: str, prefix: str = "") -> dict[str, Any]:
        """The whole case. `prefix` goes before the names of its `files`."""
        heading = {"id": case_id, "title": self.title, "level": self.level, "routes": self.routes}
        return {**heading, **self.details, "steps": self._prefixed(self.steps, prefix)}

    def write_files(self, folder: Path, prefix: str = "") -> None:
        for name, content in self.files.items():
            if not (file := folder / f"{prefix}{name}").exists():
                replace_file(file, content)

    def _prefixed(self, steps: list[Any], prefix: str) -> list[Any]:
        def renamed(step: Any) -> Any:
            match step:
                case {"open": {"model": name}} if name in self.files:
                    return step | {"open": step["open"] | {"model": prefix + name}}
                case {"attempt": inner}:
                    return step | {"attempt": self._prefixed(inner, prefix)}
            return step

        return list(map(renamed, steps)) if prefix else steps


@dataclass(frozen=True)
class Family:
    """One kind of example, such as shapes."""

    name: str
    strategy: Callable[[frozenset[str]], SearchStrategy[Example]]
    """Given the hazards to leave out."""
    witnesses: Mapping[str, Example] = field(default_factory=dict)
    """The smallest example of each hazard, after those of the hazards that it needs.

    The bundled corpus holds them, so that known-failures files can name them.
    """

    def case_id(self, name: str) -> str:
        return f"fuzz/{self.name}/{name}"


PLAIN = "plain"
"""The hazard of every example. A family whose plain witness cannot pass is not searched."""
