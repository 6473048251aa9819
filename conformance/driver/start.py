"""Starts the Python driver in any environment: `python start.py MODULE [BINDING_SOURCE]`.

MODULE is `reference_binding`, `ai_edge_litert.compiled_model`, `tflite_micro.runtime`, or a module
with the API of `tflite_runtime.interpreter`.
"""

import importlib.util
import os
import sys
from pathlib import Path


def _import_from(folder: Path, package: str) -> None:
    """Import one package; its neighbours in `folder` would shadow this environment's own."""
    spec = importlib.util.spec_from_file_location(package, folder / package / "__init__.py")
    assert spec is not None
    assert spec.loader is not None
    sys.modules[package] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)


def main(module: str, binding_source: str | None = None) -> None:
    here = Path(__file__).resolve().parent
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != here]
    _import_from(here.parent.parent, "conformance")
    from conformance.driver import Adapter, forks, serve

    def make_adapter() -> Adapter:
        package = module.partition(".")[0]
        if binding_source or package == "reference_binding":
            _import_from(Path(binding_source or here.parent.parent), package)
        if module == "reference_binding":
            from conformance.driver.reference import ReferenceAdapter

            return ReferenceAdapter()
        if module.endswith(".compiled_model"):
            from conformance.driver.compiled import CompiledAdapter

            return CompiledAdapter(module)
        if package == "tflite_micro":
            from conformance.driver.micro import MicroAdapter

            return MicroAdapter(module)
        from conformance.driver.wheel import WheelAdapter

        return WheelAdapter(module)

    if os.environ.pop(forks.VARIABLE, None):
        adapter = forks.fork_drivers(make_adapter)
        serve(lambda: adapter)
    else:
        serve(make_adapter)


if __name__ == "__main__":
    main(*sys.argv[1:])
