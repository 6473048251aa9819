"""The cases of a recording before it is made: their steps, each waiting for what it will expect."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from conformance.elements import buffer_type
from conformance.errors import ConformanceError
from conformance.models import ModelSummary, TensorSummary
from conformance.upgrade.inputs import Inputs
from conformance.upgrade.tensor_files import TensorFiles

_LONGEST_ID_PART = 60


@dataclass
class Draft:
    id: str
    title: str
    steps: list[Any]
    fields: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """By step number, the parts of a reply to expect."""
    tensors: dict[int, Mapping[str, TensorSummary]] = field(default_factory=dict)
    """By step number, the outputs to expect, named as the reply names them."""

    def ask(self, verb: str, arguments: dict[str, Any] | None, *fields: str) -> None:
        self.steps.append({verb: arguments or {}, "expect": "observe"})
        self.fields[len(self.steps)] = fields

    def take(
        self, verb: str, arguments: dict[str, Any], outputs: Mapping[str, TensorSummary]
    ) -> None:
        self.steps.append({verb: arguments, "expect": "observe"})
        self.tensors[len(self.steps)] = outputs

    def written(self, steps: list[Any]) -> dict[str, Any]:
        # The subject is the model, which is the same by any route.
        return {"id": self.id, "title": self.title, "routes": "first", "steps": steps}


@dataclass(frozen=True)
class Drafter:
    path: Path
    model: ModelSummary
    inputs: Inputs
    files: TensorFiles
    name: str
    steps: int
    seed: int
    indices: range

    def drafts(self) -> Iterator[Draft]:
        """Each kind of metadata is a case of its own, as a binding may lack the call for one."""
        yield self._outputs()
        yield from self._signature_calls()
        yield self._metadata()
        if self.model.signatures:
            draft = self._draft("signatures", "signatures")
            draft.ask("signatures", None, "signatures")
            yield draft
        details = {
            "quantization": (("scale", "zero_point"), _is_per_tensor),
            "dynamic-dimensions": (("shape_signature",), _is_dynamic),
        }
        for part, (fields, applies) in details.items():
            draft = self._draft(part, part.replace("-", " "), "allocate")
            for target, tensor in self._targets():
                if applies(tensor):
                    draft.ask("info", target, *fields)
            if draft.fields:
                yield draft

    def _draft(self, part: str, subject: str, *steps: str) -> Draft:
        title = f"The {subject} of {self.path.name} stay as recorded"
        return Draft(f"{slug(self.name)}/{part}", title, [{"open": {"model": self.path}}, *steps])

    def _targets(self) -> Iterator[tuple[dict[str, int], TensorSummary]]:
        for side, tensors in (("input", self.model.inputs), ("output", self.model.outputs)):
            yield from (({side: position}, tensor) for position, tensor in enumerate(tensors))

    def _metadata(self) -> Draft:
        draft = self._draft("metadata", "inputs and outputs", "allocate")
        draft.ask("counts", None, "inputs", "outputs")
        for target, tensor in self._targets():
            # An output's shape is settled only by a run, and the read after it checks that.
            shape = ["shape"] if "input" in target else []
            # A binding may report a type of less than a byte as the one that it unpacks to.
            dtype = ["dtype"] if buffer_type(tensor.dtype) == tensor.dtype else []
            draft.ask("info", target, "name", *dtype, *shape)
        return draft

    def _outputs(self) -> Draft:
        draft = self._draft("outputs", "results")
        shapes = [tensor.shape for tensor in self.model.inputs]
        for step in range(self.steps):
            wanted = [self.inputs.of(tensor).shape_at(step) for tensor in self.model.inputs]
            for position, shape in enumerate(wanted):
                if shape != shapes[position]:
                    draft.steps.append({"resize": {"input": position, "shape": list(shape)}})
            if step == 0 or wanted != shapes:
                draft.steps.append("allocate")
            shapes = wanted
            for position, tensor in enumerate(self.model.inputs):
                draft.steps.append({"write": {"input": position, **self._buffer(tensor, step)}})
            draft.steps.append("invoke")
            for position, tensor in enumerate(self.model.outputs):
                draft.take("read", {"output": position}, {"": tensor})
        return draft

    def _signature_calls(self) -> Iterator[Draft]:
        keys = list(filter(self._is_callable, self.model.signatures))
        # Signatures share a model's state, so one may rest on what another did.
        sequences = [keys] if self.model.stateful and keys else [[key] for key in keys]
        taken = set()
        for number, sequence in enumerate(sequences, start=1):
            part = "all" if len(sequence) > 1 else slug(sequence[0])
            while part in taken:
                part += f"-{number}"
            taken.add(part)
            draft = self._draft(f"call/{part}", f"results of {', '.join(sequence)}")
            for step in range(self.steps):
                for key in sequence:
                    signature = self.model.signatures[key]
                    inputs = {n: self._buffer(t, step) for n, t in signature.inputs.items()}
                    draft.take("call", {"key": key, "inputs": inputs}, signature.outputs)
            yield draft

    def _is_callable(self, key: str) -> bool:
        """A signature cannot resize a fixed dimension; the main graph's own case covers that."""
        for name, tensor in self.model.signatures[key].inputs.items():
            each = self.inputs.of(tensor)
            if not all(each.fits(each.shape_at(step)) for step in range(self.steps)):
                if any(tensor is other for other in self.model.inputs):
                    return False
                allowed = list(tensor.signature)
                raise ConformanceError(f"input {name!r} of signature {key!r} takes only {allowed}")
        return True

    def _buffer(self, tensor: TensorSummary, step: int) -> dict[str, Any]:
        return self.files.elements(self.inputs.array(tensor, step, self.seed, self.indices))


def slug(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9._-]+", "-", text).strip("-")[:_LONGEST_ID_PART] or "model"


def _is_per_tensor(tensor: TensorSummary) -> bool:
    return tensor.quantization is not None and len(tensor.quantization.scales) == 1


def _is_dynamic(tensor: TensorSummary) -> bool:
    return -1 in tensor.signature
