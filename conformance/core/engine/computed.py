"""What a backend computed for a built case."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from conformance.core.elements import Array
from conformance.core.engine.received import Received
from conformance.core.engine.verdict import Verdict
from conformance.core.protocol.replies import GpuShare
from conformance.core.results.costs import Timing
from conformance.core.spec import Step


@dataclass(frozen=True)
class Deviation:
    """A step that failed, and the results that it gave, if any."""

    verdict: Verdict
    tensors: Mapping[str, Received] = field(default_factory=dict)


@dataclass(frozen=True)
class Delegation:
    """What an external delegate took of a main graph."""

    plan: Sequence[int] | None = None
    """The nodes that then run, if the driver shows them. The delegate's come after the model's."""

    @property
    def took_any(self) -> bool:
        return self.plan is not None and sorted(self.plan) != list(range(len(self.plan)))

    def took(self, position: int) -> bool:
        return self.took_any and position not in (self.plan or ())


@dataclass
class Computed:
    """It holds what came before the deciding step, too. The arrays are read-only."""

    verdict: Verdict
    reads: dict[Step, Array] = field(default_factory=dict)
    calls: dict[Step, dict[str, Array]] = field(default_factory=dict)
    seconds: dict[Step, float] = field(default_factory=dict)
    """How long each timed step took."""
    timings: list[Timing] = field(default_factory=list)
    """Of the calls in `cost` blocks."""
    shapeless: bool = False
    """The binding gave some result without a shape."""
    output: str = ""
    """What the driver printed, if it had to be stopped."""
    deviations: list[Deviation] = field(default_factory=list)
    delegation: Delegation | None = None
    """Of the last model that was used with the user's delegate."""
    gpu: GpuShare | None = None
    """Of the last model that was opened on the GPU."""

    @property
    def failures(self) -> list[Deviation]:
        """The deciding one, and any later ones of a case that was judged to its end."""
        return self.deviations or ([Deviation(self.verdict)] if self.verdict.failed else [])

    @property
    def ran_on_cpu(self) -> bool:
        """The GPU or an external delegate was asked for, and is not seen to have taken anything."""
        return any(each and not each.took_any for each in (self.gpu, self.delegation))

    @property
    def ok(self) -> bool:
        return self.verdict.outcome == "pass"

    @property
    def arrays(self) -> list[Array]:
        """What the reads gave, in order."""
        return list(self.reads.values())
