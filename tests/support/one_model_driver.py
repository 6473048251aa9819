"""The real Python driver, which spoils one call on one model.

`python one_model_driver.py JSON`. The keys are `model`, `call` and `how`; `once`, a file that marks
that it has happened; and `alone`, to name neither the library nor its version.
"""

import json
import os
import sys
from pathlib import Path

from conformance.driver import UnsupportedError, binding_call, serve
from conformance.driver.reference import ReferenceAdapter

PLAN = json.loads(sys.argv[1])


class Spoiling(ReferenceAdapter):
    routes = ("array",)
    model = None

    def __init__(self):
        super().__init__()
        if PLAN["alone"]:
            self.library = self.runtime_version = None

    def is_due(self, call):
        if (self.model, call) != (PLAN["model"], PLAN["call"]):
            return False
        if PLAN["once"]:
            if Path(PLAN["once"]).exists():
                return False
            Path(PLAN["once"]).touch()
        if PLAN["how"] == "crash":
            os._exit(9)
        if PLAN["how"] == "unsupported":
            raise UnsupportedError("not for this one")
        if PLAN["how"] == "refuse":
            with binding_call():
                raise ValueError("not today")
        return True

    def open(self, request, shared):
        self.model, self.reads = Path(request["model"]).stem, 0
        self.is_due("open")
        return super().open(request, shared)

    def invoke(self, *arguments):
        self.is_due("invoke")
        return super().invoke(*arguments)

    def read(self, *arguments):
        result = super().read(*arguments).copy()
        self.reads += 1
        if self.is_due(f"read {self.reads - 1}"):
            result.flat[-1] = 77
        return result


serve(Spoiling)
