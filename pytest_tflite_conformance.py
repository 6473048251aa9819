"""The pytest plugin of tflite-conformance.

pytest loads this in every project where the package is installed, and a project may have a package
of its own named `conformance`. So it stands outside ours, and imports it only when it is asked to.
"""

import importlib.util
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from conformance.bindings.pytest_suite.backend import Backend


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("tflite", "TensorFlow Lite conformance").addoption
    add("--tflite", action="store_true", help="run specs on the project's backends")
    add("--tflite-backend", action="append", metavar="NAME[==VERSION]", help="run specs on it")
    add("--tflite-driver", action="append", metavar="COMMAND", help="run specs on this driver")
    add("--tflite-library", type=Path, metavar="PATH", help="the TFLite C library to load")
    add("--tflite-binding-source", type=Path, metavar="DIR", help="the binding's own source")
    add("--tflite-level", choices=("core", "safe", "advisory"), help="includes those before it")
    add("--tflite-known-failures", action="append", type=Path, metavar="FILE")
    add("--tflite-json", type=Path, metavar="FILE", help="write the JSON report here")


def pytest_configure(config: pytest.Config) -> None:
    asked = any(map(config.getoption, ("tflite", "tflite_backend", "tflite_driver")))
    if asked or "tflite_settings" in getattr(config, "workerinput", {}):
        _require_our_package()
        from conformance.bindings.pytest_suite.options import register_suite

        register_suite(config)


def _require_our_package() -> None:
    found = importlib.util.find_spec("conformance")
    ours = Path(__file__).with_name("conformance") / "__init__.py"
    if found and found.origin and not ours.samefile(found.origin):
        raise pytest.UsageError(
            f"{found.origin} hides the package `conformance` of tflite-conformance. "
            "Use `tflite-conformance run`, which does not import your project."
        )


@pytest.fixture
def tflite_backend(request: pytest.FixtureRequest) -> "Backend":
    """Each backend given with --tflite, --tflite-backend or --tflite-driver, in turn."""
    if not hasattr(request, "param"):
        pytest.skip("no --tflite-backend was given")
    backend: Backend = request.param
    return backend
