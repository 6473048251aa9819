"""What a tensor must hold, and how far from it an observed array is."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from conformance.core.closeness import excess, same
from conformance.core.elements import Array, buffer_type, integer_range, numpy_type, type_name
from conformance.numerics.evaluator.unsettled import Unsettled

_FLOAT_TYPES = ("float16", "bfloat16", "float32", "float64", "complex64", "complex128")
_NOT_ROUNDED = "Nothing is rounded, so the result must be exact."


class Uncovered(Exception):
    """The evaluator cannot say what is right here. The message gives the reason."""


class Undefined(Uncovered):
    """The operands have no right result, as with an index out of range."""


class Narrowing(NamedTuple):
    """Closer bounds for some elements."""

    places: Array
    """Flat indices."""
    bounds: Array
    why: str
    room: Array | None = None
    """How much further off they could be, if no other element is as far off for its bound."""
    pattern: str = ""
    """What the errors have in common."""


Look = Callable[["Truth", Array], Narrowing | None]
"""Works out closer bounds where an observed array calls for them."""


@dataclass(frozen=True, eq=False)
class Truth:
    """In the units that the tensor stores: those of a quantized tensor are its steps."""

    value: Array
    """Not rounded to the tensor's type, so it may lie between two steps."""
    bound: Array
    """Broadcasts to `value`. It is infinite where the meaning is not settled."""
    dtype: str
    why: str
    """How the bound comes about."""
    open_for: frozenset[Unsettled] = frozenset()
    """Why the bound is infinite in places."""
    alternative: Array | None = None
    """As right as `value`, for each element on its own."""
    looks: tuple[Look, ...] = ()
    typical: Array | None = None
    """After a closer look, the room that the furthest elements had left."""
    pattern: str = ""

    @classmethod
    def exact(cls, value: Array, why: str = _NOT_ROUNDED) -> "Truth":
        value = np.asarray(value)
        return cls(value, np.zeros(()), type_name(value.dtype), why)

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.value.shape)

    @property
    def settled(self) -> Array:
        """Marks the elements that can be judged. The others may hold anything."""
        return np.broadcast_to(np.isfinite(self.bound), self.shape)

    @property
    def is_open_only_where_unused(self) -> bool:
        """Then all that a kernel writes can be judged."""
        return self.open_for == {Unsettled.UNUSED}

    @property
    def allowed(self) -> Array:
        """`bound` as the judge takes it: a bool that may be off by one may be anything."""
        return np.where(self.bound < 1, 0, np.inf) if self.dtype == "bool" else self.bound

    @property
    def held_to(self) -> Array:
        """The bounds by which to say how much a pass is worth."""
        return self.bound if self.typical is None else self.typical

    def unsettled_at(self, where: Array | bool, reason: Unsettled) -> "Truth":
        if not np.any(where):
            return self
        bound = np.where(where, np.inf, self.bound)
        return replace(self, bound=bound, open_for=self.open_for | {reason})

    def without_choice(self) -> "Truth":
        """For what follows, which cannot know whether a kernel took the alternative."""
        if self.alternative is None:
            return self
        differs = ~same(self.value, self.alternative)
        return replace(self, alternative=None).unsettled_at(differs, Unsettled.NAN_IN_ORDER)

    def nearest(self) -> Array:
        """The array of the tensor's own type that is nearest to the truth."""
        dtype = numpy_type(buffer_type(self.dtype))
        if self.value.dtype == dtype:
            return self.value
        with np.errstate(all="ignore"):
            value = self.value if is_float(self.dtype) else np.rint(self.value)
            return np.asarray(value).astype(dtype)

    def closer_to(self, observed: Array) -> "Truth":
        """With the bounds that cost too much for every element, or need the whole tensor."""
        if not (self.looks and self.value.size and observed.shape == self.shape):
            return self
        truth = replace(self, looks=())
        for look in self.looks:
            with np.errstate(all="ignore"):
                narrowing = look(truth, observed)
            if narrowing:
                bound = np.broadcast_to(truth.bound, self.shape).copy()
                bound.flat[narrowing.places] = narrowing.bounds
                typical = truth.typical if narrowing.room is None else narrowing.room
                why, pattern = truth.why + narrowing.why, narrowing.pattern
                truth = replace(truth, bound=bound, why=why, typical=typical, pattern=pattern)
        return truth

    def excess(self, observed: Array) -> Array:
        """Each element's error over its bound: more than 1 is wrong. The shapes must agree."""
        if observed.shape != self.shape:
            raise ValueError(f"expected the shape {self.shape}, not {observed.shape}")
        allowed = self.closer_to(observed).allowed
        ratio = excess(self.value, observed, allowed, unrounded=True)
        if self.alternative is None:
            return ratio
        return np.minimum(ratio, excess(self.alternative, observed, allowed, unrounded=True))

    def worst(self, observed: Array) -> float:
        """The largest error over its bound, which is infinite for a wrong shape."""
        if observed.shape != self.shape:
            return math.inf
        if self.value.dtype == observed.dtype and np.array_equal(self.value, observed):
            return 0
        return float(self.excess(observed).max(initial=0))


def is_float(dtype: str) -> bool:
    return dtype in _FLOAT_TYPES


@cache
def limits(dtype: str) -> tuple[float, float]:
    """The smallest and the largest finite element."""
    if is_float(dtype):
        largest = float(np.finfo("float32" if dtype == "bfloat16" else dtype).max)
        return -largest, largest
    return integer_range(dtype)
