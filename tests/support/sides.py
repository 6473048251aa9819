import shutil
from itertools import product
from pathlib import Path

import pytest

import reference_binding
from conformance.core.earned import variation
from conformance.upgrade import evidence

SKEW = """
_read = Tensor.read
def _skewed(self, *arguments, **keywords):
    array = _read(self, *arguments, **keywords)
    return array * array.dtype.type({factor})
Tensor.read = _skewed
"""


@pytest.fixture
def skewed(tmp_path):
    """Gives the source folder of a binding whose results are all multiplied by a factor."""

    def make(factor):
        package = tmp_path / f"skewed-{factor}" / "reference_binding"
        shutil.copytree(Path(reference_binding.__file__).parent, package)
        with (package / "__init__.py").open("a") as file:
            file.write(SKEW.format(factor=factor))
        return package.parent

    return make


@pytest.fixture
def few_runs(monkeypatch):
    """The long search for a failure of OLD takes most of a minute, and a sound OLD has none."""
    for module, name in product((variation, evidence), ("MANY_RUNS", "RATE_RUNS", "STEADY_RUNS")):
        monkeypatch.setattr(module, name, 2)
