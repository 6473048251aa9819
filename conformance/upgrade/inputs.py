"""The inputs that a model is recorded with: the user's own, or seeded ones that suit it."""

import zipfile
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from conformance import limits
from conformance.elements import Array, buffer_type, numpy_type, string_array
from conformance.errors import ConformanceError
from conformance.models import ModelSummary, TensorSummary
from conformance.spec.checking import unknown

Shape = tuple[int, ...]

_SUB_BYTE = {"int2": (-2, 1), "int4": (-8, 7), "uint4": (0, 15)}
_WORDS = (b"alpha", b"two words", "naïve".encode(), b"7", b"", b"Lite")


@dataclass(eq=False)
class Input:
    """An input tensor of the main graph, of a signature, or of both."""

    tensor: TensorSummary
    names: list[str]
    """Whatever the user may call it."""
    arrays: list[Array] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)

    def shape_at(self, step: int) -> Shape:
        shapes = [array.shape for array in self.arrays] or self.shapes or [self.tensor.shape]
        return shapes[step % len(shapes)]

    def fits(self, shape: Shape) -> bool:
        """Whether the model itself allows this shape."""
        allowed = self.tensor.signature
        return len(shape) == len(allowed) and all(
            size in (-1, wanted) for size, wanted in zip(allowed, shape, strict=True)
        )


class Inputs:
    def __init__(
        self,
        model: ModelSummary,
        files: Sequence[tuple[str | None, Path]],
        shapes: Sequence[tuple[str | None, Shape]],
        cast_to_integer: Collection[str] = (),
    ) -> None:
        """In `files` and `shapes`, a name of None stands for the model's only input."""
        self._main, self._cast_to_integer = model.inputs, cast_to_integer
        # Tensors of different graphs can be equal in all that they declare.
        self._inputs: dict[int, Input] = {}
        for position, tensor in enumerate(model.inputs):
            self._name(tensor, tensor.name, str(position))
        for key, signature in model.signatures.items():
            for name, tensor in signature.inputs.items():
                self._name(tensor, f"{key}:{name}", name, tensor.name)

        for label, shape in shapes:
            for each in self._named(label):
                each.shapes.append(shape)
        for label, file in files:
            for name_in_file, array in _read_arrays(file, label):
                for each in self._named(name_in_file):
                    each.arrays.append(_checked(array, each, file))

    @property
    def steps_given(self) -> int:
        return max((len(each.arrays or each.shapes) for each in self._inputs.values()), default=0)

    @property
    def has_seeded_indices(self) -> bool:
        return any(
            self._is_index(each.tensor) and not each.arrays for each in self._inputs.values()
        )

    def of(self, tensor: TensorSummary) -> Input:
        return self._inputs[id(tensor)]

    def array(self, tensor: TensorSummary, step: int, seed: int, indices: range) -> Array:
        each = self.of(tensor)
        if each.arrays:
            return each.arrays[step % len(each.arrays)]
        random = np.random.default_rng([seed, step, list(self._inputs).index(id(tensor))])
        among = indices if self._is_index(tensor) else None
        return seeded_array(tensor, each.shape_at(step), random, among)

    def _is_index(self, tensor: TensorSummary) -> bool:
        """Wide integers are mostly indices, counts or masks, as are floats that become them."""
        if tensor.dtype.startswith("float"):
            return tensor.name in self._cast_to_integer
        return tensor.dtype in ("int32", "int64", "uint32", "uint64") and not tensor.quantization

    def _name(self, tensor: TensorSummary, *names: str) -> None:
        self._inputs.setdefault(id(tensor), Input(tensor, [])).names += filter(None, names)

    def _named(self, name: str | None) -> list[Input]:
        if name is None and len(self._main) == 1:
            return [self.of(self._main[0])]
        by_name: defaultdict[str, dict[Input, None]] = defaultdict(dict)
        for each in self._inputs.values():
            for its_name in each.names:
                by_name[its_name][each] = None
        if name is None:
            raise ConformanceError(f"say which input is meant, as NAME=...: {', '.join(by_name)}")
        if name not in by_name:
            raise ConformanceError(unknown("input", name, list(by_name)))
        return list(by_name[name])


