"""Buffers and expected tensors. They are checked when loaded, and made only when needed."""

import math
import os
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StrictBool,
    StrictInt,
    StrictStr,
    ValidationInfo,
    model_validator,
)
from typing_extensions import Self

from conformance.core import limits
from conformance.core.closeness import Allowance, distance
from conformance.core.elements import Array, BufferType, numpy_type, type_name
from conformance.core.paths import TESTDATA
from conformance.core.spec.checking import Strict, wrong_type
from conformance.core.spec.numbers import check_without_type, flatten, to_array
from conformance.core.vocabulary import Layout

SOURCES = ("values", "fill", "ramp", "hex", "file")
_KEPT_BYTES = 1024


def _find_file(name: Any, info: ValidationInfo) -> Path:
    if not isinstance(name, str):
        raise ValueError(wrong_type(name, "text"))
    for file in (Path(info.context or ".", name), TESTDATA / name):
        if os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises on a long name)
            return file.absolute()
    raise ValueError(f"there is no file {name!r} beside the spec or among the bundled models")


def _number(value: Any) -> Any:
    if type(value) not in (int, float):
        raise ValueError(wrong_type(value, "a number"))
    return value


def _bytes_in_hex(text: str) -> str:
    bytes.fromhex(text)
    return text


AnyCase = BeforeValidator(lambda name: name.lower() if isinstance(name, str) else name)
ExistingFile = Annotated[Path, BeforeValidator(_find_file)]
Name = Annotated[StrictStr, Field(min_length=1)]
Number = Annotated[int | float, BeforeValidator(_number)]
Shape = Annotated[
    tuple[Annotated[StrictInt, Field(ge=0)], ...], Field(max_length=limits.TENSOR_RANK)
]


_AnyShape = BeforeValidator(
    lambda shape: None if shape == "any" else shape, json_schema_input_type=Shape | Literal["any"]
)


def _load_array(file: Path, dtype: str | None) -> Array:
    if file.stat().st_size > limits.TENSOR_BYTES + limits.INLINE_BYTES:
        raise ValueError(f"{file.name} is past the limit of {limits.TENSOR_BYTES:,} bytes")
    try:
        array: Array = np.lib.format.open_memmap(file, mode="r")  # type: ignore[no-untyped-call,unused-ignore]
    except Exception as error:  # numpy's header parser raises many kinds.
        raise ValueError(f"{file.name} is not a .npy file of numbers: {error}") from None
    if array.dtype.kind not in "biufc" or dtype not in (None, type_name(array.dtype)):
        raise ValueError(f"{file.name} holds {array.dtype}, not {dtype or 'numbers'}")
    return np.asarray(array, array.dtype.newbyteorder("="))


