"""What a backend computed for a built case."""

from dataclasses import dataclass, field

from conformance.elements import Array
from conformance.engine.verdict import Verdict
from conformance.spec import Step


@dataclass
class Computed:
    """It holds what came before the deciding step, too. The arrays are read-only."""

    verdict: Verdict
    reads: dict[Step, Array] = field(default_factory=dict)
    calls: dict[Step, dict[str, Array]] = field(default_factory=dict)
    seconds: dict[Step, float] = field(default_factory=dict)
    """How long each timed step took."""
    shapeless: bool = False
    """The binding gave some result without a shape."""
    output: str = ""
    """What the driver printed, if it had to be stopped."""

    @property
    def ok(self) -> bool:
        return self.verdict.outcome == "pass"

    @property
    def arrays(self) -> list[Array]:
        """What the reads gave, in order."""
        return list(self.reads.values())
