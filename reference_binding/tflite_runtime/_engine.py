"""The interpreter behind the drop-in, which is replaced when an intermediate is asked for.

The runtime reuses an intermediate's memory, so the wheel often gives some other tensor's values.
Here the model is opened again with that tensor as an output, and the last invoke is repeated.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

import reference_binding as binding
from reference_binding._outline import OperatorOutline, read_operators, with_outputs
from reference_binding._state import Role
from reference_binding._values import Array


class Engine:
    def __init__(self, model: binding.Model, options: binding.Options) -> None:
        self._options = options
        self._adopt(model, binding.Interpreter(model, options))
        self.output_count = len(self.interpreter.outputs)
        self._invokes = 0
        self._written_since_invoke = False
        self._state_was_written = False

    def _adopt(self, model: binding.Model, interpreter: binding.Interpreter) -> None:
        self._model, self.interpreter = model, interpreter
        self._inputs = tuple(interpreter.inputs)
        self._ends = {tensor.index: tensor for tensor in (*self._inputs, *interpreter.outputs)}

    def operators(self) -> list[OperatorOutline]:
        return read_operators(self._model._content())

    def tensor(self, index: int) -> binding.Tensor:
        if type(index) is int and index in self._ends:
            return self._ends[index]
        return self.interpreter.tensor(index)

    def to_write(self, index: int) -> binding.Tensor:
        tensor = self.tensor(index)
        self._written_since_invoke = True
        self._state_was_written |= tensor._slot.role is Role.VARIABLE
        return tensor

    def to_read(self, index: int) -> binding.Tensor:
        if self.tensor(index)._slot.role is Role.INTERMEDIATE:
            self.keep([index])
        return self.tensor(index)

    def invoke(self) -> None:
        """An input that was never written is zeros, as programs warm up with such an invoke."""
        for tensor in self._inputs:
            if not tensor._slot.filled and self.interpreter._state.allocated:
                is_text = tensor.type is binding.TensorType.STRING
                tensor.write(
                    np.full(tensor.shape, b"", object) if is_text else bytes(tensor.nbytes)
                )
        self.interpreter.invoke()
        self._invokes += 1
        self._written_since_invoke = False

    def call(self, key: str, inputs: Mapping[str, Any]) -> dict[str, Array]:
        runner = self.interpreter.signatures[key]
        results = runner(**inputs)
        if runner._is_main:
            self._invokes += 1
            self._written_since_invoke = False
        else:
            # Any subgraph may assign a resource variable.
            self._state_was_written = True
        return results

    def reset_variables(self) -> None:
        self.interpreter.reset_variables()
        self._state_was_written |= self._invokes > 0

    def keep_all(self) -> None:
        computed = [self.tensor(i) for operator in self.operators() for i in operator.outputs]
        hidden = [tensor for tensor in computed if tensor._slot.role is Role.INTERMEDIATE]
        self.keep([tensor.index for tensor in hidden if tensor.dtype is not None])

    def keep(self, indices: Sequence[int]) -> None:
        """Make these tensors outputs. If that fails, the old interpreter stays."""
        old = self.interpreter
        self._check_repeatable(indices)
        model = binding.Model(with_outputs(self._model._content(), indices), library=old.library)
        new = binding.Interpreter(model, self._options)
        for position, tensor in enumerate(old.inputs):
            new.resize_input(position, tensor.shape)
        if old._state.allocated:
            new.allocate()
            for source, target in zip(old.inputs, new.inputs, strict=True):
                if source._slot.filled:
                    target.write(source.read())
            if any(tensor._slot.filled for tensor in old.outputs) and self._invokes:
                new.invoke()
        self._adopt(model, new)

    def _check_repeatable(self, indices: Sequence[int]) -> None:
        written = {index for operator in self.operators() for index in operator.outputs}
        stateful = any(self.interpreter._native.stateful)
        if not written.issuperset(indices):
            raise binding.ArgumentValueError("no operator computes this tensor")
        if self.interpreter._state.views:
            obstacle = "a view of a tensor is alive"
        elif self._invokes and self._written_since_invoke:
            obstacle = "an input may have changed since then"
        elif stateful and (self._state_was_written or self._invokes > 1):
            obstacle = "the model's state has changed"
        else:
            return
        raise binding.ArgumentValueError(
            f"the first read of an intermediate repeats the last invoke, but {obstacle}:"
            " read it right after the first invoke, or use experimental_preserve_all_tensors"
        )


class CurrentRunner:
    """A signature of whichever interpreter the engine has now."""

    def __init__(self, engine: Engine, key: str) -> None:
        self._engine, self._key = engine, key

    def __call__(self, /, **inputs: Any) -> dict[str, Array]:
        return self._engine.call(self._key, inputs)

    @property
    def inputs(self) -> Mapping[str, binding.Tensor]:
        return self._engine.interpreter.signatures[self._key].inputs

    @property
    def outputs(self) -> Mapping[str, binding.Tensor]:
        return self._engine.interpreter.signatures[self._key].outputs
