"""A model's metadata and outputs on one backend, written down as an ordinary spec."""

import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from conformance.engine.session import Session
from conformance.errors import ConformanceError
from conformance.files import replace_file
from conformance.known import KnownFailures
from conformance.models import TensorSummary, summarize
from conformance.results.model import Observation, ObservedTensor, Result
from conformance.results.tensors import observed_array
from conformance.samples.operators import read_operators
from conformance.settings import Settings
from conformance.spec import Case, load_spec, parse_case, spec_text
from conformance.upgrade.drafts import Draft, Drafter
from conformance.upgrade.inputs import Inputs, Shape
from conformance.upgrade.tensor_files import TensorFiles, is_tensor_file
from conformance.upgrade.tolerances import Tolerances

_STATEFUL_STEPS = 3
# A model may refuse the wider range, for an index into a table of two rows, say.
_INDICES, _SAFEST_INDICES = range(1, 10), range(2)
_HEADER = """\
Recorded from {backend}, with seed {seed}.
`tflite-conformance run THIS_FILE --backend NAME` checks any backend against it.
An element may differ by abs + rel * |expected|, where abs counts steps if the output is quantized.
Edit a tolerance to suit your model; an output without one must match exactly."""


@dataclass(frozen=True)
class Request:
    model: Path
    inputs: tuple[tuple[str | None, Path], ...] = ()
    shapes: tuple[tuple[str | None, Shape], ...] = ()
    steps: int | None = None
    seed: int = 0
    tolerances: Tolerances = field(default_factory=Tolerances)


@dataclass(frozen=True)
class Recording:
    case_ids: list[str]
    warnings: list[str]


class _RunError(ConformanceError):
    """The backend could not run the model."""


def record_model(request: Request, settings: Settings, spec: Path) -> Recording:
    """On the one backend of `settings`. Nothing is written until the spec has passed there."""
    target = spec.resolve()
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".recording-") as temporary:
        recorder = _Recorder(request, Path(temporary), target.stem)
        with Session(settings.backends[0], settings, KnownFailures(())) as session:
            cases = recorder.record(session)
        backend = f"{session.driver.binding} {session.driver.binding_version or ''}".strip()
        header = _HEADER.format(backend=backend, seed=request.seed)
        draft = Path(temporary, "draft.yaml")
        replace_file(draft, spec_text(_with_paths(cases, str), header))
        # Another process, since junk such as an address can stay the same within one.
        with Session(settings.backends[0], settings, KnownFailures(())) as session:
            _verify(session, load_spec(draft))
        _publish(cases, header, target, recorder.files)
    return Recording([case["id"] for case in cases], list(dict.fromkeys(recorder.warnings)))