def seeded_array(
    tensor: TensorSummary, shape: Shape, random: np.random.Generator, among: range | None
) -> Array:
    """Values from `among`, or else across the range that is usual for the type."""
    if tensor.dtype in ("resource", "variant") or tensor.dtype.startswith("type "):
        raise ConformanceError(f"input {tensor.name!r} is of type {tensor.dtype}: no data fits it")
    target = numpy_type(buffer_type(tensor.dtype))
    if min(shape, default=0) < 0:
        raise ConformanceError(f"input {tensor.name!r} has no fixed shape; give one with --shape")
    if np.prod(shape, dtype=float) * target.itemsize > limits.TENSOR_BYTES:
        limit = f"{limits.TENSOR_BYTES:,} bytes"
        raise ConformanceError(f"input {tensor.name!r} is past the limit of {limit}")
    if target.hasobject:
        picks = random.integers(len(_WORDS), size=shape)
        return string_array([_WORDS[pick] for pick in np.ravel(picks)], shape)
    if among:
        return np.asarray(random.integers(among.start, among.stop, shape, np.uint8), target)
    if target.kind in "biu":
        low, high = _integer_range(tensor)
        return np.asarray(random.integers(low, high, shape, target, endpoint=True))
    if target.kind == "c":
        return np.asarray(_uniform(shape, random) + 1j * _uniform(shape, random), target)
    return _uniform(shape, random).astype(target, copy=False)


def _integer_range(tensor: TensorSummary) -> tuple[int, int]:
    """A quantized type's whole range is the range of reals that the model was calibrated for."""
    if tensor.dtype == "bool":
        return 0, 1
    return _SUB_BYTE.get(tensor.dtype) or (np.iinfo(tensor.dtype).min, np.iinfo(tensor.dtype).max)


def _uniform(shape: Shape, random: np.random.Generator) -> Array:
    values = np.asarray(random.random(shape, np.float32))
    values *= 2
    values -= 1
    return values


def _read_arrays(file: Path, name: str | None) -> Iterator[tuple[str | None, Array]]:
    try:
        if not zipfile.is_zipfile(file):
            yield name, np.lib.format.open_memmap(file, mode="r")  # type: ignore[no-untyped-call,unused-ignore]
            return
        with np.load(file, allow_pickle=False) as archive:
            if any(entry.file_size > limits.TENSOR_BYTES for entry in archive.zip.infolist()):
                raise ValueError(f"an array is past the limit of {limits.TENSOR_BYTES:,} bytes")
            if not archive.files:
                raise ValueError("it holds no array")
            for key in archive.files:
                # numpy calls an array that was saved without a name arr_POSITION.
                yield name or key.removeprefix("arr_"), np.asarray(archive[key])
    except (ValueError, OSError, EOFError, MemoryError, zipfile.BadZipFile, zlib.error) as error:
        raise ConformanceError(f"cannot read {file} as a .npy or .npz file: {error}") from None


def _checked(array: Array, target: Input, file: Path) -> Array:
    tensor = target.tensor
    about = f"{file} does not suit input {target.names[0]!r}"
    if not (target.fits(array.shape) or array.shape in target.shapes):
        raise ConformanceError(
            f"{about}: its shape is {list(array.shape)}, not {list(tensor.signature)}. "
            "To resize a fixed dimension, name the shape with --shape as well"
        )
    converted = _converted(array, numpy_type(buffer_type(tensor.dtype)))
    if converted is None:
        hint = "; quantize it first" if tensor.quantization and array.dtype.kind == "f" else ""
        raise ConformanceError(f"{about}: its {array.dtype} values are not {tensor.dtype}{hint}")
    return converted


def _converted(array: Array, target: np.dtype[np.generic]) -> Array | None:
    """Floats may be rounded to a narrower type; anything else must keep its value."""
    if array.dtype == target:
        return array
    if target.hasobject:
        if array.dtype.kind not in "SU":
            return None
        return (np.char.encode(array) if array.dtype.kind == "U" else array).astype(object)
    if array.dtype.kind not in {"b": "b", "i": "iub", "u": "iub", "c": "fc"}.get(target.kind, "f"):
        return None
    with np.errstate(over="ignore"):
        converted = array.astype(target)
    if target.kind in "iu":
        return converted if np.array_equal(converted, array) else None
    return converted if np.array_equal(np.isfinite(converted), np.isfinite(array)) else None
