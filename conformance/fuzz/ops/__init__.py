"""Recipes, which draw a model of one operator and its inputs. The evaluator says what is right."""

import importlib
import pkgutil

from conformance.fuzz.ops.drawing import Drawn
from conformance.fuzz.ops.registry import RECIPES
from conformance.fuzz.ops.tape import TAPE_BYTES

__all__ = ["RECIPES", "TAPE_BYTES", "Drawn"]

# Importing a family of operators registers its recipes.
for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
