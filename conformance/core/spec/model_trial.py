"""The trial of a model: one interpreter, invoked on each sample in turn.

The same calls make a case to run now (`CaseBuilder`) or a spec to save (`SpecSteps`).
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from conformance.core.elements import Array, type_name
from conformance.core.models import Tensor, TensorSummary
from conformance.core.run_options import UNCHOSEN, RunOptions
from conformance.core.spec.builder import CaseBuilder
from conformance.core.spec.text import literal

_INLINE_ELEMENTS = 64

Store = Callable[[Array], str | Path]
"""Keeps an array in a .npy file, and gives what the spec is to call that."""


class SpecSteps:
    """Steps as plain values. Without a `store`, every element stands in the spec."""

    def __init__(self, store: Store | None = None) -> None:
        self.steps: list[Any] = []
        self._store = store

    def open(self, model: Path, options: RunOptions = UNCHOSEN) -> None:
        self.steps.append({"open": {"model": model, **options.given}})

    def resize(self, position: int, shape: Sequence[int]) -> None:
        self.steps.append({"resize": {"input": position, "shape": list(shape)}})

    def allocate(self) -> None:
        self.steps.append("allocate")

    def write(self, position: int, array: Array) -> None:
        self.steps.append({"write": {"input": position, **self.elements(array)}})

    def invoke(self) -> None:
        self.steps.append("invoke")

    def read(self, position: int, expect: Any = None) -> None:
        self.steps.append({"read": {"output": position}, **({"expect": expect} if expect else {})})

    def elements(self, array: Array) -> dict[str, Any]:
        """The keys of a buffer or an expected tensor."""
        dtype = type_name(array.dtype)
        described = {"dtype": dtype, "shape": list(array.shape)}
        # A .npy file holds neither strings of any length nor the types that numpy itself lacks.
        can_store = array.dtype.kind in "biufc" and not dtype.startswith("float8")
        if self._store and can_store and array.size > _INLINE_ELEMENTS:
            return {**described, "file": self._store(array)}
        return {**described, "values": [literal(element) for element in array.flat]}


class ModelTrial:
    """After each `invoke`, the caller adds the reads that it wants to `calls`."""

    def __init__(
        self,
        calls: CaseBuilder | SpecSteps,
        model: Path,
        inputs: Iterable[Tensor | TensorSummary],
        options: RunOptions = UNCHOSEN,
    ) -> None:
        self._calls, self._is_allocated = calls, False
        self._shapes = [tuple(tensor.shape) for tensor in inputs]
        calls.open(model, options)

    def allocate_for(self, arrays: Sequence[Array]) -> None:
        before, self._shapes = self._shapes, [array.shape for array in arrays]
        for position, shape in enumerate(self._shapes):
            if shape != before[position]:
                self._calls.resize(position, shape)
        if self._shapes != before or not self._is_allocated:
            self._calls.allocate()
        self._is_allocated = True

    def invoke(self, arrays: Sequence[Array]) -> None:
        self.allocate_for(arrays)
        for position, array in enumerate(arrays):
            self._calls.write(position, array)
        self._calls.invoke()
