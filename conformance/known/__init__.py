"""Known-failures files: reading, matching and rewriting them."""

from conformance.known.failures import KnownFailure, KnownFailures

__all__ = ["KnownFailure", "KnownFailures"]
