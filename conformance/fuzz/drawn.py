"""A model that a fuzzer drew, and its inputs."""

from collections.abc import Sequence
from dataclasses import dataclass

from conformance.elements import Array
from conformance.models import Graph


@dataclass(frozen=True)
class Drawn:
    graphs: Sequence[Graph]
    steps: Sequence[Sequence[Array]]
    """The inputs of each invoke of one interpreter."""
