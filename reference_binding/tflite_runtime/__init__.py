"""The API of `tflite_runtime`, on this binding. Change only the import:

import reference_binding.tflite_runtime.interpreter as tflite
"""

from reference_binding import __version__
from reference_binding.tflite_runtime.interpreter import (
    Delegate,
    Interpreter,
    OpResolverType,
    SignatureRunner,
    load_delegate,
)

__all__ = [
    "Delegate",
    "Interpreter",
    "OpResolverType",
    "SignatureRunner",
    "__version__",
    "load_delegate",
]
