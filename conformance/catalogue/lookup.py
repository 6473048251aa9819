"""Which faults a runtime has, and which of them explains a case or a group of operators."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from conformance.catalogue.fault import Effect, Fault, all_faults
from conformance.catalogue.runtimes import Runtime
from conformance.catalogue.site import Site, UnknownValuesError
from conformance.elements import Array
from conformance.models.graph import Graph, Operator, Tensor


@dataclass(frozen=True)
class KnownCase:
    """A bundled case that a runtime may fail."""

    case_id: str
    fault: Fault
    certain: bool
    """It failed every time that this release was measured."""


@cache
def faults_of(runtime: Runtime) -> tuple[Fault, ...]:
    """Those that it has, or may have since it was not measured."""
    return tuple(fault for fault in all_faults() if fault.presence(runtime) != "absent")


def known_cases(runtime: Runtime) -> list[KnownCase]:
    return [
        KnownCase(case_id, fault, fault.presence(runtime) == "certain" and not fault.unstable)
        for fault in faults_of(runtime)
        for case_id in fault.cases
    ]


def fault_of_case(case_id: str) -> Fault | None:
    return _by_case().get(case_id)


@cache
def _by_case() -> dict[str, Fault]:
    return {case_id: fault for fault in all_faults() for case_id in fault.cases}


def matching_fault(
    graph: Graph,
    operators: Iterable[Operator],
    values: Mapping[Tensor, Array],
    runtime: Runtime,
    kernels: str | None,
    effect: Effect | None = None,
    *,
    open_only: bool = False,
    subgraphs: Sequence[Graph] = (),
) -> Fault | None:
    """The first fault of the runtime that one of the operators triggers.

    `kernels` is None for a binding's default. `open_only` leaves out what an upgrade cures.
    """
    by_operator = _by_operator(runtime, kernels)
    for operator in operators:
        for fault in by_operator.get(operator.name, ()):
            if (effect and not _can_cause(fault, effect)) or (open_only and fault.cured):
                continue
            try:
                if fault.trigger.holds(Site(graph, operator, values, subgraphs)):
                    return fault
            except UnknownValuesError:
                continue
    return None


def _can_cause(fault: Fault, effect: Effect) -> bool:
    # A stray read or write can end in any way.
    return effect in fault.effects or fault.unstable


@cache
def _by_operator(runtime: Runtime, kernels: str | None) -> dict[str, list[Fault]]:
    # XNNPACK leaves to the builtin kernels whatever it does not take.
    running = {kernels} if kernels in ("builtin", "reference") else {"xnnpack", "builtin"}
    faults = [fault for fault in faults_of(runtime) if running.intersection(fault.kernels)]
    by_operator: dict[str, list[Fault]] = {}
    for fault in sorted(faults, key=lambda fault: kernels not in fault.kernels):
        for name in fault.trigger.operators:
            by_operator.setdefault(name, []).append(fault)
    return by_operator
