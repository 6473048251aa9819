"""The audit of one model file on one backend."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from conformance.core.elements import Array
from conformance.core.engine.session import Session
from conformance.core.errors import ConformanceError, SetupError
from conformance.core.limits import MIB
from conformance.core.models import Graph, read_model
from conformance.core.models.outside_arena import sized_late
from conformance.core.run_options import UNCHOSEN, RunOptions
from conformance.numerics.audit.examination import Examination, lay_on_cpu
from conformance.numerics.audit.faults import Fault
from conformance.numerics.audit.findings import finding_of, finite
from conformance.numerics.audit.lacks import with_refusals_as_one
from conformance.numerics.audit.placing import Placing, lost_values, place_on_delegate, placed
from conformance.numerics.audit.results import Audit, Finding, OperatorResult, Verdict
from conformance.numerics.audit.runner import Runner
from conformance.numerics.audit.subject import Subject
from conformance.numerics.audit.weights import weights_of
from conformance.numerics.audit.wiring import called
from conformance.numerics.samples import Sample, Samples

# A batch of samples is run several times, each on one interpreter. These bound its memory; a
# stateful model gets longer ones, since its state starts anew with each.
_BATCH_SAMPLES, _BATCH_BYTES, _LEAST_BATCH = 8, 2 * MIB, 2
_STATEFUL_FACTOR = 8

_NOT_SEEN = "nothing that could be checked depends on it"
_NOT_RUN = "neither the main graph nor a signature runs its subgraph"

Progress = Callable[[int], None]
"""Is told how many samples are done."""


class Audited(NamedTuple):
    audit: Audit
    faults: Sequence[Fault]
    """Those of its findings."""
    options: RunOptions


def audit_model(session: Session, path: Path, samples: Samples, **how: Any) -> Audit:
    return audited(session, path, samples, **how).audit


def audited(
    session: Session,
    path: Path,
    samples: Samples,
    *,
    options: RunOptions = UNCHOSEN,
    out: Path | None = None,
    progress: Progress | None = None,
    allow_unchecked: Collection[str] = (),
    to_the_end: bool = False,
) -> Audited:
    """Findings are saved under `out`. Raises ConformanceError if the model or a sample is bad.

    `to_the_end` ends the driver's process too, since spoiled memory may show only then.
    """
    model, earlier = Subject.of_model(file := read_model(path)), len(session.incidents)
    try:
        with Runner(session, options) as runner:
            asked, users = runner.options, bool(samples.request.inputs)
            placing = placed(runner, model, [sample.main for sample in islice(samples, 1)])
            model = placing.model
            # What follows a late size may be refused as an output, if it is not as declared.
            as_is = asked.on_gpu or bool(runner.withheld(model) & sized_late(model.graph))
            examination = Examination(runner, model, users_samples=users, as_is=as_is)
            _examine_samples(examination, samples, progress)
            if examination.invalid and (safer := samples.safer()):
                examination.start_over()
                _examine_samples(examination, safer, progress)
            lay_on_cpu(examination)
            place_on_delegate(placing, runner)
            steps = ([each.main for each in batch] for batch in _batches(samples, model.stateful))
            lost = None if examination.faults else lost_values(examination, steps)
    except MemoryError as error:
        # The driver may be in the middle of a case.
        session.restart()
        raise SetupError(f"there is not enough memory to audit {path}") from error
    if examination.faults or to_the_end:
        # A faulty kernel may have spoiled the memory of the process.
        session.restart()
    bad_exits = [each.message for each in session.incidents[earlier:] if not each.known]
    if examination.invalid and not examination.faults:
        cause = f"{session.choice.label} cannot run {path}: {examination.invalid}"
        hints = _hints(samples) if examination.inputs_may_be_why else ()
        raise ConformanceError("\n".join([cause, *hints]))
    results = list(_results(examination, placing))
    faults = [*filter(None, [placing.fault]), *with_refusals_as_one(examination.faults, model)]
    findings = [finding_of(fault, session, path, out) for fault in faults]
    for gap in filter(None, [*placing.gaps, lost]):
        examination.tally.note_gap(gap)
    findings = findings or [
        Finding(kind="crash", operators=[], places=[], tensors=[], message=message)
        for message in bad_exits
    ]
    checked = sum(result.status != "unchecked" for result in results)
    gaps, causes = examination.tally.gaps, examination.tally.gap_operators
    places = {result.place for result in results if result.status == "unchecked"}
    unchecked = [operator for operator, place in model.places.items() if place in places]
    weights, unchecked_weights = (
        weights_of(ops, model.graphs) for ops in (model.places, unchecked)
    )
    audit = Audit(
        model=str(path),
        sha256=hashlib.sha256(model.content).hexdigest(),
        backend=session.choice.label,
        binding_version=session.driver.binding_version,
        runtime_version=session.driver.runtime_version,
        **replace(asked, delegate=None).given,
        delegate=asked.delegate or None,
        device=placing.device,
        samples=len(samples),
        verdict="wrong" if findings else _verdict(checked, len(results), gaps),
        operators=len(results),
        checked=checked,
        weights=weights,
        unchecked_weights=unchecked_weights,
        unchecked_operator_share=len(unchecked) / max(1, len(results)),
        unchecked_weight_share=unchecked_weights / max(1, weights),
        allow_unchecked=sorted(set(allow_unchecked)),
        findings=findings,
        opened_only=[finding_of(f, session, path, out) for f in examination.faults_of_opening],
        lost_values=lost,
        gaps=gaps,
        gap_operators={gap: sorted(names) for gap, names in causes.items() if names},
        warnings=samples.warnings,
        results=results,
        ran=examination.ran,
        min_runtime_version=file.min_runtime_version,
    )
    return Audited(audit, faults, asked)


def _hints(samples: Samples) -> Iterator[str]:
    if samples.request.shapes or any(-1 in each.signature for each in samples.model.inputs):
        yield "If the model takes only certain shapes, give one with --shape."
    if samples.not_given(None):
        yield "If the model takes only certain values, give them with --input."


def _examine_samples(
    examination: Examination, samples: Iterable[Sample], progress: Progress | None
) -> None:
    model = examination.model
    for batch in _batches(samples, model.stateful):
        examination.examine(model, [sample.main for sample in batch])
        for number, graph in enumerate(model.graphs):
            offered = (_by_position(graph, sample) for sample in batch if number)
            if steps := [inputs for inputs in offered if inputs is not None]:
                examination.examine(model.subgraph(number), steps)
        if examination.invalid:
            break
        if progress:
            progress(batch[-1].number + 1)


def _batches(samples: Iterable[Sample], stateful: bool) -> Iterator[list[Sample]]:
    factor = _STATEFUL_FACTOR if stateful else 1
    batch, size = list[Sample](), 0
    for sample in samples:
        batch.append(sample)
        size += sum(array.nbytes for array in sample.main)
        is_full = size >= _BATCH_BYTES * factor or len(batch) >= _BATCH_SAMPLES * factor
        if is_full and len(batch) >= _LEAST_BATCH * factor:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _by_position(graph: Graph, sample: Sample) -> list[Array] | None:
    if graph.signature is None or (named := sample.signature(graph.signature.key)) is None:
        return None
    arrays = {tensor: named[name] for name, tensor in graph.signature.inputs.items()}
    return [arrays[t] for t in graph.inputs] if arrays.keys() >= set(graph.inputs) else None


def _results(examination: Examination, placing: Placing) -> Iterator[OperatorResult]:
    tally, graphs = examination.tally, examination.model.graphs
    wrong = {place for fault in examination.faults for place in (*fault.places, *fault.elsewhere)}
    checked = tally.checked
    entries = {number for number, graph in enumerate(graphs) if graph.signature or not number}
    run = entries | called(graphs, (op for number in entries for op in graphs[number].operators))
    for operator, place in examination.model.places.items():
        known = {"name": operator.name, "place": place, "excess": finite(tally.excess.get(place))}
        known["open_elements"] = tally.left_open[place]
        known |= {"ran_on": placing.sides.get(place), "declined": placing.declined.get(place)}
        known["precision"] = "fp16" if operator.fp16 else "fp32"
        if place in wrong or place in checked:
            known["status"] = "wrong" if place in wrong else "right"
        else:
            otherwise = _NOT_SEEN if place.subgraph in run else _NOT_RUN
            known |= {"status": "unchecked", "reason": tally.reasons.get(place, otherwise)}
        yield OperatorResult.model_validate(known)


def _verdict(checked: int, operators: int, gaps: list[str]) -> Verdict:
    if not checked:
        return "unchecked"
    return "right" if checked == operators and not gaps else "partly checked"
