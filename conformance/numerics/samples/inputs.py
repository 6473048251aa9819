"""A model's inputs by name, each with the shapes and files that the user gave it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from conformance.core.errors import ConformanceError
from conformance.core.models import ModelSummary, TensorSummary
from conformance.core.spec.checking import unknown
from conformance.numerics.samples.arrays import (
    StoredArray,
    array_source,
    holds_arrays,
    stored_arrays,
)
from conformance.numerics.samples.finding import SAMPLE_FILES, files_of, kind_of
from conformance.numerics.samples.request import Input, SampleRequest, Source, Warn

_NAMED_STRAYS = 3


class Inputs:
    def __init__(self, model: ModelSummary, request: SampleRequest, warn: Warn) -> None:
        self._main, self._request, self._warn = model.inputs, request, warn
        # Tensors of different graphs can be equal in all that they declare.
        self._inputs: dict[int, Input] = {}
        self._graphs = [model.inputs, *(each.inputs.values() for each in model.signatures.values())]
        self._signatures, self._only_for = model.signatures, dict[str, Path]()
        taken = {tensor.name for tensor in model.inputs}
        for position, tensor in enumerate(model.inputs):
            # A name that is a number comes before a position.
            number = f"#{position}" if str(position) in taken - {tensor.name} else str(position)
            self._name(tensor, tensor.name, number)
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
        if not all(each.sources for each in self):
            for key, file in self._only_for.items():
                warn(f"{file.name} suits {key}, but not every signature; other inputs are seeded")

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
        for tensors in self._graphs:
            if len(meant := [each for each in by_name[name] if _is_among(each, tensors)]) > 1:
                own = [[n for n in each.names if len(by_name[n]) == 1] for each in meant]
                choices = " or ".join(names[0] for names in own if names)
                raise ConformanceError(f"{name!r} names {len(meant)} inputs: say {choices}")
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
            from conformance.numerics.samples.images import image_source

            for target in self._named(label):
                yield target, image_source(file, target, self._request, self._warn)
        elif kind_of(file) == "sound":
            from conformance.numerics.samples.sounds import sound_source

            for target in self._named(label):
                yield target, sound_source(file, target, self._request, self._warn)
        else:
            yield from self._array_sources(self._arrays(label, file), file).items()

    def _array_sources(self, arrays: dict[Input, StoredArray], file: Path) -> dict[Input, Source]:
        """Signatures share their inputs' names, so a file is for those that all of it suits."""
        sources, errors = dict[Input, Source](), dict[Input, ConformanceError]()
        for target, stored in arrays.items():
            try:
                sources[target] = array_source(stored, target, self._warn)
            except ConformanceError as error:
                errors[target] = error
        if not errors:
            return sources
        graphs = [[each for each in arrays if _is_among(each, tensors)] for tensors in self._graphs]
        graphs.sort(
            key=lambda targets: (-len({arrays[x] for x in targets}), len(errors.keys() & targets))
        )
        whole = (
            targets for targets in graphs if {arrays[x] for x in targets} == {*arrays.values()}
        )
        suited = [x for targets in whole if errors.keys().isdisjoint(targets) for x in targets]
        if not suited:
            raise next(errors[x] for targets in graphs for x in targets if x in errors)
        keys = (
            key
            for key, its in self._signatures.items()
            if _is_among(suited[0], its.inputs.values())
        )
        self._only_for.setdefault(next(keys, "the main graph"), file)
        return {target: sources[target] for target in suited}

    def _arrays(self, label: str | None, file: Path) -> dict[Input, StoredArray]:
        """Which array of the file each input takes."""
        arrays = stored_arrays(file)
        if label and len(arrays) == 1:
            return dict.fromkeys(self._named(label), arrays[0])
        offered: defaultdict[Input, list[StoredArray]] = defaultdict(list)
        if label:
            for target in self._named(label):
                offered[target] = [stored for stored in arrays if stored.key in target.names]
        else:
            for stored in arrays:
                for target in self._meant_by(stored):
                    offered[target].append(stored)
        for target, its_own in offered.items():
            if len(its_own) != 1:
                keys = ", ".join(str(stored.key) for stored in arrays)
                raise target.unsuited(
                    file,
                    f"it holds the arrays {keys}, and exactly one must have the input's name. "
                    "Several samples go in one array, as a stack",
                )
        return {target: stored for target, (stored,) in offered.items()}

    def _meant_by(self, stored: StoredArray) -> list[Input]:
        is_a_name = any(stored.key in each.names for each in self)
        if is_a_name or stored.position is None or stored.position >= len(self._main):
            return self._named(stored.key)
        return [self.of(self._main[stored.position])]


def _is_among(target: Input, tensors: Iterable[TensorSummary]) -> bool:
    return any(target.tensor is tensor for tensor in tensors)
