"""The constants of the wire. No imports, since the Python driver uses them too."""

VERSION = 1
MARKER = b"@@tflc "
GUARD_BYTE = 0xA5
GUARD_LENGTH = 64
SCRATCH_VARIABLE = "TFLITE_CONFORMANCE_SCRATCH"
LIBRARY_VARIABLE = "TFLITE_C_LIBRARY"
