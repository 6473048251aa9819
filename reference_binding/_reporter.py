"""Collecting the runtime's error messages."""

import collections
import ctypes

from ._capi import ErrorCallback

_MAX_MESSAGES = 32
_MAX_LENGTH = 4096

# Python's own vsnprintf has the same name on every platform, unlike the C library's.
_format = ctypes.PYFUNCTYPE(
    ctypes.c_int, ctypes.c_char_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_void_p
)(("PyOS_vsnprintf", ctypes.pythonapi))


class Reporter:
    """An error callback. It must outlive the native object that it is given to."""

    def __init__(self) -> None:
        messages: collections.deque[str] = collections.deque(maxlen=_MAX_MESSAGES)

        def report(user_data: int | None, template: int, arguments: int) -> None:
            text = ctypes.create_string_buffer(_MAX_LENGTH)
            _format(text, _MAX_LENGTH, template, arguments)
            messages.append(text.value.decode(errors="replace").strip())

        self.messages = messages
        self.callback = ErrorCallback(report)

    def take(self) -> str:
        """What was reported since the last call."""
        text = "\n".join(self.messages)
        self.messages.clear()
        return text
