"""The interpreter behind the drop-in, and the twin that gives its intermediates.

The twin is opened at the first read of an intermediate, and repeats the last invoke. From then on
it takes every step that the interpreter takes.
"""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np

import reference_binding as binding
from reference_binding._outline import OperatorOutline, read_operators
from reference_binding._shapes import as_shape
from reference_binding._state import Role
from reference_binding._values import Array
from reference_binding.tflite_runtime._twin import (
    Habits,
    copy_values,
    open_twin,
    read_habits,
    with_more_outputs,
)

Result = TypeVar("Result")


class Engine:
    def __init__(self, model: binding.Model, options: binding.Options, *, keep_all: bool) -> None:
        self._model, self._options = model, options
        self.interpreter = binding.Interpreter(model, options)
        self.output_count = len(self.interpreter.outputs)
        if keep_all:
            self._model = with_more_outputs(model, self._intermediates())
            self.interpreter = binding.Interpreter(self._model, options)
        self._state = self.interpreter._state
        self._inputs = [each for each in self.interpreter.inputs if each._slot.role is Role.INPUT]
        self.ends = {each.index: each for each in (*self._inputs, *self.interpreter.outputs)}
        self._takes_text = any(each.type is binding.TensorType.STRING for each in self._inputs)
        self.twin: binding.Interpreter | None = None
        self._kept: list[int] = []
        # Whether the state has changed at all, and whether it has changed more than once.
        self._state_has_changed = self.state_has_moved_on = False
        self.written_since_invoke = False
        self.has_lent_a_view = False

    def operators(self) -> list[OperatorOutline]:
        return read_operators(self._model._content())

    def tensor(self, index: int) -> binding.Tensor:
        if type(index) is int and index in self.ends:
            return self.ends[index]
        return self.interpreter.tensor(index)

    def write(self, index: int, value: Any) -> None:
        tensor = self.tensor(index)
        tensor.write(value)
        self.written_since_invoke = True
        slot = tensor._slot
        slot.earlier = None
        if slot.role is Role.VARIABLE:
            self._note_state_change()

    def view(self, index: int) -> Array:
        tensor = self.tensor(index)
        if not tensor._slot.writable:
            return self.to_read(index).view()
        view = tensor.view(writable=True)
        self.written_since_invoke = self.has_lent_a_view = True
        if tensor._slot.role is Role.VARIABLE:
            self._note_state_change()
        return view

    def to_read(self, index: int) -> binding.Tensor:
        tensor = self.tensor(index)
        if tensor._slot.role is not Role.INTERMEDIATE:
            return tensor
        if self.twin is None or tensor.index not in self._kept:
            self.twin = self._twin_with(tensor.index)
        return self.twin.tensor(index)

    def resize(self, position: int, size: Iterable[int], strict: bool) -> None:
        shape = as_shape(size, self.interpreter.inputs[position].name)
        self._on_both(lambda each: each._resize(each.inputs[position], shape, strict, True))

    def allocate(self) -> None:
        try:
            self._reset_as_for_text()
            self._on_both(binding.Interpreter.allocate)
        finally:
            self._refill(unwritten_too=False)

    def invoke(self) -> None:
        self._note_state_change()
        # Programs warm up with an invoke before any write.
        self._refill(unwritten_too=True)
        self._on_both(binding.Interpreter.invoke)
        self._note_invoke()

    def call(self, key: str, inputs: Mapping[str, Any]) -> dict[str, Array]:
        runner = self.interpreter.signatures[key]
        runner._check_names(inputs)
        self._note_state_change()
        if self.twin is None or not (runner._is_main or self._habits.has_state):
            run = functools.partial(runner, **inputs)
        else:
            # An argument may be a view of memory that the first of the two calls overwrites.
            apart = {name: _apart(value) for name, value in inputs.items()}
            run = functools.partial(self._on_both, lambda each: each.signatures[key](**apart))
        if not runner._is_main:
            return run()
        # With strings, a view makes the call a refusal, which must change nothing.
        if not self._state.views:
            self._reset_as_for_text()
        try:
            results = run()
        finally:
            # A call allocates, even if it is then refused.
            self._refill(unwritten_too=False)
        self._note_invoke()
        return results

    def reset_variables(self) -> None:
        if self._state_has_changed:
            self._note_state_change()
        self._on_both(binding.Interpreter.reset_variables)

    def _note_state_change(self) -> None:
        """For runs of any signature, resets and writes to variables: all that can change state."""
        self.state_has_moved_on = self._state_has_changed
        self._state_has_changed = True

    def _note_invoke(self) -> None:
        # A view that outlives the invoke can be written through at any time.
        self.written_since_invoke = self.has_lent_a_view and bool(self._state.views)

    def _reset_as_for_text(self) -> None:
        """With a string input, the wheel allocates anew each time, which clears the variables."""
        if not (self._takes_text and self._state.allocated):
            return
        # Unlike reset_variables, that leaves the other signatures alone.
        for tensor in map(self.tensor, self._writable):
            if tensor._slot.role is Role.VARIABLE:
                is_int8 = tensor.type is binding.TensorType.INT8
                zero = tensor.quantization.zero_point % 256 if is_int8 else 0
                tensor.write(bytes([zero]) * tensor.nbytes)

    def _refill(self, *, unwritten_too: bool) -> None:
        """The wheel's inputs keep their memory through a resize."""

        def refill() -> None:
            for tensor in self._inputs if self._state.allocated else ():
                slot = tensor._slot
                if not slot.filled and (unwritten_too or slot.earlier is not None):
                    tensor._data().refill()

        self.interpreter._turn.take(refill, may_nest=False)

    def _on_both(self, step: Callable[[binding.Interpreter], Result]) -> Result:
        """A twin that does not fare as the interpreter does is dropped."""
        twin, self.twin = self.twin, None
        if twin is None:
            return step(self.interpreter)
        refusal = None
        try:
            if self._state.allocated:
                copy_values(self.interpreter, twin, self._writable)
            step(twin)
        except binding.TFLiteError as error:
            refusal = type(error)
        try:
            result = step(self.interpreter)
        except binding.TFLiteError as error:
            self.twin = twin if type(error) is refusal else None
            raise
        self.twin = None if refusal else twin
        return result

    @functools.cached_property
    def _habits(self) -> Habits:
        return read_habits(self._model)

    @functools.cached_property
    def _writable(self) -> list[int]:
        slots = self.interpreter._graph.variables() + [each._slot for each in self._inputs]
        return [slot.index for slot in slots if slot.writable]

    def _intermediates(self) -> list[int]:
        indices = [index for operator in self.operators() for index in operator.outputs]
        computed = map(self.interpreter.tensor, indices)
        hidden = [tensor for tensor in computed if tensor._slot.role is Role.INTERMEDIATE]
        return [tensor.index for tensor in hidden if tensor.dtype is not None]

    def _twin_with(self, index: int) -> binding.Interpreter:
        self._check_repeatable(index)
        kept = sorted({*self._kept, index})
        twin = open_twin(self.interpreter, self._model, self._options, kept)
        copy_values(self.interpreter, twin, [each.index for each in self._inputs])
        twin.invoke()
        self._kept = kept
        return twin

    def _check_repeatable(self, index: int) -> None:
        if not any(index in operator.outputs for operator in self.operators()):
            raise binding.ArgumentValueError("no operator computes this tensor")
        if self.tensor(index).dtype is None:
            raise binding.ArgumentValueError("the data of this tensor is opaque")
        if self._habits.is_random:
            raise binding.ArgumentValueError(
                "the first read of an intermediate repeats the last invoke, but the model draws"
                " random numbers: use experimental_preserve_all_tensors"
            )
        if not any(slot.filled for slot in self._state.slots.values() if slot.role is Role.OUTPUT):
            obstacle = "none has succeeded since the tensors were allocated"
        elif self._state.views:
            obstacle = "a view of a tensor is alive"
        elif self.written_since_invoke:
            obstacle = "an input may have changed since then"
        elif self._habits.has_state and self.state_has_moved_on:
            obstacle = "the model's state has changed"
        else:
            return
        raise binding.ArgumentValueError(
            f"the first read of an intermediate repeats the last invoke, but {obstacle}:"
            " read it right after the first invoke, or use experimental_preserve_all_tensors"
        )


def _apart(value: Any) -> Any:
    return value.copy() if isinstance(value, np.ndarray) else value
