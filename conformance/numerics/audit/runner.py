"""Running a subject on a backend, as ordinary cases for the engine."""

import itertools
import math
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from conformance.backends.scratch import scratch_folder
from conformance.core.elements import Array, buffer_type
from conformance.core.engine.computed import Computed, Delegation
from conformance.core.engine.session import Session
from conformance.core.engine.withheld import withheld
from conformance.core.errors import SetupError
from conformance.core.models import Tensor
from conformance.core.protocol.replies import GpuShare
from conformance.core.run_options import UNCHOSEN, RunOptions
from conformance.core.spec import Case, CaseBuilder
from conformance.core.spec.model_trial import ModelTrial
from conformance.core.vocabulary import STOPS, Outcome, Route
from conformance.numerics.audit.subject import Place, Steps, Subject
from conformance.numerics.audit.unwritten import blanked
from conformance.numerics.audit.wiring import OPAQUE

# Enough for the plain model, the opened one and the windows, which every batch of samples runs.
_FILES_KEPT = 6
_HUGE_ELEMENTS = 2**22

Digests = dict[Tensor, int]


class RunFailed(Exception):
    """The message is the backend's. `fail` stands for a refusal."""

    def __init__(self, outcome: Outcome, message: str, step: int) -> None:
        super().__init__(message)
        self.outcome, self.step = outcome, step
        self.effect = STOPS.get(outcome, "refusal")


@dataclass(frozen=True)
class Seen:
    """What one invoke gave."""

    arrays: Mapping[Tensor, Array]
    shaped: bool = True
    """False if the binding's results carry no shape."""

    def digests(self) -> Digests:
        return {tensor: _digest(array) for tensor, array in self.arrays.items()}


class Runner:
    """Use it in a `with`."""

    def __init__(self, session: Session, options: RunOptions = UNCHOSEN) -> None:
        self.session, self.options = session, options.over(session.options)
        self._cleanup = ExitStack()
        self._folder = self._cleanup.enter_context(scratch_folder())
        self._files: dict[tuple[Subject, tuple[Tensor, ...]], Path] = {}
        self._numbers = itertools.count()
        self.on_delegate: dict[Place, bool] = {}
        """For each operator that ran, whether the external delegate took it every time."""

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def run(
        self,
        subject: Subject,
        steps: Steps,
        shown: Sequence[Tensor] = (),
        *,
        read_shown: bool = True,
        options: RunOptions | None = None,
    ) -> Iterator[Seen]:
        """Invokes one interpreter for each step, with `shown` as further outputs."""
        outputs = [*subject.graph.outputs, *(shown if read_shown else ())]
        wanted = {t: position for position, t in enumerate(outputs) if t.dtype not in OPAQUE}
        builder = CaseBuilder()
        file = self._file(subject, shown)
        trial = ModelTrial(builder, file, subject.graph.inputs, options or self.options)

        def part(inputs: Sequence[Array]) -> Case:
            trial.invoke(inputs)
            for tensor, position in wanted.items():
                builder.read(position, buffer_type(tensor.dtype), route=self._route_for(tensor))
            return builder.case()

        done = 0
        for computed in self.session.stream(map(part, steps), len(steps)):
            if computed.delegation and (computed.ok or computed.delegation.plan is not None):
                self._note_taken(subject, computed.delegation)
            # All may have been read before it failed to close.
            if computed.ok or 0 < len(computed.reads) == len(wanted):
                arrays = dict(zip(wanted, computed.arrays, strict=True))
                computed.reads.clear()
                _share_reshaped(subject, arrays)
                yield Seen(blanked(subject.graph, arrays), not computed.shapeless)
                del arrays
            if not computed.ok:
                raise self._failure(computed, done, options is None)
            done += 1  # noqa: SIM113, as enumerate would hold the tensors during the next step
            del computed

    def failure(
        self,
        subject: Subject,
        steps: Steps,
        shown: Sequence[Tensor] = (),
        options: RunOptions | None = None,
    ) -> RunFailed | None:
        try:
            for seen in self.run(subject, steps, shown, options=options):
                del seen
        except RunFailed as failure:
            return failure
        return None

    def withheld(self, subject: Subject) -> set[Tensor]:
        """Those that the binding cannot hand over, and that must therefore stay closed."""
        return withheld(self.session, subject.graph, self.options)

    def gpu_share(self, subject: Subject, shown: Sequence[Tensor] = ()) -> GpuShare | None:
        """None if it cannot be opened."""
        builder = CaseBuilder()
        builder.open(self._file(subject, shown), self.options)
        return self.session.compute(builder.case()).gpu

    def _route_for(self, tensor: Tensor) -> Route | None:
        """Through a view, the driver needs no copy of a huge tensor."""
        is_huge = tensor.dtype == "float32" and math.prod(tensor.shape) > _HUGE_ELEMENTS
        return "view" if is_huge and "view" in self.session.driver.routes else None

    def _note_taken(self, subject: Subject, delegation: Delegation) -> None:
        for position, operator in enumerate(subject.graph.operators):
            place = subject.places[operator]
            self.on_delegate[place] = self.on_delegate.get(place, True) and delegation.took(
                position
            )

    def _failure(self, computed: Computed, step: int, as_asked: bool) -> Exception:
        """Kernels that the user did not ask for, the binding need not have."""
        verdict = computed.verdict
        assert verdict.mismatch is not None
        message = verdict.mismatch.refusal or verdict.mismatch.message
        if verdict.mismatch.code == "not-run" or (
            verdict.mismatch.code == "no-kernels" and as_asked
        ):
            return SetupError(f"{self.session.choice.label}: {message}")
        if verdict.outcome == "fail" and not verdict.stop:
            return RunFailed("error", message, step)
        return RunFailed(verdict.outcome, " ".join(message.split()), step)

    def _file(self, subject: Subject, shown: Sequence[Tensor]) -> Path:
        key = subject, tuple(shown)
        if (file := self._files.pop(key, None)) is None:
            file = self._folder / f"{next(self._numbers)}.tflite"
            try:
                file.write_bytes(subject.showing(shown))
            except OSError as error:
                raise SetupError(
                    f"cannot write a temporary file: {error.strerror}; $TMPDIR names another place"
                ) from error
        self._files[key] = file
        if len(self._files) > _FILES_KEPT:
            self._files.pop(next(iter(self._files))).unlink()
        return file


def _share_reshaped(subject: Subject, arrays: dict[Tensor, Array]) -> None:
    """A huge tensor and its reshaped twin are held once, if they are equal."""
    for tensor in [each for each, array in arrays.items() if array.size > _HUGE_ELEMENTS]:
        producer = subject.wiring.producer.get(tensor)
        if producer and producer.name == "RESHAPE" and (source := producer.inputs[0]) in arrays:
            given, made = arrays[source], arrays[tensor]
            if given.dtype == made.dtype and np.array_equal(given.ravel(), made.ravel()):
                arrays[tensor] = given.reshape(made.shape)


def _digest(array: Array) -> int:
    if array.dtype.hasobject:
        return hash((array.shape, *array.flat))
    elements = np.ascontiguousarray(array).reshape(-1).view(np.uint8)
    return hash((array.shape, zlib.crc32(elements.data)))
