"""What the `tflite_backend` fixture gives a Python test."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from conformance.backends.scratch import scratch_folder
from conformance.core.elements import Array
from conformance.core.engine.session import Session
from conformance.core.report.explain import explain
from conformance.core.results.describing import describe_case
from conformance.core.results.model import Result
from conformance.core.results.tensors import observed_array
from conformance.core.spec import parse_case
from conformance.core.spec.actions import Open


class Backend:
    """A binding in its driver process. Model files are looked for beside the test's file."""

    def __init__(self, session: Session, test_file: Path) -> None:
        self._session, self._test_file = session, test_file
        self.name = session.choice.label

    def check(
        self, steps: Sequence[str | Mapping[str, Any]], routes: str | list[str] = "all"
    ) -> None:
        """Run the steps of a spec. Fails the test if one deviates; skips it if unsupported."""
        self._results(list(steps), routes, None)

    def run(self, model: str | os.PathLike[str], *inputs: Array) -> list[Array]:
        """The model's outputs for these numeric inputs, resizing where their shapes differ."""
        from conformance.core.models import summarize

        opening = {"open": {"model": os.fspath(model)}}
        opened = parse_case({"id": "test", "title": "", "steps": [opening]}, self._test_file)
        action = opened.steps[0].action
        assert isinstance(action, Open)
        summary = summarize(action.model)
        with scratch_folder() as folder:
            resizes, writes = [], []
            for position, (array, tensor) in enumerate(zip(inputs, summary.inputs, strict=True)):
                np.save(file := folder / f"{position}.npy", array)
                writes.append({"write": {"input": position, "file": str(file)}})
                if array.shape != tensor.shape:
                    resizes.append({"resize": {"input": position, "shape": list(array.shape)}})
            reads = [
                {"read": {"output": i}, "expect": "observe"} for i in range(len(summary.outputs))
            ]
            steps = [opening, *resizes, "allocate", *writes, "invoke", *reads]
            (result,) = self._results(steps, "first", folder)
            if refusals := [each.message for each in result.observations if each.refused]:
                pytest.fail(f"read was refused: {refusals[0]}", pytrace=False)
            return [observed_array(each.tensors[0], folder).copy() for each in result.observations]

    def _results(
        self, steps: list[Any], routes: str | list[str], folder: Path | None
    ) -> list[Result]:
        written = {
            "id": "test",
            "title": "Steps of a Python test",
            "routes": routes,
            "steps": steps,
        }
        case, session = parse_case(written, self._test_file), self._session
        results = [session.run(case, route, folder) for route in session.routes(case)]
        for result in results:
            if result.failed:
                without_rerun = result.model_copy(update={"rerun": ""})
                pytest.fail(explain(without_rerun, describe_case(case)), pytrace=False)
        if all(result.outcome == "unsupported" for result in results):
            pytest.skip(f"unsupported: {results[0].message}")
        return results
