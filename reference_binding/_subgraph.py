"""The two sets of C calls that reach a subgraph: the interpreter's, and a signature runner's.

Neither checks anything. Callers have the turn, and pass only indices from the outline.
"""

import ctypes
import functools
from collections.abc import Callable
from typing import Any, NamedTuple

from ._capi import DYNAMIC, CTensor
from ._errors import LibraryError, ModelError
from ._handle import Handle
from ._outline import SignatureOutline, SubgraphOutline
from ._session import Session
from ._types import TensorType
from ._values import Shape

_RESOURCE = TensorType.RESOURCE.value


class Stateful(NamedTuple):
    """What a subgraph keeps from one invoke to the next."""

    variables: tuple[int, ...] = ()
    has_resources: bool = False


class MainSubgraph:
    def __init__(self, session: Session, outline: SubgraphOutline) -> None:
        self.outline = outline
        self._session = session
        self._input_positions = {index: at for at, index in enumerate(outline.inputs)}
        self._output_positions = {index: at for at, index in enumerate(outline.outputs)}

    def tensor(self, index: int) -> CTensor:
        """Never keep the result: the runtime moves these structures as it adds tensors."""
        if index in self._input_positions:
            found = self._call("TfLiteInterpreterGetInputTensor", self._input_positions[index])
        elif index in self._output_positions:
            found = self._call("TfLiteInterpreterGetOutputTensor", self._output_positions[index])
        else:
            found = self._call("TfLiteInterpreterGetTensor", index)
        return _contents(found, index)

    def resize(self, index: int, shape: Shape) -> int:
        position = self._input_positions[index]
        return int(self._call("TfLiteInterpreterResizeInputTensor", position, *_dims(shape)))

    def allocate(self) -> int:
        return int(self._call("TfLiteInterpreterAllocateTensors"))

    def invoke(self) -> int:
        return int(self._call("TfLiteInterpreterInvoke"))

    def quick_invoke(self) -> Callable[[], int]:
        """The same call with its argument converted once, which keeps the interpreter alive."""
        handle = self._session.owner.get()
        invoke = self._session.library._bare_invoke
        call = functools.partial(invoke, ctypes.c_void_p.from_param(handle.pointer))
        vars(call)["handle"] = handle
        return call

    def reset_variables(self) -> int:
        return int(self._call("TfLiteInterpreterResetVariableTensors"))

    def is_static(self) -> bool:
        if not self._session.library._has("TfLiteInterpreterGetTensor"):
            return False
        indices = range(self.outline.tensor_count)
        return all(self.tensor(index).allocation_type != DYNAMIC for index in indices)

    @functools.cached_property
    def stateful(self) -> Stateful:
        if not self._session.library._has("TfLiteInterpreterGetTensor"):
            return Stateful()
        tensors = [self.tensor(index) for index in range(self.outline.tensor_count)]
        variables = tuple(index for index, tensor in enumerate(tensors) if tensor.is_variable)
        return Stateful(variables, any(tensor.type == _RESOURCE for tensor in tensors))

    def check_tensor_layout(self) -> None:
        function = self._session.library._function
        for index in self.outline.inputs + self.outline.outputs:
            tensor = self.tensor(index)
            size, data = function("TfLiteTensorByteSize"), function("TfLiteTensorData")
            if (tensor.bytes, tensor.data) != (size(tensor), data(tensor)):
                path = self._session.library.path
                raise LibraryError(f"{path} lays out TfLiteTensor in an unknown way")

    def _call(self, name: str, *arguments: object) -> Any:
        return self._session.library._function(name)(self._session.owner.get().pointer, *arguments)


class SignatureSubgraph:
    """A runner shows only its inputs and outputs, so it never counts as static or stateful."""

    stateful = Stateful()

    def __init__(self, session: Session, signature: SignatureOutline) -> None:
        self.outline = signature.subgraph
        self._session = session
        self._key = signature.key
        self._input_names = {index: name for name, index in signature.inputs.items()}
        self._output_names = {index: name for name, index in signature.outputs.items()}

    def tensor(self, index: int) -> CTensor:
        if index in self._input_names:
            found = self._call("TfLiteSignatureRunnerGetInputTensor", self._input_names[index])
        elif index in self._output_names:
            found = self._call("TfLiteSignatureRunnerGetOutputTensor", self._output_names[index])
        else:
            raise ModelError(f"signature {self._key!r} has no name for its tensor {index}")
        return _contents(found, index)

    def resize(self, index: int, shape: Shape) -> int:
        name = self._input_names[index]
        return int(self._call("TfLiteSignatureRunnerResizeInputTensor", name, *_dims(shape)))

    def allocate(self) -> int:
        return int(self._call("TfLiteSignatureRunnerAllocateTensors"))

    def invoke(self) -> int:
        return int(self._call("TfLiteSignatureRunnerInvoke"))

    def is_static(self) -> bool:
        return False

    def _call(self, name: str, *arguments: object) -> Any:
        runner = self._runner()
        return self._session.library._function(name)(runner.pointer, *arguments)

    def _runner(self) -> Handle:
        session = self._session
        interpreter = session.owner.get()
        if self._key not in session.runners:
            create = session.library._function("TfLiteInterpreterGetSignatureRunner")
            delete = session.library._function("TfLiteSignatureRunnerDelete")
            pointer = create(interpreter.pointer, self._key)
            if not pointer:
                raise ModelError(
                    f"cannot run signature {self._key!r}", runtime_message=session.reporter.take()
                )
            session.runners[self._key] = Handle(pointer, delete, interpreter)
        return session.runners[self._key]


def _contents(pointer: "ctypes._Pointer[CTensor]", index: int) -> CTensor:
    if not pointer:
        raise ModelError(f"the runtime has no tensor {index}")
    return pointer.contents


def _dims(shape: Shape) -> tuple[object, int]:
    return (ctypes.c_int * len(shape))(*shape), len(shape)
