"""The JSON report. Later releases may add keys within a version; none is changed or removed."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from conformance.core.protocol.declarations import Impossible, Limit, Precondition
from conformance.core.run_options import Delegate, Kernels, PrecisionName
from conformance.core.vocabulary import (
    Blame,
    FailureKind,
    InterpreterState,
    Level,
    Misuse,
    Outcome,
    ReasonCode,
)

FORMAT_VERSION = 1


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Device(Part):
    """What a run showed, whatever was asked for."""

    adapter: str | None = None
    """The GPU, as its driver names it."""
    precision: PrecisionName | None = None

    @property
    def in_words(self) -> str:
        where = [f"on {self.adapter}"] if self.adapter else []
        return " ".join([*where, f"in {self.precision or 'an unknown precision'}"])


class BackendInfo(Part):
    name: str
    """As results name it: `litert`, `litert==2.1.0`, or a driver's name."""
    binding: str
    binding_version: str | None = None
    runtime_version: str | None = None
    library: str | None = None
    library_sha256: str | None = None
    capabilities: dict[str, list[str]]
    """The driver's `ops`, `routes` and `features`."""
    notes: str | None = None
    kernels: Kernels | None = None
    """Those that were asked for, where a case does not choose."""
    delegate: Delegate | None = None
    device: Device | None = None
    """With the GPU, or a precision that was asked for."""
    platform: str | None = None
    limits: list[Limit] = []
    preconditions: list[Precondition] = []
    impossible: list[Impossible] = []


class StepInfo(Part):
    number: int
    depth: int
    """How many blocks the step is inside."""
    line: int
    verb: str
    text: str
    expect: str | None = None
    arguments: dict[str, Any] = {}
    """By their names in a spec, with `on` and `as` filled in, and buffers without elements."""
    may_refuse: bool = False
    """The step, or an `attempt` around it, allows a refusal."""
    passes_nan: bool = False
    """One of its buffers holds a NaN."""
    state: InterpreterState | None = None
    """Of the step's interpreter, just before the step."""
    misuses: list[Misuse] = []
    """What is wrong with the call, the gravest first."""


class TensorInfo(Part):
    name: str
    dtype: str
    shape: list[int]


class ModelInfo(Part):
    file: str
    """As `open` steps name it in their arguments."""
    inputs: list[TensorInfo]
    outputs: list[TensorInfo]
    signatures: dict[str, int] = {}
    """The subgraph that each signature runs."""


class CaseInfo(Part):
    title: str
    why: str | None = None
    file: str
    line: int
    steps: list[StepInfo]
    models: list[ModelInfo] = []

    def step(self, number: int | None) -> StepInfo | None:
        return next((step for step in self.steps if step.number == number), None)

    def has_steps_of(self, other: "CaseInfo") -> bool:
        mine, others = ([(s.text, s.expect) for s in case.steps] for case in (self, other))
        return mine == others


class DifferingElement(Part):
    index: list[int]
    expected: str
    observed: str


class Difference(Part):
    count: int
    total: int
    first: list[DifferingElement]


class ObservedTensor(Part):
    """Small tensors are in `data` or `strings` (base64), large ones in `file` if they were kept."""

    name: str
    dtype: str
    shape: list[int]
    quantized: bool = False
    sha256: str
    data: str | None = None
    strings: list[str] | None = None
    file: str | None = None
    """Raw little-endian elements; a relative path starts at the report's folder."""


class Observation(Part):
    """What a step gave, where the spec allows more than one thing. Other steps have none."""

    step: int
    refused: bool = False
    message: str | None = None
    fields: dict[str, Any] = {}
    tensors: list[ObservedTensor] = []


class Cost(Part):
    """How long one kind of call took on a large tensor, at best."""

    call: str
    bytes: int
    seconds: float
    copies: float
    """That time, in plain copies of as many bytes."""
    smaller_bytes: int | None = None
    growth: float | None = None
    """That time, over the time on `smaller_bytes`."""
    slow: bool = False
    """It is worth a look. It fails nothing."""


class Result(Part):
    id: str
    backend: str
    route: str
    level: Level
    outcome: Outcome
    kind: FailureKind | None = None
    code: ReasonCode | None = None
    subject: str | None = None
    """What the code is about: a field, an output, what leaked, a feature, a limit or a misuse."""
    refusal: str | None = None
    """The binding's own message, where the deciding step was refused."""
    exit: str | None = None
    """How a crashed driver ended: the name of a signal, or a status."""
    blame: Blame | None = None
    """Whose the failure is. Every failed result has one, unless its model is the wrong file."""
    fault: str | None = None
    """The catalogued fault of the runtime that this is."""
    misuse: Misuse | None = None
    """The misuse that the failure follows from, if any."""
    documented: str | None = None
    """Where the binding states the limit, or tells its users to avoid the misuse."""
    known: bool = False
    """A known-failures entry covers this outcome."""
    unstable: bool = False
    reason: str | None = None
    """The reason that the entry for this case gives, even where the outcome surprises it."""
    surprise: str | None = None
    """How the outcome contradicts that entry."""
    fails_run: bool = False
    step: int | None = None
    """The number of the step that decided the outcome; for a misuse, the misused call."""
    seen_at: int | None = None
    """The step where a wrongly accepted misuse showed, if that is another."""
    message: str | None = None
    expected: str | None = None
    observed: str | None = None
    difference: Difference | None = None
    observations: list[Observation] = []
    costs: list[Cost] = []
    stderr: str | None = None
    rerun: str = ""
    seconds: float = 0

    @property
    def key(self) -> str:
        return f"{self.id}@{self.route}"

    @property
    def area(self) -> str:
        return self.id.partition("/")[0]

    @property
    def failed(self) -> bool:
        return self.outcome not in ("pass", "unsupported")


class Incident(Part):
    """A failure that did not recur in a fresh process, or a bad exit after the last reply."""

    backend: str
    message: str
    case: str | None = None
    """The `id@route` that failed in the shared process and passed alone, if one did."""
    code: ReasonCode | None = None
    """Of that failure, or `exit` for a bad exit."""
    ran_before: list[str]
    """The cases that the process had run, as `id@route`."""
    stderr: str | None = None
    known: bool = False
    reason: str | None = None


class Report(Part):
    version: Literal[1]
    tool_version: str
    complete: bool = True
    """False if the run was interrupted or stopped early."""
    backends: list[BackendInfo]
    cases: dict[str, CaseInfo]
    results: list[Result]
    incidents: list[Incident] = []
    problems: list[str] = []
    """What else fails the run, such as a stale known failure or a backend that judged nothing."""

    @property
    def conforms(self) -> bool:
        return (
            self.complete
            and not self.problems
            and all(incident.known for incident in self.incidents)
            and not any(result.fails_run for result in self.results)
        )
