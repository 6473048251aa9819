"""Choosing the C library that a driver loads."""

from pathlib import Path

from conformance.errors import SetupError
from reference_binding import TFLiteError, find_library


def choose_library(asked_for: Path | None) -> Path:
    """`--library`, then $TFLITE_C_LIBRARY, then the litert-lm-api wheel; never a fall-back."""
    try:
        return find_library(asked_for).absolute()
    except TFLiteError as error:
        raise SetupError(str(error)) from error
