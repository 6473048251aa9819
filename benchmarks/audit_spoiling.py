"""The ways in which kernels fail, and a backend that fails so at one chosen operator."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from conformance.core.elements import Array
from conformance.core.engine.session import Session
from conformance.core.models import Graph, Operator, Options, Tensor
from conformance.core.run_options import UNCHOSEN, RunOptions
from conformance.numerics.audit.runner import Runner, Seen
from conformance.numerics.audit.subject import Place, Steps, Subject
from conformance.numerics.audit.wiring import operands
from conformance.numerics.evaluator import evaluate
from conformance.numerics.evaluator.call import is_quantized, spread
from conformance.numerics.evaluator.truth import limits

# A vector kernel leaves fewer elements than this to its last, partial round.
_VECTOR = 8
_PRODUCTS = {"FULLY_CONNECTED", "BATCH_MATMUL", "CONV_2D", "DEPTHWISE_CONV_2D", "TRANSPOSE_CONV"}
_POOLS = {"AVERAGE_POOL_2D", "L2_POOL_2D"}
_NORMS = {"SOFTMAX", "LOG_SOFTMAX", "L2_NORMALIZATION"}


@dataclass(frozen=True)
class Site:
    """An operator, with the tensors of a run in which it was right."""

    operator: Operator
    values: Mapping[Tensor, Array]

    @property
    def output(self) -> Tensor:
        return self.operator.outputs[0]

    @property
    def right(self) -> Array:
        return self.values[self.output]

    def given(self, tensor: Tensor) -> Array:
        return np.asarray(self.values.get(tensor, tensor.data))

    def result(self, instead: Mapping[Tensor, Array] | None = None, **changes: Any) -> Array:
        """Not rounded, and with no bound: a spoiler must know nothing of that."""
        values = {**self.values, **(instead or {})}
        inputs = [values.get(tensor) if tensor else None for tensor in self.operator.inputs]
        return evaluate(replace(self.operator, **changes), inputs)[0].value

    def moved_to(self, result: Array) -> Array:
        """What the kernel would give, with its own rounding errors, if it aimed at `result`."""
        if self.right.dtype.kind == "f":
            return np.asarray(self.right + (result - self.result())).astype(self.right.dtype)
        steps = np.rint(result).clip(*limits(self.output.dtype))
        changed = steps != np.rint(self.result())
        return np.where(changed, steps, self.right).astype(self.right.dtype)

    @property
    def is_real(self) -> bool:
        return is_quantized(self.output) or self.right.dtype.kind == "f"


def wrong_border(site: Site, random: np.random.Generator) -> Array | None:
    """The first or last row or column comes from its neighbour, as with padding off by one."""
    axes = [axis for axis in range(1, site.right.ndim - 1) if site.right.shape[axis] > 1]
    if not axes:
        return None
    spoiled = site.right.copy()
    lines = np.moveaxis(spoiled, random.choice(axes), 0)[:: random.choice([1, -1])]
    lines[0] = lines[1]
    return spoiled


def wrong_scale(site: Site, random: np.random.Generator) -> Array | None:
    """One channel has another's scale or, where there is only one, a scale off by 1% to 100%."""
    if not site.right.ndim or not site.is_real:
        return None
    channels = site.right.shape[-1]
    channel, factor = random.integers(channels), 1 + 10 ** random.uniform(-2, 0)
    for tensor in operands(site.operator):
        if tensor.quantization and len(scales := tensor.quantization.scales) == channels > 1:
            factor = scales[channel - 1] / scales[channel]
    zero = spread(site.output, 1)[1].item()
    spoiled = site.right.astype(np.float64)
    spoiled[..., channel] = (spoiled[..., channel] - zero) * factor + zero
    if is_quantized(site.output):
        spoiled = np.rint(spoiled).clip(*limits(site.output.dtype))
    return spoiled.astype(site.right.dtype)


def no_saturation(site: Site, _: np.random.Generator) -> Array | None:
    """The fused activation is skipped, and a quantized result wraps around."""
    changes: dict[str, Any] = {}
    if (options := site.operator.options) and "fused_activation_function" in options.fields:
        fields = {**options.fields, "fused_activation_function": "NONE"}
        changes["options"] = Options(options.table, fields)
    if is_quantized(site.output) and site.result().dtype.kind == "f":
        changes["outputs"] = [replace(site.output, dtype="int32")]
    if not changes:
        return None
    unclamped, result = site.result(**changes), site.result()
    if is_quantized(site.output):
        unclamped, result = np.rint(unclamped).astype(np.int64), np.rint(result)
    return np.where(unclamped != result, unclamped.astype(site.right.dtype), site.right)


def unwritten_tail(site: Site, random: np.random.Generator) -> Array | None:
    """The last few elements are left as zero bytes."""
    spoiled = site.right.copy()
    spoiled.reshape(-1)[-random.integers(1, _VECTOR) :] = 0
    return spoiled


