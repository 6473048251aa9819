"""A fault's model and its case, and the control of that case."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from typing_extensions import Self

from conformance.core.models import build_model
from conformance.core.run_options import Kernels
from conformance.core.spec import Case, Step, actions
from conformance.core.spec.case import walk
from conformance.core.spec.text import literal
from conformance.numerics.recipes.versions import versioned

from .nodes import Built, Node


class _Computation:
    """A model, its inputs and what it must give. `within` is the absolute tolerance."""

    def __init__(
        self, name: str, *outputs: Node, within: float = 0, subgraphs: Sequence[Built] = ()
    ) -> None:
        self.name, self._within = name, within
        self.model_name = f"op_{name.replace('-', '_').replace('/', '_')}"
        self._outputs, self._main, self._subgraphs = outputs, Built(outputs), subgraphs
        self._before: list[Any] = []

    def resized(self, *, declared: int | None = None) -> Self:
        """It is invoked once as its model is declared, which may be with another batch."""
        graph, self._before = self._main.graph, ["allocate", "invoke"]
        for at, tensor in enumerate(graph.inputs):
            self._before.append({"resize": {"input": at, "shape": list(tensor.shape)}})
        for tensor in (each for each in graph.tensors if each.data is None):
            batch, *rest = tensor.shape
            tensor.signature, tensor.shape = (-1, *rest), (declared or batch, *rest)
        return self

    def _model(self, *, optional: bool) -> bytes:
        graphs = [built.graph for built in (self._main, *self._subgraphs)]
        # Were a refusal to count as a failure, an old runtime must not refuse for the version.
        if optional:
            graphs = [replace(graph, operators=versioned(graph.operators)) for graph in graphs]
        return build_model(*graphs)

    def _steps(self, opening: dict[str, Any]) -> list[Any]:
        tolerance = {"tolerance": {"abs": self._within}} if self._within else {}
        # Some bindings refuse to write an empty tensor, which is not the point here.
        fed = [(at, node) for at, node in enumerate(self._main.fed) if node.data.size]
        return [
            {"open": opening},
            *self._before,
            "allocate",
            *({"write": {"input": at, **_written(node)}} for at, node in fed),
            "invoke",
            *(
                {"read": {"output": at}, "expect": {**_written(node), **tolerance}}
                for at, node in enumerate(self._outputs)
            ),
        ]


class Sketch(_Computation):
    def __init__(
        self,
        name: str,
        kernels: Kernels,
        title: str,
        why: str,
        *outputs: Node,
        within: float = 0,
        optional: bool = True,
        subgraphs: Sequence[Built] = (),
        threads: int | None = None,
    ) -> None:
        """A runtime may refuse an `optional` model."""
        super().__init__(name, *outputs, within=within, subgraphs=subgraphs)
        self.title, self.why, self._optional = title, why, optional
        self._opening: dict[str, Any] = {"kernels": kernels}
        self._opening |= {"threads": threads} if threads else {}
        self._opening |= {"precision": "fp32"} if kernels == "gpu" else {}

    def model(self) -> bytes:
        return self._model(optional=self._optional)

    def case(self) -> dict[str, Any]:
        steps = self._steps({"model": f"{self.model_name}.bin", **self._opening})
        heading = {"id": f"operators/{self.name}", "title": self.title, "routes": "first"}
        return {**heading, "optional": self._optional, "why": self.why, "steps": steps}


class Control(_Computation):
    """Of the case `operators/NAME`, from which it takes its options and its further calls."""

    @property
    def twin_file(self) -> str:
        return f"{self.model_name}_control.bin"

    def twin(self, case: Case) -> bytes | None:
        """None if the model is the case's own, and only the inputs differ."""
        model, opened = self._model(optional=case.heading.optional), _opening(case).action
        assert isinstance(opened, actions.Open)
        return None if model == opened.model.read_bytes() else model

    def case(self, case: Case) -> dict[str, Any]:
        twin = {"model": self.twin_file} if self.twin(case) else {}
        steps = self._steps({**_opening(case).written["open"], **twin})
        if case.uses("info"):
            shape = list(self._outputs[0].data.shape)
            steps.append({"info": {"output": 0}, "expect": {"shape": shape}})
        return {"id": case.id, "title": f"The control of {self.name}", "steps": steps}


def _opening(case: Case) -> Step:
    return next(step for step in walk(case.steps) if step.verb == "open")


def _written(node: Node) -> dict[str, Any]:
    values = [literal(element) for element in node.data.flat]
    repeats = len(values) > 1 and len(set(values)) == 1
    elements = {"fill": values[0]} if repeats else {"values": values}
    return {"dtype": node.data.dtype.name, "shape": list(node.data.shape), **elements}
