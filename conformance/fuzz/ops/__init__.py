"""Recipes, which draw a model of one operator and its inputs. The evaluator says what is right."""

# Importing a family of operators registers its recipes.
from conformance.fuzz.ops import (  # noqa: F401
    binary,
    control,
    conversions,
    images,
    indexing,
    linear,
    movement,
    recurrent,
    reductions,
    resources,
    segments,
    shapes,
    unary,
)
from conformance.fuzz.ops.drawing import Drawn
from conformance.fuzz.ops.registry import RECIPES
from conformance.fuzz.ops.tape import TAPE_BYTES

__all__ = ["RECIPES", "TAPE_BYTES", "Drawn"]
