"""The families that `fuzz` searches."""

from conformance.bindings.fuzz.buffers import BUFFERS
from conformance.bindings.fuzz.drawn.family import MODELS
from conformance.bindings.fuzz.sequences import SEQUENCES
from conformance.bindings.fuzz.shapes import SHAPES

BINDING_FAMILIES = (SHAPES, BUFFERS, SEQUENCES, MODELS)
BINDING_EXAMPLES = 100
