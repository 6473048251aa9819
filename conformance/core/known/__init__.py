"""Known-failures files: reading, matching and rewriting them."""

from conformance.core.known.entries import KnownFailure, Status
from conformance.core.known.failures import KnownFailures
from conformance.core.known.matching import BackendFailures

__all__ = ["BackendFailures", "KnownFailure", "KnownFailures", "Status"]
