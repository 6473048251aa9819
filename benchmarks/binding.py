"""Time each way to run a model beside the wheels' three calls: `python -m benchmarks.binding`.

Every contender uses XNNPACK and the same number of threads. They take turns in many short rounds,
so that noise hits them alike. A time is the median round's, and a ratio the median of the rounds'.
"""

import argparse
import functools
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

WHEELS = ("tflite_runtime", "ai_edge_litert")
ROUND_SECONDS = 0.001
# Where its memory lands changes an interpreter's speed, so each contender is made several times.
SET_UPS = 4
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
    targets: tuple[float, float, float]
    """In the order of `OURS`."""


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


def staged_step(model: bytes, x: Array, threads: int) -> Step:
    interpreter = Interpreter(model, threads=threads)
    interpreter.allocate()
    source, result = interpreter.inputs[0], interpreter.outputs[0]

    def step() -> Array:
        source.write(x)
        interpreter.invoke()
        return result.read()

    return step


def one_call_step(model: bytes, x: Array, threads: int) -> Step:
    interpreter = Interpreter(model, threads=threads)

    def step() -> Array:
        y: Array = interpreter.run(x)[0]
        return y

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


OURS: dict[str, Callable[[bytes, Array, int], Step]] = {
    "staged calls": staged_step,
    "drop-in": functools.partial(wheel_step, "reference_binding.tflite_runtime"),
    "one-call run": one_call_step,
}


def round_times(steps: dict[str, Step], seconds: float) -> dict[str, Array]:
    """Each contender's time for one step, in each round."""
    once = min(timeit.repeat(next(iter(steps.values())), number=1, repeat=5))
    calls = max(1, round(ROUND_SECONDS / once))
    timers = {name: timeit.Timer(step) for name, step in steps.items()}
    times: dict[str, list[float]] = {name: [] for name in steps}
    # Each leaves the caches to the next, so none may always follow the same one.
    order = np.random.default_rng(2)
    for _ in range(max(1, round(seconds / (once * calls * len(steps))))):
        for name in order.permutation(list(steps)):
            times[name].append(timers[name].timeit(calls) / calls)
    return {name: np.array(samples) for name, samples in times.items()}


def compare(workload: Workload, wheels: list[str], threads: int, seconds: float) -> None:
    x = np.random.default_rng(1).random(workload.shape, np.float32)
    makers = OURS | {wheel: functools.partial(wheel_step, wheel) for wheel in wheels}
    parts = []
    for _ in range(SET_UPS):
        steps = {name: make(workload.model, x, threads) for name, make in makers.items()}
        for step in steps.values():
            np.testing.assert_allclose(step(), steps[wheels[0]](), atol=1e-3)
        parts.append(round_times(steps, seconds / SET_UPS))
    times = {name: np.concatenate([part[name] for part in parts]) for name in makers}
    micros = {name: float(np.median(rounds)) * 1e6 for name, rounds in times.items()}
    faster_wheel = min(wheels, key=micros.__getitem__)
    print(f"{workload.name}, beside the faster wheel:")
    for name, target in zip(OURS, workload.targets, strict=True):
        ratio = np.median(times[name] / times[faster_wheel])
        verdict = "met" if ratio <= target else "MISSED"
        print(f"  {name:15} {micros[name]:9.2f} us  {ratio:.2f}x; target {target}x {verdict}")
    for wheel in wheels:
        print(f"  {wheel:15} {micros[wheel]:9.2f} us")


def report_copies() -> None:
    """Writing straight into the tensor allocates nothing, and reading allocates the result."""
    x = np.ones(IMAGE, np.float32)
    step = staged_step(add_model(IMAGE), x, threads=1)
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
    parser.add_argument("--seconds", type=float, default=2, help="to time each model for")
    arguments = parser.parse_args()
    wheels = [wheel for wheel in WHEELS if importlib.util.find_spec(wheel)]
    if not wheels:
        parser.error("install tflite-runtime or ai-edge-litert to compare with")
    print(f"TFLite {load_library().version}, numpy {np.__version__}, threads: {arguments.threads}")
    for workload in (
        Workload("2-element add", add_model((2,)), (2,), (1.0, 1.2, 1.5)),
        Workload("224x224x3 add", add_model(IMAGE), IMAGE, (1.05, 1.05, 1.05)),
        Workload("MobileNet-sized model", mobilenet_model(), IMAGE, (1.05, 1.05, 1.05)),
    ):
        compare(workload, wheels, arguments.threads, arguments.seconds)
    report_copies()


if __name__ == "__main__":
    main()
