"""The API of `tflite_runtime.interpreter`, on this binding."""

import enum
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from threading import get_ident
from typing import Any, ParamSpec, TypeVar

from numpy import ndarray

import reference_binding as binding
from reference_binding._library import StrPath
from reference_binding._state import WHOLE, Slot
from reference_binding._values import Array, BytesLike
from reference_binding.tflite_runtime._details import Details, tensor_details
from reference_binding.tflite_runtime._engine import Engine
from reference_binding.tflite_runtime._operators import operator_details

__all__ = ["Delegate", "Interpreter", "OpResolverType", "SignatureRunner", "load_delegate"]

Delegate = binding.Delegate
Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


class OpResolverType(enum.Enum):
    AUTO = 0
    BUILTIN = 1
    BUILTIN_REF = 2
    BUILTIN_WITHOUT_DEFAULT_DELEGATES = 3


def _translate(
    error: binding.TFLiteError, expected: type[binding.TFLiteError], builtin: type[Exception]
) -> None:
    """Unless callers of the wheel catch `error`, raise what they do, with the same details."""
    if not isinstance(error, builtin | binding.StatusError):
        raise expected(error.args[0], **vars(error)) from error


def _raising(
    expected: type[binding.TFLiteError], builtin: type[Exception]
) -> Callable[[Callable[Parameters, Result]], Callable[Parameters, Result]]:
    def decorate(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
        @functools.wraps(function)
        def call(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
            try:
                return function(*args, **kwargs)
            except binding.TFLiteError as error:
                _translate(error, expected, builtin)
                raise

        return call

    return decorate


_raises_value_error = _raising(binding.ArgumentValueError, ValueError)
_raises_runtime_error = _raising(binding.StateError, RuntimeError)


@_raises_value_error
def load_delegate(library: StrPath, options: Mapping[str, object] | None = None) -> Delegate:
    return Delegate(library, options)


class SignatureRunner:
    def __init__(self, engine: Engine, key: str) -> None:
        self._engine = engine
        self._runner = engine.interpreter.signatures[key]

    @_raises_value_error
    def __call__(self, /, **inputs: Any) -> dict[str, Array]:
        return self._engine.call(self._runner.key, inputs)

    def get_input_details(self) -> dict[str, Details]:
        return {name: tensor_details(tensor) for name, tensor in self._runner.inputs.items()}

    def get_output_details(self) -> dict[str, Details]:
        return {name: tensor_details(tensor) for name, tensor in self._runner.outputs.items()}


class Interpreter:
    @_raises_value_error
    def __init__(
        self,
        model_path: StrPath | None = None,
        model_content: BytesLike | None = None,
        experimental_delegates: Sequence[Delegate] | None = None,
        num_threads: int | None = None,
        experimental_op_resolver_type: OpResolverType = OpResolverType.AUTO,
        experimental_preserve_all_tensors: bool = False,
        experimental_disable_delegate_clustering: bool = False,
    ) -> None:
        source = model_content if model_path is None else model_path
        if source is None or (model_path is not None and model_content is not None):
            raise binding.ArgumentValueError("give exactly one of model_path and model_content")
        resolver = experimental_op_resolver_type
        if not isinstance(resolver, OpResolverType):
            raise binding.ArgumentValueError(f"{resolver!r} is not an OpResolverType")
        for option, asked in {
            "OpResolverType.BUILTIN_REF": resolver is OpResolverType.BUILTIN_REF,
            "experimental_disable_delegate_clustering": experimental_disable_delegate_clustering,
        }.items():
            if asked:
                raise binding.ArgumentValueError(f"the C API has nothing for {option}")
        # XNNPACK computes no tensor that it can fuse or fold, so it could not keep them all.
        builtin_only = resolver is OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
        options = binding.Options(
            threads=num_threads,
            xnnpack=not (builtin_only or experimental_preserve_all_tensors),
            delegates=experimental_delegates or (),
        )
        model = binding.Model(source)
        self._engine = Engine(model, options, keep_all=experimental_preserve_all_tensors)
        self._interpreter = self._engine.interpreter
        self._turn, self._state = self._interpreter._turn, self._interpreter._state
        ends = self._engine.ends.items()
        self._slots: dict[int, Slot] = {index: tensor._slot for index, tensor in ends}

    def _get_ops_details(self) -> list[Details]:
        """Private in the wheel too, but widely used."""
        return [operator_details(*numbered) for numbered in enumerate(self._engine.operators())]

    def get_input_details(self) -> list[Details]:
        return [tensor_details(tensor) for tensor in self._interpreter.inputs]

    def get_output_details(self) -> list[Details]:
        return [
            tensor_details(tensor)
            for tensor in self._interpreter.outputs[: self._engine.output_count]
        ]

    def get_tensor_details(self) -> list[Details]:
        return [
            tensor_details(self._engine.tensor(index))
            for index in range(self._interpreter.tensor_count)
        ]

    @_raises_runtime_error
    def resize_tensor_input(
        self, input_index: int, tensor_size: Iterable[int], strict: bool = False
    ) -> None:
        """`input_index` is a tensor index, as in the details, and not a position."""
        indices = [tensor.index for tensor in self._interpreter.inputs]
        if input_index not in indices:
            raise binding.OutOfRangeError(
                "not the index of an input", expected=f"one of {indices}", actual=input_index
            )
        self._engine.resize(indices.index(input_index), tensor_size, strict)

    def allocate_tensors(self) -> None:
        self._engine.allocate()

    # The next three start with fast paths like those of ../_tensor.py, and have no decorator,
    # because each further function would add a tenth to a small model's time.

    def set_tensor(self, tensor_index: int, value: Any) -> None:
        try:
            slot = self._slots[tensor_index] if type(tensor_index) is int else None
        except KeyError:
            slot = None
        if (
            slot is not None
            and (small := slot.small) is not None
            and type(value) is ndarray
            and value.dtype is slot.dtype
            and value.shape == slot.shape
        ):
            content = value.tobytes()
            turn = self._turn
            try:
                del turn.free
            except AttributeError:
                pass
            else:
                try:
                    if slot.small is small:
                        small[WHOLE] = content
                        slot.earlier = None
                        self._engine.written_since_invoke = True
                        return
                finally:
                    turn.free = True
        try:
            self._engine.write(tensor_index, value)
        except binding.TFLiteError as error:
            _translate(error, binding.ArgumentValueError, ValueError)
            raise

    def invoke(self) -> None:
        engine = self._engine
        if self._state.invoke_again is None or engine.twin is not None:
            engine.invoke()
            return
        engine.state_has_moved_on = True
        self._interpreter.invoke()
        engine.written_since_invoke = engine.has_lent_a_view and bool(self._state.views)

    def get_tensor(self, tensor_index: int, subgraph_index: int = 0) -> Array:
        if subgraph_index != 0:
            raise binding.ArgumentValueError("the C API reaches other subgraphs only by signature")
        try:
            slot = self._slots[tensor_index] if type(tensor_index) is int else None
        except KeyError:
            slot = None
        turn = self._turn
        if slot is not None and not turn.wanted:
            me = get_ident()
            try:
                del turn.free
            except AttributeError:
                pass
            else:
                try:
                    turn.holder = me
                    array = slot.array
                    if array is not None:
                        return array.copy()
                finally:
                    turn.holder = None
                    turn.free = True
        try:
            return self._engine.to_read(tensor_index).read()
        except binding.TFLiteError as error:
            _translate(error, binding.ArgumentValueError, ValueError)
            raise

    def tensor(self, tensor_index: int) -> Callable[[], Array]:
        """A function that gives a view of the tensor: writable for inputs and variables."""

        @_raises_value_error
        def view() -> Array:
            return self._engine.view(tensor_index)

        return view

    def reset_all_variables(self) -> None:
        self._engine.reset_variables()

    def get_signature_list(self) -> dict[str, dict[str, list[str]]]:
        return {
            key: {"inputs": list(runner.input_names), "outputs": list(runner.output_names)}
            for key, runner in sorted(self._interpreter.signatures.items())
        }

    @_raises_value_error
    def get_signature_runner(self, signature_key: str | None = None) -> SignatureRunner:
        signatures = self._interpreter.signatures
        if signature_key is None:
            if len(signatures) != 1:
                raise binding.ArgumentValueError(
                    f"a key is needed, since the model's signatures are {list(signatures)}"
                )
            (signature_key,) = signatures
        return SignatureRunner(self._engine, signature_key)
