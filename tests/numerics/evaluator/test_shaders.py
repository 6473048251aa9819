from dataclasses import replace

import numpy as np
import pytest

from conformance.core.models import Graph, Options, Quantization
from conformance.numerics.audit.walk import Walk
from conformance.numerics.evaluator import Uncovered, evaluate


@pytest.mark.parametrize(
    ("name", "operands", "allowed", "wrong"),
    [
        ("SIN", [1], 4e-4, 6e-4),
        ("ATAN2", [1, 1], 3e-4, 5e-4),
        ("FLOOR_MOD", [8.194, 0.735], 2e-6, 1e-5),
        ("TANH", [0.01], 8e-6, 2e-5),
    ],
)
def test_a_shader_may_err_as_wgsl_allows_and_no_more(name, operands, allowed, wrong):
    graph, arrays = Graph(), [np.array([each], "f4") for each in operands]
    inputs = [graph.input(None, "float32", [1]) for _ in arrays]
    operator = graph.add(name, inputs, [graph.output(None, "float32", [1])])
    (on_cpu,), (on_gpu,) = (evaluate(replace(operator, on_gpu=is_on), arrays) for is_on in (0, 1))

    def off_by(error):
        return (on_cpu.value + error).astype("f4")

    assert on_gpu.worst(off_by(allowed)) <= 1 < on_cpu.worst(off_by(allowed))
    assert on_gpu.worst(off_by(wrong)) > 1


def test_a_gpu_may_cut_a_number_off_as_it_stores_it_in_fp16():
    graph, given = Graph(), np.array([1 + 0.99 * 2**-10], "f4")
    ends = [graph.input(None, "float32", [1])], [graph.output(None, "float32", [1])]
    (truth,) = evaluate(graph.add("NEG", *ends, fp16=True, on_gpu=True), [given])
    assert truth.worst(np.array([-1], "f4")) <= 1 < truth.worst(np.array([-0.996], "f4"))


def test_a_cast_to_float16_on_the_gpu_gives_either_neighbour():
    graph, step = Graph(), 2**-10
    operator = graph.add(
        "CAST", [graph.input(None, "float32", [2])], [graph.output(None, "float16", [2])]
    )
    given = np.array([1 + 1.9 * step, 1 + step], "f4")
    (on_cpu,), (on_gpu,) = (evaluate(replace(operator, on_gpu=is_on), [given]) for is_on in (0, 1))

    def steps(*counts):
        return (1 + step * np.array(counts)).astype("f2")

    assert on_gpu.worst(steps(1, 1)) <= 1 < on_cpu.worst(steps(1, 1))
    assert (
        on_gpu.worst(steps(2, 1)) <= 1 < min(on_gpu.worst(steps(0, 1)), on_gpu.worst(steps(2, 2)))
    )


def test_the_gpu_looks_up_a_quantized_row_as_a_difference_of_scaled_numbers():
    graph, scales = Graph(), np.array([[0.001949152], [0.0031]], "f4")
    rows = np.tile(np.arange(-127, 128, dtype="i1"), (2, 1))
    each_row = Quantization(scales.ravel().tolist(), [0, 0], 0)
    table = graph.tensor(None, "int8", rows.shape, quantization=each_row, data=rows)
    ends = [graph.input(None, "int32", [2]), table], [graph.output(None, "float32", rows.shape)]

    (truth,) = evaluate(graph.add("EMBEDDING_LOOKUP", *ends, on_gpu=True), [np.int32([0, 1])])

    shifted = (rows.astype("f4") + 128) * scales - 128 * scales
    assert truth.worst(shifted) <= 1 < truth.worst(shifted + scales / 1000)


def quantized_difference(scale, result_scale, dtype="int8"):
    graph, steps = Graph(), Quantization.per_tensor
    given = [graph.input(None, dtype, [1], quantization=steps(scale, 0)) for _ in range(2)]
    result = graph.output(None, dtype, [1], quantization=steps(result_scale, 0))
    operator = graph.add("SUB", given, [result], Options.of("SUB"), fp16=True, on_gpu=True)
    return evaluate(operator, [np.array([100], dtype), np.array([99], dtype)])[0]


def test_a_finer_result_magnifies_what_fp16_loses_of_quantized_operands():
    def allowed(truth):
        return [step for step in range(-128, 128) if truth.worst(np.int8([step])) <= 1]

    assert allowed(quantized_difference(0.1, 0.1)) == [0, 1, 2]
    assert set(range(8, 13)) < set(allowed(quantized_difference(0.1, 0.01))) < set(range(21))


@pytest.mark.parametrize(("scale", "dtype"), [(1e4, "int8"), (1e-6, "int8"), (0.1, "int16")])
def test_steps_that_fp16_cannot_hold_are_not_judged(scale, dtype):
    with pytest.raises(Uncovered, match="do not fit 11 bits"):
        quantized_difference(scale, scale, dtype)


def test_a_number_near_half_a_step_may_be_quantized_either_way_in_fp16():
    graph, tenths = Graph(), Quantization.per_tensor(0.1, 0)
    ends = (
        [graph.input(None, "float32", [1])],
        [graph.output(None, "int8", [1], quantization=tenths)],
    )
    (truth,) = evaluate(graph.add("QUANTIZE", *ends, fp16=True, on_gpu=True), [np.float32([7.846])])

    assert [step for step in range(128) if truth.worst(np.int8([step])) <= 1] == [78, 79]


def test_an_output_of_the_gpu_may_be_a_step_from_what_later_operators_get():
    graph = Graph()
    steps, large = (
        graph.output(None, "int8", [1], quantization=Quantization.per_tensor(scale, 0))
        for scale in (1.0, 0.1)
    )
    graph.add("QUANTIZE", [graph.input(None, "float32", [1])], [steps], on_gpu=True)
    graph.add("QUANTIZE", [steps], [large], on_gpu=True)

    def is_right(x, first, second):
        seen = {steps: np.int8([first]), large: np.int8([second])}
        return all(check.excess <= 1 for check in Walk([graph]).judge([np.float32([x])], seen))

    assert is_right(2.5, 2, 30)
    assert not is_right(2.5, 2, 50)
    assert not is_right(2.2, 2, 30)
