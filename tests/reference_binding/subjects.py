"""The state machine's models, each with a numpy account of what it does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from tests.reference_binding import models

TABLE = models.floats(10, 20, 30)
STRINGS = [b"", b"\0", b"a\0b\0", "\u0e44\U0001f600".encode(), b"\xff" * 300]
VECTORS = [(2,), (1,), (3,), (700,)]
ANY_RANK = [*VECTORS, (), (0,), (2, 3), (2, 0, 3), (40, 500)]


@dataclass(frozen=True)
class Input:
    name: str
    dtype: str
    shapes: list
    """The declared shape, then others to try."""
    choices: Sequence = range(-50, 50)

    def values(self, shape, seed):
        picks = np.random.default_rng(seed).integers(len(self.choices), size=shape)
        return np.array(self.choices, self.dtype)[picks.ravel()].reshape(shape)


@dataclass(frozen=True)
class Subject:
    name: str
    model: bytes
    inputs: list
    compute: Callable
    """Inputs to a list of outputs. Raises where the runtime's invoke must fail."""
    static: bool = True
    stateful: bool = False


def _reshape(x, shape):
    return [x.reshape(shape)]


def _ones_plus(count, x):
    return [np.ones(count[0], np.float32) + x]


_SUBJECTS = [
    Subject(
        "affine",
        models.affine(),
        [Input("x", "float32", ANY_RANK)],
        lambda x: [x * models.floats(2) + 1],
    ),
    Subject(
        "two inputs",
        models.sum_and_difference(),
        [Input("a", "float32", VECTORS), Input("b", "float32", VECTORS)],
        lambda a, b: [a + b, a - b],
    ),
    Subject(
        "failing invoke",
        models.lookup(TABLE),
        [Input("indices", "int32", VECTORS, [0, 1, 2, 2, 3])],
        lambda indices: [TABLE[indices]],
    ),
    Subject(
        "strings",
        models.reverse_strings(),
        [Input("x", "object", VECTORS, STRINGS)],
        lambda x: [x[[1, 0]]],
        static=False,
    ),
    Subject(
        "dynamic output",
        models.where(),
        [Input("mask", "bool", [*VECTORS, (2, 3)], [False, True])],
        lambda mask: [np.argwhere(mask).astype(np.int64)],
        static=False,
    ),
    Subject(
        "moving arena",
        models.ones_plus(),
        [Input("count", "int32", [(1,)], [-1, 1, 5, 3000, 90000]), Input("x", "float32", [(1,)])],
        _ones_plus,
        static=False,
    ),
    Subject(
        "late reshape",
        models.late_reshape(),
        [Input("x", "float32", [(6,), (4,)]), Input("shape", "int32", [(2,)], [2, 3])],
        _reshape,
        static=False,
    ),
    Subject(
        "state",
        models.running_total(),
        [Input("x", "float32", [(1, 1), (1, 3)])],
        lambda x: [x.copy()],
        stateful=True,
    ),
]
SUBJECTS = {subject.name: subject for subject in _SUBJECTS}
