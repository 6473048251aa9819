"""The options that an operator carries as bytes, outside the schema's tables."""

import struct
from typing import Any

from flatbuffers import flexbuffers

from conformance.numerics.evaluator.truth import Undefined

# Nothing verifies a flexbuffer, so damage shows as any of these.
_DAMAGE = (ValueError, LookupError, TypeError, ArithmeticError, RecursionError, struct.error)


def flex_map(content: bytes) -> dict[str, Any] | None:
    """None if the bytes are something else, such as a C struct."""
    try:
        root = flexbuffers.GetRoot(content)
        return dict(root.Value) if root.IsMap else None
    except _DAMAGE:
        return None


def flex_options(content: bytes) -> dict[str, Any]:
    if (options := flex_map(content)) is None:
        raise Undefined("its options are no flexbuffer map")
    return options
