"""What the user asks for, and one input as the readers of files see it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from conformance.core import limits
from conformance.core.elements import Array, buffer_type, integer_range, numpy_type
from conformance.core.errors import ConformanceError
from conformance.core.models import TensorSummary

Shape = tuple[int, ...]
Warn = Callable[[str], None]


@dataclass(frozen=True)
class SampleRequest:
    """In `inputs` and `shapes`, a name of None stands for the model's only input."""

    inputs: tuple[tuple[str | None, Path], ...] = ()
    """Files, folders or glob patterns."""
    shapes: tuple[tuple[str | None, Shape], ...] = ()
    steps: int | None = None
    seed: int = 0
    input_range: tuple[float, float] | None = None
    """The real values that pixels, sound and seeded floats span."""
    sample_rate: int | None = None


@dataclass(frozen=True)
class Source:
    """A file that has been checked against an input, but not yet read."""

    count: int
    read: Callable[[], Iterator[tuple[str, Array]]]
    """Gives each array with words for where it came from."""


@dataclass(eq=False)
class Input:
    """An input tensor of the main graph, of a signature, or of both."""

    tensor: TensorSummary
    names: list[str] = field(default_factory=list)
    """Whatever the user may call it."""
    shapes: list[Shape] = field(default_factory=list)
    """Those that the user named."""
    sources: list[Source] = field(default_factory=list)

    def __str__(self) -> str:
        return f"input {self.names[0]!r}"

    @property
    def dtype(self) -> np.dtype[Any]:
        return numpy_type(buffer_type(self.tensor.dtype))

    @property
    def integer_range(self) -> tuple[int, int]:
        return integer_range(self.tensor.dtype)

    @property
    def is_quantized(self) -> bool:
        return self.tensor.quantization is not None and self.dtype.kind in "iu"

    def fits(self, shape: Shape) -> bool:
        """Whether the model itself allows this shape."""
        allowed = self.tensor.signature
        return len(shape) == len(allowed) and all(
            size in (-1, wanted) for size, wanted in zip(allowed, shape, strict=True)
        )

    def check_size(self, shape: Shape) -> None:
        if not limits.fits(shape, self.dtype.itemsize):
            raise ConformanceError(f"{self} is past the limit of {limits.TENSOR_BYTES:,} bytes")

    def unsuited(self, file: Path, cause: str) -> ConformanceError:
        return ConformanceError(f"{file} does not suit {self}: {cause}")
