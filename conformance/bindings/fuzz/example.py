"""What a strategy yields."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from hypothesis.strategies import SearchStrategy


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

    def written(self, case_id: str) -> dict[str, Any]:
        """The whole case."""
        heading = {"id": case_id, "title": self.title, "level": self.level, "routes": self.routes}
        return {**heading, **self.details, "steps": self.steps}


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
