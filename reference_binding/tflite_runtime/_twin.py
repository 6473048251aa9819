"""A second interpreter, whose outputs include intermediates of the first.

The runtime reuses an intermediate's memory, so the wheel often gives some other tensor's values.
The twin has state and outputs of its own, so nothing that it does shows in the first interpreter.
"""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

import reference_binding as binding
from reference_binding._outline import read_operators, read_stateful, with_outputs
from reference_binding._state import Role
from reference_binding.tflite_runtime._operators import builtin_name

_CALLERS = {"CALL", "IF", "WHILE", "STABLEHLO_CASE", "STABLEHLO_COMPOSITE", "STABLEHLO_WHILE"}
_RANDOM = {"MULTINOMIAL", "RANDOM_STANDARD_NORMAL", "RANDOM_UNIFORM"}


class Habits(NamedTuple):
    """What, beside its inputs, the results of the main graph depend on."""

    has_state: bool
    is_random: bool


def read_habits(model: binding.Model) -> Habits:
    """A main graph that calls any subgraph is taken to reach them all."""
    content = model._content()
    stateful = read_stateful(content)
    if _CALLERS.isdisjoint(map(builtin_name, read_operators(content))):
        stateful = stateful[:1]
    operators = [each for at in range(len(stateful)) for each in read_operators(content, at)]
    return Habits(any(stateful), not _RANDOM.isdisjoint(map(builtin_name, operators)))


def open_twin(
    first: binding.Interpreter,
    model: binding.Model,
    options: binding.Options,
    indices: Sequence[int],
) -> binding.Interpreter:
    """Allocated as `first` is, and with these tensors as further outputs."""
    if not _unpacked_constants(first, model).isdisjoint(indices):
        # XNNPACK leaves these unwritten, even as outputs.
        options = dataclasses.replace(options, xnnpack=False)
    twin = binding.Interpreter(with_more_outputs(model, indices), options)
    for position, tensor in enumerate(first.inputs):
        twin.resize_input(position, tensor.shape)
    twin.allocate()
    # A view of either then holds back whatever would move the memory of both.
    twin._state.views = first._state.views
    return twin


def with_more_outputs(model: binding.Model, indices: Sequence[int]) -> binding.Model:
    return binding.Model(with_outputs(model._content(), indices), library=model.library)


def copy_values(
    first: binding.Interpreter, twin: binding.Interpreter, indices: Sequence[int]
) -> None:
    for index in indices:
        source, target = first.tensor(index), twin.tensor(index)
        if source._slot.filled or source._slot.role is Role.VARIABLE:
            is_text = source.type is binding.TensorType.STRING
            target.write(source.read() if is_text else source.read_bytes())


def _unpacked_constants(first: binding.Interpreter, model: binding.Model) -> set[int]:
    unpacked: set[int] = set()
    for operator in read_operators(model._content()):
        if builtin_name(operator) in ("DENSIFY", "DEQUANTIZE") and all(
            index in unpacked or first.tensor(index)._slot.role is Role.CONSTANT
            for index in operator.inputs
        ):
            unpacked.update(operator.outputs)
    return unpacked
