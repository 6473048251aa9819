"""A case for each catalogued fault of a runtime, with values worked out from its arithmetic.

`python -m testdata.build` writes their models, and `python -m testdata.operator_cases` the rest.
"""

from . import arithmetic, graphs, products, reductions

SKETCHES = (*arithmetic.SKETCHES, *products.SKETCHES, *reductions.SKETCHES, *graphs.SKETCHES)
