"""A model's entry in a comparison's JSON."""

from typing import Literal, get_args

from conformance.core.differences.changes import Change, Movement
from conformance.core.results.faults import StoredFault
from conformance.core.results.model import Part
from conformance.numerics.audit.results import MetTrigger, Remedy

Verdict = Literal["regression", "fix", "wrong on both sides", "drift", "unjudged", "same", "error"]
"""Of a model. Outputs that moved are `drift` if both sides are right, and else `unjudged`."""

VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


class OutputComparison(Part):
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


class AuditFinding(StoredFault):
    kind: str | None = None
    title: str
    known: str | None = None
    affected: str | None = None
    fixed: str | None = None


class SideAudit(Part):
    operators: int = 0
    checked: int = 0
    unchecked: str | None = None
    """Why some or all of the operators were not checked."""
    findings: list[AuditFinding] = []
    ran: bool = True
    min_runtime_version: str | None = None
    remedies: list[Remedy] = []
    triggers: list[MetTrigger] = []
    """Only the new side has these two."""
    in_fp16: bool = False
    lost_values: str | None = None
    placement: list[str] = []
    """Which operators ran on the GPU or in fp16, in words."""

    @property
    def is_right(self) -> bool:
        return not self.findings and self.unchecked is None


class Measure(Part):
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


class ModelComparison(Part):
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
