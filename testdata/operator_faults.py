"""The smallest model of each operator fault that fuzzing has found."""

from collections.abc import Sequence

import numpy as np

from conformance.core.models import Graph, Options, Quantization, build_model

from .operator_cases import SKETCHES
from .parts import INPUT, OUTPUT, Shape, constant

_WHOLE_NUMBERS = Quantization.per_tensor(1)
_RELU6 = {"fused_activation_function": "RELU6"}


def models() -> dict[str, bytes]:
    return {
        "op_conv_skipping": skipping("CONV_2D", "Conv2DOptions"),
        "op_depthwise_skipping": skipping(
            "DEPTHWISE_CONV_2D", "DepthwiseConv2DOptions", depth_multiplier=1
        ),
        "op_transpose_conv_cropped": cropped_transpose_conv(),
        "op_matmul_adjoint": two_inputs(
            "BATCH_MATMUL",
            [[2, 1, 2], [1, 1, 1], [2, 2, 1]],
            Options("BatchMatMulOptions", {"adj_x": True}),
        ),
        "op_matmul_zero_point": matmul_with_zero_point(),
        "op_mean_axis_twice": mean("float32", [2, 2], [1, 1], [2]),
        "op_mean_five_axes": mean("int8", [2, 1, 1, 1, 1], range(5), [1] * 5),
        "op_mul_rank5": two_inputs(
            "MUL", [[2, 1, 2, 1, 2], [2, 1, 1], [2, 1, 2, 1, 2]], Options("MulOptions")
        ),
        "op_squared_difference_rank5": two_inputs(
            "SQUARED_DIFFERENCE", [[1, 1, 1, 1, 2], [1], [1, 1, 1, 1, 2]]
        ),
        "op_prelu_shared": prelu_with_shared_slope(),
        "op_maximum_rank": raising_rank("MAXIMUM", "float32"),
        "op_add_rank": raising_rank("ADD", "int8", Options("AddOptions", _RELU6)),
        "op_mul_wrapping": wrapping_mul(),
        "op_depthwise_no_bias": depthwise_without_bias(),
        **{sketch.model_name: sketch.model() for sketch in SKETCHES},
    }


def skipping(operator: str, table: str, **fields: int) -> bytes:
    """A 2x1 filter whose stride of 2 skips the second column of a 2x2 image."""
    graph = Graph()
    x = graph.input(INPUT, "float32", [1, 2, 2, 1])
    y = graph.output(OUTPUT, "float32", [1, 1, 1, 1])
    weights = constant(graph, "weights", np.reshape([10, 100], [1, 2, 1, 1]))
    options = {"padding": "SAME", "stride_h": 2, "stride_w": 2, **fields}
    graph.add(operator, [x, weights, constant(graph, "bias", [5])], [y], Options(table, options))
    return build_model(graph)


def cropped_transpose_conv() -> bytes:
    """One pixel times a 4x4 filter, of which SAME padding keeps a part."""
    graph = Graph()
    x = graph.input(INPUT, "float32", [1, 1, 1, 1])
    y = graph.output(OUTPUT, "float32", [1, 1, 1, 1])
    weights = constant(graph, "weights", np.arange(1, 17).reshape(1, 4, 4, 1))
    options = {"padding": "SAME", "stride_h": 4, "stride_w": 4}
    graph.add(
        "TRANSPOSE_CONV",
        [constant(graph, "shape", y.shape, "int32"), weights, x],
        [y],
        Options("TransposeConvOptions", options),
    )
    return build_model(graph)


def two_inputs(operator: str, shapes: Sequence[Shape], options: Options | None = None) -> bytes:
    """`shapes` are those of the inputs and the output."""
    graph = Graph()
    inputs = [
        graph.input(INPUT, "float32", shapes[0]),
        graph.input("against", "float32", shapes[1]),
    ]
    graph.add(operator, inputs, [graph.output(OUTPUT, "float32", shapes[2])], options)
    return build_model(graph)


def matmul_with_zero_point() -> bytes:
    graph = Graph()
    x = graph.input(INPUT, "int8", [1, 2], quantization=_WHOLE_NUMBERS)
    y = graph.input("against", "int8", [2, 1], quantization=Quantization.per_tensor(1, 10))
    product = graph.output(OUTPUT, "int8", [1, 1], quantization=_WHOLE_NUMBERS)
    graph.add("BATCH_MATMUL", [x, y], [product], Options("BatchMatMulOptions"))
    return build_model(graph)


def mean(dtype: str, shape: Shape, axes: Sequence[int], result: Shape) -> bytes:
    graph = Graph()
    quantization = _WHOLE_NUMBERS if dtype == "int8" else None
    x = graph.input(INPUT, dtype, shape, quantization=quantization)
    y = graph.output(OUTPUT, dtype, result, quantization=quantization)
    options = Options("ReducerOptions", {"keep_dims": len(result) == len(shape)})
    graph.add("MEAN", [x, constant(graph, "axes", axes, "int32")], [y], options)
    return build_model(graph)


def prelu_with_shared_slope() -> bytes:
    graph = Graph()
    x = graph.input(INPUT, "float32", [3])
    y = graph.output(OUTPUT, "float32", [3])
    graph.add("PRELU", [x, constant(graph, "slope", [0.5])], [y])
    return build_model(graph)


def raising_rank(operator: str, dtype: str, options: Options | None = None) -> bytes:
    """A vector and the constant [[2]], which makes the result a matrix."""
    graph = Graph()
    quantization = _WHOLE_NUMBERS if dtype == "int8" else None
    x = graph.input(INPUT, dtype, [2], quantization=quantization)
    two = graph.constant("two", np.array([[2]], dtype), quantization=quantization)
    y = graph.output(OUTPUT, dtype, [1, 2], quantization=quantization)
    graph.add(operator, [x, two], [y], options)
    return build_model(graph)


def wrapping_mul() -> bytes:
    """Squares 16 elements, which is enough for the vector code."""
    graph = Graph()
    x = graph.input(INPUT, "int8", [16], quantization=Quantization.per_tensor(1, -128))
    y = graph.output(OUTPUT, "int8", [16], quantization=Quantization.per_tensor(1, 1))
    graph.add("MUL", [x, x], [y], Options("MulOptions"))
    return build_model(graph)


def depthwise_without_bias() -> bytes:
    graph = Graph()
    x = graph.input(INPUT, "float32", [1, 1, 1, 1])
    y = graph.output(OUTPUT, "float32", [1, 1, 1, 1])
    options = Options(
        "DepthwiseConv2DOptions", {"stride_h": 1, "stride_w": 1, "depth_multiplier": 1}
    )
    graph.add("DEPTHWISE_CONV_2D", [x, constant(graph, "weights", [[[[10]]]])], [y], options)
    return build_model(graph)
