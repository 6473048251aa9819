"""Operators that choose among boxes, the runtime's other custom ones, and STABLEHLO_CASE."""

import numpy as np
from flatbuffers import flexbuffers
from numpy.typing import ArrayLike

from .nodes import Built, Node, const, fed, ints, op, several
from .sketch import Sketch


def best_scores(scores: list[float], count: int | None = None, **more: int) -> Node:
    """Of one box, with a score for each class."""
    count = count or len(scores)
    options = {
        "max_detections": count,
        "max_classes_per_detection": 1,
        "num_classes": len(scores),
        "nms_score_threshold": 0.0,
        "nms_iou_threshold": 0.5,
        "use_regular_nms": True,
        **{f"{axis}_scale": 1.0 for axis in "yxhw"},
        **more,
    }
    boxes, classes = [[[-0.5, -0.5, 0.5, 0.5]] * count], [np.argsort(scores)[::-1][:count]]
    return several(
        "TFLite_Detection_PostProcess",
        *(const([[[0, 0, 0, 0]]]), fed([[scores]]), const([[0, 0, 1, 1]])),
        gives=[fed(boxes), fed(classes), fed([sorted(scores)[::-1][:count]]), fed([count])],
        custom_options=bytes(flexbuffers.Dumps(options)),
    )[2]


def suppressed(boxes: ArrayLike, scores: list[float], gives: list[int]) -> Node:
    return several(
        "NON_MAX_SUPPRESSION_V4",
        *(fed(boxes), fed(scores), ints(2), const(0.5), const(0)),
        gives=[fed(gives, "int32"), fed(2, "int32")],
    )[0]


def rotated(values: ArrayLike, gives: ArrayLike) -> Node:
    options = flexbuffers.Dumps({"hadamard_size": 4, "random_binary_vector": [1] * 4})
    return op("aeq.hadamard_rotation", fed(values), gives=gives, custom_options=bytes(options))


def passed_on(x: Node) -> Node:
    """By the first subgraph, as the only branch."""
    return op(
        "STABLEHLO_CASE", fed([0], "int32"), x, gives=fed(x.data), branch_subgraph_indices=[1]
    )


SKETCHES = (
    Sketch(
        "detection-drops-class",
        "builtin",
        "TFLite_Detection_PostProcess finds every class on two threads",
        "Each class has the one box, so the scores come out sorted.",
        best_scores([0.25, 0.5, 0.75]),
        threads=2,
    ),
    Sketch(
        "detection-merge-overrun",
        "builtin",
        "TFLite_Detection_PostProcess merges the detections of its threads within its memory",
        "Each class has the one box, so the eight highest scores come out.",
        best_scores([n / 512 for n in range(1, 513)], 8, detections_per_class=1),
        threads=4,
    ),
    Sketch(
        "suppression-repeats-flat-box",
        "builtin",
        "NON_MAX_SUPPRESSION picks a box of no area once",
        "The boxes do not overlap, so each is picked, the better one first.",
        suppressed([[0, 0, 0, 1], [2, 2, 3, 3]], [0.75, 0.5], [0, 1]),
    ),
    Sketch(
        "hadamard-rank-4",
        "builtin",
        "The Hadamard rotation takes a tensor of four axes",
        "The sums with the signs ++++, +-+-, ++-- and +--+ are 10, -2, -4 and 0, and are halved.",
        rotated([[[[1, 2, 3, 4]]]], [[[[5, -1, -2, 0]]]]),
    ),
    # On kernels that only the wheels offer: the reference binding does not show it, and so
    # would lay it on any other binding that maps its model.
    Sketch(
        "case-returns-constant",
        "reference",
        "A branch of STABLEHLO_CASE can return a constant",
        "The only branch returns its operand.",
        passed_on(const([3, 4])),
        subgraphs=[Built([fed([0, 0])])],
    ),
)
