"""The JSON comparison. Later releases may add keys within a version; none is changed or removed."""

from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, computed_field

from conformance.results.model import BackendInfo
from conformance.upgrade.wording import counted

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

Verdict = Literal["regression", "fix", "wrong on both sides", "drift", "unjudged", "same", "error"]
"""Of a model. Outputs that moved are `drift` if both sides are right, and else `unjudged`."""

VERDICTS: tuple[Verdict, ...] = get_args(Verdict)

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
    """Shows the change again."""
    seen: str | None = None
    """How often, if it was not in every run."""


class Group(_Part):
    category: Category
    cause: str
    changes: list[Change]
    model: str | None = None
    """Set where the group restates an entry of `models`."""


class OutputComparison(_Part):
    """One output of a model, over every sample."""

    id: str
    """The case that a recording would have for it."""
    name: str
    signature: str | None = None
    samples: int
    moved_samples: int = 0
    movement: Movement | None = None
    """Its counts and largest errors are over all samples; `first` is from the worst."""
    worst_sample: str | None = None
    least_cosine: float | None = None
    """The least cosine similarity of a sample's real values. None where it has no meaning."""
    other_form: str | None = None
    """How the type or shape changed, if it did."""
    new_nans: int = 0
    """How many elements became NaN although no input held one."""
    criteria: list[str] = []
    """What had to hold. An output with none is shown but not judged."""
    broken: dict[str, int] = {}
    """In how many samples each criterion did not hold."""

    @property
    def moved(self) -> bool:
        return self.moved_samples > 0

    @property
    def passed_nan_on(self) -> bool:
        """An element became NaN where an input held one."""
        return bool(self.movement and self.movement.became_nan > self.new_nans)

    @property
    def moved_too_far(self) -> bool:
        return bool(self.broken or self.other_form or self.new_nans)


class AuditFinding(_Part):
    kind: str | None = None
    operators: list[str]
    places: list[tuple[int, int]]
    """The subgraph and the index of each operator that is wrong in this way."""
    title: str
    message: str
    known: str | None = None
    spec: str | None = None


class SideAudit(_Part):
    operators: int = 0
    checked: int = 0
    unchecked: str | None = None
    """Why some or all of the operators were not checked."""
    findings: list[AuditFinding] = []

    @property
    def is_right(self) -> bool:
        return not self.findings and self.unchecked is None


class Measure(_Part):
    """Medians over alternating rounds, each in a fresh process."""

    old: float
    new: float
    rounds: int
    noise: float
    """Half the spread of the rounds, as a share of their median, on the noisier side."""
    limit: float | None = None
    """The growth that the user allows, as a share."""

    @property
    def past_limit(self) -> bool:
        return self.limit is not None and self.new > self.old * (1 + self.limit)


class ModelComparison(_Part):
    model: str
    verdict: Verdict
    summary: str
    worse: bool = False
    unchecked: list[str] = []
    """Why it may have got worse unseen."""
    error: str | None = None
    """Why nothing could be compared."""
    samples: int = 0
    old: SideAudit | None = None
    new: SideAudit | None = None
    outputs: list[OutputComparison] = []
    changes: list[Change] = []
    """Other than values: a run that one side did not finish, or metadata."""
    invoke_seconds: Measure | None = None
    peak_bytes: Measure | None = None
    """Resident memory above that of the idle driver."""
    notes: list[str] = []


class Pair(_Part):
    old: BackendInfo
    new: BackendInfo
    compared: int
    """How many results were held against each other."""


class Unchecked(_Part):
    id: str
    backend: str
    why: str
    """It follows "3 cases" in a sentence."""


class Comparison(_Part):
    version: Literal[1]
    tool_version: str
    pairs: list[Pair]
    """One, unless saved reports hold several backends."""
    groups: list[Group]
    """Worst first, as are the changes in each."""
    unstable: list[str] = []
    """Cases that were set aside: they differed, but varied as much when they were run again."""
    unchecked: list[Unchecked] = []
    """Cases that may have got worse unseen."""
    complete: bool = True
    """False if the comparison was interrupted."""
    notes: list[str] = []
    """What could not be compared."""
    models: list[ModelComparison] = []

    @computed_field  # type: ignore[prop-decorator]
    @property
    def worse(self) -> bool:
        return any(each.worse for each in self.models) or any(
            group.category in WORSE for group in self.groups
        )

    @property
    def has_errors(self) -> bool:
        return any(model.error for model in self.models)

    def sections(self) -> dict[Category, list[Group]]:
        """The categories that have any changes, worst first, but for what `models` says."""
        sections: dict[Category, list[Group]] = {}
        for group in self.groups:
            if group.model is None:
                sections.setdefault(group.category, []).append(group)
        return sections
