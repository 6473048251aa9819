import os
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.support.commands", "tests.support.fakes", "tests.support.sides"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Trying remedies takes time, and may need a package index.
os.environ.setdefault("TFLITE_CONFORMANCE_REMEDIES", "none")

ASKED_FOR_BY_NAME = ("toolchain", "index", "released", "browser", "manual", "arm", "gpu", "deep")


def pytest_configure(config):
    if not config.option.markexpr:
        config.option.markexpr = f"not ({' or '.join(ASKED_FOR_BY_NAME)})"
    elif "deep" not in config.option.markexpr:
        # A long test may have another of these marks too, from its module.
        config.option.markexpr = f"({config.option.markexpr}) and not deep"


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's models and bindings, which the project does not carry."""
    folder = os.environ.get("TFLITE_CONFORMANCE_SHARED")
    if not folder:
        pytest.skip("TFLITE_CONFORMANCE_SHARED does not name a folder of upstream files")
    return Path(folder).resolve(strict=True)
