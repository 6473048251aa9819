"""The Python driver: a protocol loop, and one adapter for each binding.

It needs only the standard library and numpy, so that it can run in another environment.
"""

from conformance.driver.adapter import (
    Adapter,
    Opened,
    RefusedError,
    Typed,
    UnsupportedError,
    binding_call,
    item_of,
)
from conformance.driver.loop import serve

__all__ = [
    "Adapter",
    "Opened",
    "RefusedError",
    "Typed",
    "UnsupportedError",
    "binding_call",
    "item_of",
    "serve",
]
