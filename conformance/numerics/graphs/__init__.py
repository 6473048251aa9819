"""Valid graphs of several operators, each made from a seed."""

from collections.abc import Sequence

from conformance.numerics.graphs import arithmetic, layers, layout, patterns  # noqa: F401
from conformance.numerics.graphs.draft import FREE, LENGTHS, WIDTHS, Dims, Draft
from conformance.numerics.graphs.moves import PATTERNS, SINGLE
from conformance.numerics.recipes import Drawn
from conformance.numerics.recipes.versions import versioned

FEWEST_OPERATORS, MOST_OPERATORS = 2, 30
_LONGEST_MOVE = 16


def small_graph(seed: int) -> Drawn:
    """A few operators at random. These are cheap, and so try the most pairs in a second."""
    draft = Draft(seed)
    return _grown(draft, draft.number(FEWEST_OPERATORS, 7), pattern_share=0.04)


def network(seed: int) -> Drawn:
    """The blocks of real networks, with other operators between them."""
    draft = Draft(seed)
    return _grown(draft, draft.number(4, MOST_OPERATORS), pattern_share=0.4)


def vision_block(seed: int) -> Drawn:
    """As in MediaPipe's models: images whose channels come in fours, as a GPU holds them."""
    d = Draft(seed)
    image = d.input((1, d.one_of(LENGTHS), d.one_of(LENGTHS), d.one_of((4, 8))), "float32")
    patterns.widening_shortcut(d, image)
    return _grown(d, d.number(FEWEST_OPERATORS, 6), pattern_share=0.4, output_shares=(0, 0.6))


def _grown(
    d: Draft, wanted: int, pattern_share: float, output_shares: Sequence[float] = (0, 0, 0.3)
) -> Drawn:
    if not d.inputs:
        dtype = d.one_of(("float32",) * 8 + ("int8", "int8", "uint8", "int16"))
        d.input(_first_dims(d), dtype)
    while (count := len(d.graph.operators)) < wanted:
        x = d.recent()
        (d.one_of((PATTERNS if d.chance(pattern_share) else SINGLE)[x.dtype]))(d, x)
        if count > MOST_OPERATORS - _LONGEST_MOVE:
            pattern_share = 0
    d.graph.operators = versioned(d.graph.operators[:MOST_OPERATORS])
    _choose_outputs(d, d.one_of(output_shares))

    resized = any(FREE in node.dims for node in d.inputs)
    lengths = [d.free_length] * d.one_of((1, 1, 1, 2))
    if resized:
        lengths += [d.number(1, 7) for _ in range(d.number(1, 2))]
    steps = [
        [d.elements(node.tensor, d.shape(node.dims, length), node.size) for node in d.inputs]
        for length in lengths
    ]
    return Drawn([d.graph], steps)


def _first_dims(d: Draft) -> Dims:
    rank = d.one_of((1, 2, 2, 3, 3, 3, 4, 4, 4, 5))
    dims = [d.one_of(LENGTHS) for _ in range(rank - 1)] + [d.one_of(WIDTHS)]
    if d.chance(0.35):
        # With all axes alike, a tensor fits every other, however it has been rearranged.
        dims = [d.one_of((2, 2, 3))] * rank
    if d.chance(0.2):
        dims[0 if d.chance(0.7) else d.number(0, rank - 1)] = FREE
    return tuple(dims)


def _choose_outputs(d: Draft, share: float) -> None:
    """Whatever nothing reads, and now and then a tensor that something does."""
    operators = d.graph.operators
    read = {tensor for operator in operators for tensor in operator.inputs}
    computed = (tensor for operator in operators for tensor in operator.outputs)
    d.graph.outputs = [tensor for tensor in computed if tensor not in read or d.chance(share)]
    d.random.shuffle(d.graph.outputs)
