"""The pytest plugin's entry point.

pytest loads this in every project where the package is installed, so it imports nothing more until
a backend is asked for.
"""

from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from conformance.pytest_suite.backend import Backend

SUITE_PLUGIN = "tflite-conformance-suite"


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("tflite", "TensorFlow Lite conformance").addoption
    add("--tflite-backend", action="append", metavar="NAME[==VERSION]", help="run specs on it")
    add("--tflite-driver", action="append", metavar="COMMAND", help="run specs on this driver")
    add("--tflite-library", type=Path, metavar="PATH", help="the TFLite C library to load")
    add("--tflite-binding-source", type=Path, metavar="DIR", help="the binding's own source")
    add("--tflite-level", choices=("core", "safe", "advisory"), default="safe")
    add("--tflite-known-failures", action="append", type=Path, metavar="FILE")
    add("--tflite-json", type=Path, metavar="FILE", help="write the JSON report here")


def pytest_configure(config: pytest.Config) -> None:
    asked = config.getoption("tflite_backend") or config.getoption("tflite_driver")
    if asked or "tflite_settings" in getattr(config, "workerinput", {}):
        from conformance.pytest_suite.options import register_suite

        register_suite(config)


@pytest.fixture
def tflite_backend(request: pytest.FixtureRequest) -> "Backend":
    """Each backend given with --tflite-backend or --tflite-driver, in turn."""
    if not hasattr(request, "param"):
        pytest.skip("no --tflite-backend was given")
    backend: Backend = request.param
    return backend
