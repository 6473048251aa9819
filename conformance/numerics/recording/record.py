"""A model's metadata and outputs on one backend, written down as an ordinary spec."""

import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from conformance.core.closeness import Allowance
from conformance.core.elements import Array
from conformance.core.engine.session import Session
from conformance.core.errors import ConformanceError
from conformance.core.files import replace_file
from conformance.core.known import KnownFailures
from conformance.core.models import TensorSummary
from conformance.core.report.storage import remove_tensors
from conformance.core.results.model import Observation, ObservedTensor, Result
from conformance.core.results.tensors import observed_array
from conformance.core.settings import Settings
from conformance.core.spec import Case, load_spec, spec_text
from conformance.core.spec.model_trial import SpecSteps
from conformance.numerics.recording.drafts import Draft, Drafter, Stop, observe
from conformance.numerics.recording.tensor_files import TensorFiles, is_tensor_file, with_paths
from conformance.numerics.recording.tolerances import Tolerances
from conformance.numerics.recording.variety import Variety
from conformance.numerics.samples import SampleRequest, Samples

PLAINER = "the seeded values were refused, so plainer ones were used"

_HEADER = """\
Recorded from {backend}, with seed {seed}.
`tflite-conformance run THIS_FILE --backend NAME` checks any backend against it.
An element may differ by abs + rel * |expected|, where abs counts steps if the output is quantized.
Where an output's parts differ in scale, the file `each` adds to abs for the larger ones.
Edit a tolerance to suit your model; an output without one must match exactly."""


@dataclass(frozen=True)
class Request:
    model: Path
    samples: SampleRequest = field(default_factory=SampleRequest)
    tolerances: Tolerances = field(default_factory=Tolerances)


@dataclass(frozen=True)
class Recording:
    case_ids: list[str]
    samples: int
    warnings: list[str]


class RunError(ConformanceError):
    """A backend could not run a model."""

    def __init__(self, cannot_run: str, model: Path, samples: Samples, stop: Stop) -> None:
        lines = [f"{cannot_run} {model}: {stop}"]
        if samples.operators.custom:
            names = ", ".join(samples.operators.custom)
            lines.append(f"The model needs operators that a plain runtime may lack: {names}")
        elif stop.verb in ("invoke", "call") and not samples.request.inputs:
            lines.append("If the model takes only certain values, give them with --input.")
        elif stop.verb == "allocate" and any(-1 in x.signature for x in samples.model.inputs):
            lines.append("If an input must be resized first, give its shape with --shape.")
        super().__init__("\n".join(lines))
        self.is_refusal = stop.outcome == "fail"


def record_model(request: Request, settings: Settings, spec: Path) -> Recording:
    """On the one backend of `settings`. Nothing is written until the spec has passed there."""
    target, samples = spec.resolve(), Samples(request.model, request.samples)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".recording-") as temporary:
        files = TensorFiles(Path(temporary, "tensors"))
        drafter = Drafter(request.model.absolute(), samples.model, files, target.stem)
        with Session(settings.backends[0], settings, KnownFailures(())) as session:
            try:
                recorder = _Recorder(request, samples, drafter, session)
                cases = recorder.cases()
            except RunError as error:
                if not error.is_refusal or (safer := samples.safer()) is None:
                    raise
                recorder = _Recorder(request, safer, drafter, session)
                recorder.warnings.append(PLAINER)
                cases = recorder.cases()
        _check_steady(session)
        backend = f"{session.driver.binding} {session.driver.binding_version or ''}".strip()
        backend += f" {session.device.in_words}" if session.device else ""
        header = _HEADER.format(backend=backend, seed=request.samples.seed)
        draft = Path(temporary, "draft.yaml")
        replace_file(draft, spec_text(with_paths(cases, str), header))
        # Another process, since junk such as an address can stay the same within one.
        with Session(settings.backends[0], settings, KnownFailures(())) as session:
            _verify(session, load_spec(draft))
        _check_steady(session)
        _publish(cases, header, target, files)
    warnings = list(dict.fromkeys([*samples.warnings, *recorder.warnings]))
    return Recording([case["id"] for case in cases], len(samples), warnings)


