"""Whether a model's outputs depend on its inputs, without which its samples test nothing."""

import hashlib
from collections.abc import Callable, Iterable

import numpy as np

from conformance.core.closeness import Allowance, is_within
from conformance.core.elements import Array
from conformance.core.models import TensorSummary
from conformance.numerics.samples import Sample


class Variety:
    def __init__(self) -> None:
        self.inputs_differ = False
        self._first_inputs: bytes | None = None
        self._names: dict[int, str] = {}
        self._unvaried: dict[int, Array] = {}

    def add_inputs(self, sample: Sample) -> None:
        if not self.inputs_differ:
            digest = digest_of(sample.main)
            self._first_inputs = self._first_inputs or digest
            self.inputs_differ = digest != self._first_inputs

    def add_output(
        self, tensor: TensorSummary, array: Array, tolerance: Callable[[], Allowance | None]
    ) -> None:
        """A change that the tolerance would forgive is none."""
        key = id(tensor)
        if key not in self._names:
            self._names[key], self._unvaried[key] = tensor.name, array
        elif key in self._unvaried and not is_within(self._unvaried[key], array, tolerance()):
            del self._unvaried[key]

    @property
    def tells_nothing(self) -> bool:
        """Whether no output followed the inputs, or none had any elements."""
        constant = [each for each in self._unvaried.values() if self.inputs_differ or not each.size]
        return 0 < len(constant) == len(self._names)

    def warnings(self) -> list[str]:
        if not (self.inputs_differ and self._unvaried):
            return []
        advice = "give real samples with --input"
        if self.tells_nothing:
            return [
                f"the outputs do not depend on the inputs, so next to nothing is tested; {advice}"
            ]
        names = ", ".join(repr(self._names[key]) for key in self._unvaried)
        return [f"some outputs do not depend on the inputs, and so test little: {names}; {advice}"]


def digest_of(arrays: Iterable[Array]) -> bytes:
    digest = hashlib.sha256()
    for array in arrays:
        if array.dtype.hasobject:
            digest.update(repr(array.tolist()).encode())
        else:
            digest.update(np.ascontiguousarray(array).view(np.uint8).data)
    return digest.digest()
