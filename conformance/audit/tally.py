"""What is known so far of each operator of a model."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from conformance.audit.deviation import Check
from conformance.audit.subject import Place, Subject
from conformance.models import Operator

TOO_LOOSE = "the bound on its result is too loose to tell"


@dataclass
class Tally:
    checked: set[Place] = field(default_factory=set)
    excess: dict[Place, float] = field(default_factory=dict)
    """The largest error over bound, for each operator whose own result was seen."""
    reasons: dict[Place, str] = field(default_factory=dict)
    """Why an operator went unchecked, which counts only if it never was checked."""
    gaps: list[str] = field(default_factory=list)
    """Why a graph as it is, with nothing opened, went unchecked."""
    gap_operators: dict[str, set[str]] = field(default_factory=dict)
    """The names of the operators that cause each. It is empty if they are not the whole cause."""
    warnings: list[str] = field(default_factory=list)

    def count(self, subject: Subject, checks: Iterable[Check]) -> None:
        for check in checks:
            if check.telling:
                self.checked.update(subject.places[operator] for operator in check.through)
                place = subject.places[check.operator]
                self.excess[place] = max(self.excess.get(place, 0), check.excess)
            else:
                self.excuse(subject, check.through, TOO_LOOSE)

    def excuse(self, subject: Subject, operators: Iterable[Operator], reason: str) -> None:
        for operator in operators:
            self.reasons.setdefault(subject.places[operator], reason)

    def note_gap(self, gap: str, causes: Iterable[Operator] = ()) -> None:
        names = {operator.name for operator in causes}
        if gap in self.gaps:
            earlier = self.gap_operators[gap]
            names = names | earlier if names and earlier else set()
        else:
            self.gaps.append(gap)
        self.gap_operators[gap] = names

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)
