"""Greedy choice among boxes, where one rounding can change every later pick.

So no single answer is the right one. Scores and overlaps are known as ranges, and each pick of the
backend is followed if those allow it. Without the backend's picks, all is open from the first
that is in doubt.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call
from conformance.numerics.evaluator.precision import APPROXIMATION, FloatFormat
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.rounding import stored
from conformance.numerics.evaluator.truth import Truth, Uncovered, Undefined
from conformance.numerics.evaluator.unsettled import Unsettled

WHY = "Each pick is one that the bounds on the scores and overlaps allow."


@dataclass(frozen=True)
class Boxes:
    corners: Array
    """Rows of top, left, bottom and right."""
    error: Array
    floats: FloatFormat

    def __post_init__(self) -> None:
        if not np.isfinite(self.corners + self.error).all():
            raise Uncovered("the data gives a box a corner that is NaN or infinite")

    def overlaps(self, box: int) -> tuple[Array, Array]:
        """The least and the most that a kernel may find, as intersection over union."""
        # A side is the difference of two corners.
        outwards = self.error * [-1, -1, 1, 1]
        inner, outer = self.corners - outwards, self.corners + outwards
        (least, least_shared), (most, most_shared) = _areas(inner, box), _areas(outer, box)
        slack = self.floats.roundings(16)
        low = least_shared / (most + most[box] - least_shared) * (1 - slack)
        high = most_shared / np.maximum(least + least[box] - most_shared, most_shared) * (1 + slack)
        is_odd = (least < self.floats.tiny / self.floats.unit) | (most > self.floats.largest / 4)
        is_odd |= is_odd[box]
        high = np.where(most_shared > 0, np.where(is_odd, 1 + slack, high), 0)
        return np.where(is_odd, 0, low), high


def _areas(corners: Array, box: int) -> tuple[Array, Array]:
    """Of each box, and of what it shares with this one."""
    starts, ends = corners[:, :2], corners[:, 2:]
    shared = np.minimum(ends, ends[box]) - np.maximum(starts, starts[box])
    return np.maximum(ends - starts, 0).prod(-1), np.maximum(shared, 0).prod(-1)


class Rules(NamedTuple):
    most: int
    least_score: float
    most_overlap: float
    takes_least_score: bool = False
    most_per_class: int | None = None
    sigma: float = 0
    """If positive, an overlap also lowers a score."""


class Witness(NamedTuple):
    """What the backend picked."""

    picks: float
    matches: Callable[[int, Array, Array], Array]
    """Marks the boxes and classes that its pick of this number may be."""


class Picks(NamedTuple):
    boxes: Array
    classes: Array
    scores: Array
    errors: Array
    in_doubt_from: int | None


def picked(boxes: Boxes, scores: Array, error: Array, rules: Rules, seen: Witness | None) -> Picks:
    """`scores` has a column for each class. A pick suppresses only in its own class."""
    low, high = scores - error, scores + error
    passes = np.greater_equal if rules.takes_least_score else np.greater
    sure, maybe = passes(low, rules.least_score), passes(high, rules.least_score)
    picks: list[tuple[int, int, float, float]] = []
    in_doubt_from = None
    while len(picks) < rules.most and maybe.any():
        rows, columns = np.nonzero(maybe & (high >= low.max(where=sure, initial=-np.inf)))
        may_end = not sure.any()
        if seen is None:
            if in_doubt_from is None and (may_end or len(rows) > 1):
                in_doubt_from = len(picks)
        elif may_end and len(picks) >= seen.picks:
            break
        elif (fits := seen.matches(len(picks), rows, columns)).any():
            rows, columns = rows[fits], columns[fits]
        best = np.argmax(high[rows, columns])
        at = box, column = int(rows[best]), int(columns[best])
        is_exact = low[at] == high[at]
        picks.append((*at, low[at] / 2 + high[at] / 2, 0 if is_exact else (high[at] - low[at]) / 2))
        # Any that would have come before it must have been suppressed.
        maybe &= low <= high[at]
        maybe[at] = False
        least, most = boxes.overlaps(box)
        maybe[:, column] &= least <= rules.most_overlap
        sure[:, column] &= most < rules.most_overlap
        if rules.sigma > 0:
            low[:, column] = _lowered(low[:, column], most, rules.sigma, -1, boxes.floats)
            high[:, column] = _lowered(high[:, column], least, rules.sigma, 1, boxes.floats)
            sure &= passes(low, rules.least_score)
            maybe &= passes(high, rules.least_score)
        if sum(pick[1] == column for pick in picks) == rules.most_per_class:
            maybe[:, column] = False
        sure &= maybe
    places, found = np.split(np.array(picks, np.float64).reshape(-1, 4).T, 2)
    return Picks(places[0].astype(int), places[1].astype(int), found[0], found[1], in_doubt_from)


def _lowered(scores: Array, overlaps: Array, sigma: float, side: int, floats: FloatFormat) -> Array:
    exponent = overlaps**2 / (2 * sigma)
    lowered = scores * np.exp(-exponent)
    error = (APPROXIMATION + 4 * exponent) * floats.unit * lowered + floats.tiny
    return np.where(overlaps > 0, lowered + side * error, scores)


def shown_outputs(call: Call, shapes: Sequence[tuple[int, ...]]) -> list[Array] | None:
    """None unless the backend gave them all, in these shapes."""
    arrays = [array for array in call.shown if array is not None]
    return arrays if [array.shape for array in arrays] == list(shapes) else None


@meaning("NON_MAX_SUPPRESSION_V4", "NON_MAX_SUPPRESSION_V5", carry=Carry.OWN)
def _non_max_suppression(call: Call) -> list[Truth]:
    """The boxes' indices, in V5 their scores, and how many there are. Zeros fill the rest."""
    is_soft = call.operator.name.endswith("V5")
    most, overlap, least, *soft = (call[at].data.item() for at in range(2, 5 + is_soft))
    rules = Rules(most, least, overlap, sigma=sum(soft))
    if most < 0 or not 0 <= overlap <= 1 or rules.sigma < 0:
        raise Undefined("its count, overlap or sigma is out of range")
    scores, error = call[1].real[:, np.newaxis], call[1].error_or_zero[:, np.newaxis]
    if call[2].doubt is not None:
        raise Uncovered("its count is known only within a bound")
    if rules.sigma and not (np.isfinite(scores) & (scores >= 0) | ~(scores > least)).all():
        raise Uncovered("it would lower a score that is negative or infinite")
    # Either pair of opposite corners may be given.
    corners = np.sort(call[0].real.reshape(len(scores), 2, 2), 1).reshape(-1, 4)
    slack = call[0].error_or_zero.max(-1, keepdims=True, initial=0)
    seen = None
    if shown := shown_outputs(call, [*[(most,)] * (1 + is_soft), ()]):
        seen = Witness(shown[-1].item(), lambda number, rows, _: rows == shown[0][number])
    picks = picked(Boxes(corners, slack, call.floats), scores, error, rules, seen)

    def filled(found: Array) -> Array:
        return np.pad(found, (0, most - len(found)))

    truths = [Truth.exact(filled(picks.boxes.astype(np.int32)), WHY)]
    if is_soft:
        output = call.operator.outputs[1]
        truths.append(stored(call, filled(picks.scores), filled(picks.errors), WHY, output=output))
    count, doubt = Truth.exact(np.array(len(picks.boxes), np.int32), WHY), picks.in_doubt_from
    if doubt is None:
        return [*truths, count]
    later, reason = np.arange(most) >= doubt, Unsettled.ROUNDING_DECIDES
    return [
        *(each.unsettled_at(later, reason) for each in truths),
        count.unsettled_at(True, reason),
    ]
