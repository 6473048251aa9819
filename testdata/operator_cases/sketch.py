"""A fault's model and its case."""

from collections.abc import Sequence
from typing import Any

from conformance.models import build_model
from conformance.spec.text import literal
from conformance.vocabulary import Kernels

from .nodes import Built, Node


class Sketch:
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
        """`within` is the absolute tolerance. A runtime may refuse an `optional` model."""
        self.name, self.title, self.why = name, title, why
        self.model_name = f"op_{name.replace('-', '_')}"
        self._within, self._optional = within, optional
        self._opening = {"kernels": kernels, **({"threads": threads} if threads else {})}
        self._outputs, self._main, self._subgraphs = outputs, Built(outputs), subgraphs

    def model(self) -> bytes:
        graphs = (built.graph for built in (self._main, *self._subgraphs))
        # Were a refusal to count as a failure, an old runtime must not refuse for the version.
        return build_model(*graphs, converter_versions=self._optional)

    def case(self) -> dict[str, Any]:
        tolerance = {"tolerance": {"abs": self._within}} if self._within else {}
        # Some bindings refuse to write an empty tensor, which is not the point here.
        fed = [(at, node) for at, node in enumerate(self._main.fed) if node.data.size]
        steps = [
            {"open": {"model": f"{self.model_name}.bin", **self._opening}},
            "allocate",
            *({"write": {"input": at, **_written(node)}} for at, node in fed),
            "invoke",
            *(
                {"read": {"output": at}, "expect": {**_written(node), **tolerance}}
                for at, node in enumerate(self._outputs)
            ),
        ]
        heading = {"id": f"operators/{self.name}", "title": self.title, "routes": "first"}
        return {**heading, "optional": self._optional, "why": self.why, "steps": steps}


def _written(node: Node) -> dict[str, Any]:
    values = [literal(element) for element in node.data.flat]
    repeats = len(values) > 1 and len(set(values)) == 1
    elements = {"fill": values[0]} if repeats else {"values": values}
    return {"dtype": node.data.dtype.name, "shape": list(node.data.shape), **elements}
