"""Known-failures files: reading, matching and rewriting them."""

from conformance.known.entries import KnownFailure, Status
from conformance.known.failures import KnownFailures
from conformance.known.matching import BackendFailures

__all__ = ["BackendFailures", "KnownFailure", "KnownFailures", "Status"]
