"""Leaks made on purpose, to learn whether one driver's measures would show a real one."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from conformance.backends.scratch import scratch_folder
from conformance.core.earned.leaks import Kind
from conformance.core.engine.connection import Connection
from conformance.core.engine.leaks import PLANTED, WINDOWS, Plant, shortest_window
from conformance.core.engine.verdict import PASS, Mismatch, Verdict
from conformance.core.models import Graph, build_model
from conformance.core.spec import Case, actions, parse_case
from conformance.core.spec.case import walk

_MEMORY: tuple[Kind, ...] = ("native memory", "the caller's buffers")
_COUNTS: tuple[Kind, ...] = ("open files", "threads")
# An interpreter costs memory and time of its own, so a window's bytes come in a few large ones.
_MOST_BLOCKS, _LEAST_INTERPRETER = 16, 2**18
# Enough to stand out from the threads that a language's pool starts and ends.
_COUNTED_CYCLES = 8
# Loops fill a byte buffer at once, and nested arrays element by element.
_ROUTE_COSTS = {"byte-buffer": 0, "nested": 2}
_PROCESS_BYTES = 2**24


class Plants:
    """Each is tried once. A measure that shows a small leak also shows a larger one."""

    def __init__(self, backend: Connection) -> None:
        self._backend = backend
        self._is_counted = "allocations" in backend.driver.extensions
        self._route = min(backend.driver.routes, key=lambda each: _ROUTE_COSTS.get(each, 1))
        self._verdicts: dict[Plant, Verdict] = {}

    def confirm(self, case: Case) -> Verdict:
        """The verdict of a case that has seen no leak."""
        for step in walk(case.steps):
            if not isinstance(step.action, actions.Leak):
                continue
            for kind in (*_MEMORY, *_COUNTS):
                if (verdict := self._prove(kind, step.action)).mismatch:
                    return replace(verdict, step=step)
        return PASS

    def sees_threads(self) -> bool:
        return self._prove_count("threads").outcome != "unsupported"

    def _prove(self, kind: Kind, leak: actions.Leak) -> Verdict:
        if kind in _MEMORY:
            return self._tried(self._of_memory(kind, leak))
        return self._prove_count(kind)

    def _prove_count(self, kind: Kind) -> Verdict:
        if not self._backend.driver.remote:
            # The system's own counts are exact, once they are known to be of the driver.
            watched = self._tried(_plant("process", 1, _PROCESS_BYTES, windows=2))
            if watched.outcome != "unsupported":
                return watched
        return self._tried(_plant(kind, _COUNTED_CYCLES, 4, windows=2))

    def _of_memory(self, kind: Kind, leak: actions.Leak) -> Plant:
        cycles = shortest_window(leak, counts_allocations=self._is_counted)
        total = cycles * leak.bytes
        if kind == "native memory":
            cycles = min(max(total // _LEAST_INTERPRETER, 1), _MOST_BLOCKS)
        elif not leak.exact:
            cycles = min(cycles, _MOST_BLOCKS)
        # Resident memory can show a leak by luck, but hardly so many times in a row.
        windows = WINDOWS if self._is_counted else 2 * WINDOWS
        return _plant(kind, cycles, total // cycles, windows=windows, exact=leak.exact)

    def _tried(self, plant: Plant) -> Verdict:
        if any(_covers(tried, plant) for tried, got in self._verdicts.items() if got is PASS):
            return PASS
        verdict = self._verdicts.get(plant) or self._run(plant)
        if not verdict.failed:
            self._verdicts[plant] = verdict
        return verdict

    def _planted(self, plant: Plant, dtype: str) -> Verdict:
        backend = self._backend
        backend.restart()
        with scratch_folder() as folder:
            case = _case(plant, dtype, backend.driver.extensions, folder)
            verdict = backend.compute(case, self._route).verdict
        backend.restart()
        return verdict

    def _in_bytes(self, plant: Plant) -> Verdict | None:
        """A large buffer is safest in uint8, whose size no binding mistakes, if it takes those."""
        if plant.kind != "the caller's buffers" or self._route == "nested":
            return None
        verdict = self._planted(plant, "uint8")
        if verdict.code == "refused" and self._planted(plant, "uint8").code == "refused":
            return None
        return None if verdict.code in ("limit", "no-call") else verdict

    def _run(self, plant: Plant) -> Verdict:
        verdict = self._in_bytes(plant) or self._planted(plant, "float32")
        if verdict.mismatch is None:
            return PASS
        if verdict.failed:
            message = f"while a leak was planted, {verdict.mismatch.message}"
            return replace(verdict, mismatch=replace(verdict.mismatch, message=message))
        is_memory = plant.kind in _MEMORY
        size = f", {plant.cycles * plant.bytes:,} bytes a window," if is_memory else ""
        message = f"a planted leak of {plant.kind}{size} was not seen: {verdict.mismatch.message}"
        subject = "memory" if is_memory else plant.kind
        return Verdict("unsupported", None, Mismatch("unseen-leak", message, subject=subject))


def _plant(kind: Kind, cycles: int, size: int, *, windows: int, exact: bool = False) -> Plant:
    return Plant.model_construct(
        kind=kind, cycles=cycles, bytes=size, windows=windows, exact=exact, keep=True
    )


def _covers(seen: Plant, wanted: Plant) -> bool:
    is_smaller = seen.cycles * seen.bytes <= wanted.cycles * wanted.bytes
    return seen.kind == wanted.kind and is_smaller and seen.exact >= wanted.exact


def _case(plant: Plant, dtype: str, extensions: list[str], folder: Path) -> Case:
    # Just over a whole MiB, a buffer travels as a file.
    elements = plant.bytes // np.dtype(dtype).itemsize + 1
    is_given = plant.kind == "the caller's buffers"
    given = elements if is_given else 1
    model = folder / "plant.tflite"
    model.write_bytes(_copying_model(dtype, given) if is_given else _padding_model(elements))

    write = {"input": 0, "dtype": dtype, "shape": [given], "fill": 1}
    opening = {"model": str(model), "as": PLANTED}
    on = {"on": PLANTED}
    cycle: list[Any]
    if is_given:
        cycle = [{"write": {**write, "hold": PLANTED}}, "invoke"]
    elif plant.kind == "threads" and "thread" in extensions:
        cycle = [{"write": {**write, "thread": PLANTED}}, {"invoke": {"thread": PLANTED}}]
    elif plant.kind in _COUNTS and "plant" in extensions:
        cycle = [{"write": write}, "invoke"]
        plant = plant.model_copy(update={"asks": "thread" if plant.kind == "threads" else "file"})
    elif plant.kind == "open files":
        # TFLite keeps a model's file open.
        cycle = [{"open": {**opening, "from": "path"}}]
    else:
        cycle = [{"open": opening}, {"allocate": on}, {"write": write | on}, {"invoke": on}]

    leak = {"leak": {"cycles": 4, "bytes": 1, "steps": cycle}}
    steps = [{"open": str(model)}, "allocate", leak]
    case = parse_case({"id": "planted-leak", "title": "A planted leak", "steps": steps}, model)
    *before, block = case.steps
    return replace(case, steps=(*before, replace(block, action=plant)))


def _copying_model(dtype: str, length: int) -> bytes:
    graph = Graph()
    shape = graph.constant("shape", np.array([length], np.int32))
    copy = graph.output("copy", dtype, [length])
    graph.add("RESHAPE", [graph.input("given", dtype, [length]), shape], [copy])
    return build_model(graph)


def _padding_model(made: int) -> bytes:
    """Running it fills `made` floats inside the interpreter. Some bindings keep no outputs."""
    graph = Graph()
    padding = graph.constant("padding", np.array([[0, made - 1]], np.int32))
    padded = graph.tensor("padded", "float32", [made])
    graph.add("PAD", [graph.input("given", "float32", [1]), padding], [padded])
    index = graph.constant("index", np.array([0], np.int32))
    graph.add("GATHER", [padded, index], [graph.output("first", "float32", [1])])
    return build_model(graph)
