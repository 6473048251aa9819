"""The public face of TfLiteInterpreter."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from threading import get_ident
from typing import Any

from ._errors import ArgumentTypeError, ArgumentValueError, StateError
from ._graph import Graph, in_turn
from ._library import Library, StrPath, as_library
from ._lookup import ByName, Tensors, as_position
from ._model import Model, ModelSource
from ._options import Options
from ._run import Inputs, Outputs, Rerun, run
from ._session import Session
from ._shapes import as_shape
from ._signature import SignatureRunner
from ._state import Role
from ._subgraph import MainSubgraph
from ._tensor import Tensor
from ._values import Shape


class Interpreter:
    """Runs a model. Calls from several threads take turns; only `cancel` does not wait.

    `threads` and `xnnpack` override those in `options`.
    """

    def __init__(
        self,
        model: Model | ModelSource,
        options: Options | None = None,
        *,
        threads: int | None = None,
        xnnpack: bool | None = None,
        library: Library | StrPath | None = None,
    ) -> None:
        options = _merge(options, threads, xnnpack)
        if not isinstance(model, Model):
            model = Model(model, library=library)
        elif library is not None and as_library(library) is not model.library:
            raise ArgumentValueError(f"the model belongs to another library, {model.library.path}")
        outline = model._outline
        self._session = Session(model, options)
        self._turn = self._session.turn
        self._state = self._session.main_state
        self._messages = self._session.reporter.messages
        self._native = MainSubgraph(self._session, outline.main)
        self._native.check_tensor_layout()
        self._graph = graph = Graph(self._session, self._native, self._state)
        self._inputs = Tensors((Tensor(graph, index) for index in outline.main.inputs), "input")
        self._outputs = Tensors((Tensor(graph, index) for index in outline.main.outputs), "output")
        runners = [SignatureRunner(graph, signature) for signature in outline.signatures]
        self._signatures = ByName({runner.key: runner for runner in runners}, "signature")
        self._rerun = Rerun(graph, self._inputs, self._outputs)

    @property
    def library(self) -> Library:
        return self._session.library

    @property
    def inputs(self) -> Tensors:
        """The inputs, by position or by name."""
        self._session.owner.get()
        return self._inputs

    @property
    def outputs(self) -> Tensors:
        self._session.owner.get()
        return self._outputs

    @property
    def signatures(self) -> Mapping[str, SignatureRunner]:
        self._session.owner.get()
        return self._signatures

    @property
    def tensor_count(self) -> int:
        """How many tensors the model's main graph declares."""
        return self._native.outline.tensor_count

    def tensor(self, index: int) -> Tensor:
        """Any tensor of the main graph, by its index in the model."""
        return Tensor(self._graph, as_position(index, self.tensor_count, "tensor"))

    def resize_input(self, key: int | str, shape: Iterable[int], strict: bool = False) -> None:
        """Change an input's shape. Then allocate, and write every input again.

        With `strict`, only dimensions that are -1 in the shape signature may change.
        """
        tensor = self.inputs[key]
        # The dimensions may come from the caller's code, so they are read outside the turn.
        self._resize(tensor, as_shape(shape, tensor.name), strict)

    @in_turn
    def _resize(self, tensor: Tensor, shape: Shape, strict: bool, keep_own: bool = False) -> None:
        if shape == tensor.shape:
            return
        for each in self._inputs:
            slot = each._slot
            if slot.role is Role.INPUT and slot.filled and (keep_own or slot is not tensor._slot):
                each._data().set_aside()
        self._graph.resize(tensor._slot, shape, strict=strict)
        if not keep_own:
            tensor._slot.earlier = None

    @in_turn
    def allocate(self) -> None:
        """Give the tensors memory. With no resize since the last call, this changes nothing."""
        self._graph.allocate()

    def invoke(self) -> None:
        """Compute the outputs from the written inputs. Other Python threads run meanwhile."""
        # A fast path: see the note in _tensor.py.
        turn = self._turn
        if not turn.wanted:
            me = get_ident()
            try:
                del turn.free
            except AttributeError:
                pass
            else:
                try:
                    turn.holder = me
                    invoke = self._state.invoke_again
                    if invoke is not None:
                        status = invoke()
                        if status or self._messages:
                            self._session.check(status, "invoke")
                        return
                except BaseException:
                    self._state.forget_outputs()
                    raise
                finally:
                    turn.holder = None
                    turn.free = True
        self._invoke()

    @in_turn
    def _invoke(self) -> None:
        self._graph.invoke()

    def run(self, *inputs: Any, outputs: Sequence[Any] | None = None) -> list[Any]:
        """Resize to fit `inputs`, allocate, invoke, and return an array for each output.

        `outputs` has, for each output, a buffer to fill and return, or None for a new array.
        """
        _check_count(inputs, self._inputs, "inputs")
        if outputs is not None:
            outputs = _as_buffers(outputs)
            _check_count(outputs, self._outputs, "outputs")
        results = self._rerun.attempt(inputs, outputs)
        if results is not None:
            return results
        if outputs is None:
            outputs = [None] * len(self.outputs)
        given = zip(self._inputs, inputs, strict=True)
        values = [(tensor, tensor._convert(value)) for tensor, value in given]
        return self._run(values, list(zip(self._outputs, outputs, strict=True)))

    def run_async(self, *inputs: Any, outputs: Sequence[Any] | None = None) -> Future[list[Any]]:
        """`run` on a thread of its own. Leave the buffers alone until the future is done.

        Runs that overlap take turns, in no fixed order.
        """
        thread = ThreadPoolExecutor(1)
        future = thread.submit(self.run, *inputs, outputs=outputs)
        thread.shutdown(wait=False)
        return future

    @in_turn
    def _run(self, inputs: Inputs, outputs: Outputs) -> list[Any]:
        return run(self._graph, inputs, outputs, strict=False)

    @in_turn
    def reset_variables(self) -> None:
        """Clear the variable tensors of every signature, such as a recurrent layer's state."""
        self._graph.check_allocated("reset the variables")
        status = self._native.reset_variables()
        if status:
            # The runtime gives up at a variable of a signature that has never been allocated.
            self._session.reporter.take()
            for runner in self._signatures.values():
                if not runner._is_main:
                    self._session.check(runner._graph.native.allocate(), "allocate")
            status = self._native.reset_variables()
        self._session.check(status, "resetting the variables")

    def cancel(self) -> None:
        """Make an invoke that is running in another thread fail, at its next operator."""
        handle = self._session.owner.get()
        if not self._session.cancellable:
            raise StateError("cannot cancel without Options(cancellable=True)")
        self.library._function("TfLiteInterpreterCancel")(handle.pointer)

    def close(self) -> None:
        """Free the interpreter, once a running call has ended and the last view has gone."""
        self._session.close()

    def __enter__(self) -> "Interpreter":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        if self._session.owner.closed:
            return "<Interpreter, closed>"
        return f"<Interpreter {self._inputs} -> {self._outputs}>"


def _merge(options: Options | None, threads: int | None, xnnpack: bool | None) -> Options:
    if options is None:
        options = Options()
    if not isinstance(options, Options):
        raise ArgumentTypeError("bad options", expected="Options", actual=type(options).__name__)
    if threads is not None:
        options = dataclasses.replace(options, threads=threads)
    if xnnpack is not None:
        options = dataclasses.replace(options, xnnpack=xnnpack)
    return options


def _as_buffers(outputs: object) -> tuple[Any, ...]:
    if not isinstance(outputs, list | tuple):
        raise ArgumentTypeError(
            "bad outputs", expected="a list of buffers", actual=type(outputs).__name__
        )
    return tuple(outputs)


def _check_count(given: Sequence[Any], tensors: Tensors, what: str) -> None:
    if len(given) != len(tensors):
        raise ArgumentValueError(
            f"wrong number of {what}", expected=len(tensors), actual=len(given)
        )
