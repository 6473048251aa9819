"""Finding, installing, starting and supervising drivers.

An entry point in the group `tflite_conformance.backends` names a function that takes
`BackendOptions` and returns a `Launch`, or raises `SetupError`.
"""

from conformance.backends.launch import BackendOptions, Launch
from conformance.core.errors import SetupError

__all__ = ["BackendOptions", "Launch", "SetupError"]
