"""Telling a runtime's faults apart, so that a frequent one does not hide the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from conformance.core.elements import Array
from conformance.core.models import Graph
from conformance.core.vocabulary import Effect
from conformance.numerics.search.cures import Cure

_USUAL_RANK, _USUAL_LENGTH = 5, 100
_HUGE, _TINY, _FAR_APART = 1e6, 1e-6, 2.0**12


@dataclass(frozen=True)
class Cause:
    """Findings of one cause are shown as one. A catalogued fault needs only its id."""

    known: str | None = None
    effect: Effect | None = None
    operators: tuple[str, ...] = ()
    delegated: bool = False
    oddities: frozenset[str] = frozenset()
    cure: Cure | None = None
    """It stands in place of the operators and oddities, many of which can show one fault."""

    @classmethod
    def of(
        cls,
        effect: Effect | None,
        graph: Graph,
        steps: Sequence[Sequence[Array]],
        *,
        delegated: bool,
    ) -> "Cause":
        operators = tuple(operator.name for operator in graph.operators)
        return cls(None, effect, operators, delegated, frozenset(_oddities(graph, steps)))

    @property
    def name(self) -> str:
        """For files and ids."""
        operators = [self.cure.operator or "graph"] if self.cure else self.operators[-3:]
        words = [*dict.fromkeys(operators), *(self.effect or "").split()]
        return self.known or "-".join(words).lower()


def _oddities(graph: Graph, steps: Sequence[Sequence[Array]]) -> Iterator[str]:
    """What is out of the ordinary. Any that shrinking leaves is likely to be part of the cause."""
    shapes = [tuple(tensor.shape) for tensor in graph.tensors]
    scales = [scale for t in graph.tensors if t.quantization for scale in t.quantization.scales]
    given = [*(array for inputs in steps for array in inputs), *(t.data for t in graph.tensors)]
    floats = [array.reshape(-1) for array in given if array is not None and array.dtype.kind == "f"]
    sizes = np.abs(np.concatenate([np.ones(1), *floats]))
    finite = sizes[np.isfinite(sizes) & (sizes > 0)]
    found = {
        "quantized": bool(scales),
        "empty": any(0 in shape for shape in shapes),
        "high rank": any(len(shape) > _USUAL_RANK for shape in shapes),
        "long": any(length > _USUAL_LENGTH for shape in shapes for length in shape),
        "not finite": not np.isfinite(sizes).all(),
        "huge": finite.max() > _HUGE,
        "tiny": finite.min() < _TINY,
        "scales far apart": bool(scales) and max(scales) > _FAR_APART * min(scales),
    }
    return (name for name, holds in found.items() if holds)
