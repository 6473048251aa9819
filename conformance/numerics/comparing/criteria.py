"""What matters about a model's outputs: a tolerance, or the decisions that are made from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from conformance.core.closeness import is_within
from conformance.core.elements import Array
from conformance.core.errors import ConformanceError
from conformance.core.models import ModelSummary, TensorSummary
from conformance.core.spec.checking import unknown
from conformance.numerics.recording.tolerances import Tolerances

Test = Callable[[Array, Array], bool]
"""Whether the old and the new elements, of one type and shape, agree."""


@dataclass(frozen=True)
class Criteria:
    """A decision is for the output that it names, or else for every output that can give it."""

    tolerances: Tolerances = field(default_factory=Tolerances)
    top_k: Sequence[tuple[str | None, int]] = ()
    thresholds: Sequence[tuple[str | None, float]] = ()

    def check_names(self, model: ModelSummary) -> None:
        outputs = [*model.outputs]
        outputs += [
            t for signature in model.signatures.values() for t in signature.outputs.values()
        ]
        known = dict.fromkeys(name for tensor in outputs for name in output_names(model, tensor))
        for name, _ in (*self.top_k, *self.thresholds):
            if name is not None and name not in known:
                raise ConformanceError(unknown("output", name, known))

    def tests(
        self, model: ModelSummary, tensor: TensorSummary, old: Array, step: float | None
    ) -> dict[str, Test]:
        """By their descriptions. `step` is the scale of a float that was dequantized."""
        names, has_order = (None, *output_names(model, tensor)), old.dtype.kind not in "cO"
        decisions: dict[str, Test] = {}
        for name, k in self.top_k:
            # Where there are no more than k to choose from, they would always agree.
            if name in names and has_order and _choices(old) > k:
                decisions[f"alike in their top {k}"] = _same_top(tensor, k)
            elif name is not None and name in names:
                raise ConformanceError(f"output {name!r} has no more than {k} scores for --top-k")
        for name, threshold in self.thresholds:
            if name in names and has_order:
                decisions[f"on the same side of {threshold:g}"] = _same_side(tensor, threshold)

        given = [name for name, _ in (*self.top_k, *self.thresholds)]
        only_others_matter = bool(given) and not any(name in names for name in given)
        if (decisions or only_others_matter) and not self.tolerances.chosen:
            return decisions

        def is_close(old: Array, new: Array) -> bool:
            return is_within(old, new, self.tolerances.of(tensor, old, step))

        return {**decisions, "within the tolerance": is_close}


def real_values(tensor: TensorSummary, array: Array) -> Array:
    reals = array.astype(np.float64)
    quantization = tensor.quantization
    if quantization is None or array.dtype.kind not in "iu":
        return reals
    along_axis = [-1 if axis == quantization.axis else 1 for axis in range(array.ndim)]
    shape = along_axis if len(quantization.scales) > 1 else []
    zero_points = quantization.zero_points or [0] * len(quantization.scales)
    return np.asarray(
        (reals - np.reshape(zero_points, shape)) * np.reshape(quantization.scales, shape)
    )


def output_names(model: ModelSummary, tensor: TensorSummary) -> list[str]:
    names = [tensor.name]
    names += [str(position) for position, other in enumerate(model.outputs) if other is tensor]
    for key, signature in model.signatures.items():
        for name in (name for name, other in signature.outputs.items() if other is tensor):
            names += [name, f"{key}:{name}"]
    return names


def _choices(array: Array) -> int:
    """Scores lie along the last axis that is longer than one."""
    return next((size for size in reversed(array.shape) if size > 1), 1)


def _same_top(tensor: TensorSummary, k: int) -> Test:
    def top(array: Array) -> Array:
        scores = real_values(tensor, array).reshape(-1, _choices(array))
        # Of equal scores the first wins, as it does for argmax.
        return np.sort(np.argsort(-scores, kind="stable")[:, :k])

    return lambda old, new: np.array_equal(top(old), top(new))


def _same_side(tensor: TensorSummary, threshold: float) -> Test:
    def above(array: Array) -> Array:
        return real_values(tensor, array) >= threshold

    return lambda old, new: np.array_equal(above(old), above(new))
