"""TfLiteSignatureRunner."""

from collections.abc import Mapping
from typing import Any

from ._errors import ArgumentValueError
from ._graph import Graph
from ._lookup import ByName, unknown_name
from ._outline import SignatureOutline
from ._run import run
from ._state import GraphState
from ._subgraph import SignatureSubgraph
from ._tensor import Tensor
from ._values import Array


class SignatureRunner:
    """One named entry point of a model, from `Interpreter.signatures`."""

    def __init__(self, main: Graph, outline: SignatureOutline) -> None:
        self.key = outline.key.decode(errors="replace")
        self._inputs = _decode(outline.inputs)
        self._outputs = _decode(outline.outputs)
        # Sharing the main graph's tensors means sharing what is known about them.
        self._is_main = outline.subgraph.index == 0
        if self._is_main:
            self._graph = main
        else:
            self._graph = Graph(
                main.session, SignatureSubgraph(main.session, outline), GraphState()
            )

    @property
    def input_names(self) -> tuple[str, ...]:
        return tuple(self._inputs)

    @property
    def output_names(self) -> tuple[str, ...]:
        return tuple(self._outputs)

    @property
    def inputs(self) -> Mapping[str, Tensor]:
        """The input tensors, for their metadata. Values go in through a call."""
        return self._tensors(self._inputs, "input")

    @property
    def outputs(self) -> Mapping[str, Tensor]:
        return self._tensors(self._outputs, "output")

    def __call__(self, /, **inputs: Any) -> dict[str, Array]:
        """Resize to fit the inputs, allocate, invoke, and return a copy of each output."""
        with self._graph.session.use():
            self._check_names(inputs)
            sources, results = self.inputs, self.outputs
            try:
                # In other subgraphs, the C API resizes only the dimensions marked -1.
                values = [(tensor, inputs[name]) for name, tensor in sources.items()]
                run(self._graph, values, strict=not self._is_main)
                return {name: tensor.read() for name, tensor in results.items()}
            finally:
                # Another signature, or a loop in another subgraph, may use these same tensors.
                if not self._is_main:
                    self._graph.state.forget_everything()

    def _check_names(self, inputs: Mapping[str, Any]) -> None:
        for name in inputs:
            if name not in self._inputs:
                raise unknown_name(name, self._inputs, f"input of signature {self.key!r}")
        missing = [name for name in self._inputs if name not in inputs]
        if missing:
            raise ArgumentValueError(f"signature {self.key!r} is missing the inputs {missing}")

    def _tensors(self, indices: dict[str, int], what: str) -> Mapping[str, Tensor]:
        tensors = {name: Tensor(self._graph, index) for name, index in indices.items()}
        return ByName(tensors, f"{what} of signature {self.key!r}")

    def __repr__(self) -> str:
        inputs, outputs = ", ".join(self._inputs), ", ".join(self._outputs)
        return f"<SignatureRunner {self.key}({inputs}) -> {outputs}>"


def _decode(indices: dict[bytes, int]) -> dict[str, int]:
    return {name.decode(errors="replace"): index for name, index in indices.items()}