def dropped_term(site: Site, random: np.random.Generator) -> Array | None:
    """Each sum lacks one of its terms or, over an image, one of its rows."""
    name, (x, *others) = site.operator.name, operands(site.operator)
    if name in _NORMS:
        return _norm_without_term(site, random)
    if name in _PRODUCTS:
        x, rank = others[0], len(others[0].shape)
        axes = {
            "BATCH_MATMUL": [rank - 2 + (name == "BATCH_MATMUL" and site.operator.option("adj_y"))],
            "DEPTHWISE_CONV_2D": [1, 2],
        }.get(name, list(range(1, rank)))
    elif name in ("SUM", "MEAN", "CUMSUM"):
        axes = [int(site.given(others[0]).flat[0]) % len(x.shape)]
    elif name in _POOLS:
        axes = [1]
    else:
        return None
    data = site.given(x).copy()
    term = [
        random.integers(n) if axis in axes else slice(None) for axis, n in enumerate(data.shape)
    ]
    data[tuple(term)] = spread(x, 1)[1][0]
    return site.moved_to(site.result({x: data}))


def _norm_without_term(site: Site, random: np.random.Generator) -> Array | None:
    if is_quantized(site.output):
        return None
    result, name = site.result(), site.operator.name
    shares = np.exp(result) if name == "LOG_SOFTMAX" else result ** (1 if name == "SOFTMAX" else 2)
    left = 1 - shares[..., random.integers(result.shape[-1]), None]
    if name == "LOG_SOFTMAX":
        return site.moved_to(result - np.log(left))
    return site.moved_to(result / (left if name == "SOFTMAX" else np.sqrt(left)))


def coarse_operands(site: Site, _: np.random.Generator) -> Array | None:
    """Floats are rounded to float16 before they are used."""
    floats = [tensor for tensor in operands(site.operator) if tensor.dtype == "float32"]
    if not floats or site.right.dtype != np.float32:
        return None
    with np.errstate(over="ignore"):
        coarse = {each: site.given(each).astype("f2").astype("f4") for each in floats}
    return site.moved_to(site.result(coarse))


def floored(site: Site, random: np.random.Generator) -> Array | None:
    """A quantized result is rounded down, or towards zero, and not to the nearest step."""
    if not is_quantized(site.output):
        return None
    zero, cut = spread(site.output, 1)[1].item(), (np.floor, np.trunc)[random.integers(2)]
    # A whole step must not fall through the last digit of a float64.
    return site.moved_to(cut(np.round(site.result() - zero, 4)) + zero)


def too_small(site: Site, _: np.random.Generator) -> Array | None:
    """Every result is nine tenths of what it should be."""
    zero = spread(site.output, 1)[1].item()
    return site.moved_to((site.result() - zero) * 0.9 + zero) if site.is_real else None


SPOILERS: dict[str, Callable[[Site, np.random.Generator], Array | None]] = {
    "wrong border": wrong_border,
    "wrong channel's scale": wrong_scale,
    "no saturation": no_saturation,
    "unwritten tail": unwritten_tail,
    "dropped term": dropped_term,
    "float16 operands": coarse_operands,
    "floor for rounding": floored,
    "nine tenths": too_small,
}


class SpoiledRunner(Runner):
    """In any model that has the operator at `place`, what follows it is given `result` instead."""

    def __init__(
        self, session: Session, place: Place, result: Array, options: RunOptions = UNCHOSEN
    ) -> None:
        super().__init__(session, options)
        self.place, self.result = place, result
        self._spoiled: dict[Subject, Subject] = {}

    def run(
        self, subject: Subject, steps: Steps, shown: Sequence[Tensor] = (), **options: Any
    ) -> Iterator[Seen]:
        if any(subject.places[operator] == self.place for operator in subject.graph.operators):
            if subject not in self._spoiled:
                self._spoiled[subject] = self._bypassed(subject)
            subject, steps = self._spoiled[subject], [[*inputs, self.result] for inputs in steps]
        return super().run(subject, steps, shown, **options)

    def _bypassed(self, subject: Subject) -> Subject:
        original = subject.graph
        graph = Graph([*original.tensors], [], [*original.inputs], original.outputs)
        for operator in original.operators:
            if subject.places[operator] != self.place:
                graph.operators.append(operator)
                continue
            output, shape = operator.outputs[0], self.result.shape
            unused = graph.tensor("unused", output.dtype, shape, quantization=output.quantization)
            given = graph.input("spoiled", output.dtype, shape, quantization=output.quantization)
            graph.operators.append(replace(operator, outputs=[unused, *operator.outputs[1:]]))
            graph.add("RESHAPE", [given, graph.constant("shape", np.array(shape, "i4"))], [output])
        return Subject.of([graph, *subject.graphs[1:]])
