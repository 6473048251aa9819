"""Time write + invoke + read beside Google's wheels: `python -m benchmarks.binding`.

Every contender uses XNNPACK and the same number of threads. They take turns in many short rounds,
so that noise hits them alike, and each one's figure is its best round.
"""

import argparse
import importlib
import importlib.util
import timeit
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from conformance.core.elements import Array
from conformance.core.models import Graph, Options, Tensor, build_model
from reference_binding import Interpreter, load_library

Step = Callable[[], Array]

OURS = "reference_binding"
WHEELS = ("tflite_runtime", "ai_edge_litert")
ROUND_SECONDS = 0.002
IMAGE = (1, 224, 224, 3)

# MobileNet v1: the stride and the output channels of each depthwise-separable block.
BLOCKS = [(1, 64), (2, 128), (1, 128), (2, 256), (1, 256), (2, 512), *[(1, 512)] * 5]
BLOCKS += [(2, 1024), (1, 1024)]
RELU6 = 3


@dataclass(frozen=True)
class Workload:
    name: str
    model: bytes
    shape: tuple[int, ...]
    target: float


def add_model(shape: tuple[int, ...]) -> bytes:
    graph = Graph()
    x = graph.input("x", "float32", shape)
    twice = graph.tensor("twice", "float32", shape)
    graph.add("ADD", [x, x], [twice])
    graph.add("ADD", [twice, x], [graph.output("y", "float32", shape)])
    return build_model(graph)


def mobilenet_model() -> bytes:
    """MobileNet v1's layers with random weights: 4.2 million of them."""
    graph = Graph()
    random = np.random.default_rng(0)

    def convolve(x: Tensor, kernel: int, stride: int, channels: int, depthwise: bool) -> Tensor:
        depth = 1 if depthwise else x.shape[3]
        shape = (1, kernel, kernel, channels) if depthwise else (channels, kernel, kernel, depth)
        weights = random.normal(0, (2 / (kernel * kernel * depth)) ** 0.5, shape).astype(np.float32)
        constants = [graph.constant(None, data) for data in (weights, np.zeros(channels, "f"))]
        side = x.shape[1] // stride
        y = graph.tensor(None, "float32", (1, side, side, channels))
        fields = {"stride_w": stride, "stride_h": stride, "fused_activation_function": RELU6}
        if depthwise:
            options = Options("DepthwiseConv2DOptions", fields | {"depth_multiplier": 1})
            graph.add("DEPTHWISE_CONV_2D", [x, *constants], [y], options)
        else:
            graph.add("CONV_2D", [x, *constants], [y], Options("Conv2DOptions", fields))
        return y

    x = convolve(graph.input("image", "float32", IMAGE), 3, 2, 32, depthwise=False)
    for stride, channels in BLOCKS:
        x = convolve(x, 3, stride, x.shape[3], depthwise=True)
        x = convolve(x, 1, 1, channels, depthwise=False)
    pooled = graph.tensor(None, "float32", (1, 1, 1, 1024))
    window = {"stride_w": 7, "stride_h": 7, "filter_width": 7, "filter_height": 7}
    graph.add("AVERAGE_POOL_2D", [x], [pooled], Options("Pool2DOptions", window))
    graph.outputs.append(convolve(pooled, 1, 1, 1000, depthwise=False))
    return build_model(graph)


def our_step(model: bytes, x: Array, threads: int) -> Step:
    interpreter = Interpreter(model, threads=threads)
    interpreter.allocate()
    source, result = interpreter.inputs[0], interpreter.outputs[0]

    def step() -> Array:
        source.write(x)
        interpreter.invoke()
        return result.read()

    return step


def wheel_step(package: str, model: bytes, x: Array, threads: int) -> Step:
    wheel = importlib.import_module(f"{package}.interpreter")
    interpreter = wheel.Interpreter(model_content=model, num_threads=threads)
    interpreter.allocate_tensors()
    source = interpreter.get_input_details()[0]["index"]
    result = interpreter.get_output_details()[0]["index"]

    def step() -> Array:
        interpreter.set_tensor(source, x)
        interpreter.invoke()
        y: Array = interpreter.get_tensor(result)
        return y

    return step


def best_times(steps: dict[str, Step], rounds: int) -> dict[str, float]:
    once = min(timeit.repeat(steps[OURS], number=1, repeat=5))
    calls = max(1, round(ROUND_SECONDS / once))
    times: dict[str, list[float]] = {name: [] for name in steps}
    for _ in range(rounds):
        for name, step in steps.items():
            times[name].append(timeit.timeit(step, number=calls) / calls)
    return {name: min(samples) for name, samples in times.items()}


def compare(workload: Workload, wheels: list[str], threads: int, rounds: int) -> None:
    x = np.random.default_rng(1).random(workload.shape, np.float32)
    steps = {OURS: our_step(workload.model, x, threads)}
    steps |= {wheel: wheel_step(wheel, workload.model, x, threads) for wheel in wheels}
    for wheel in wheels:
        np.testing.assert_allclose(steps[OURS](), steps[wheel](), atol=1e-3)
    times = best_times(steps, rounds)
    ratio = times[OURS] / min(times[wheel] for wheel in wheels)
    verdict = "met" if ratio <= workload.target else "MISSED"
    print(f"{workload.name}: {ratio:.2f}x the faster wheel; target {workload.target}x {verdict}")
    for name, seconds in times.items():
        print(f"  {name:18} {seconds * 1e6:10.2f} us")


def report_copies() -> None:
    """Writing straight into the tensor allocates nothing, and reading allocates the result."""
    x = np.ones(IMAGE, np.float32)
    step = our_step(add_model(IMAGE), x, threads=1)
    tracemalloc.start()
    step()
    arrays = tracemalloc.get_traced_memory()[1] / x.nbytes
    tracemalloc.stop()
    print(f"memory allocated by one step: {arrays:.2f}x the tensor; one copy each way takes 1.00x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--threads", type=int, default=1, help="idle pools spin, so more than 1 needs spare cores"
    )
    parser.add_argument("--rounds", type=int, default=200)
    arguments = parser.parse_args()
    wheels = [wheel for wheel in WHEELS if importlib.util.find_spec(wheel)]
    if not wheels:
        parser.error("install tflite-runtime or ai-edge-litert to compare with")
    print(f"TFLite {load_library().version}, numpy {np.__version__}, threads: {arguments.threads}")
    for workload in (
        Workload("2-element add", add_model((2,)), (2,), 1.0),
        Workload("224x224x3 add", add_model(IMAGE), IMAGE, 1.05),
        Workload("MobileNet-sized model", mobilenet_model(), IMAGE, 1.05),
    ):
        compare(workload, wheels, arguments.threads, arguments.rounds)
    report_copies()


if __name__ == "__main__":
    main()
