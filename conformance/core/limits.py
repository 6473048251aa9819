"""The stated limits. Input past one is refused before any work is spent on it."""

import math
from collections.abc import Iterable

MIB = 2**20

YAML_BYTES = 8 * MIB
YAML_DEPTH = 64
YAML_NODES = 1_000_000
"""Values in one file, with aliases and parameter rows expanded."""

CASE_STEPS = 100_000
"""Steps in one case, with loops unrolled."""

TENSOR_BYTES = 1024 * MIB
TENSOR_RANK = 32
STRING_BYTES = 8 * MIB
"""In one tensor. Strings always travel inline, so they must fit a reply."""

INLINE_BYTES = 64 * 1024
"""Larger tensors go into files, in requests and beside reports."""

REPLY_BYTES = 16 * MIB
KEPT_OUTPUT_BYTES = 16 * 1024
"""The tail of a driver's stderr and unmarked stdout that is kept for a case."""


def fits(shape: Iterable[int], itemsize: int) -> bool:
    """An empty axis counts as 1, since numpy cannot make an empty array of any size either."""
    return math.prod(size or 1 for size in shape) * itemsize <= TENSOR_BYTES
