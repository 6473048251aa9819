"""TfLiteSignatureRunner."""

from collections.abc import Mapping
from typing import Any

from ._errors import ArgumentValueError
from ._graph import Graph, in_turn
from ._lookup import ByName, unknown_name
from ._outline import SignatureOutline
from ._run import Inputs, Outputs, run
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
        self._check_names(inputs)
        sources, results = self.inputs, self.outputs
        values = [(tensor, tensor._convert(inputs[name])) for name, tensor in sources.items()]
        arrays = self._run(values, [(tensor, None) for tensor in results.values()])
        return dict(zip(results, arrays, strict=True))

    @in_turn
    def _run(self, inputs: Inputs, outputs: Outputs) -> list[Array]:
        if self._is_main:
            return run(self._graph, inputs, outputs, strict=False)
        # Another signature, or a loop in another subgraph, may have used these same tensors.
        self._graph.state.forget_everything()
        try:
            # In other subgraphs, the C API resizes only the dimensions marked -1.
            return run(self._graph, inputs, outputs, strict=True)
        finally:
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
