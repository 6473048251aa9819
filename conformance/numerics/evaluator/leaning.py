"""A closer look at a quantized tensor, for a floor or a truncation in place of rounding.

Each element may be a step off, so none shows that alone.
"""

from dataclasses import dataclass

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.truth import Narrowing, Truth

# Rounding to half steps, and then to steps, moves a number by up to three quarters of a step.
_TWICE_ROUNDED = 0.76
# But ties above zero go up both times.
_DOWN_ABOVE_ZERO = 0.6
_FEWEST, _SHARE, _MOST_ELEMENTS = 4, 0.75, 1 << 13
_WHY = " A value that is far from a tie goes to the nearer step, even if it is rounded twice."


@dataclass(frozen=True)
class Leaning:
    """Of a result whose bound holds one step for its rounding."""

    zero_point: Array
    error: Array | float = 0
    """In steps: what a kernel's design loses, and that one step also stands for."""

    def __call__(self, truth: Truth, observed: Array) -> Narrowing | None:
        size = truth.value.size
        places = np.arange(size)
        if size > _MOST_ELEMENTS:
            # With a stride, some channels would never be seen.
            places = np.random.default_rng(0).integers(size, size=_MOST_ELEMENTS)

        def of(array: Array | float) -> Array:
            return np.broadcast_to(array, truth.shape).flat[places]

        value = of(truth.value)
        off = of(observed) - value
        bound, above = of(truth.bound), value > of(self.zero_point)
        # Where an element is past its bound, the fault is another.
        if not (np.abs(off) > _DOWN_ABOVE_ZERO).any() or (np.abs(off) > bound).any():
            return None
        # A smaller bound is that of an element at a limit.
        slack = np.where(bound < 1, np.inf, bound - 1 + of(self.error))
        fall, rise = np.where(above, _DOWN_ABOVE_ZERO, _TWICE_ROUNDED), _TWICE_ROUNDED
        stays_up, stays_down = value % 1 > fall + slack, -value % 1 > rise + slack
        ways = {
            "down": stays_up,
            "up": stays_down,
            "towards zero": np.where(above, stays_up, stays_down),
            "away from zero": np.where(above, stays_down, stays_up),
        }
        closer = np.where(stays_up, fall, rise) + slack
        strayed = np.where(stays_up, -off, off) > closer
        # Equal values round alike, and count once.
        counts = {
            way: (np.unique(value[clear & strayed]).size, np.unique(value[clear]).size)
            for way, clear in ways.items()
        }
        leaning = [way for way, (went, of_all) in counts.items() if went >= _SHARE * of_all]
        way = max(leaning, key=counts.__getitem__, default=None)
        if way is None or counts[way][0] < _FEWEST:
            return None
        went, of_all = counts[way]
        pattern = f"the errors lean one way: {went} of {of_all} values far from a tie went {way}"
        return Narrowing(places[ways[way]], closer[ways[way]], _WHY, pattern=pattern)
