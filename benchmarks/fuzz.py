"""The speed of `fuzz --graphs`: `python -m benchmarks.fuzz`.

The search and a bare loop in this process take turns on the same small graphs and kernel sets.
Both draw, evaluate, build, run and check each; only the search talks to a driver.
"""

import math
import time
from collections.abc import Sequence

from ai_edge_litert.interpreter import Interpreter, OpResolverType

from conformance.backends.scratch import scratch_folder
from conformance.core.engine.suite import Suite
from conformance.core.run_options import CPU_KERNELS, RunOptions
from conformance.core.settings import Settings, choose_backends
from conformance.numerics.search.hunt import Hunt
from conformance.numerics.search.runtime_search import BATCH
from conformance.numerics.search.screening import Solved
from conformance.numerics.search.sources import SOURCES

TARGET = 0.4
GRAPHS, ROUNDS, SEED = 600, 3, 1
SMALL = SOURCES["small"]


def run_bare(solved: Solved, options: RunOptions) -> bool:
    interpreter = Interpreter(
        model_content=solved.content,
        experimental_op_resolver_type=getattr(OpResolverType, str(options.kernel_set.resolver)),
        num_threads=options.threads,
    )
    graph, steps, outputs = solved.graph, solved.drawn.steps, []
    for inputs in steps:
        for tensor, array in zip(graph.inputs, inputs, strict=True):
            interpreter.resize_tensor_input(tensor.index, array.shape)
        interpreter.allocate_tensors()
        for tensor, array in zip(graph.inputs, inputs, strict=True):
            interpreter.set_tensor(tensor.index, array)
        interpreter.invoke()
        outputs += [interpreter.get_tensor(tensor.index) for tensor in graph.outputs]
    return not solved.wrong(outputs) and solved.has_telling_bounds


def bare_loop(numbers: Sequence[int]) -> None:
    for number in numbers:
        choices = SMALL.choices(SEED, number, CPU_KERNELS)
        solved = Solved(SMALL.draw(choices.tape))
        for options in choices.runs:
            run_bare(solved, options)


def search(hunt: Hunt, numbers: Sequence[int]) -> None:
    for start in range(0, len(numbers), BATCH):
        hunt.search([(SMALL, number) for number in numbers[start : start + BATCH]])


def main() -> None:
    with Suite(Settings(backends=choose_backends(["litert"]))) as suite, scratch_folder() as folder:
        hunt = Hunt(suite.sessions[0], SEED, folder)
        # The bare loop would not survive a crash.
        numbers = [
            number
            for number in range(GRAPHS)
            if all(count == "right" for _, count in hunt.search([(SMALL, number)]).counts)
        ]
        searching = bare = math.inf
        for _ in range(ROUNDS):
            started = time.perf_counter()
            search(hunt, numbers)
            middle = time.perf_counter()
            bare_loop(numbers)
            searching = min(searching, middle - started)
            bare = min(bare, time.perf_counter() - middle)
    ratio = bare / searching
    verdict = "" if ratio >= TARGET else ": MISSED"
    print(f"fuzzing small graphs / a bare loop: {ratio:.2f} (target >= {TARGET}{verdict})")
    print(f"  {len(numbers) / searching:.0f} and {len(numbers) / bare:.0f} graphs a second")


if __name__ == "__main__":
    main()
