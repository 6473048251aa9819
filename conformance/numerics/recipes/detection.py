"""Operators that choose among boxes."""

import numpy as np
from flatbuffers import flexbuffers

from conformance.core.elements import Array
from conformance.core.models import Quantization, Tensor
from conformance.numerics.evaluator.detection import DETECTION
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT
from conformance.numerics.recipes.registry import recipe
from conformance.numerics.recipes.tape import WIDTHS, Shape


def _between(draw: Draw, shape: Shape, low: float, high: float) -> Array:
    """Quarters of the range make ties and boxes of no area, and are rare."""
    parts = 4 if draw.values == "halves" else 1000
    return np.asarray(low + (high - low) * draw.integers(shape, 0, parts) / parts, np.float32)


def _scores(draw: Draw, shape: Shape) -> Array:
    """They differ, since without the backend's picks all is open after a tie."""
    ranks = np.argsort(draw.integers((int(np.prod(shape)),), 0, 1000), kind="stable")
    return np.asarray((ranks.reshape(shape) + 1) / (ranks.size + 1.5), np.float32)


@recipe("NON_MAX_SUPPRESSION_V4 NON_MAX_SUPPRESSION_V5", FLOAT)
def _suppression(draw: Draw) -> None:
    count = 0 if draw.shapes == "empty" else draw.one_of((3, *WIDTHS))
    inputs = [
        draw.given("boxes", _between(draw, (count, 4), 0, draw.one_of((1, 300)))),
        draw.given("scores", _scores(draw, (count,))),
        draw.parameter("most", draw.one_of((3, 1, 5, 20, 0))),
        draw.parameter("overlap", draw.one_of((0.45, 0.1, 0.7, 1)), FLOAT),
        draw.parameter("least score", draw.one_of((0, 0.3, -np.inf)), FLOAT),
    ]
    outputs = [draw.result("int32", name="picked")]
    if draw.operator.endswith("V5"):
        inputs.append(draw.parameter("sigma", draw.one_of((0.5, 0, 0.1)), FLOAT))
        outputs.append(draw.result("float32", name="their scores"))
    draw.apply(inputs, [*outputs, draw.result("int32", name="count")])


@recipe(DETECTION, FLOAT, "uint8")
def _detection(draw: Draw) -> None:
    def given(name: str, real: Array, low: float, high: float, *, constant: bool = False) -> Tensor:
        if not draw.quantized:
            return draw.given(name, real, constant=constant)
        scale = float(np.float32((high - low) / 255))
        zero_point = round(-low / scale)
        steps = np.clip(np.rint(real / scale) + zero_point, 0, 255).astype(np.uint8)
        return draw.given(
            name, steps, Quantization.per_tensor(scale, zero_point), constant=constant
        )

    count, classes = draw.one_of((3, *WIDTHS)), draw.one_of((1, 2, 3, 5, 9))
    # Key points may follow a box, and a class for the background may come first.
    codes = _between(draw, (1, count, draw.one_of((4, 4, 6))), -3, 3)
    inputs = [
        given("boxes", codes, -3, 3),
        given("scores", _scores(draw, (1, count, classes + draw.flag())), 0, 1),
        given("anchors", _between(draw, (count, 4), 0.2, 0.8), 0, 1, constant=not draw.flag(4)),
    ]
    options = {
        "max_detections": draw.one_of((3, 1, 10)),
        "max_classes_per_detection": draw.one_of((1, 1, 1, 2, 3)),
        "detections_per_class": draw.one_of((100, 1, 2)),
        "use_regular_nms": draw.flag(),
        "nms_score_threshold": draw.one_of((0.0, 0.3, 0.9)),
        "nms_iou_threshold": draw.one_of((0.5, 0.2, 0.6, 1.0)),
        "num_classes": classes,
        "y_scale": 10.0,
        "x_scale": 8.0,
        "h_scale": 5.0,
        "w_scale": 4.0,
    }
    outputs = [draw.result("float32", name=name) for name in ("found", "classes", "best", "count")]
    draw.apply(inputs, outputs, custom_options=bytes(flexbuffers.Dumps(options)))
