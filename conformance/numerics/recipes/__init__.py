"""Recipes, which draw a model of one operator and its inputs. The evaluator says what is right."""

# Importing a family of operators registers its recipes.
from conformance.numerics.recipes import (  # noqa: F401
    binary,
    blockwise,
    control,
    conversions,
    detection,
    halves,
    images,
    indexing,
    linear,
    mediapipe,
    movement,
    recurrent,
    reductions,
    resources,
    segments,
    shapes,
    stablehlo,
    transforms,
    unary,
)
from conformance.numerics.recipes.drawing import Drawn
from conformance.numerics.recipes.registry import RECIPES
from conformance.numerics.recipes.tape import TAPE_BYTES

__all__ = ["RECIPES", "TAPE_BYTES", "Drawn"]
