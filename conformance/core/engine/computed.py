"""What a backend computed for a built case."""

from collections.abc import Mapping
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
    gpu: GpuShare | None = None
    """Of the last model that was opened on the GPU."""

    @property
    def failures(self) -> list[Deviation]:
        """The deciding one, and any later ones of a case that was judged to its end."""
        return self.deviations or ([Deviation(self.verdict)] if self.verdict.failed else [])

    @property
    def ok(self) -> bool:
        return self.verdict.outcome == "pass"

    @property
    def arrays(self) -> list[Array]:
        """What the reads gave, in order."""
        return list(self.reads.values())
