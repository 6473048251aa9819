"""The samples of one model, made one at a time."""

import copy
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count, repeat
from pathlib import Path

import numpy as np

from conformance.core.elements import Array
from conformance.core.errors import ConformanceError
from conformance.core.models import ModelSummary, TensorSummary, summarize
from conformance.numerics.samples.inputs import Inputs
from conformance.numerics.samples.operators import read_operators
from conformance.numerics.samples.request import Input, SampleRequest
from conformance.numerics.samples.seeded import PATTERNS, Pattern, Seeder

_LEAST_STATEFUL_STEPS = 3
# A model may refuse the wider range, for an index into a table of two rows, say.
_INDICES, _SAFEST_INDICES = range(1, 10), range(2)


@dataclass(frozen=True)
class Sample:
    """A value for every input, for one run. A stateful model takes its samples in turn."""

    number: int
    origin: str
    _model: ModelSummary
    _inputs: Inputs
    _arrays: Mapping[Input, Array]

    @property
    def main(self) -> list[Array]:
        """For the main graph, by position."""
        return [self._array(tensor) for tensor in self._model.inputs]

    def signature(self, key: str) -> dict[str, Array] | None:
        """None if it resizes a fixed dimension, which only the main graph can do."""
        inputs = self._model.signatures[key].inputs
        for name, tensor in inputs.items():
            if self._inputs.of(tensor).fits(self._array(tensor).shape):
                continue
            if any(tensor is other for other in self._model.inputs):
                return None
            allowed = list(tensor.signature)
            raise ConformanceError(f"input {name!r} of signature {key!r} takes only {allowed}")
        return {name: self._array(tensor) for name, tensor in inputs.items()}

    def _array(self, tensor: TensorSummary) -> Array:
        return self._arrays[self._inputs.of(tensor)]


class Samples:
    """Files are checked at once and read while iterating, which can be repeated."""

    def __init__(self, path: Path, request: SampleRequest | None = None) -> None:
        self.request = request or SampleRequest()
        self.operators = read_operators(path)
        self.model = summarize(path.absolute())
        if not self.model.tensors:
            raise ConformanceError(f"{path} is not a TFLite model, or is damaged")
        self._warnings: dict[str, None] = {}
        self._inputs = Inputs(self.model, self.request, self._warn)
        self._cautious = False
        self._count = self._how_many()

    @property
    def warnings(self) -> list[str]:
        """Some arise only as the files are read."""
        return list(self._warnings)

    @property
    def has_seeded_indices(self) -> bool:
        return any(self._holds_indices(each) and not each.sources for each in self._inputs)

    def given(self, signature: str | None) -> int:
        """How many samples the user's files make for it, or for the main graph."""
        counts = (sum(source.count for source in x.sources) for x in self._inputs_of(signature))
        return max(counts, default=1)

    def not_given(self, signature: str | None) -> list[str]:
        """The names of its inputs that are seeded."""
        return [each.names[0] for each in self._inputs_of(signature) if not each.sources]

    def _inputs_of(self, signature: str | None) -> Iterator[Input]:
        model = self.model
        tensors = model.inputs if signature is None else model.signatures[signature].inputs.values()
        return map(self._inputs.of, tensors)

    def safer(self) -> "Samples | None":
        """For a model that refuses these: the least indices, and ordinary numbers alone."""
        if self._cautious or all(each.sources for each in self._inputs):
            return None
        safer = copy.copy(self)
        safer._cautious = True
        return safer

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Sample]:
        streams = {
            each: _in_turn(each) if each.sources else self._seeded(each, position)
            for position, each in enumerate(self._inputs)
        }
        for number in range(self._count):
            drawn = {each: next(stream) for each, stream in streams.items()}
            given = [origin for each, (origin, _) in drawn.items() if each.sources]
            arrays = {each: array for each, (_, array) in drawn.items()}
            seeded = f"seeded sample {number + 1} ({self._pattern(number)})"
            origin = " + ".join(dict.fromkeys(given)) or seeded
            yield Sample(number, origin, self.model, self._inputs, arrays)

    def _warn(self, warning: str) -> None:
        self._warnings[warning] = None

    def _how_many(self) -> int:
        files = {each: sum(source.count for source in each.sources) for each in self._inputs}
        given = max((files[each] or len(each.shapes) for each in self._inputs), default=0)
        steps = self.request.steps
        if steps is not None and steps < given:
            raise ConformanceError(f"--steps {steps} is too few for the {given} given")
        for each, its_own in files.items():
            if 1 < its_own < given:
                self._warn(f"{each} has {its_own} samples, not {given}, so they are repeated")
        if steps is not None:
            return steps
        if given > 1 or any(files.values()) or not files:
            return max(given, _LEAST_STATEFUL_STEPS if self.model.stateful else 1)
        return len(PATTERNS) * (2 if self.model.stateful else 1)

    def _seeded(self, target: Input, position: int) -> Iterator[tuple[str, Array]]:
        name, indices = target.tensor.name, _SAFEST_INDICES if self._cautious else _INDICES
        if (rows := self.operators.rows.get(name)) and not self._cautious:
            indices = range(rows)
        settled = self.operators.settled.get(name)
        if settled is not None and target.tensor.shape == (len(settled),):
            yield from repeat(("seeded", np.array(settled, target.dtype)))
        seeder = Seeder(
            target,
            position,
            self.request.seed,
            self.request.input_range,
            indices if self._holds_indices(target) else None,
        )
        for number in count():
            yield "seeded", seeder.array(number, self._pattern(number))

    def _pattern(self, number: int) -> Pattern:
        return "uniform" if self._cautious else PATTERNS[number % len(PATTERNS)]

    def _holds_indices(self, target: Input) -> bool:
        """Wide integers are mostly indices, counts or masks, as are floats that become them."""
        if target.is_quantized:
            return False
        if target.dtype.kind in "iu" and target.dtype.itemsize >= 4:
            return True
        becomes_integers = target.tensor.name in self.operators.cast_to_integer
        return becomes_integers and (target.dtype.kind == "f" or self._cautious)


def _in_turn(target: Input) -> Iterator[tuple[str, Array]]:
    """Reads the files again each time round, where itertools.cycle would keep every array."""
    while True:
        for source in target.sources:
            yield from source.read()