class _Recorder:
    def __init__(
        self, request: Request, samples: Samples, drafter: Drafter, session: Session
    ) -> None:
        self.request, self.samples, self.drafter, self.session = request, samples, drafter, session
        self.folder = drafter.files.folder.with_name("observed")
        self.variety = Variety()
        self.warnings: list[str] = []

    def cases(self) -> list[dict[str, Any]]:
        for sample in self.samples:
            self.variety.add_inputs(sample)
        runs = self.drafter.runs(self.samples)
        cases = []
        for draft in (*runs, *self.drafter.descriptions(next(iter(self.samples)))):
            result, stop = observe(self.session, draft.case(), self.folder)
            if stop is None:
                cases.append(draft.written(self._filled(draft, result)))
            elif stop.outcome == "unsupported" and cases:
                self.warnings.append(f"{draft.id} is left out: {result.message}")
            else:
                cannot_run = f"{self.session.choice.label} cannot run"
                raise RunError(cannot_run, self.request.model, self.samples, stop)
        cases.append(self.drafter.identity())
        if not self.variety.inputs_differ:
            self._try_other_inputs()
        self.warnings += self.variety.warnings()
        return cases

    def _try_other_inputs(self) -> None:
        """One sample cannot show whether the outputs depend on it."""
        arrays = next(iter(self.samples)).main
        shapes = tuple((str(position), array.shape) for position, array in enumerate(arrays))
        others = Samples(self.request.model, SampleRequest(shapes=shapes))
        draft = self.drafter.runs(others)[0]
        result, stop = observe(self.session, draft.case(), self.folder)
        if stop is None and arrays:
            self.variety.inputs_differ = True
            for seen in result.observations:
                self._seen(draft.takes[seen.step].outputs[""], seen.tensors[0], main=True)

    def _filled(self, draft: Draft, result: Result) -> list[Any]:
        steps = list(draft.steps)
        for seen in result.observations:
            expect = self._expectation(draft, seen) or "accepted"
            steps[seen.step - 1] = {**steps[seen.step - 1], "expect": expect}
        return steps

    def _expectation(self, draft: Draft, seen: Observation) -> dict[str, Any]:
        if seen.step in draft.fields:
            return {key: seen.fields[key] for key in draft.fields[seen.step] if key in seen.fields}
        take = draft.takes[seen.step]
        tensors = {
            got.name: self._expected(take.outputs[got.name], got, main=take.signature is None)
            for got in seen.tensors
        }
        return tensors.get("") or ({"outputs": tensors} if tensors else {})

    def _expected(self, tensor: TensorSummary, got: ObservedTensor, *, main: bool) -> Any:
        array, tolerance = self._seen(tensor, got, main=main)
        if array.dtype.kind in "fc" and not np.isfinite(array).all():
            self.warnings.append(
                f"output {tensor.name!r} holds NaN or infinity; --input gives values that suit it"
            )
        if not array.size:
            self.warnings.append(f"output {tensor.name!r} is empty, so no value of it is checked")
        # The tolerance stands first, where it is easy to find and edit.
        stated = {"tolerance": self._stated(tolerance)} if tolerance else {}
        return stated | SpecSteps(self.drafter.files.saved).elements(array)

    def _stated(self, allowance: Allowance) -> dict[str, Any]:
        each = None if allowance.each is None else self.drafter.files.saved(allowance.each)
        keys = {"abs": allowance.absolute, "rel": allowance.relative, "each": each}
        return {key: value for key, value in keys.items() if value is not None}

    def _seen(
        self, tensor: TensorSummary, got: ObservedTensor, *, main: bool
    ) -> tuple[Array, Allowance | None]:
        array = observed_array(got, self.folder)
        step = self.samples.operators.dequantized.get(tensor.name)
        device = self.session.device
        in_fp16 = array.dtype == np.float32 and bool(device and device.precision == "fp16")
        tolerance = self.request.tolerances.of(tensor, array, step, in_fp16=in_fp16)
        if main:
            self.variety.add_output(tensor, array, lambda: tolerance)
        return array, tolerance


def _verify(session: Session, cases: list[Case]) -> None:
    for case in cases:
        result = session.run(case, session.routes(case)[0])
        if result.outcome != "pass":
            raise ConformanceError(
                f"a second run on {session.choice.label} does not repeat {case.id}, so it cannot "
                f"be recorded: {result.message}"
            )


def _check_steady(session: Session) -> None:
    """A case that failed is run again alone, and may then pass."""
    for incident in session.incidents:
        if incident.case:
            cause = f"{session.choice.label} is not steady, so nothing is recorded"
            raise ConformanceError(f"{cause}: {incident.message}")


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

    replace_file(spec, spec_text(with_paths(cases, place), header))
    if replacing:
        remove_tensors(
            folder, {file.name for file in folder.glob("*") if is_tensor_file(file)} - used
        )


def _relative(path: Path, folder: Path) -> str:
    # The file itself may be a link that the user points at each new build of the model.
    path = path.parent.resolve() / path.name
    same_drive = path.drive == folder.drive
    return Path(os.path.relpath(path, folder) if same_drive else path).as_posix()
