"""Layers with the long sums of real models, each as a graph of one operator with its inputs."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from conformance.core.elements import Array
from conformance.core.models import Graph, Options
from conformance.numerics.evaluator import evaluate
from conformance.numerics.recipes import Drawn
from conformance.numerics.recipes.versions import versioned

Shape = tuple[int, ...]
Fill = Callable[[np.random.Generator, Shape], Array]


class Layer(NamedTuple):
    operator: str
    input: Shape
    weights: Shape | None = None
    options: tuple[tuple[str, Any], ...] = ()
    parameter: object = None
    """Its axes, or the shape of its output."""


def _layer(*arguments: Any, parameter: object = None, **options: Any) -> Layer:
    return Layer(*arguments)._replace(options=tuple(options.items()), parameter=parameter)


_SAME = {"padding": "SAME", "stride_h": 1, "stride_w": 1}
_WINDOW = {"padding": "VALID", "stride_h": 56, "stride_w": 56}
_POOL = {**_WINDOW, "filter_height": 56, "filter_width": 56}

LAYERS = {
    "VGG's first dense layer": _layer("FULLY_CONNECTED", (1, 25088), (32, 25088)),
    "a decoder's projection": _layer("FULLY_CONNECTED", (2, 4096), (64, 4096)),
    "attention over 1,500 frames": _layer("BATCH_MATMUL", (2, 4, 1500), (2, 1500, 64)),
    "ResNet's last convolution": _layer("CONV_2D", (1, 7, 7, 512), (16, 3, 3, 512), **_SAME),
    "a depthwise filter of 31 by 31": _layer(
        "DEPTHWISE_CONV_2D", (1, 32, 32, 4), (1, 31, 31, 4), depth_multiplier=1, **_SAME
    ),
    "a decoder's upsampling": _layer(
        "TRANSPOSE_CONV",
        (1, 4, 4, 512),
        (8, 4, 4, 512),
        parameter=(1, 8, 8, 8),
        **_SAME | {"stride_h": 2, "stride_w": 2},
    ),
    "the mean of an image": _layer("MEAN", (1, 512, 512, 1), parameter=(1, 2)),
    "a norm's sum": _layer("SUM", (8, 4096), parameter=(1,)),
    "a running sum": _layer("CUMSUM", (2, 16000), parameter=1),
    "global pooling": _layer("AVERAGE_POOL_2D", (1, 56, 56, 8), **_POOL),
    "pooling of squares": _layer("L2_POOL_2D", (1, 56, 56, 8), **_POOL),
    "a vocabulary's softmax": _layer("SOFTMAX", (2, 32000), beta=1.0),
    "a vocabulary's log softmax": _layer("LOG_SOFTMAX", (2, 32000)),
    "an embedding's norm": _layer("L2_NORMALIZATION", (4, 4096)),
}
"""They have fewer outputs than the real ones, which makes a fault no easier to see."""


def _halves(_: np.random.Generator, shape: Shape) -> Array:
    return np.where(np.arange(np.prod(shape)) < np.prod(shape) / 2, 0.7, -0.3).reshape(shape)


FILLS: dict[str, Fill] = {
    "normal": lambda random, shape: random.normal(size=shape),
    "rectified": lambda random, shape: np.maximum(random.normal(size=shape), 0),
    "positive": lambda random, shape: random.random(shape),
    "pixels": lambda random, shape: random.integers(0, 256, shape) / 255,
    "constant": lambda random, shape: np.full(shape, random.random()),
    "ones": lambda _, shape: np.ones(shape),
    "nearly constant": lambda random, shape: random.random() + 1e-4 * random.normal(size=shape),
    "two values": lambda random, shape: random.choice(random.random(2), shape),
    "halves": _halves,
    "alternating": lambda random, shape: np.resize(random.random(2) * (1, -1), shape),
    "a wave": lambda _, shape: np.sin(np.arange(np.prod(shape)) / 300).reshape(shape),
    "sorted": lambda random, shape: np.sort(random.normal(size=shape), -1),
    "a long tail": lambda random, shape: np.exp(4 * random.normal(size=shape) - 12),
    "one peak": lambda _, shape: np.resize(np.r_[8.0, np.full(shape[-1] - 1, -8.7)], shape),
}
"""Ordinary data, much of which rounds with a bias or has large partial sums."""


def drawn_layer(layer: Layer, x: str = "normal", weights: str = "normal", seed: int = 0) -> Drawn:
    """`x` and `weights` name their fills."""
    random, graph = np.random.default_rng(seed), Graph()
    given = FILLS[x](random, layer.input).astype(np.float32)
    inputs = [graph.input("x", "float32", layer.input)]
    if layer.weights:
        data = (FILLS[weights](random, layer.weights) / 8).astype(np.float32)
        inputs.append(graph.constant("weights", data))
    if layer.parameter is not None:
        inputs.append(graph.constant("parameter", np.array(layer.parameter, np.int32)))
    if layer.operator == "TRANSPOSE_CONV":
        inputs.reverse()
    elif layer.weights and layer.operator != "BATCH_MATMUL":
        channels = layer.weights[-1 if layer.operator == "DEPTHWISE_CONV_2D" else 0]
        inputs.append(graph.constant("bias", random.normal(size=channels).astype(np.float32)))
    output, options = graph.output("y", "float32", ()), dict(layer.options)
    operator = graph.add(layer.operator, inputs, [output], Options.of(layer.operator, **options))
    [truth] = evaluate(operator, [given if each.data is None else None for each in inputs])
    output.shape = truth.shape
    graph.operators[:] = versioned(graph.operators)
    return Drawn([graph], [[given]])
