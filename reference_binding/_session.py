"""TfLiteInterpreter: its lifetime, whose turn it is, and its error messages."""

import ctypes
import errno
import os
import threading
import weakref
from collections.abc import Callable

from ._delegate import create_xnnpack
from ._errors import ArgumentValueError, ModelError, Status, StatusError
from ._handle import Handle, Native, Owner
from ._model import Model
from ._options import Options, create_native_options
from ._reporter import Reporter
from ._state import GraphState
from ._turn import Result, Turn

# After these, the runtime has put the graph back as it was, and its own kernels run it.
_DELEGATE_DECLINED = (Status.DELEGATE_ERROR, Status.APPLICATION_ERROR, Status.UNRESOLVED_OPS)

_XNNPACK_MAX_RANK = 6

_SESSIONS: "weakref.WeakSet[Session]" = weakref.WeakSet()


class Session(Native):
    """What an interpreter shares with its tensors and signature runners.

    It refers to none of them, so dropping the last one frees the native memory at once.
    """

    def __init__(self, model: Model, options: Options) -> None:
        self.library = model.library
        self.cancellable = options.cancellable
        self.turn = Turn()
        self._has_threads = (options.threads or 1) > 1
        self.reporter = Reporter()
        self.main_state = GraphState()
        self._xnnpack_applied = False
        self._xnnpack = create_xnnpack(self.library, options.threads) if options.xnnpack else None
        self.owner = Owner(self._create(model._owner.get(), options), "interpreter")
        # Signature runners, each of which keeps the interpreter alive.
        self.runners: dict[bytes, Handle] = {}
        _SESSIONS.add(self)

    def _create(self, model: Handle, options: Options) -> Handle:
        native = create_native_options(self.library, options, self.reporter)
        pointer = self.library._function("TfLiteInterpreterCreate")(model.pointer, native.pointer)
        message = self.reporter.take()
        if not pointer:
            raise ModelError("cannot build an interpreter for the model", runtime_message=message)
        delete = self.library._function("TfLiteInterpreterDelete")
        return Handle(pointer, delete, model, self.reporter, options.delegates, self._xnnpack)

    def use(self, call: Callable[[], Result], *, may_nest: bool) -> Result:
        """Keeps other threads out, and the interpreter alive even if this thread closes it."""

        def while_open() -> Result:
            _kept_alive = self.owner.get()
            return call()

        return self.turn.take(while_open, may_nest=may_nest)

    def check(self, status: int, action: str, tensor: str | None = None) -> None:
        message = self.reporter.take()
        out_of_memory = ctypes.set_errno(0) == errno.ENOMEM
        if status == Status.OK:
            return
        problem = f"{action} ran out of memory" if out_of_memory else f"{action} failed"
        if out_of_memory and self._xnnpack is not None and "XNNPack" in message:
            # XNNPACK has freed its workspace and kept the pointer, so it would free it again.
            self._xnnpack.abandon()
            self.close()
            problem += " inside XNNPACK, which cannot recover, so the interpreter is now closed"
        raise StatusError(problem, status=status, runtime_message=message, tensor=tensor)

    def apply_xnnpack(self) -> None:
        """This waits for the first allocation, as in the wheels, so that it sees any resize."""
        if self._xnnpack is None or self._xnnpack_applied:
            return
        modify = self.library._function("TfLiteInterpreterModifyGraphWithDelegate")
        self._xnnpack_applied = True
        status = modify(self.owner.get().pointer, self._xnnpack.pointer)
        self.check(Status.OK if status in _DELEGATE_DECLINED else status, "applying XNNPACK")

    def admit_rank(self, rank: int, tensor: str) -> None:
        """XNNPACK copies a shape into a fixed array on the stack, so keep longer ones from it."""
        if rank <= _XNNPACK_MAX_RANK:
            return
        if self._xnnpack_applied:
            raise ArgumentValueError(
                "too many dimensions for XNNPACK (resize before allocating, or turn it off)",
                tensor=tensor,
                expected=f"at most {_XNNPACK_MAX_RANK}",
                actual=rank,
            )
        self._xnnpack = None

    def close(self) -> None:
        self.turn.take(self._let_go, may_nest=True)

    def _let_go(self) -> None:
        self.main_state.forget_everything()
        self.runners.clear()
        self.owner.close()
        self._xnnpack = None

    def after_fork(self) -> None:
        """The child has none of the other threads, so it would wait for them for ever."""
        if self.turn.is_with_another_thread():
            self._abandon("was in use on another thread")
        elif self._has_threads:
            self._abandon("had threads of its own")
        if self.turn.holder != threading.get_ident():
            self.turn.reset()

    def _abandon(self, cause: str) -> None:
        self.owner.abandon(f"the interpreter {cause} when the process forked: make a new one")
        self._let_go()


def _after_fork() -> None:
    for session in list(_SESSIONS):
        session.after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
