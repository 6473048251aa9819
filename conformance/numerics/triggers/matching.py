"""Which catalogued fault a group of operators triggers."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import numpy as np

from conformance.core.catalogue.fault import Fault, Trigger
from conformance.core.catalogue.lookup import faults_of
from conformance.core.catalogue.runtimes import Runtime
from conformance.core.elements import Array
from conformance.core.models.graph import Graph, Operator, Tensor
from conformance.core.run_options import RunOptions
from conformance.core.vocabulary import Effect
from conformance.numerics.triggers.conditions import CONDITIONS, graphs
from conformance.numerics.triggers.site import Site, UnknownValuesError


def holds(trigger: Trigger, site: Site) -> bool:
    if site.name not in trigger.operators:
        return False
    if trigger.types and site.main_types.isdisjoint(trigger.types):
        return False
    # Infinities and NaN are what many conditions look for.
    with np.errstate(invalid="ignore", over="ignore"):
        return trigger.when is None or bool(CONDITIONS[trigger.when](site))


def needs_graph(fault: Fault) -> bool:
    """No operator shows it alone."""
    return hasattr(graphs, fault.trigger.when or "")


def matching_fault(
    graph: Graph,
    operators: Iterable[Operator],
    values: Mapping[Tensor, Array],
    runtime: Runtime,
    options: RunOptions,
    effect: Effect | None = None,
    *,
    open_only: bool = False,
    subgraphs: Sequence[Graph] = (),
) -> Fault | None:
    """The first fault of the runtime that one of the operators triggers.

    `open_only` leaves out what an upgrade cures.
    """
    if options.delegate:
        # The catalogue is of the runtime's kernels, and excuses no other maker's.
        return None
    by_operator = faults_by_operator(runtime, options)
    for operator in operators:
        for fault in by_operator.get(operator.name, ()):
            if (effect and not _can_cause(fault, effect)) or (
                open_only and fault.is_cured_for(runtime)
            ):
                continue
            try:
                if holds(fault.trigger.on(runtime), Site(graph, operator, values, subgraphs)):
                    return fault
            except UnknownValuesError:
                continue
    return None


def _can_cause(fault: Fault, effect: Effect) -> bool:
    # A stray read or write can end in any way.
    return effect in fault.effects or fault.unstable


@cache
def faults_by_operator(runtime: Runtime, options: RunOptions) -> dict[str, list[Fault]]:
    faults = [
        fault
        for fault in faults_of(runtime)
        if runtime.is_micro or options.running.intersection(fault.kernels)
    ]
    by_operator: dict[str, list[Fault]] = {}
    for fault in sorted(faults, key=lambda fault: options.kernels not in fault.kernels):
        for name in fault.trigger.operators:
            by_operator.setdefault(name, []).append(fault)
    return by_operator
