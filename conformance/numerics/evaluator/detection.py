"""The custom operator that ends most object detectors."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from conformance.core.elements import Array
from conformance.core.models.graph import Operator
from conformance.numerics.evaluator.call import Call
from conformance.numerics.evaluator.custom_options import flex_map, flex_options
from conformance.numerics.evaluator.precision import APPROXIMATION
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.rounding import stored
from conformance.numerics.evaluator.suppression import (
    WHY,
    Boxes,
    Rules,
    Witness,
    picked,
    shown_outputs,
)
from conformance.numerics.evaluator.truth import Truth, Uncovered, Undefined
from conformance.numerics.evaluator.unsettled import Unsettled

DETECTION = "TFLite_Detection_PostProcess"


def written_rows(operator: Operator, count: float) -> Array | None:
    """Marks the rows that hold anything after so many detections. The rest is stray memory."""
    options = flex_map(operator.custom_options) or {}
    sizes = [options.get(key) for key in ("max_detections", "max_classes_per_detection")]
    most, each, classes = *sizes, options.get("num_classes")
    if not (isinstance(most, int) and isinstance(each, int) and isinstance(classes, int)):
        return None
    rows = np.arange(most * each)
    if options.get("use_regular_nms"):
        return np.asarray(rows < most)
    return np.asarray((rows // each < count) & (rows % each < classes))


def _decoded(call: Call, options: Mapping[str, Any]) -> Boxes:
    """Each box is given as a shift and a stretch of its anchor, which has a centre and a size."""
    ((codes,), (doubt,)), anchors = (call[0].real, call[0].error_or_zero), call[2]
    scales = np.array([options[f"{axis}_scale"] for axis in "yxhw"], np.float32)
    (shift, stretch), (shift_error, stretch_error) = (
        np.split(each[:, :4] / scales, 2, -1) for each in (codes, doubt)
    )
    (middle, size), (middle_error, size_error) = (
        np.split(each[: len(codes)], 2, -1) for each in (anchors.real, anchors.error_or_zero)
    )
    if (size < 0).any():
        raise Undefined("an anchor has a negative size")
    centre, half = shift * size + middle, np.exp(stretch) * size / 2
    error = call.roundings(5) * (np.abs(shift) * size + np.abs(middle)) + call.floats.tiny
    error += (APPROXIMATION + 3 * np.abs(stretch)) * call.floats.unit * half
    error += middle_error + np.abs(shift_error) * (size + size_error) + np.abs(shift) * size_error
    error += np.exp(stretch + np.abs(stretch_error)) * (size + size_error) / 2 - half
    corners = np.concatenate([centre - half, centre + half], -1)
    # What the kernel cannot hold becomes infinite.
    corners = np.where(np.abs(corners) < call.floats.largest, corners, np.inf)
    return Boxes(corners, np.tile(error, 2), call.floats)


class _Scores:
    """Of each box and class, without any first class that stands for the background."""

    def __init__(self, call: Call, classes: int) -> None:
        (real,), (error,) = call[1].real, call[1].error_or_zero
        if classes < 1 or real.shape[1] - classes not in (0, 1):
            raise Undefined("its scores do not suit its number of classes")
        if not np.isfinite(real).all():
            raise Uncovered("the data gives it a score that is NaN or infinite")
        error = error + call.roundings(2) * np.abs(real) * call[1].quantized
        self.real, self.error = real[:, -classes:], error[:, -classes:]

    def best(self, box: int, count: int) -> Array:
        return np.argsort(-self.real[box], kind="stable")[:count]

    def rivals(self, box: int, count: int) -> Array:
        """For each of the first places, marks the classes that may take it."""
        real = self.real[box]
        return np.asarray(
            np.abs(real - real[self.best(box, count), None]) <= 2 * self.error[box].max()
        )

    def allows(self, box: int, classes: Array) -> bool:
        rivals = self.rivals(box, len(classes))
        places = rivals & (classes[:, np.newaxis] == np.arange(rivals.shape[1]))
        return bool(places.any(1).all() and places.sum(0).max() == 1)


@meaning(DETECTION, carry=Carry.OWN, custom=True)
def _detect(call: Call) -> list[Truth]:
    """Boxes, classes, scores and a count.

    The regular form suppresses in each class on its own. The fast one goes by each box's best
    score, and gives a row to each of a box's best classes.
    """
    options, outputs = flex_options(call.operator.custom_options), call.operator.outputs
    most, each = options["max_detections"], options["max_classes_per_detection"]
    least, overlap = (float(np.float32(options[f"nms_{x}_threshold"])) for x in ("score", "iou"))
    per_class, regular = options.get("detections_per_class", 100), options.get("use_regular_nms")
    if not 0 < overlap <= 1 or min(most, each, per_class if regular else 1) < 1:
        raise Undefined("its overlap or one of its counts is out of range")
    if any(tensor.dtype != "float32" for tensor in outputs):
        raise Uncovered("an output is declared with another type than the kernel gives it")
    boxes, scores = _decoded(call, options), _Scores(call, options["num_classes"])
    stride, taken = (1, 1) if regular else (each, min(each, options["num_classes"]))
    shown = shown_outputs(call, [(1, most * each, 4), (1, most * each), (1, most * each), (1,)])

    def matches(number: int, rows: Array, columns: Array) -> Array:
        assert shown
        corners, classes = shown[0][0, number * stride], shown[1][0, number * stride :][:taken]
        fits = (np.abs(boxes.corners[rows] - corners) <= boxes.error[rows]).all(-1)
        if regular:
            return np.asarray(fits & (columns == classes[0]))
        fits[fits] = [scores.allows(box, classes) for box in rows[fits]]
        return np.asarray(fits)

    ranked = [x if regular else x.max(-1, keepdims=True) for x in (scores.real, scores.error)]
    rules = Rules(most, least, overlap, True, per_class if regular else None)
    picks = picked(
        boxes, ranked[0], ranked[1], rules, (shown and Witness(shown[3][0], matches)) or None
    )

    # Four corners, a class and a score.
    real, error, is_open = (np.zeros((most * each, 6), dtype) for dtype in (float, float, bool))
    for number, box in enumerate(picks.boxes):
        rows = slice(number * stride, number * stride + taken)
        classes = picks.classes[number : number + 1] if regular else scores.best(box, taken)
        if not regular and shown and scores.allows(box, shown[1][0, rows]):
            classes = shown[1][0, rows].astype(int)
        elif not (regular or shown):
            is_open[rows, 4] = scores.rivals(box, taken).sum(-1) > 1
        real[rows, :4], error[rows, :4] = boxes.corners[box], boxes.error[box]
        real[rows, 4], real[rows, 5] = classes, scores.real[box, classes]
        error[rows, 5] = scores.error[box].max()
    if picks.in_doubt_from is not None:
        is_open[picks.in_doubt_from * stride :] = True
    written = written_rows(call.operator, len(picks.boxes))
    assert written is not None
    unused = np.broadcast_to(~written[:, np.newaxis], real.shape)
    truths = [
        stored(call, real[None, :, part], error[None, :, part], WHY, output=output)
        .unsettled_at(is_open[None, :, part], Unsettled.ROUNDING_DECIDES)
        .unsettled_at(unused[None, :, part], Unsettled.UNUSED)
        for part, output in zip((slice(4), 4, 5), outputs[:3], strict=True)
    ]
    count = Truth.exact(np.array([len(picks.boxes)], np.float32), WHY)
    return [
        *truths,
        count.unsettled_at(picks.in_doubt_from is not None, Unsettled.ROUNDING_DECIDES),
    ]
