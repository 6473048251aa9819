"""Known-failures files: reading, matching and rewriting them."""

from conformance.known.failures import KnownFailures
from conformance.known.matching import BackendFailures, KnownFailure, Status

__all__ = ["BackendFailures", "KnownFailure", "KnownFailures", "Status"]
