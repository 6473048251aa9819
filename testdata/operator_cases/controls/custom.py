"""Fewer classes, boxes that have an area, fewer axes, and no constant."""

from ..custom import best_scores, passed_on, rotated, suppressed
from ..nodes import Built, fed
from ..sketch import Control

CONTROLS = (
    Control("detection-drops-class", best_scores([0.125, 0.875])),
    Control("detection-merge-overrun", best_scores([0.375, 0.625], detections_per_class=2)),
    Control(
        "suppression-repeats-flat-box",
        suppressed([[0, 0, 1, 1], [2, 2, 3, 3]], [0.5, 0.75], [1, 0]),
    ),
    Control("hadamard-rank-4", rotated([[[4, 3, 2, 1]]], [[[5, 1, 2, 0]]])),
    Control("case-returns-constant", passed_on(fed([5, 6])), subgraphs=[Built([fed([0, 0])])]),
)