class _Recorder:
    def __init__(self, request: Request, folder: Path, name: str) -> None:
        self.request, self.folder, self.name = request, folder, name
        self.path = request.model.absolute()
        try:
            self.model = summarize(self.path)
        except OSError as error:
            raise ConformanceError(f"cannot read {request.model}: {error.strerror}") from None
        if not self.model.tensors:
            raise ConformanceError(f"{request.model} is not a TFLite model, or is damaged")
        self.operators = read_operators(self.path)
        self.inputs = Inputs(
            self.model, request.inputs, request.shapes, self.operators.cast_to_integer
        )
        given = self.inputs.steps_given
        if request.steps is not None and request.steps < given:
            raise ConformanceError(f"--steps {request.steps} is too few for the {given} given")
        self.steps = request.steps or max(given, _STATEFUL_STEPS if self.model.stateful else 1)
        self.files = TensorFiles(folder / "tensors")
        self.warnings: list[str] = []

    def record(self, session: Session) -> list[dict[str, Any]]:
        try:
            return self._cases(session, _INDICES)
        except _RunError:
            if not self.inputs.has_seeded_indices:
                raise
            return self._cases(session, _SAFEST_INDICES)

    def _cases(self, session: Session, indices: range) -> list[dict[str, Any]]:
        drafter = Drafter(
            self.path,
            self.model,
            self.inputs,
            self.files,
            self.name,
            self.steps,
            self.request.seed,
            indices,
        )
        cases, self.warnings = [], []
        for draft in drafter.drafts():
            case = parse_case(_with_paths(draft.written(draft.steps), str), self.folder / "draft")
            result = session.run(case, session.routes(case)[0], self.folder / "observed")
            refusals = [each for each in result.observations if each.refused]
            if result.outcome == "pass" and not refusals:
                cases.append(draft.written(self._filled(draft, result)))
                continue
            cause = refusals[0].message if refusals else f"{result.outcome}: {result.message}"
            if result.outcome == "unsupported" and cases:
                self.warnings.append(f"{draft.id} is left out: {result.message}")
            else:
                step = refusals[0].step if refusals else result.step
                raise _RunError(self._explain(session, case, step, cause or "refused"))
        return cases

    def _explain(self, session: Session, case: Case, number: int | None, cause: str) -> str:
        verb = case.steps[number - 1].verb if number else "close"
        lines = [f"{session.choice.label} cannot run {self.request.model}: at {verb}, {cause}"]
        if self.operators.custom:
            names = ", ".join(self.operators.custom)
            lines.append(f"The model needs operators that a plain runtime may lack: {names}")
        elif verb in ("invoke", "call") and not self.request.inputs:
            lines.append("If the model takes only certain values, give them with --input.")
        return "\n".join(lines)

    def _filled(self, draft: Draft, result: Result) -> list[Any]:
        steps = list(draft.steps)
        for seen in result.observations:
            expect = self._expectation(draft, seen) or "accepted"
            steps[seen.step - 1] = {**steps[seen.step - 1], "expect": expect}
        return steps

    def _expectation(self, draft: Draft, seen: Observation) -> dict[str, Any]:
        if seen.step in draft.fields:
            return {key: seen.fields[key] for key in draft.fields[seen.step] if key in seen.fields}
        outputs = draft.tensors[seen.step]
        tensors = {got.name: self._expected(outputs[got.name], got) for got in seen.tensors}
        return tensors.get("") or ({"outputs": tensors} if tensors else {})

    def _expected(self, tensor: TensorSummary, got: ObservedTensor) -> dict[str, Any]:
        array = observed_array(got, self.folder)
        if array.dtype.kind in "fc" and not np.isfinite(array).all():
            self.warnings.append(
                f"output {tensor.name!r} holds NaN or infinity; --input gives values that suit it"
            )
        if not array.size:
            self.warnings.append(f"output {tensor.name!r} is empty, so no value of it is checked")
        step = self.operators.dequantized.get(tensor.name)
        tolerance = self.request.tolerances.of(tensor, array, step)
        # The tolerance stands first, where it is easy to find and edit.
        return ({"tolerance": tolerance} if tolerance else {}) | self.files.elements(array)


def _verify(session: Session, cases: list[Case]) -> None:
    for case in cases:
        result = session.run(case, session.routes(case)[0])
        if result.outcome != "pass":
            raise ConformanceError(
                f"a second run on {session.choice.label} does not repeat {case.id}, so it cannot "
                f"be recorded: {result.message}"
            )


def _publish(cases: list[dict[str, Any]], header: str, spec: Path, files: TensorFiles) -> None:
    """The spec is replaced last but one, so that the old one works until the new one does."""
    folder, replacing = Path(f"{spec}.tensors"), spec.exists()
    used = set()

    def place(path: Path) -> str:
        if path.parent != files.folder:
            return _relative(path, spec.parent)
        if path.name not in used:
            folder.mkdir(exist_ok=True)
            path.replace(folder / path.name)
            used.add(path.name)
        return f"{folder.name}/{path.name}"

    replace_file(spec, spec_text(_with_paths(cases, place), header))
    for file in folder.glob("*.npy") if replacing else ():
        if is_tensor_file(file) and file.name not in used:
            file.unlink()


def _relative(path: Path, folder: Path) -> str:
    # The file itself may be a link that the user points at each new build of the model.
    path = path.parent.resolve() / path.name
    same_drive = path.drive == folder.drive
    return Path(os.path.relpath(path, folder) if same_drive else path).as_posix()


def _with_paths(value: Any, text: Callable[[Path], str]) -> Any:
    if isinstance(value, dict):
        return {key: _with_paths(item, text) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_paths(item, text) for item in value]
    return text(value) if isinstance(value, Path) else value
