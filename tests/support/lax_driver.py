"""The driver of `CompiledModel`, with an option misread: `python lax_driver.py MODE`."""

import sys
import time

from conformance.driver import serve
from conformance.driver.compiled import CompiledAdapter


class Lax(CompiledAdapter):
    def open(self, request, shared):
        mode, on_cpu = sys.argv[1], {key: request[key] for key in request.keys() - {"gpu"}}
        if mode == "slow" and "gpu" in request:
            time.sleep(1)
        precision = {"always-fp16": "fp16", "never-fp16": "fp32"}.get(mode, "fp32")
        opened = super().open({**on_cpu, "precision": precision}, shared)
        opened.gpu = {"adapter": "pretended", "outputs": [0]} if mode == "slow" else None
        return opened


serve(lambda: Lax("ai_edge_litert.compiled_model"))
