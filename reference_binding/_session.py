"""TfLiteInterpreter: its lifetime, its lock, its error messages and the views that pin it."""

import contextlib
import threading
import weakref
from collections.abc import Iterator

from ._delegate import create_xnnpack
from ._errors import ModelError, StateError, Status, StatusError
from ._handle import Handle, Memory, Owner
from ._model import Model
from ._options import Options, create_native_options
from ._reporter import Reporter
from ._state import GraphState

# After these, the runtime has put the graph back as it was, and its own kernels run it.
_DELEGATE_DECLINED = (Status.DELEGATE_ERROR, Status.APPLICATION_ERROR, Status.UNRESOLVED_OPS)


class Session:
    """What an interpreter shares with its tensors and signature runners.

    It refers to none of them, so dropping the last one frees the native memory at once.
    """

    def __init__(self, model: Model, options: Options) -> None:
        self.library = model.library
        self.options = options
        # Re-entrant, so that a signal handler or a finalizer can call `close`.
        self.lock = threading.RLock()
        self.reporter = Reporter()
        self.main_state = GraphState()
        self.views: weakref.WeakSet[Memory] = weakref.WeakSet()
        self.xnnpack_applied = False
        self._xnnpack = create_xnnpack(self.library, options.threads) if options.xnnpack else None
        self.owner = Owner(self._create(model._owner.get()), "interpreter")
        # Signature runners, each of which keeps the interpreter alive.
        self.runners: dict[bytes, Handle] = {}

    def _create(self, model: Handle) -> Handle:
        options = create_native_options(self.library, self.options, self.reporter)
        pointer = self.library._function("TfLiteInterpreterCreate")(model.pointer, options.pointer)
        message = self.reporter.take()
        if not pointer:
            raise ModelError("cannot build an interpreter for the model", runtime_message=message)
        delete = self.library._function("TfLiteInterpreterDelete")
        return Handle(pointer, delete, model, self.reporter, self.options.delegates, self._xnnpack)

    @contextlib.contextmanager
    def use(self) -> Iterator[Handle]:
        """Keep other threads out, and the interpreter alive even if this thread closes it."""
        with self.lock:
            handle = self.owner.get()
            yield handle

    def check(self, status: int, action: str, tensor: str | None = None) -> None:
        message = self.reporter.take()
        if status != Status.OK:
            raise StatusError(
                f"{action} failed", status=status, runtime_message=message, tensor=tensor
            )

    def check_no_views(self, action: str) -> None:
        if self.views:
            raise StateError(
                f"cannot {action} while a view of a tensor is alive, since its memory could move:"
                " delete the view, or use read() to get a copy"
            )

    def apply_xnnpack(self) -> None:
        """This waits for the first allocation, as in the wheels, so that it sees any resize."""
        if self._xnnpack is None or self.xnnpack_applied:
            return
        modify = self.library._function("TfLiteInterpreterModifyGraphWithDelegate")
        self.xnnpack_applied = True
        status = modify(self.owner.get().pointer, self._xnnpack.pointer)
        self.check(Status.OK if status in _DELEGATE_DECLINED else status, "applying XNNPACK")

    def close(self) -> None:
        with self.lock:
            self.main_state.forget_everything()
            self.runners.clear()
            self.owner.close()
            self._xnnpack = None
