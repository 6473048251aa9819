"""Everything that the binding raises."""

import enum


class Status(enum.IntEnum):
    """The values of TfLiteStatus known today. A newer runtime may return others."""

    OK = 0
    ERROR = 1
    DELEGATE_ERROR = 2
    APPLICATION_ERROR = 3
    DELEGATE_DATA_NOT_FOUND = 4
    DELEGATE_DATA_WRITE_ERROR = 5
    DELEGATE_DATA_READ_ERROR = 6
    UNRESOLVED_OPS = 7
    CANCELLED = 8
    OUTPUT_SHAPE_NOT_KNOWN = 9


class TFLiteError(Exception):
    """The base of every error. Details that do not apply are None; the rest are in `str()`."""

    def __init__(
        self,
        problem: str,
        *,
        tensor: str | None = None,
        expected: object = None,
        actual: object = None,
        status: int | None = None,
        runtime_message: str | None = None,
    ) -> None:
        super().__init__(problem)
        self.tensor = tensor
        self.expected = expected
        self.actual = actual
        self.status = status
        self.runtime_message = runtime_message or None

    def __str__(self) -> str:
        text = str(self.args[0])
        if self.tensor is not None:
            text = f"tensor {self.tensor!r}: {text}"
        if self.expected is not None:
            text += f": expected {self.expected}, got {self.actual}"
        if self.status is not None:
            text += f" (status {self.status})"
        if self.runtime_message is not None:
            text += f": {self.runtime_message}"
        return text


class LibraryError(TFLiteError):
    """A shared library cannot be found or used."""


class ModelError(TFLiteError, ValueError):
    """The model cannot be read, or the runtime rejects it."""


class ArgumentValueError(TFLiteError, ValueError):
    """A shape, size or value does not fit."""


class ArgumentTypeError(TFLiteError, TypeError):
    """An argument or its elements have the wrong type."""


class OutOfRangeError(TFLiteError, IndexError):
    """No tensor has that position or index."""


class UnknownNameError(TFLiteError, KeyError):
    """No tensor or signature has that name."""


class StateError(TFLiteError, RuntimeError):
    """The call came at the wrong time, such as before `allocate` or after `close`."""


class StatusError(TFLiteError, RuntimeError):
    """The runtime reported a failure."""


class UnsupportedError(TFLiteError, NotImplementedError):
    """The library or the tensor's type does not allow this."""


class MissingFunctionError(UnsupportedError):
    """The library does not export a function that this needs."""
