"""Models in a comparison."""

from collections.abc import Sequence
from importlib.metadata import version

from conformance.core.results.model import BackendInfo
from conformance.numerics.comparing.comparison import ModelResult
from conformance.upgrade.results import Comparison, Pair, Unchecked


def with_models(
    comparison: Comparison | None, backends: Sequence[BackendInfo], results: Sequence[ModelResult]
) -> Comparison:
    """Adds models to a comparison of cases on the same two backends, or to none."""
    old, new = backends
    comparison = comparison or Comparison(
        version=1,
        tool_version=version("tflite-conformance"),
        pairs=[Pair(old=old, new=new, compared=0)],
        groups=[],
    )
    (pair,) = comparison.pairs
    compared = pair.compared + sum(result.compared for result in results)
    unchecked = [
        Unchecked(id=model.model, backend=new.name, why="of a model that could not be judged")
        for model in (result.comparison for result in results)
        if model.unchecked and not model.worse
    ]
    return comparison.model_copy(
        update={
            "pairs": [pair.model_copy(update={"compared": compared})],
            "unchecked": [*comparison.unchecked, *unchecked],
            "models": [result.comparison for result in results],
        }
    )
