"""The evaluator on what the recipes draw. The tests of the search run them on real runtimes."""

import random

import numpy as np
import pytest

from conformance.core.closeness import widened
from conformance.core.models import read_model
from conformance.numerics.evaluator import COVERED, Context, Truth, Uncovered, evaluate_graph
from conformance.numerics.evaluator.call import is_quantized
from conformance.numerics.evaluator.registry import CUSTOM, MEANINGS
from conformance.numerics.evaluator.truth import is_float, limits
from conformance.numerics.evaluator.uncovered import UNCOVERED
from conformance.numerics.evaluator.unsettled import Unsettled
from conformance.numerics.recipes import RECIPES, TAPE_BYTES
from tests.support.paths import ROOT
from tools.coverage import with_tables

PAGE = ROOT / "docs" / "appendix" / "operators.md"
OPERATORS = sorted({operator for operator, _ in RECIPES})


def examples(operator, count, *, ordinary=False):
    """So many in each form. The first bytes of a tape choose the ranges."""
    choices = random.Random(operator)
    for (name, _), recipe in RECIPES.items():
        for _ in range(count if name == operator else 0):
            tape = bytearray(choices.randbytes(TAPE_BYTES))
            if ordinary:
                tape[2:5] = bytes(3)
            yield recipe(bytes(tape))


def outputs_of(graphs, inputs):
    truths = evaluate_graph(graphs[0], inputs, Context(graphs))
    return [truths[tensor] for tensor in graphs[0].outputs]


def test_every_operator_has_a_meaning_and_a_recipe_or_a_reason():
    assert set(OPERATORS) == COVERED
    assert not COVERED & set(UNCOVERED)
    page = PAGE.read_text(encoding="utf-8")
    assert with_tables(page) == page
    assert f"{len(MEANINGS)} of the {len(MEANINGS) + len(UNCOVERED)} builtin" in page
    assert all(f"`{name}`" in page for name in CUSTOM)


@pytest.mark.parametrize("operator", OPERATORS)
def test_an_example_means_the_same_when_read_from_its_file(operator):
    for drawn in examples(operator, 2):
        graphs = read_model(drawn.model.content).graphs
        both = outputs_of(drawn.graphs, drawn.inputs), outputs_of(graphs, drawn.inputs)
        for tensor, first, second in zip(graphs[0].outputs, *both, strict=True):
            assert second.dtype == tensor.dtype
            assert first.worst(second.nearest()) <= 1


def spoiled(truth, tensor):
    """Off by three steps, by one, or by a twentieth of the largest number."""
    right = truth.nearest()
    if is_float(truth.dtype):
        right = widened(right)
        largest = np.abs(right).max()
        return np.where(right.real > 0, -1, 1) * (largest if largest > 1e-38 else 1) / 20 + right
    if right.dtype.kind in "iu" and is_quantized(tensor):
        steps = 3 * right.itemsize**6
        return np.where(right > limits(truth.dtype)[1] - steps, right - steps, right + steps)
    return right + b"x" if right.dtype == object else right ^ True


@pytest.mark.parametrize("operator", OPERATORS)
def test_bounds_are_tight_on_ordinary_examples(operator):
    caught = []
    for drawn in examples(operator, 3, ordinary=True):
        truths = outputs_of(drawn.graphs, drawn.inputs)
        for tensor, truth in zip(drawn.graphs[0].outputs, truths, strict=True):
            if truth.value.size:
                wrong = np.asarray(spoiled(truth, tensor), truth.nearest().dtype)
                is_used = truth.settled | (truth.open_for != {Unsettled.UNUSED})
                caught += [np.mean(truth.excess(wrong)[is_used] > 1)] if is_used.any() else []
    assert np.mean(caught) > 0.8


def doubtful(tensor, array, numbers):
    """An input within a bound, and one array that it allows."""
    if array.dtype == np.float32:
        bound = np.full(array.shape, 2.0**-10)
    elif is_quantized(tensor) and array.itemsize <= 2:
        bound = np.ones(array.shape)
    else:
        return array, array
    moved = np.clip(array + numbers.integers(-1, 2, array.shape) * bound, *limits(tensor.dtype))
    allowed = Truth(array.astype(float), bound * 1.01, tensor.dtype, "")
    return allowed, np.asarray(moved).astype(array.dtype)


@pytest.mark.parametrize("operator", OPERATORS)
def test_a_carried_bound_allows_what_any_allowed_input_gives(operator):
    numbers = np.random.default_rng(0)
    for drawn in examples(operator, 2, ordinary=True):
        inputs = zip(drawn.graphs[0].inputs, drawn.inputs, strict=True)
        pairs = [doubtful(tensor, array, numbers) for tensor, array in inputs]
        try:
            carried, moved = (outputs_of(drawn.graphs, [p[side] for p in pairs]) for side in (0, 1))
        except Uncovered:
            continue
        for wide, exact in zip(carried, moved, strict=True):
            assert not (wide.excess(exact.nearest())[exact.settled] > 1).any()
