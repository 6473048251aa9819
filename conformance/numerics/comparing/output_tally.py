"""One output of a model on two sides, summed up a sample at a time."""

import math
from collections import Counter

import numpy as np

from conformance.core.closeness import pieces
from conformance.core.differences.changes import Movement
from conformance.core.differences.movement import combined, measure, severity
from conformance.core.elements import Array, type_name
from conformance.core.models import TensorSummary
from conformance.numerics.comparing.criteria import Criteria, real_values
from conformance.numerics.comparing.results import OutputComparison
from conformance.numerics.samples import Samples


class OutputTally:
    def __init__(self, tensor: TensorSummary, samples: Samples, criteria: Criteria) -> None:
        self.tensor, self._model, self._criteria = tensor, samples.model, criteria
        self._step = samples.operators.dequantized.get(tensor.name)
        if tensor.quantization and "int" in tensor.dtype:
            # It is compared in real numbers with an original that has no steps.
            self._step = max(tensor.quantization.scales)
        self._samples = self._moved_samples = self._elements = self._new_nans = 0
        self._movement: Movement | None = None
        self._worst_sample: str | None = None
        self._other_form: str | None = None
        self._least_cosine: float | None = None
        self._score_sums = np.zeros(3)
        self._broken = Counter[str]()

    def add(self, origin: str, old: Array, new: Array, *, nan_went_in: bool = False) -> None:
        self._samples += 1
        if _form(old) != _form(new):
            self._moved_samples += 1
            self._other_form = self._other_form or f"{_form(old)} became {_form(new)}"
            return
        self._elements += old.size
        quantized = self.tensor.quantization is not None and old.dtype.kind != "f"
        movement = measure(old, new, dtype=type_name(old.dtype), quantized=quantized)
        judged = new
        if movement and movement.became_nan:
            if nan_went_in:
                # A NaN that went in is meant to come out.
                judged = np.where(np.isnan(new), old, new)
            else:
                self._new_nans += movement.became_nan
        for name, agree in self._criteria.tests(self._model, self.tensor, old, self._step).items():
            self._broken[name] += movement is not None and not agree(old, judged)
        if old.dtype.kind not in "cO" and (movement or old.size == 1):
            self._add_cosine(old, new)
        if movement is None:
            return
        self._moved_samples += 1
        if self._movement is None or severity(movement) > severity(self._movement):
            self._worst_sample = origin
        self._movement = combined(self._movement, movement) if self._movement else movement

    def _add_cosine(self, old: Array, new: Array) -> None:
        sums = _products(self.tensor, old, new)
        # One number has no direction, so the samples of a single score make one vector.
        if old.size == 1:
            self._score_sums += sums
            self._least_cosine = _cosine(self._score_sums)
        elif (cosine := _cosine(sums)) is not None:
            least = self._least_cosine
            self._least_cosine = cosine if least is None else min(cosine, least)

    def summed_up(self, case_id: str, name: str, signature: str | None) -> OutputComparison:
        movement = self._movement and self._movement.model_copy(update={"total": self._elements})
        return OutputComparison(
            id=case_id,
            name=name,
            signature=signature,
            samples=self._samples,
            moved_samples=self._moved_samples,
            movement=movement,
            worst_sample=self._worst_sample,
            least_cosine=self._least_cosine if self._moved_samples else 1,
            other_form=self._other_form,
            new_nans=self._new_nans,
            criteria=list(self._broken),
            broken=+self._broken,
        )


def _form(array: Array) -> str:
    return f"{type_name(array.dtype)} {list(array.shape)}"


def _products(tensor: TensorSummary, old: Array, new: Array) -> Array:
    """The sums of old * new, old * old and new * new, where both are finite."""
    per_channel = tensor.quantization and len(tensor.quantization.scales) > 1
    pairs = [(old, new)] if per_channel else zip(pieces(old), pieces(new), strict=True)
    sums = np.zeros(3)
    for pair in pairs:
        a, b = (real_values(tensor, piece) for piece in pair)
        finite = np.isfinite(a) & np.isfinite(b)
        a, b = a[finite], b[finite]
        with np.errstate(over="ignore", invalid="ignore"):
            sums += (a * b).sum(), (a * a).sum(), (b * b).sum()
    return sums


def _cosine(sums: Array) -> float | None:
    lengths = math.sqrt(sums[1]) * math.sqrt(sums[2])
    return float(sums[0] / lengths) if 0 < lengths < math.inf else None
