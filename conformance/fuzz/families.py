"""The families that `fuzz` searches."""

from hypothesis.strategies import SearchStrategy

from conformance.fuzz.buffers import BUFFERS
from conformance.fuzz.example import Example, Family
from conformance.fuzz.sequences import SEQUENCES
from conformance.fuzz.shapes import SHAPES

BINDING_FAMILIES = (SHAPES, BUFFERS, SEQUENCES)
BINDING_EXAMPLES = 100


def operator_families() -> tuple[tuple[Family, ...], int]:
    """One family for each operator and element type, and the default budget of each."""
    from conformance.fuzz.ops import DEFAULT_EXAMPLES, OPERATORS

    return tuple(_without_traits(*entry) for entry in OPERATORS.items()), DEFAULT_EXAMPLES


def _without_traits(name: str, strategy: SearchStrategy[Example]) -> Family:
    return Family(name, lambda avoided: strategy)
