import pytest

from reference_binding import Interpreter
from tests.reference_binding import models


@pytest.fixture
def affine():
    """An allocated interpreter for y = 2x + 1, where x is float32[2]."""
    with Interpreter(models.affine()) as interpreter:
        interpreter.allocate()
        yield interpreter
