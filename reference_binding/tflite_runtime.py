"""The API of `tflite_runtime.interpreter`, on this binding. Change only the import:

from reference_binding.tflite_runtime import Interpreter
"""

import enum
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ParamSpec, TypeVar

import numpy as np

import reference_binding as binding

from ._capi import CTensor, read_array
from ._library import StrPath
from ._values import Array, BytesLike

__all__ = ["Delegate", "Interpreter", "OpResolverType", "SignatureRunner", "load_delegate"]

Delegate = binding.Delegate
Details = dict[str, Any]
Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_DENSE = 0


class OpResolverType(enum.Enum):
    AUTO = 0
    BUILTIN = 1
    BUILTIN_REF = 2
    BUILTIN_WITHOUT_DEFAULT_DELEGATES = 3


def _raising(
    expected: type[binding.TFLiteError], builtin: type[Exception]
) -> Callable[[Callable[Parameters, Result]], Callable[Parameters, Result]]:
    """Raise what callers of the wheel catch, with the same details."""

    def decorate(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
        @functools.wraps(function)
        def call(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
            try:
                return function(*args, **kwargs)
            except binding.TFLiteError as error:
                if isinstance(error, builtin | binding.StatusError):
                    raise
                raise expected(error.args[0], **vars(error)) from error

        return call

    return decorate


_raises_value_error = _raising(binding.ArgumentValueError, ValueError)
_raises_runtime_error = _raising(binding.StateError, RuntimeError)


@_raises_value_error
def load_delegate(library: StrPath, options: Mapping[str, object] | None = None) -> Delegate:
    return Delegate(library, options)


class SignatureRunner:
    def __init__(self, runner: binding.SignatureRunner) -> None:
        self._runner = runner

    @_raises_value_error
    def __call__(self, /, **inputs: Any) -> dict[str, Array]:
        return self._runner(**inputs)

    def get_input_details(self) -> dict[str, Details]:
        return {name: _details(tensor) for name, tensor in self._runner.inputs.items()}

    def get_output_details(self) -> dict[str, Details]:
        return {name: _details(tensor) for name, tensor in self._runner.outputs.items()}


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
            "experimental_preserve_all_tensors": experimental_preserve_all_tensors,
            "experimental_disable_delegate_clustering": experimental_disable_delegate_clustering,
        }.items():
            if asked:
                raise binding.ArgumentValueError(f"the C API has nothing for {option}")
        options = binding.Options(
            threads=num_threads,
            xnnpack=resolver is not OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
            delegates=experimental_delegates or (),
        )
        self._interpreter = binding.Interpreter(source, options)
        self._ends: dict[int, binding.Tensor] = {
            tensor.index: tensor
            for tensor in (*self._interpreter.inputs, *self._interpreter.outputs)
        }

    def _tensor(self, index: int) -> binding.Tensor:
        if type(index) is int and index in self._ends:
            return self._ends[index]
        return self._interpreter.tensor(index)

    def get_input_details(self) -> list[Details]:
        return [_details(tensor) for tensor in self._interpreter.inputs]

    def get_output_details(self) -> list[Details]:
        return [_details(tensor) for tensor in self._interpreter.outputs]

    def get_tensor_details(self) -> list[Details]:
        return [_details(self._tensor(index)) for index in range(self._interpreter.tensor_count)]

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
        self._interpreter.resize_input(indices.index(input_index), tensor_size, strict)

    def allocate_tensors(self) -> None:
        self._interpreter.allocate()

    @_raises_value_error
    def set_tensor(self, tensor_index: int, value: Any) -> None:
        self._tensor(tensor_index).write(value)

    def invoke(self) -> None:
        self._interpreter.invoke()

    @_raises_value_error
    def get_tensor(self, tensor_index: int, subgraph_index: int = 0) -> Array:
        if subgraph_index != 0:
            raise binding.ArgumentValueError("the C API reaches other subgraphs only by signature")
        return self._tensor(tensor_index).read()

    def tensor(self, tensor_index: int) -> Callable[[], Array]:
        """A function that gives a view of the tensor: writable for inputs and variables."""

        @_raises_value_error
        def view() -> Array:
            tensor = self._tensor(tensor_index)
            return tensor.view(writable=tensor._slot.writable)

        return view

    def reset_all_variables(self) -> None:
        self._interpreter.reset_variables()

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
        return SignatureRunner(signatures[signature_key])


def _details(tensor: binding.Tensor) -> Details:
    quantization = tensor.quantization
    with tensor._native() as native:
        sparsity = _sparsity(native)
    return {
        "name": tensor.name,
        "index": tensor.index,
        "shape": np.array(tensor.shape, np.int32),
        "shape_signature": np.array(tensor.shape_signature, np.int32),
        "dtype": _scalar_type(tensor),
        "quantization": (quantization.scale, quantization.zero_point),
        "quantization_parameters": {
            "scales": np.array(quantization.scales, np.float32),
            "zero_points": np.array(quantization.zero_points, np.int32),
            "quantized_dimension": quantization.axis,
        },
        "sparsity_parameters": sparsity,
    }


def _scalar_type(tensor: binding.Tensor) -> type:
    if tensor.type is binding.TensorType.STRING:
        return np.bytes_
    dtype = tensor.dtype
    return np.object_ if dtype is None else dtype.type


def _sparsity(tensor: CTensor) -> Details:
    if not tensor.sparsity:
        return {}
    sparsity = tensor.sparsity.contents
    blocks = {"block_map": _integers(sparsity.block_map)} if sparsity.block_map else {}
    return {
        "traversal_order": _integers(sparsity.traversal_order),
        **blocks,
        "dim_metadata": [
            {"format": dimension.format, "dense_size": dimension.dense_size}
            if dimension.format == _DENSE
            else {
                "format": dimension.format,
                "array_segments": _integers(dimension.array_segments),
                "array_indices": _integers(dimension.array_indices),
            }
            for dimension in sparsity.dim_metadata[: sparsity.dim_metadata_size]
        ],
    }


def _integers(address: int | None) -> Array:
    return np.array(read_array(address), np.int32)
