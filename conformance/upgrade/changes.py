"""The JSON comparison. Later releases may add keys within a version; none is changed or removed."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, computed_field

from conformance.results.model import BackendInfo

Category = Literal["regression", "lost", "changed", "moved", "fix", "gained", "wording"]

HEADINGS: dict[Category, str] = {
    "regression": "Regressions",
    "lost": "Lost capabilities",
    "changed": "Changed behaviour",
    "moved": "Values that moved",
    "fix": "Fixes",
    "gained": "Gained capabilities",
    "wording": "Changed wording",
}
"""Worst first."""

WORSE: tuple[Category, ...] = ("regression", "lost")


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class MovedElement(_Part):
    index: list[int]
    old: str
    new: str


class Movement(_Part):
    """How a tensor of one type and shape differs. The largest errors are over finite elements."""

    dtype: str
    total: int
    count: int | None = None
    """None where a report has only the tensor's hash."""
    non_finite: int = 0
    """How many of those elements are NaN or infinite on either side."""
    max_abs_error: int | float | None = None
    max_ulps: int | None = None
    max_steps: int | None = None
    """For a quantized tensor, in place of `max_abs_error`."""
    first: list[MovedElement] = []

    @property
    def summary(self) -> str:
        if self.count is None:
            return f"some of {self.total} {self.dtype} elements differ; only a hash was kept"
        parts = [f"{self.count} of {self.total} {self.dtype} elements differ"]
        if self.max_steps is not None:
            parts.append(f"by up to {counted(self.max_steps, 'quantization step')}")
        elif self.max_abs_error is not None:
            error = self.max_abs_error
            size = f"{error:.3g}" if isinstance(error, float) else str(error)
            ulps = "" if self.max_ulps is None else f" ({counted(self.max_ulps, 'ULP')})"
            parts.append(f"by up to {size}{ulps}")
        if self.non_finite:
            parts.append(f"{self.non_finite} to or from NaN or infinity")
        return ", ".join(parts)


class Change(_Part):
    old_backend: str
    new_backend: str
    id: str | None = None
    """The case; None for a change of the backend as a whole."""
    title: str | None = None
    routes: list[str] = []
    """The new backend's routes on which the case changed in this way."""
    step: int | None = None
    subject: str | None = None
    """What changed within the case, such as a step's text or an output's name."""
    old: str
    new: str
    """`old` and `new` are a line each, to be shown side by side."""
    movement: Movement | None = None
    rerun: str | None = None
    """Runs the case on the new backend."""


class Group(_Part):
    category: Category
    cause: str
    changes: list[Change]


class Pair(_Part):
    old: BackendInfo
    new: BackendInfo
    compared: int
    """How many results were held against each other."""


class Comparison(_Part):
    version: Literal[1]
    tool_version: str
    pairs: list[Pair]
    """One, unless saved reports hold several backends."""
    groups: list[Group]
    """Worst first, as are the changes in each."""
    unstable: list[str] = []
    """Cases whose results differ, but may do so from one run to the next as well."""
    notes: list[str] = []
    """What could not be compared."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def worse(self) -> bool:
        return any(group.category in WORSE for group in self.groups)

    def sections(self) -> dict[Category, list[Group]]:
        """The categories that have any changes, worst first."""
        sections: dict[Category, list[Group]] = {}
        for group in self.groups:
            sections.setdefault(group.category, []).append(group)
        return sections


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
