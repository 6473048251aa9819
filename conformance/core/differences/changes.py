"""One difference between two sides, as a comparison's JSON holds it."""

from typing import Literal

from conformance.core.results.model import Part
from conformance.core.wording import counted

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


class MovedElement(Part):
    index: list[int]
    old: str
    new: str


class Movement(Part):
    """How a tensor of one type and shape differs. The largest errors are over finite elements."""

    dtype: str
    total: int
    count: int | None = None
    """None where a report has only the tensor's hash."""
    non_finite: int = 0
    """How many of those elements are NaN or infinite on either side."""
    became_nan: int = 0
    """How many were a number or an infinity, and are now NaN."""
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
        if self.became_nan:
            parts.append(f"{self.became_nan} became NaN")
        if others := self.non_finite - self.became_nan:
            parts.append(f"{others} from NaN, or to or from infinity")
        return ", ".join(parts)


class Change(Part):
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
    """Shows the change again."""
    seen: str | None = None
    """How often, if it was not in every run."""
