"""Drawing tensors, and the operator that takes them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from conformance.core.elements import Array, string_array, type_name
from conformance.core.models import Graph, Model, Options, Quantization, Tensor, build_model
from conformance.numerics.evaluator import Context, Truth, evaluate
from conformance.numerics.evaluator.call import scale_of
from conformance.numerics.evaluator.truth import limits
from conformance.numerics.recipes.forms import FORMS
from conformance.numerics.recipes.tape import Shape, Tape
from conformance.numerics.recipes.versions import versioned

# Powers of two make ties, and the others do not.
_SCALES = (1, 0.5, 0.1, 0.0625, 0.047, 0.02, 0.0078125, 0.003)
_EXTREME_SCALES = (0.0003, 40, 1e-5, 2.0**-20, 1e4)
_MISFITS = tuple(2.0**exponent for exponent in (-4, 4, -8, 8, -12, 16, -16, -20, -24, -24))
_ZERO_POINTS = (0, 0, 1, -1, -7, 30, -128, 127)
_WORDS = (b"", b"a", b"b", b"ab", b"a\0b", "é".encode(), b"long " * 9)


@dataclass(frozen=True)
class Drawn:
    graphs: Sequence[Graph]
    steps: Sequence[Sequence[Array]]
    """The main graph's inputs for each invoke. Only a model with state has several."""

    @property
    def inputs(self) -> Sequence[Array]:
        return self.steps[0]

    @cached_property
    def model(self) -> Model:
        return Model(list(self.graphs), build_model(*self.graphs))


