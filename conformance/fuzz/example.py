"""What a strategy yields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Example:
    """A case as plain values, just as a spec file would hold it, but for its id."""

    title: str
    steps: list[Any]
    level: str = "core"
    routes: str | list[str] = "all"
    traits: frozenset[str] = frozenset()
    """The hazards that it contains, by which known faults are steered around."""
    model: bytes | None = None
    """A model of its own, which its `open` steps call `OWN_MODEL`."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """Further keys of the case, such as `why`."""


OWN_MODEL = "model.tflite"
