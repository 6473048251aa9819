"""The families that `fuzz` searches."""

from conformance.fuzz.buffers import BUFFERS
from conformance.fuzz.sequences import SEQUENCES
from conformance.fuzz.shapes import SHAPES

BINDING_FAMILIES = (SHAPES, BUFFERS, SEQUENCES)
BINDING_EXAMPLES = 100
