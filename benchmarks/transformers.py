"""Transformers of real sizes, with seeded weights."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from conformance.core.models import Graph, Options, Tensor, build_model


class _Layers:
    def __init__(self) -> None:
        self.graph, self._random = Graph(), np.random.default_rng(0)

    def apply(
        self, name: str, inputs: list[Tensor], shape: Sequence[int] = (), **options: Any
    ) -> Tensor:
        result = self.graph.tensor(None, "float32", shape or inputs[0].shape)
        self.graph.add(name, inputs, [result], Options.of(name, **options))
        return result

    def weights(self, shape: Sequence[int], terms: int) -> Tensor:
        centred = self._random.random(shape, np.float32) - np.float32(0.5)
        return self.graph.constant(None, centred * np.float32(math.sqrt(12 / terms)))

    def numbers(self, dtype: str, *numbers: float) -> Tensor:
        return self.graph.constant(None, np.array(numbers, dtype))

    def reshape(self, x: Tensor, *shape: int) -> Tensor:
        return self.apply("RESHAPE", [x, self.numbers("i4", *shape)], shape)

    def transpose(self, x: Tensor, *order: int) -> Tensor:
        shape = [x.shape[axis] for axis in order]
        return self.apply("TRANSPOSE", [x, self.numbers("i4", *order)], shape)

    def dense(self, x: Tensor, units: int) -> Tensor:
        inputs = [x, self.weights([units, x.shape[-1]], x.shape[-1]), self.weights([units], 100)]
        return self.apply("FULLY_CONNECTED", inputs, [*x.shape[:-1], units], keep_num_dims=True)

    def normalize(self, x: Tensor) -> Tensor:
        def mean(y: Tensor) -> Tensor:
            return self.apply("MEAN", [y, self.numbers("i4", 2)], [*y.shape[:2], 1], keep_dims=True)

        centred = self.apply("SUB", [x, mean(x)])
        variance = mean(self.apply("MUL", [centred, centred]))
        scale = self.apply("RSQRT", [self.apply("ADD", [variance, self.numbers("f4", 1e-5)])])
        scaled = self.apply(
            "MUL", [self.apply("MUL", [centred, scale]), self.weights(x.shape[2:], 1)]
        )
        return self.apply("ADD", [scaled, self.weights(x.shape[2:], 100)])

    def attend(self, x: Tensor, heads: int) -> Tensor:
        _, length, width = x.shape
        size = width // heads
        query, key, value = (
            self.transpose(self.reshape(self.dense(x, width), 1, length, heads, size), 0, 2, 1, 3)
            for _ in range(3)
        )
        query = self.apply("MUL", [query, self.numbers("f4", size**-0.5)])
        scores = self.apply("BATCH_MATMUL", [query, key], [1, heads, length, length], adj_y=True)
        # The converter puts a RESHAPE on each side of SOFTMAX.
        shares = self.apply("SOFTMAX", [self.reshape(scores, heads, length, length)], beta=1.0)
        shares = self.reshape(shares, *scores.shape)
        mixed = self.apply("BATCH_MATMUL", [shares, value], value.shape)
        return self.dense(self.reshape(self.transpose(mixed, 0, 2, 1, 3), *x.shape), width)

    def model(self, x: Tensor, blocks: int, heads: int) -> bytes:
        width = x.shape[2]
        for _ in range(blocks):
            x = self.apply("ADD", [x, self.attend(self.normalize(x), heads)])
            hidden = self.apply("GELU", [self.dense(self.normalize(x), 4 * width)])
            x = self.apply("ADD", [x, self.dense(hidden, width)])
        self.graph.outputs.append(self.normalize(x))
        return build_model(self.graph)


def speech_encoder() -> bytes:
    """In the shape of Whisper-tiny's: 33 MB, with attention of 6 by 1,500 by 1,500."""
    layers = _Layers()
    x = layers.graph.input("spectrum", "float32", [1, 3000, 1, 80])
    for stride in (1, 2):
        inputs = [
            x,
            layers.weights([384, 3, 1, x.shape[3]], 3 * x.shape[3]),
            layers.weights([384], 100),
        ]
        options = {"padding": "SAME", "stride_h": stride, "stride_w": 1}
        x = layers.apply(
            "GELU", [layers.apply("CONV_2D", inputs, [1, 3000 // stride, 1, 384], **options)]
        )
    x = layers.apply("ADD", [layers.reshape(x, 1, 1500, 384), layers.weights([1, 1500, 384], 100)])
    return layers.model(x, blocks=4, heads=6)


def decoder() -> bytes:
    """1 GB of weights, for 16 tokens."""
    layers = _Layers()
    return layers.model(layers.graph.input("tokens", "float32", [1, 16, 1024]), blocks=20, heads=16)
