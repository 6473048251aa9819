"""Known-failures files: reading, matching and rewriting them."""

from conformance.known.failures import KnownFailures
from conformance.known.standing import BackendFailures, KnownFailure, Standing

__all__ = ["BackendFailures", "KnownFailure", "KnownFailures", "Standing"]