class Draw(Tape):
    """One example in the making. Tensors become the graph's inputs or constants as they come."""

    def __init__(self, tape: bytes, operator: str, form: str) -> None:
        super().__init__(tape)
        self.operator, self.form = operator, FORMS[form]
        self.dtype, self.quantized = self.form.dtype, self.form.quantized
        self.extreme_scales = self.flag(one_in=5)
        self.graph = Graph()
        self.graphs = [self.graph]
        """A recipe appends the subgraphs that its operator runs."""
        self.invokes = 1
        self.intermediates: Sequence[Tensor] = ()
        """Those of the next operator."""
        self.held: dict[Tensor, Array] = {}
        self._context = Context(self.graphs)

    def scale(self) -> float:
        """That of int16 covers about the same numbers as that of int8."""
        extreme = self.extreme_scales and self.flag()
        scale = self.one_of(_EXTREME_SCALES if extreme else _SCALES)
        return float(np.float32(scale / 256 if self.dtype == "int16" else scale))

    def zero_point(self, dtype: str) -> int:
        if dtype == "int16":
            return 0
        return self.one_of(_ZERO_POINTS) + (128 if dtype == "uint8" else 0)

    def quantization(self, dtype: str | None = None) -> Quantization:
        return Quantization.per_tensor(self.scale(), self.zero_point(dtype or self.dtype))

    def channel_scales(self, count: int) -> list[float]:
        """From 1 to 9 times one scale."""
        scales = self.integers((count,), 1, 9) * self.one_of(_SCALES) / 8
        return [float(scale) for scale in scales.astype(np.float32)]

    def elements(self, shape: Shape, dtype: str | None = None) -> Array:
        """Of the form's type, unless `dtype` names a plain one."""
        if self.quantized and dtype is None:
            low, high = limits(self.dtype)
            return self.steps(shape, int(low), int(high)).astype(self.dtype)
        match dtype or self.dtype:
            case "float32":
                return self.floats(shape)
            case "complex64":
                parts = np.stack([self.floats(shape), self.floats(shape)], -1)
                return parts.view(np.complex64)[..., 0].copy()
            case "bool":
                return self.integers(shape, 0, 1).astype(bool)
            case "string":
                picks = self.integers(shape, 0, len(_WORDS) - 1)
                return string_array([_WORDS[pick] for pick in picks.flat], shape)
            case whole:
                return self.whole_numbers(shape, whole)

    def given(
        self,
        name: str,
        data: Array,
        quantization: Quantization | None = None,
        *,
        constant: bool = False,
        dtype: str | None = None,
    ) -> Tensor:
        """A tensor with these elements. `dtype` is for a type that numpy lacks, such as int4."""
        data = np.asarray(data)
        # The Python wheels garble a string of rank 0 as it is written: no operator's fault.
        constant |= data.dtype == object and not data.ndim
        # A file cannot tell an empty constant from a tensor that has no value yet.
        if constant and data.size:
            tensor = self.graph.constant(name, data, dtype, quantization=quantization)
        else:
            dtype = dtype or type_name(data.dtype)
            tensor = self.graph.input(name, dtype, data.shape, quantization=quantization)
        self.held[tensor] = data
        return tensor

    def operand(
        self, name: str, shape: Shape, *, like: Tensor | None = None, constant: bool = False
    ) -> Tensor:
        """Of the form's type. It shares the quantization of `like`, as many operators demand."""
        quantization = None
        if self.quantized:
            quantization = like.quantization if like else self.quantization()
        return self.given(name, self.elements(shape), quantization, constant=constant)

    def parameter(self, name: str, values: object, dtypes: Sequence[str] = ("int32",)) -> Tensor:
        """An operand such as axes. It is mostly constant, since XNNPACK takes no other."""
        data = np.array(values, self.one_of(dtypes))
        if self.flag(one_in=5):
            return self.given(name, data)
        # Even when empty, as converters write a list of no axes.
        tensor = self.graph.constant(name, data)
        self.held[tensor] = data
        return tensor

    def activation(self) -> str:
        return self.one_of(("NONE", "NONE", "NONE", "NONE", "RELU", "RELU6", "RELU_N1_TO_1"))

    def result(
        self, dtype: str, quantization: Quantization | None = None, name: str = "output"
    ) -> Tensor:
        """An output, whose shape `apply` fills in."""
        return self.graph.output(name, dtype, (), quantization=quantization)

    def like(self, tensor: Tensor, name: str = "output") -> Tensor:
        """An output with this tensor's type and quantization."""
        return self.result(tensor.dtype, tensor.quantization, name)

    def apply(
        self,
        inputs: Sequence[Tensor | None],
        outputs: Sequence[Tensor],
        operator: str | None = None,
        /,
        **options: Any,
    ) -> list[Truth]:
        """Adds the recipe's operator, or another, and gives its outputs their true shapes."""
        name = operator or self.operator
        table = Options.of(name, **options)
        custom = {"custom": True, **options} if "custom_options" in options else {}
        added = self.graph.add(
            name, inputs, outputs, table, intermediates=self.intermediates, **custom
        )
        truths = evaluate(
            added, [self.held.get(each) if each else None for each in inputs], self._context
        )
        for tensor, truth in zip(outputs, truths, strict=True):
            tensor.shape, self.held[tensor] = truth.shape, truth.nearest()
        return truths

    def apply_calibrated(
        self, inputs: Sequence[Tensor | None], finest: float | None = None, /, **options: Any
    ) -> None:
        """A quantized output gets the range of its true values, or a narrower or wider one.

        Unless scales are extreme, its scale is at least `finest`, or a quarter of the input's.
        """
        output = self.result("float32" if self.quantized else self.dtype)
        [truth] = self.apply(inputs, [output], **options)
        if self.quantized:
            assert inputs[0]
            output.dtype = self.dtype
            output.quantization = self._fitted(truth.value, finest or scale_of(inputs[0]) / 4)

    def _fitted(self, real: Array, finest: float) -> Quantization:
        finite = real[np.abs(real) < 1e30]
        low, high = float(finite.min(initial=0)), float(finite.max(initial=0))
        first, last = limits(self.dtype)
        if self.dtype == "int16":
            low, high = min(low, -high), max(high, -low)
        scale = max((high - low) / (last - first) * self.one_of((1, 1, 0.6, 1.7)), finest)
        if self.extreme_scales and self.flag():
            scale = float(np.float32(scale * self.one_of(_MISFITS)))
            return Quantization.per_tensor(scale, self.zero_point(self.dtype))
        scale = float(np.float32(scale))
        middle = math.ceil((first + last) / 2) - round((low + high) / 2 / scale)
        return Quantization.per_tensor(scale, int(min(max(middle, first), last)))

    def finished(self) -> Drawn:
        for graph in self.graphs:
            graph.operators[:] = versioned(graph.operators)
        first = [self.held[tensor] for tensor in self.graph.inputs]
        later = [[np.roll(array, step) for array in first] for step in range(1, self.invokes)]
        return Drawn(self.graphs, [first, *later])