class Ramp(Strict):
    start: Number = 0
    step: Number = 1
    period: Annotated[StrictInt, Field(ge=1)] | None = None

    def ends(self, count: int) -> list[int | float]:
        """The first, second and last elements, which fit a type only if all do."""
        last = min(count, self.period or count) - 1
        return [self.start + self.step * i for i in (0, 1, last) if 0 <= i <= last]

    def elements(self, count: int, target: np.dtype[Any]) -> Array:
        length = min(count, self.period or count)
        if target.kind in "biu":
            # Arithmetic modulo 2**64 is exact for every integer type, signed or not.
            start, step = (np.uint64(int(number) % 2**64) for number in (self.start, self.step))
            cycle = np.arange(length, dtype=np.uint64) * step + start
        else:
            cycle = np.arange(length, dtype=np.float64) * self.step + self.start
        # np.resize would join the cycles one by one.
        return np.tile(cycle.astype(target), -(-count // max(length, 1)))[:count]


class Elements(Strict):
    dtype: Annotated[BufferType, AnyCase] | None = None
    shape: Shape | None = None
    values: Any = None
    fill: Any = None
    ramp: Ramp | None = None
    hex: Annotated[StrictStr, AfterValidator(_bytes_in_hex)] | None = None
    file: ExistingFile | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        given = [source for source in SOURCES if source in self.model_fields_set]
        if len(given) != 1:
            raise ValueError(f"give exactly one of {', '.join(SOURCES)}")
        if self.shape is None and given[0] in ("fill", "ramp"):
            raise ValueError(f"{given[0]} needs a shape")
        if self.hex is not None and self.dtype in (None, "string"):
            raise ValueError("hex needs a numeric dtype")
        itemsize = numpy_type(self.dtype or "uint8").itemsize
        if not limits.fits(self.shape or (), itemsize):
            raise ValueError(f"the tensor is past the limit of {limits.TENSOR_BYTES:,} bytes")
        if self.dtype or self.file:
            literal = self._literal(self.dtype)
            fills_strings = self.dtype == "string" and self.fill is not None
            count = math.prod(self.shape or ())
            if fills_strings and (len(literal.item()) + 4) * count > limits.STRING_BYTES:
                raise ValueError(f"the strings are past the limit of {limits.STRING_BYTES:,} bytes")
        elif not self.ramp:
            shape, elements = self._listed()
            check_without_type(elements)
            self._shaped(np.empty(shape, bool))
        return self

    @property
    def full_shape(self) -> tuple[int, ...] | None:
        """Also where the elements imply it. Large tensors are not made for this."""
        if self.shape is not None:
            return self.shape
        if self.values is not None and not self.dtype:
            return flatten(self.values)[0]
        return (
            self.array().shape
            if self.file or self.hex is not None or self.values is not None
            else None
        )

    @property
    def element_type(self) -> str | None:
        return self.dtype or (type_name(self.array().dtype) if self.file else None)

    def array(self, default_dtype: str | None = None) -> Array:
        """Raises ValueError if the elements do not fit `default_dtype`."""
        if isinstance(self.values, np.ndarray):
            return self.values
        literal = self._literal(self.dtype or default_dtype)
        if self.fill is not None:
            return np.broadcast_to(literal, self.shape or ())
        if self.ramp:
            assert self.shape is not None
            return self.ramp.elements(math.prod(self.shape), literal.dtype).reshape(self.shape)
        return literal

    def _literal(self, dtype: str | None) -> Array:
        """The elements that the spec spells out; for `fill` and `ramp`, not the whole tensor."""
        if self.file:
            return self._shaped(_load_array(self.file, self.dtype))
        assert dtype is not None
        if dtype in self._parsed:
            return self._parsed[dtype]
        array = self._parse(dtype)
        if array.nbytes <= _KEPT_BYTES and dtype != "string":
            array.flags.writeable = False
            self._parsed[dtype] = array
        return array

    @cached_property
    def _parsed(self) -> dict[str, Array]:
        """Small ones, by element type."""
        return {}

    def _parse(self, dtype: str) -> Array:
        if self.hex is not None:
            data, target = bytes.fromhex(self.hex), numpy_type(dtype)
            if len(data) % target.itemsize:
                raise ValueError(f"{len(data)} bytes are not a whole number of {dtype} elements")
            return self._shaped(np.frombuffer(data, target))
        if self.ramp:
            return to_array(self.ramp.ends(math.prod(self.shape or ())), dtype)
        shape, elements = self._listed()
        return self._shaped(to_array(elements, dtype).reshape(shape))

    def _listed(self) -> tuple[tuple[int, ...], list[Any]]:
        return ((), [self.fill]) if self.fill is not None else flatten(self.values)

    def _shaped(self, array: Array) -> Array:
        if self.shape is None or self.fill is not None or array.shape == self.shape:
            return array
        if array.ndim > 1 or array.size != math.prod(self.shape):
            raise ValueError(f"elements of shape {list(array.shape)} do not fit {list(self.shape)}")
        return array.reshape(self.shape)


class Buffer(Elements):
    """What a caller passes, which need not suit the tensor."""

    layout: Layout | None = None
    hold: Name | None = None
    reuse: Name | None = None

    @property
    def holds_nan(self) -> bool:
        if self.ramp or self.dtype == "string":
            return False
        array = self.values if isinstance(self.values, np.ndarray) else self._literal(self.dtype)
        return bool(np.count_nonzero(array != array))

    @model_validator(mode="after")
    def _typed(self) -> Self:
        if not (self.dtype or self.file):
            raise ValueError("'dtype' is missing")
        if self.reuse and (self.hold or self.layout):
            raise ValueError("a reused buffer keeps its name and its layout")
        return self


class Tolerance(Strict):
    abs: Annotated[float, Field(strict=True, ge=0, allow_inf_nan=False)] = 0
    rel: Annotated[float, Field(strict=True, ge=0, allow_inf_nan=False)] = 0
    each: ExistingFile | None = None
    around: ExistingFile | None = None

    def of_each(self) -> Array | None:
        """The further error that each element may have, flat."""
        return None if self.each is None else _load_array(self.each, None).reshape(-1)

    def centre(self) -> Array | None:
        """The numbers that the expected ones were rounded from, flat. Errors count from these."""
        return None if self.around is None else _load_array(self.around, None).reshape(-1)

    def allowance(self) -> Allowance:
        return Allowance(self.abs, self.rel, self.of_each(), unrounded=self.around is not None)


class ExpectedTensor(Elements):
    shape: Annotated[Shape | None, _AnyShape] = None
    tolerance: Tolerance | None = None
    dequantized: StrictBool = False

    @property
    def any_shape(self) -> bool:
        return self.shape is None and "shape" in self.model_fields_set

    @property
    def absolute_error(self) -> float:
        """`abs`, widened for a program that can count errors only from the rounded numbers."""
        assert self.tolerance
        if (centre := self.tolerance.centre()) is None:
            return self.tolerance.abs
        rounded_by = distance(centre, self.array("complex128").reshape(-1))
        return self.tolerance.abs + float(rounded_by.max(initial=0, where=rounded_by < np.inf))

    @model_validator(mode="after")
    def _comparable(self) -> Self:
        if self.tolerance and (self.hex is not None or self.dtype == "string"):
            raise ValueError("a tolerance applies to numbers, not to hex or strings")
        if self.tolerance and (each := self.tolerance.of_each()) is not None:
            count = self.array("complex128").size
            if each.size != count or each.dtype.kind not in "iuf" or not (each >= 0).all():
                raise ValueError(f"tolerance: each must hold {count} numbers, none below zero")
        if self.tolerance and (centre := self.tolerance.centre()) is not None:
            count = self.array("complex128").size
            if centre.size != count:
                raise ValueError(f"tolerance: around must hold {count} numbers")
        return self
