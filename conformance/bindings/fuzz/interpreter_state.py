"""A small model of an interpreter: what has been done to it, and so what it must give."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from conformance.bindings.fuzz.elementwise import Shape
from conformance.core.elements import Array


@dataclass(frozen=True)
class Subject:
    """A bundled model and its oracle. A stateful one also takes its previous output."""

    file: str
    hazard: str | None
    dtype: str
    shape: Shape
    input_count: int
    oracle: Callable[[list[Array], Array], Array]
    stateful: bool = False


ADD_ONE = Subject("add_one.bin", None, "float32", (4,), 1, lambda x, _: x[0] + 1)
SUBTRACT = Subject("subtract.bin", "two-inputs", "float32", (4,), 2, lambda x, _: x[0] - x[1])
LOOKUP = Subject("lookup.bin", "weights", "int32", (4,), 1, lambda x, _: x[0] + 0.5)
RUNNING_SUM = Subject("rnn.bin", "variables", "float32", (1, 2), 1, lambda x, s: x[0] + s, True)
SUBJECTS = (ADD_ONE, SUBTRACT, LOOKUP, RUNNING_SUM)

_LOOKUP_ENTRIES = 8


@dataclass
class InterpreterState:
    name: str
    subject: Subject
    shape: Shape
    allocated: bool = False
    closed: bool = False
    model_released: bool = False
    written: dict[int, Array] = field(default_factory=dict)
    result: Array | None = None
    """What a read must give now; None where the contract says nothing."""
    memory: Array = field(default_factory=lambda: np.zeros(()))
    thread: str | None = None
    """Where its calls are made for now, if not on the main thread."""

    @property
    def ready(self) -> bool:
        return self.allocated and len(self.written) == self.subject.input_count

    def step(self, verb: str, **arguments: Any) -> dict[str, Any]:
        elsewhere = {"thread": self.thread} if self.thread else {}
        return {verb: {"on": self.name, **elsewhere, **arguments}}

    def forget_data(self) -> None:
        self.written, self.result = {}, None

    def values(self, seed: int, shape: Shape | None = None) -> Array:
        shape = self.shape if shape is None else shape
        ramp = np.arange(np.prod(shape, dtype=int)).reshape(shape) + seed
        within = ramp % _LOOKUP_ENTRIES if self.subject is LOOKUP else ramp
        return np.asarray(within, self.subject.dtype)

    def writing(self, position: int, values: Array) -> dict[str, Any]:
        return self.step("write", input=position, dtype=self.subject.dtype, values=values.tolist())

    def write(self, position: int, seed: int) -> dict[str, Any]:
        self.written[position], self.result = self.values(seed), None
        return self.writing(position, self.written[position])

    def invoke(self) -> dict[str, Any]:
        inputs = [self.written[position] for position in sorted(self.written)]
        self.memory = self.result = self.subject.oracle(inputs, self.memory)
        return self.step("invoke")

    def read(self, **arguments: Any) -> dict[str, Any]:
        assert self.result is not None
        expected = {"values": self.result.tolist()}
        return self.step("read", output=0, **arguments) | {"expect": expected}

    def run(self, seed: int) -> list[Any]:
        """Whatever it takes, from here, to get a right result."""
        steps = [] if self.allocated else [self.step("allocate")]
        self.allocated = True
        steps += [self.write(at, seed * (at + 1) + at) for at in range(self.subject.input_count)]
        return [*steps, self.invoke(), self.read()]

    def run_elsewhere(self, seed: int) -> list[Any]:
        """A run whose later calls, from some point on, are made on another thread."""
        first = [] if self.allocated else [self.step("allocate")]
        self.allocated = True
        if seed % 2:
            first += [self.write(at, seed + at) for at in range(self.subject.input_count)]
        self.thread = f"worker{seed % 3}"
        rest = [self.invoke(), self.read()] if seed % 2 else self.run(seed)
        self.thread = None
        return first + rest

    def runs_from_one_buffer(self, seed: int, name: str) -> list[Any]:
        """Two runs, all of whose inputs come from one buffer that is changed in place."""
        steps = self.run(seed) + self.run(seed + 1)
        first, *later = (step["write"] for step in steps if "write" in step)
        first["hold"] = name
        for write in later:
            write["reuse"] = name
        return steps

    def read_as_another_type(self, seed: int) -> dict[str, Any]:
        """It may be refused or converted. Every result here is exact in each of these types."""
        dtype = ("float64", "int32", "int64")[seed % 3 if self.subject is not LOOKUP else 0]
        read = self.read(dtype=dtype)
        read["expect"]["dtype"] = dtype
        return {"attempt": [read]}
