"""Sequences that crash or hang a careless binding. Run this module with their names.

NAME=COUNT says how often one is to repeat.
"""

import contextlib
import gc
import itertools
import multiprocessing
import signal
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import psutil
import pytest

from conformance.core.models import Graph, build_model
from reference_binding import (
    ArgumentValueError,
    Interpreter,
    Model,
    Options,
    StateError,
    Status,
    StatusError,
    TFLiteError,
)
from tests.reference_binding import models
from tests.reference_binding.models import floats

MEGABYTE = 2**20


def started_slow_interpreter(options=None):
    interpreter = Interpreter(models.slow(), options, xnnpack=False)
    interpreter.run(np.ones((256, 256), np.float32))
    return interpreter


def model_source_changes():
    table = np.arange(100_000, dtype=np.float32)
    content = bytearray(models.lookup(table))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.tflite")
        path.write_bytes(content)
        interpreters = [Interpreter(path), Interpreter(content)]
        path.write_bytes(b"")
    content[:] = bytes(len(content))
    content.clear()
    for interpreter in interpreters:
        assert interpreter.run([5, 99_999])[0].tolist() == [5, 99_999]


def objects_dropped_in_every_order():
    content = models.affine()
    for order in itertools.permutations(["model", "interpreter", "tensor", "runner", "view"]):
        held = {"model": Model(content)}
        held["interpreter"] = Interpreter(held["model"])
        held["interpreter"].run(floats(1, 2))
        held["tensor"] = held["interpreter"].outputs[0]
        held["runner"] = held["interpreter"].signatures["triple"]
        held["view"] = held["tensor"].view()[1:]
        for name in order:
            del held[name]
            assert "view" not in held or held["view"].tolist() == [5]
            assert "tensor" not in held or held["tensor"].name == "y"
            assert "runner" not in held or held["runner"](value=[1])["result"].tolist() == [4]


def finalizer_in_a_cycle_uses_the_interpreter():
    results = []

    class User:
        def __del__(self):
            results.append(self.interpreter.run([1, 2])[0].tolist())
            results.append(Interpreter(self.model).run([0])[0].tolist())

    model = Model(models.affine())
    interpreter = Interpreter(model)
    user = User()
    user.model, user.interpreter, user.cycle = model, interpreter, user
    del user, model, interpreter
    gc.collect()
    assert results == [[3, 5], [1]]


def close_during_invoke():
    interpreter = started_slow_interpreter()
    endings = []

    def work():
        try:
            while True:
                interpreter.invoke()
                assert interpreter.outputs[0].read().min() == 1
        except Exception as error:
            endings.append(type(error))

    worker = threading.Thread(target=work)
    worker.start()
    time.sleep(0.02)
    interpreter.close()
    worker.join()
    assert endings == [StateError]


def threads_share_an_interpreter():
    interpreter = Interpreter(models.affine())
    right = []

    def work(size):
        x = np.full(size, size, np.float32)
        right.append(all(np.array_equal(interpreter.run(x)[0], 2 * x + 1) for _ in range(100)))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    workers = [threading.Thread(target=work, args=(size,)) for size in (1, 1000, 50_000)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    sys.setswitchinterval(interval)
    assert right == [True] * 3


def cancel_during_invoke():
    """This can only pass if invoke releases the GIL: a cancel between invokes does nothing."""
    interpreter = started_slow_interpreter(Options(cancellable=True))
    done = threading.Event()

    def cancel():
        while not done.wait(0.001):
            interpreter.cancel()

    def invoke_repeatedly():
        for _ in range(100):
            interpreter.invoke()

    canceller = threading.Thread(target=cancel, daemon=True)
    canceller.start()
    with pytest.raises(StatusError) as raised:
        invoke_repeatedly()
    done.set()
    canceller.join()
    assert raised.value.status == Status.CANCELLED
    with pytest.raises(StateError):
        interpreter.outputs[0].read()
    interpreter.invoke()
    assert interpreter.outputs[0].read().min() == 1


def close_from_a_signal_handler():
    interpreter = started_slow_interpreter()
    signal.signal(signal.SIGINT, lambda *_: interpreter.close())
    threading.Timer(0.02, signal.raise_signal, [signal.SIGINT]).start()

    def invoke_repeatedly():
        for _ in range(1000):
            interpreter.invoke()

    with pytest.raises(StateError, match="closed"):
        invoke_repeatedly()


def every(seconds, handler):
    signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, seconds, seconds)


