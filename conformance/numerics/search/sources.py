"""Where the models come from that test a runtime: an operator's recipe, or a kind of graph."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from conformance.core.run_options import Kernels, RunOptions
from conformance.numerics import graphs
from conformance.numerics.recipes import RECIPES, TAPE_BYTES, Drawn

_THREADS = (None,) * 6 + (2, 4)
# A graph's own faults lie in a delegate's rewrites, or in the planner that all kernels share.
_GRAPH_SHARES: dict[Kernels | None, float] = {"builtin": 0.2, "reference": 0.05}


@dataclass(frozen=True)
class Choices:
    """All that is random about one example."""

    tape: bytes
    runs: Sequence[RunOptions]


@dataclass(frozen=True)
class Source:
    name: str
    draw: Callable[[bytes], Drawn]
    one_operator: bool = True
    """Smaller bytes on its tape make a simpler example."""
    weight: int = 1
    """How many examples it has in each round of a search."""

    def turn(self, number: int) -> list[tuple["Source", int]]:
        """Its examples in one round."""
        return [(self, number * self.weight + each) for each in range(self.weight)]

    def computed(self, *, fp16: bool, on_gpu: bool) -> "Source":
        """Its models, to be held to the bounds of such kernels."""

        def draw(tape: bytes) -> Drawn:
            drawn = self.draw(tape)
            every = {operator for graph in drawn.graphs for operator in graph.operators}
            marked = (every if fp16 else ()), (every if on_gpu else ())
            return Drawn([graph.computed(*marked) for graph in drawn.graphs], drawn.steps)

        return replace(self, draw=draw)

    def choices(self, seed: int, number: int, offered: Sequence[Kernels | None]) -> Choices:
        """The same for a seed and a number, whichever other examples are drawn."""
        chance = random.Random(f"{seed} {self.name} {number}")
        tape, threads, luck = chance.randbytes(TAPE_BYTES), chance.choice(_THREADS), chance.random()
        others = (k for k in offered[1:] if self.one_operator or luck < _GRAPH_SHARES.get(k, 1))
        return Choices(tape, [RunOptions(kernels, threads) for kernels in (offered[0], *others)])


def _seeded(draw: Callable[[int], Drawn]) -> Callable[[bytes], Drawn]:
    return lambda tape: draw(int.from_bytes(tape[:8], "little"))


OPERATOR_SOURCES = tuple(
    Source(f"{operator.lower()}-{form}", RECIPES[operator, form])
    for operator, form in sorted(RECIPES)
)
GRAPH_SOURCES = (
    Source("small", _seeded(graphs.small_graph), one_operator=False, weight=6),
    Source("networks", _seeded(graphs.network), one_operator=False),
    Source("vision", _seeded(graphs.vision_block), one_operator=False),
)
SOURCES = {source.name: source for source in (*OPERATOR_SOURCES, *GRAPH_SOURCES)}
