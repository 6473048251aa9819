"""The table of recipes, which each family of operators fills as it is imported."""

from collections.abc import Callable, Iterable
from functools import partial

from conformance.numerics.recipes.drawing import Draw, Drawn

Recipe = Callable[[Draw], None]

RECIPES: dict[tuple[str, str], Callable[[bytes], Drawn]] = {}
"""By operator, as in the schema, and form. Each takes a tape of choices."""


def recipe(operators: str, *forms: Iterable[str] | str) -> Callable[[Recipe], Recipe]:
    """Registers a recipe for these operators, which spaces separate, in each of these forms."""
    names = [name for each in forms for name in ([each] if isinstance(each, str) else each)]

    def register(function: Recipe) -> Recipe:
        for key in ((operator, form) for operator in operators.split() for form in names):
            assert key not in RECIPES, f"{key} has two recipes"
            RECIPES[key] = partial(_drawn, function, *key)
        return function

    return register


def _drawn(function: Recipe, operator: str, form: str, tape: bytes) -> Drawn:
    draw = Draw(tape, operator, form)
    function(draw)
    return draw.finished()