def mixed_calls(interpreter, step):
    """Fast paths, slow ones and a resize."""
    x = np.full(2 + step % 2 * 700, step, np.float32)
    assert interpreter.run(x)[0].tolist() == (2 * x + 1).tolist()
    for _ in range(8):
        assert interpreter.run(x)[0][-1] == 2 * step + 1
        interpreter.inputs[0].write(x)
        interpreter.invoke()
        assert interpreter.outputs[0].read()[-1] == 2 * step + 1


def interrupted_anywhere(attempts):
    interpreter, armed = Interpreter(models.affine()), []

    def interrupt(_, frame):
        # A finalizer would swallow it.
        if armed and "reference_binding" in frame.f_code.co_filename and armed.pop():
            raise KeyboardInterrupt

    every(0.000137, interrupt)
    for attempt in range(attempts):
        with contextlib.suppress(KeyboardInterrupt):
            armed.append(True)
            for step in itertools.count(attempt):
                mixed_calls(interpreter, step)
        other = threading.Thread(target=interpreter.allocate, daemon=True)
        other.start()
        other.join(20)
        assert not other.is_alive()
    signal.setitimer(signal.ITIMER_REAL, 0)


def run_from_a_signal_handler():
    interpreter, refusals = Interpreter(models.affine()), []

    def run_too(*_):
        try:
            assert interpreter.run(np.ones(5, np.float32))[0].tolist() == [3] * 5
        except StateError as error:
            refusals.append(str(error))

    every(0.003, run_too)
    for step in itertools.takewhile(lambda _: len(refusals) < 100, itertools.count()):
        x = np.full(2 + step // 50 % 2 * 700, step, np.float32)
        assert interpreter.run(x)[0].tolist() == (2 * x + 1).tolist()
    signal.setitimer(signal.ITIMER_REAL, 0)
    assert all("already in a call" in refusal for refusal in refusals)


def a_loop_of_fast_calls_lets_other_threads_in():
    interpreter = started_slow_interpreter()

    def invoke_until_closed():
        with contextlib.suppress(StateError):
            while True:
                interpreter.invoke()

    looping = threading.Thread(target=invoke_until_closed)
    looping.start()
    time.sleep(0.05)
    interpreter.close()
    looping.join()


def forked_child():
    x = np.ones((256, 256), np.float32)
    usable = [Interpreter(models.slow(depth=2), xnnpack=xnnpack) for xnnpack in (False, True)]
    threaded, busy = Interpreter(models.slow(depth=2), threads=2), started_slow_interpreter()
    for interpreter in (*usable, threaded):
        interpreter.run(x)
    invoking = threading.Thread(target=busy.invoke)
    invoking.start()
    while not busy._turn.is_with_another_thread():
        time.sleep(0)

    def child():
        for interpreter in (*usable, Interpreter(models.slow(depth=2), threads=2)):
            assert interpreter.run(x)[0].min() == 1
        for interpreter, cause in ((threaded, "threads of its own"), (busy, "in use")):
            with pytest.raises(StateError, match=f"{cause}.*forked"):
                interpreter.run(x)
            interpreter.close()

    process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
    process.start()
    process.join(60)
    assert process.exitcode == 0
    assert threaded.run(x)[0].min() == 1


def close_while_a_value_is_converted():
    interpreter = Interpreter(models.affine())
    interpreter.allocate()

    class Closes:
        def __array__(self, dtype=None, copy=None):
            interpreter.close()
            return floats(1, 2)

    with pytest.raises(StateError, match="closed"):
        interpreter.inputs[0].write(Closes())


def exit_during_invoke():
    interpreter = started_slow_interpreter()

    def work():
        while True:
            interpreter.invoke()

    threading.Thread(target=work, daemon=True).start()
    time.sleep(0.02)


def high_rank_under_xnnpack():
    interpreter = Interpreter(models.affine())
    interpreter.allocate()
    with pytest.raises(ArgumentValueError, match="XNNPACK"):
        interpreter.resize_input(0, [1] * 30)
    assert interpreter.run([1])[0].tolist() == [3]
    for xnnpack in (True, False):
        fresh = Interpreter(models.affine(), xnnpack=xnnpack)
        assert fresh.run(np.ones([1] * 30, np.float32))[0].item() == 3


def damaged_models():
    content = models.affine()
    # The last few bytes are only padding.
    for size in range(0, len(content) - 16, 7):
        with pytest.raises(TFLiteError):
            Interpreter(content[:size])
    ran = 0
    for at in range(len(content)):
        damaged = bytearray(content)
        damaged[at] ^= 0xFF
        with contextlib.suppress(TFLiteError), Interpreter(damaged, xnnpack=False) as interpreter:
            assert repr(interpreter)
            interpreter.run([1, 2])
            for runner in interpreter.signatures.values():
                runner(value=[1, 2])
            ran += 1
    assert 0 < ran < len(content)


def out_of_memory():
    import resource

    graph = Graph()
    a, b = graph.input("a", "float32", [1, 1]), graph.input("b", "float32", [1, 1])
    outer = graph.tensor("outer", "float32", [1, 1])
    graph.add("ADD", [a, b], [outer])
    graph.add("MUL", [outer, outer], [graph.output("y", "float32", [1, 1])])
    interpreters = {on: Interpreter(build_model(graph), xnnpack=on) for on in (True, False)}
    limit = psutil.Process().memory_info().vms + 512 * MEGABYTE
    resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
    for xnnpack, interpreter in interpreters.items():
        with pytest.raises(ArgumentValueError, match="not enough memory"):
            interpreter.resize_input(0, [2**30])
        assert interpreter.run([[1]], [[2]])[0].item() == 9
        with pytest.raises(StatusError, match="out of memory"):
            interpreter.run(np.ones((20_000, 1), np.float32), np.ones((1, 20_000), np.float32))
        if xnnpack:
            with pytest.raises(StateError, match="closed"):
                interpreter.run([[1]], [[2]])
        else:
            assert interpreter.run([[1]], [[2]])[0].item() == 9
        interpreter.close()


def growth(cycle, warm_up, cycles):
    """The growth in resident memory, with no help from the cycle collector."""
    process = psutil.Process()
    gc.disable()
    for _ in range(warm_up):
        cycle()
    before = process.memory_info().rss
    for _ in range(cycles):
        cycle()
    return process.memory_info().rss - before


def open_run_close_cycles(cycles):
    content, x = models.affine(), floats(1, 2)

    def cycle():
        with Interpreter(content) as interpreter:
            interpreter.run(x)
            interpreter.signatures["triple"](value=x)

    assert growth(cycle, min(300, cycles // 5), cycles) < MEGABYTE / 2


def large_models_are_freed():
    content = models.lookup(np.ones(2 * MEGABYTE, np.float32))
    closed = []

    def cycle():
        Interpreter(content).run([0, 1])
        with Model(content) as model, Interpreter(model) as interpreter:
            interpreter.run([0, 1])
            view = interpreter.outputs[0].view()
            closed.append((model, interpreter, interpreter.outputs[0]))
        assert view.tolist() == [1, 1]

    assert growth(cycle, 5, 30) < 3 * len(content)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        print(argument, flush=True)
        name, *count = argument.split("=")
        globals()[name](*map(int, count))
