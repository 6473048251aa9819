"""TfLiteInterpreterOptions."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from ._delegate import Delegate
from ._errors import ArgumentTypeError, ArgumentValueError
from ._handle import Handle
from ._library import Library
from ._reporter import Reporter
from ._values import as_integer

# The runtime hangs or aborts when it cannot start a thread.
_MAX_THREADS = max(256, os.cpu_count() or 1)


@dataclass(frozen=True)
class Options:
    """How to build an interpreter. A plain value: there is nothing to close."""

    threads: int | None = None
    xnnpack: bool = True
    nnapi: bool = False
    delegates: Sequence[Delegate] = ()
    cancellable: bool = False

    def __post_init__(self) -> None:
        if self.threads is not None:
            threads = as_integer(self.threads, "the thread count")
            if not 1 <= threads <= _MAX_THREADS:
                raise ArgumentValueError(
                    "bad thread count", expected=f"1 to {_MAX_THREADS}", actual=threads
                )
            object.__setattr__(self, "threads", threads)
        object.__setattr__(self, "delegates", tuple(self.delegates))
        for delegate in self.delegates:
            if not isinstance(delegate, Delegate):
                raise ArgumentTypeError(
                    "bad delegate", expected="a Delegate", actual=type(delegate).__name__
                )


def create_native_options(library: Library, options: Options, reporter: Reporter) -> Handle:
    function = library._function
    pointer = function("TfLiteInterpreterOptionsCreate")()
    handle = Handle(pointer, function("TfLiteInterpreterOptionsDelete"))
    function("TfLiteInterpreterOptionsSetErrorReporter")(pointer, reporter.callback, None)
    # Left to itself, the runtime starts four threads for its own convolutions.
    function("TfLiteInterpreterOptionsSetNumThreads")(pointer, options.threads or 1)
    if options.nnapi:
        function("TfLiteInterpreterOptionsSetUseNNAPI")(pointer, True)
    if options.cancellable:
        function("TfLiteInterpreterOptionsEnableCancellation")(pointer, True)
    for delegate in options.delegates:
        function("TfLiteInterpreterOptionsAddDelegate")(pointer, delegate._handle.pointer)
    return handle
