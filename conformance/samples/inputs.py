"""A model's inputs by name, each with the shapes and files that the user gave it."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from conformance.errors import ConformanceError
from conformance.models import ModelSummary, TensorSummary
from conformance.samples.arrays import array_source, holds_arrays, stored_arrays
from conformance.samples.finding import SAMPLE_FILES, files_of, kind_of
from conformance.samples.request import Input, SampleRequest, Source, Warn
from conformance.spec.checking import unknown

_NAMED_STRAYS = 3


class Inputs:
    def __init__(self, model: ModelSummary, request: SampleRequest, warn: Warn) -> None:
        self._main, self._request, self._warn = model.inputs, request, warn
        # Tensors of different graphs can be equal in all that they declare.
        self._inputs: dict[int, Input] = {}
        for position, tensor in enumerate(model.inputs):
            self._name(tensor, tensor.name, str(position))
        for key, signature in model.signatures.items():
            for name, tensor in signature.inputs.items():
                self._name(tensor, f"{key}:{name}", name, tensor.name)

        for label, shape in request.shapes:
            for each in self._named(label):
                each.shapes.append(shape)
        files: defaultdict[str | None, list[Path]] = defaultdict(list)
        for label, path in request.inputs:
            files[label] += files_of(path)
        for label, found in files.items():
            for file in self._without_strays(found):
                for target, source in self._sources(label, file):
                    target.sources.append(source)

    def __iter__(self) -> Iterator[Input]:
        return iter(self._inputs.values())

    def of(self, tensor: TensorSummary) -> Input:
        return self._inputs[id(tensor)]

    def _name(self, tensor: TensorSummary, *names: str) -> None:
        self._inputs.setdefault(id(tensor), Input(tensor)).names += filter(None, names)

    def _named(self, name: str | None) -> list[Input]:
        if name is None and len(self._main) == 1:
            return [self.of(self._main[0])]
        by_name: defaultdict[str, dict[Input, None]] = defaultdict(dict)
        for each in self:
            for its_name in each.names:
                by_name[its_name][each] = None
        if not by_name:
            raise ConformanceError("the model has no inputs")
        if name is None:
            raise ConformanceError(f"say which input is meant, as NAME=...: {', '.join(by_name)}")
        if name not in by_name:
            raise ConformanceError(unknown("input", name, list(by_name)))
        return list(by_name[name])

    def _without_strays(self, files: list[Path]) -> list[Path]:
        named = {path for _, path in self._request.inputs}
        try:
            usable = [f for f in files if kind_of(f) or (f in named and holds_arrays(f))]
        except OSError as error:
            raise ConformanceError(f"cannot read {error.filename}: {error.strerror}") from None
        strays = sorted(map(str, set(files) - set(usable)))
        listed = ", ".join(strays[:_NAMED_STRAYS])
        if len(strays) > _NAMED_STRAYS:
            listed += f" and {len(strays) - _NAMED_STRAYS} more"
        if not usable:
            raise ConformanceError(f"cannot read {listed}: a sample is a {SAMPLE_FILES} file")
        if strays:
            self._warn(f"left out {listed}: a sample is a {SAMPLE_FILES} file")
        return usable

    def _sources(self, label: str | None, file: Path) -> Iterator[tuple[Input, Source]]:
        if kind_of(file) == "image":
            from conformance.samples.images import image_source

            for target in self._named(label):
                yield target, image_source(file, target, self._request, self._warn)
        elif kind_of(file) == "sound":
            from conformance.samples.sounds import sound_source

            for target in self._named(label):
                yield target, sound_source(file, target, self._request, self._warn)
        else:
            for stored in stored_arrays(file):
                for target in self._named(label or stored.input_name):
                    yield target, array_source(stored, target, self._warn)
