"""The audit's JSON. Later releases may add keys within a version; none is changed or removed."""

from typing import Literal

from conformance.core.earned.exits import Exit, exit_status
from conformance.core.earned.operators import leaves_unchecked
from conformance.core.results.faults import StoredFault
from conformance.core.results.model import Device, Part
from conformance.core.run_options import Delegate, Kernels, PrecisionName, RunOptions
from conformance.core.vocabulary import Effect

Verdict = Literal["right", "wrong", "partly checked", "unchecked"]
Whose = Literal["runtime", "conversion or inputs", "both", "unknown"]


class TensorInfo(Part):
    name: str
    dtype: str
    shape: list[int]
    role: Literal["input", "constant", "inner", "output"]


class KnownFault(Part):
    id: str
    summary: str
    versions: str
    """Those that are affected."""
    fixed: str | None = None
    """The releases from which on it is gone."""
    ordinary: bool | None = None
    """Whether ordinary inputs reach it."""


class MetTrigger(KnownFault):
    """A catalogued fault whose trigger the model meets, and which the samples did not set off."""

    reach: Literal["ordinary", "extreme"]
    """The values that would meet it in this model."""
    places: list[tuple[int, int]]


class Remedy(Part):
    """A change that was tried on the model, with the same samples."""

    change: str
    flags: list[str]
    outcome: Literal["works", "fails", "not tried"]
    detail: str = ""
    meets_expected: bool | None = None


class ExpectedOutput(Part):
    name: str
    met: bool
    samples: int
    largest_error: float | None = None
    least_cosine: float | None = None
    worst_sample: str | None = None
    new_nans: int = 0
    criteria: list[str] = []
    broken: dict[str, int] = {}
    """In how many samples each criterion did not hold."""


class Expectation(Part):
    """The outputs against the original model's."""

    met: bool
    whose: Whose | None = None
    outputs: list[ExpectedOutput]


class Finding(StoredFault):
    kind: Literal[Effect, "delegate refusal"]
    tensors: list[TensorInfo]
    error: float | None = None
    bound: float | None = None
    """Both are of the worst element, in steps if it is quantized. An infinite error is null."""
    known: KnownFault | None = None
    blame: Literal["runtime", "delegate", "binding"] = "runtime"
    rerun: str | None = None

    @property
    def title(self) -> str:
        named = zip(self.operators, self.places, strict=False)
        operators = " then ".join(f"{name} {place_name(*place)}" for name, place in named)
        where = {"delegate": ", on the delegate", "binding": ", by the binding"}.get(self.blame, "")
        return f"{self.kind} in {operators or 'the whole model'}{where}"

    @property
    def summary(self) -> str:
        return f"{self.title}: {self.message}"


class OperatorResult(Part):
    name: str
    place: tuple[int, int]
    status: Literal["right", "wrong", "unchecked"]
    excess: float | None = None
    """The largest error over bound. Null if that is infinite, or its own result was not seen."""
    reason: str | None = None
    """Why it is unchecked."""
    ran_on: Literal["gpu", "delegate", "cpu"] | None = None
    """Null without the GPU or a delegate, and where the runtime did not show it."""
    declined: str | None = None
    """Why the GPU or the delegate left it to the CPU."""
    precision: PrecisionName = "fp32"
    """That of the bounds to which it was held."""
    open_elements: int = 0
    """Those of its results, on all samples, that may hold anything and so were not judged."""


class Audit(Part):
    model: str
    sha256: str
    backend: str
    binding_version: str | None = None
    runtime_version: str | None = None
    kernels: Kernels | None = None
    threads: int | None = None
    delegate: Delegate | None = None
    precision: PrecisionName | None = None
    """These were asked for. Null is the binding's default."""
    device: Device | None = None
    samples: int
    verdict: Verdict
    operators: int
    checked: int
    weights: int | None = None
    """The elements of the constants that the operators take."""
    unchecked_weights: int | None = None
    """Those of them that an unchecked operator takes."""
    unchecked_operator_share: float | None = None
    unchecked_weight_share: float | None = None
    """Both are from 0 to 1."""
    allow_unchecked: list[str] = []
    """The names of the operators that may go unchecked."""
    findings: list[Finding]
    opened_only: list[Finding] = []
    """Faults of the runtime that the model shows only with further outputs. They fail nothing."""
    lost_values: str | None = None
    """The first operator whose values do not fit fp16, and how. It is among the gaps too."""
    gaps: list[str] = []
    """Why the graph as it is, with nothing opened, could not be checked."""
    gap_operators: dict[str, list[str]] = {}
    """For each of those gaps that certain operators cause, their names."""
    warnings: list[str] = []
    results: list[OperatorResult] = []
    ran: bool = True
    """False if the backend cannot run the model, or a signature, as it is."""
    min_runtime_version: str | None = None
    remedies: list[Remedy] = []
    triggers: list[MetTrigger] = []
    expected: Expectation | None = None

    @property
    def misses_expected(self) -> bool:
        return self.expected is not None and not self.expected.met

    @property
    def options(self) -> RunOptions:
        return RunOptions(self.kernels, self.threads, self.precision, self.delegate)

    @property
    def unchecked(self) -> list[OperatorResult]:
        return [result for result in self.results if result.status == "unchecked"]

    @property
    def causes_of_gaps(self) -> list[list[str]]:
        """For each thing that went unchecked, the names of the operators that cause it."""
        causes = [[result.name] for result in self.unchecked]
        causes += [self.gap_operators.get(gap, []) for gap in self.gaps]
        return causes if self.operators else [[]]

    @property
    def leaves_unchecked(self) -> bool:
        """Beyond what was allowed."""
        return leaves_unchecked(self.causes_of_gaps, self.allow_unchecked)

    @property
    def passes(self) -> bool:
        return not (self.findings or self.misses_expected or self.leaves_unchecked)


class NotAudited(Part):
    model: str
    backend: str | None = None
    message: str


class AuditReport(Part):
    version: Literal[1]
    tool_version: str
    complete: bool = True
    """False if it was interrupted."""
    audits: list[Audit]
    errors: list[NotAudited] = []

    @property
    def status(self) -> Exit:
        return exit_status(
            wrong=any(audit.findings or audit.misses_expected for audit in self.audits),
            unchecked=any(audit.leaves_unchecked for audit in self.audits),
            set_up_failed=bool(self.errors),
            interrupted=not self.complete,
        )

    @property
    def passes(self) -> bool:
        return self.status is Exit.RIGHT


def place_name(subgraph: int, position: int) -> str:
    return f"#{position} of subgraph {subgraph}" if subgraph else f"#{position}"
