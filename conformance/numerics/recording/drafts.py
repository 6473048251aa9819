"""The cases that run a model, before it is known what they will expect."""

import hashlib
import mmap
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from conformance.core.elements import buffer_type
from conformance.core.engine.session import Session
from conformance.core.models import ModelSummary, TensorSummary
from conformance.core.results.model import Result
from conformance.core.spec import Case, parse_case
from conformance.core.spec.case import AS_RECORDED
from conformance.core.spec.model_trial import ModelTrial, SpecSteps
from conformance.core.vocabulary import Outcome
from conformance.numerics.recording.tensor_files import TensorFiles, with_paths
from conformance.numerics.samples import Sample

_LONGEST_ID_PART = 60


@dataclass(frozen=True)
class Take:
    """A step that gives outputs."""

    signature: str | None
    outputs: Mapping[str, TensorSummary]
    """Named as the reply names them."""


@dataclass(frozen=True)
class Stop:
    """Why a backend did not get through a draft."""

    verb: str
    cause: str
    outcome: Outcome
    """`fail` stands for a refusal."""

    @property
    def is_fatal(self) -> bool:
        return self.outcome in ("crash", "timeout")

    def __str__(self) -> str:
        return f"at {self.verb}, {' '.join(self.cause.split())}"


class Draft(SpecSteps):
    def __init__(self, case_id: str, title: str, drafter: "Drafter") -> None:
        super().__init__(drafter.files.saved)
        self.id, self.title = case_id, title
        self.trial = ModelTrial(self, drafter.path, drafter.model.inputs)
        self.fields: dict[int, tuple[str, ...]] = {}
        """By step number, the parts of a reply to expect."""
        self.takes: dict[int, Take] = {}
        """By step number."""

    def ask(self, verb: str, arguments: dict[str, Any] | None, *fields: str) -> None:
        self.steps.append({verb: arguments or {}, "expect": "observe"})
        self.fields[len(self.steps)] = fields

    def take(self, verb: str, arguments: dict[str, Any], take: Take) -> None:
        self.steps.append({verb: arguments, "expect": "observe"})
        self.takes[len(self.steps)] = take

    def written(self, steps: list[Any]) -> dict[str, Any]:
        # The subject is the model, which is the same by any route.
        return {"id": self.id, "title": self.title, "routes": "first", "steps": steps}

    def case(self) -> Case:
        return parse_case(with_paths(self.written(self.steps), str), Path("draft"))


def observe(session: Session, case: Case, tensor_folder: Path) -> tuple[Result, Stop | None]:
    result = session.run(case, session.routes(case)[0], tensor_folder)
    refusal = next((each for each in result.observations if each.refused), None)
    if refusal:
        return result, Stop(case.steps[refusal.step - 1].verb, refusal.message or "refused", "fail")
    if result.outcome == "pass":
        return result, None
    verb = case.steps[result.step - 1].verb if result.step else "close"
    cause = f"{result.outcome}: {result.message}"
    return result, Stop(verb, result.refusal or cause, result.outcome)


@dataclass(frozen=True)
class Drafter:
    path: Path
    model: ModelSummary
    files: TensorFiles
    name: str

    def runs(self, samples: Iterable[Sample]) -> list[Draft]:
        """Of the main graph, and then of the signatures that can take every sample."""
        main = self._draft("outputs", "results")
        calls: dict[str, Draft] = {}
        for part, keys in call_sequences(self.model).items():
            calls |= dict.fromkeys(keys, self._draft(part, f"results of {', '.join(keys)}"))
        uncallable = set()
        for sample in samples:
            main.trial.invoke(sample.main)
            for position, tensor in enumerate(self.model.outputs):
                main.take("read", {"output": position}, Take(None, {"": tensor}))
            for key, draft in calls.items():
                if (arrays := sample.signature(key)) is None:
                    uncallable.add(key)
                    continue
                inputs = {name: draft.elements(array) for name, array in arrays.items()}
                take = Take(key, self.model.signatures[key].outputs)
                draft.take("call", {"key": key, "inputs": inputs}, take)
        callable_ = {draft.id: draft for key, draft in calls.items() if key not in uncallable}
        return [main, *callable_.values()]

    def descriptions(self, sample: Sample) -> Iterator[Draft]:
        """Each kind of metadata is a case of its own, as a binding may lack the call for one."""
        yield self._metadata(sample)
        if self.model.signatures:
            draft = self._draft("signatures", "signatures")
            draft.ask("signatures", None, "signatures")
            yield draft
        details = {
            "quantization": (("scale", "zero_point"), _is_per_tensor),
            "dynamic-dimensions": (("shape_signature",), _is_dynamic),
        }
        for part, (fields, applies) in details.items():
            draft = self._allocated(part, part.replace("-", " "), sample)
            for target, tensor in self._targets():
                if applies(tensor):
                    draft.ask("info", target, *fields)
            if draft.fields:
                yield draft

    def identity(self) -> dict[str, Any]:
        """A case of its own, so that the others still say what another model does differently."""
        with (
            self.path.open("rb") as file,
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data,
        ):
            steps = [{"open": {"model": self.path, "sha256": hashlib.sha256(data).hexdigest()}}]
        return self._draft("model", "bytes").written(steps)

    def _draft(self, part: str, subject: str) -> Draft:
        title = f"The {subject} of {self.path.name} {AS_RECORDED}"
        return Draft(f"{slug(self.name)}/{part}", title, self)

    def _allocated(self, part: str, subject: str, sample: Sample) -> Draft:
        """Some models cannot be allocated at the shapes that they declare."""
        draft = self._draft(part, subject)
        draft.trial.allocate_for(sample.main)
        return draft

    def _targets(self) -> Iterator[tuple[dict[str, int], TensorSummary]]:
        for side, tensors in (("input", self.model.inputs), ("output", self.model.outputs)):
            yield from (({side: position}, tensor) for position, tensor in enumerate(tensors))

    def _metadata(self, sample: Sample) -> Draft:
        draft = self._allocated("metadata", "inputs and outputs", sample)
        draft.ask("counts", None, "inputs", "outputs")
        for target, tensor in self._targets():
            # An output's shape is settled only by a run, and the read after it checks that.
            shape = ["shape"] if "input" in target else []
            # A binding may report a type of less than a byte as the one that it unpacks to.
            dtype = ["dtype"] if buffer_type(tensor.dtype) == tensor.dtype else []
            draft.ask("info", target, "name", *dtype, *shape)
        return draft


def call_sequences(model: ModelSummary) -> dict[str, list[str]]:
    """The keys of the signatures that are called in turn, by the end of their case's id."""
    keys = list(model.signatures)
    # Signatures share a model's state, so one may rest on what another did.
    if model.stateful and len(keys) > 1:
        return {"call/all": keys}
    sequences: dict[str, list[str]] = {}
    for number, key in enumerate(keys, start=1):
        part = f"call/{slug(key)}"
        while part in sequences:
            part += f"-{number}"
        sequences[part] = [key]
    return sequences


def slug(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9._-]+", "-", text).strip("-")[:_LONGEST_ID_PART] or "model"


def _is_per_tensor(tensor: TensorSummary) -> bool:
    return tensor.quantization is not None and len(tensor.quantization.scales) == 1


def _is_dynamic(tensor: TensorSummary) -> bool:
    return -1 in tensor.signature
