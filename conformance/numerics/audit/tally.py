"""What is known so far of each operator of a model."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from conformance.core.earned.operators import Evidence, is_checked
from conformance.core.models import Operator
from conformance.numerics.audit.deviation import Check
from conformance.numerics.audit.subject import Place, Subject

_AGAINST = Evidence.MISSED | Evidence.UNDEFINED


@dataclass
class Tally:
    users_samples: bool = False
    evidence: defaultdict[Place, Evidence] = field(
        default_factory=lambda: defaultdict(lambda: Evidence.NOTHING)
    )
    excess: dict[Place, float] = field(default_factory=dict)
    """The largest error over bound, for each operator whose own result was seen."""
    left_open: Counter[Place] = field(default_factory=Counter)
    """The elements of each operator's results, on all samples, that may hold anything."""
    reasons: dict[Place, str] = field(default_factory=dict)
    """Why an operator went unchecked, if it did."""
    gap_operators: dict[str, set[str]] = field(default_factory=dict)
    """For each gap, the names of the operators that are its whole cause, if any are."""

    @property
    def gaps(self) -> list[str]:
        """Why a graph as it is, with nothing opened, went unchecked."""
        return list(self.gap_operators)

    @property
    def checked(self) -> set[Place]:
        shown = self.evidence.items()
        return {at for at, each in shown if is_checked(each, users_samples=self.users_samples)}

    def count(self, subject: Subject, checks: Iterable[Check]) -> None:
        for check in checks:
            evidence, reason, left_open = check.worth
            self.left_open[subject.places[check.operator]] += left_open
            self.note(subject, check.through, evidence & Evidence.JUDGED, reason)
            # One that runs subgraphs may yet be confirmed by running them.
            if not check.operator.subgraphs:
                self.note(subject, [check.operator], evidence, reason)
            if Evidence.JUDGED in evidence:
                place = subject.places[check.operator]
                self.excess[place] = max(self.excess.get(place, 0), check.excess)

    def note(
        self, subject: Subject, operators: Iterable[Operator], evidence: Evidence, reason: str = ""
    ) -> None:
        for place in map(subject.places.__getitem__, operators):
            is_graver = evidence & _AGAINST and not self.evidence[place] & _AGAINST
            if reason and (is_graver or place not in self.reasons):
                self.reasons[place] = reason
            self.evidence[place] |= evidence

    def miss(self, subject: Subject, operators: Iterable[Operator], reason: str) -> None:
        """They are unchecked, whatever other samples show."""
        self.note(subject, operators, Evidence.MISSED, reason)

    def forget(self, places: Iterable[Place]) -> None:
        for place in places:
            self.evidence.pop(place, None)
            self.excess.pop(place, None)

    def note_gap(self, gap: str, causes: Iterable[Operator] = ()) -> None:
        names = {operator.name for operator in causes}
        earlier = self.gap_operators.get(gap, names)
        self.gap_operators[gap] = names | earlier if names and earlier else set()
