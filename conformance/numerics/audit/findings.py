"""From a fault to what the report says of it."""

import math
import re
from pathlib import Path
from typing import Literal

from conformance.core import catalogue
from conformance.core.engine.session import Session
from conformance.core.engine.withheld import withheld
from conformance.core.errors import ConformanceError
from conformance.core.models import Graph, Tensor
from conformance.core.settings import command_line
from conformance.numerics.audit.faults import Fault
from conformance.numerics.audit.results import Finding, KnownFault, TensorInfo
from conformance.numerics.audit.saving import save_fault
from conformance.numerics.audit.walk import Walk
from conformance.numerics.triggers.matching import matching_fault

_LONGEST_STEM = 100


def finding_of(fault: Fault, session: Session, model: Path, out: Path | None) -> Finding:
    spec = rerun = None
    if out is not None:
        spec = _save(fault, model, out)
        rerun = command_line(
            "run", str(spec.absolute()), *session.settings.rerun_arguments(session.choice)
        )
    deviation = fault.deviation
    return Finding(
        kind=fault.kind,
        operators=fault.operators,
        places=[*fault.places, *sorted(fault.elsewhere)],
        tensors=_tensors(fault),
        message=fault.message,
        error=finite(deviation.error) if deviation else None,
        bound=finite(deviation.bound) if deviation else None,
        blame=blame_for(fault, session),
        known=_known(fault, session),
        spec=spec.as_posix() if spec else None,
        rerun=rerun,
        lacks=list(fault.lacks),
    )


def blame_for(fault: Fault, session: Session) -> Literal["runtime", "delegate", "binding"]:
    graph = fault.subject.graph
    made = {tensor for each in fault.culprits for tensor in each.outputs} or graph.outputs
    if fault.kind in ("wrong values", "wrong shape", "refusal") and not fault.lacks_code:
        outputs = set(graph.outputs).intersection(made)
        if outputs & withheld(session, graph, fault.options):
            return "binding"
    return "delegate" if fault.options.delegate else "runtime"


def finite(number: float | None) -> float | None:
    """JSON has no infinity."""
    return number if number is not None and math.isfinite(number) else None


def _save(fault: Fault, model: Path, out: Path) -> Path:
    name = re.sub(r"[^A-Za-z0-9._-]+", "-", model.stem).strip(".-")[:_LONGEST_STEM] or "model"
    where = [str(place.position) for place in fault.places[-1:]]
    try:
        return save_fault(fault, out, "-".join([name, *where]))
    except OSError as error:
        raise ConformanceError(f"cannot write a finding to {out}: {error.strerror}") from error


def _known(fault: Fault, session: Session) -> KnownFault | None:
    if fault.lacks_code:
        return None
    graph, runtime = fault.subject.graph, session.runtime
    values = Walk(fault.graphs).activations(fault.steps[-1], {})
    known = matching_fault(
        graph, fault.culprits, values, runtime, fault.options, fault.effect, subgraphs=fault.graphs
    )
    return known_fault(known) if known else None


def known_fault(known: catalogue.Fault) -> KnownFault:
    return KnownFault(
        id=known.id,
        summary=known.summary,
        versions=known.describe_versions(),
        fixed=known.describe_fixes(),
        ordinary=known.ordinary,
    )


def _tensors(fault: Fault) -> list[TensorInfo]:
    graph = fault.subject.graph
    involved = (t for each in fault.culprits for t in (*each.inputs, *each.outputs) if t)
    return [
        TensorInfo(
            name=tensor.name or "",
            dtype=tensor.dtype,
            shape=list(tensor.shape),
            role=_role(tensor, graph),
        )
        for tensor in dict.fromkeys(involved)
    ]


def _role(tensor: Tensor, graph: Graph) -> Literal["input", "constant", "inner", "output"]:
    if tensor.data is not None:
        return "constant"
    if tensor in graph.inputs:
        return "input"
    return "output" if tensor in graph.outputs else "inner"
