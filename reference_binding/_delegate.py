"""TfLiteDelegate: external delegates, and XNNPACK."""

import ctypes
from collections.abc import Mapping

from ._errors import ArgumentValueError, LibraryError
from ._handle import Handle
from ._library import Library, StrPath, open_shared_library
from ._values import as_integer

_Strings = ctypes.POINTER(ctypes.c_char_p)
_ReportError = ctypes.CFUNCTYPE(None, ctypes.c_char_p)


class Delegate:
    """A delegate from a shared library with TFLite's external delegate interface.

    It lives for as long as this object or any interpreter that uses it.
    """

    def __init__(self, path: StrPath, options: Mapping[str, object] | None = None) -> None:
        plugin = open_shared_library(path)
        try:
            create = plugin.tflite_plugin_create_delegate
            destroy = plugin.tflite_plugin_destroy_delegate
        except AttributeError as error:
            raise LibraryError(f"{path} is not an external delegate: {error}") from error
        create.argtypes = (_Strings, _Strings, ctypes.c_size_t, _ReportError)
        create.restype = ctypes.c_void_p
        destroy.argtypes = (ctypes.c_void_p,)
        destroy.restype = None

        options = options or {}
        strings = ctypes.c_char_p * len(options)
        keys = strings(*(str(key).encode() for key in options))
        values = strings(*(str(value).encode() for value in options.values()))
        messages: list[bytes] = []
        report = _ReportError(messages.append)
        pointer = create(keys, values, len(options), report)
        if not pointer:
            raise LibraryError(
                f"{path} did not create a delegate",
                runtime_message=b"\n".join(messages).decode(errors="replace"),
            )
        self._handle = Handle(pointer, destroy, keys, values, report)

    @classmethod
    def from_pointer(cls, pointer: int, owner: object) -> "Delegate":
        """A `TfLiteDelegate*` from elsewhere. `owner` keeps it valid, and is kept as long."""
        if not as_integer(pointer, "the pointer"):
            raise ArgumentValueError("the pointer to a delegate is null")
        delegate = cls.__new__(cls)
        delegate._handle = Handle(pointer, lambda _: None, owner)
        return delegate


def create_xnnpack(library: Library, threads: int | None) -> Handle | None:
    """An XNNPACK delegate, or None where the library or the processor has none to give."""
    if not library._has("TfLiteXNNPackDelegateCreate"):
        return None
    options = library._function("TfLiteXNNPackDelegateOptionsDefault")()
    options.num_threads = threads or 1
    pointer = library._function("TfLiteXNNPackDelegateCreate")(options)
    return Handle(pointer, library._function("TfLiteXNNPackDelegateDelete")) if pointer else None
