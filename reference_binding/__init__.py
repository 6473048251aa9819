"""A complete and safe binding to the TensorFlow Lite C API, on ctypes and numpy."""

from ._delegate import Delegate
from ._errors import (
    ArgumentTypeError,
    ArgumentValueError,
    LibraryError,
    MissingFunctionError,
    ModelError,
    OutOfRangeError,
    StateError,
    Status,
    StatusError,
    TFLiteError,
    UnknownNameError,
    UnsupportedError,
)
from ._interpreter import Interpreter
from ._library import Library, find_library, load_library
from ._model import Model
from ._options import Options
from ._quantization import Quantization
from ._signature import SignatureRunner
from ._tensor import Tensor
from ._types import TensorType

__version__ = "0.1.0"

__all__ = [
    "ArgumentTypeError",
    "ArgumentValueError",
    "Delegate",
    "Interpreter",
    "Library",
    "LibraryError",
    "MissingFunctionError",
    "Model",
    "ModelError",
    "Options",
    "OutOfRangeError",
    "Quantization",
    "SignatureRunner",
    "StateError",
    "Status",
    "StatusError",
    "TFLiteError",
    "Tensor",
    "TensorType",
    "UnknownNameError",
    "UnsupportedError",
    "__version__",
    "find_library",
    "load_library",
]
