"""Which operators of a model the GPU takes, and which are computed in fp16, as runs show it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Literal

import numpy as np

from conformance.core.elements import Array
from conformance.core.engine.device import (
    FP16_FOR_FP32,
    TELLING,
    device_of,
    doubled,
    doubling_graph,
)
from conformance.core.models import Operator, Tensor
from conformance.core.protocol.replies import GpuShare
from conformance.core.results.model import Device
from conformance.numerics.audit.examination import Examination
from conformance.numerics.audit.faults import Fault
from conformance.numerics.audit.lost_values import Loss, first_loss
from conformance.numerics.audit.runner import RunFailed, Runner
from conformance.numerics.audit.subject import Place, Steps, Subject
from conformance.numerics.audit.wiring import operands

Side = Literal["gpu", "delegate", "cpu"]

_CUT_OFF = "the GPU takes only the largest run of operators between those that it declines"


@dataclass
class Placing:
    model: Subject
    """With the operators marked that are computed in fp16, or by the GPU."""
    device: Device | None = None
    sides: dict[Place, Side] = field(default_factory=dict)
    """Only with the GPU, and only for the operators whose side was shown."""
    declined: dict[Place, str] = field(default_factory=dict)
    fault: Fault | None = None
    gaps: list[str] = field(default_factory=list)
    """What was asked for, and so would seem checked, but did not happen."""


def placed(runner: Runner, model: Subject, first: Steps) -> Placing:
    """`first` are inputs of the main graph. A plain run in fp32 costs nothing here."""
    options, allowed = runner.options, model.graph.allows_fp16
    if not (options.on_gpu or options.precision or allowed or options.delegate):
        return Placing(model)
    device = device_of(doubled(runner.session, options, allows_fp16=allowed))
    placing = Placing(model, device)
    if options.on_gpu:
        for number in range(len(model.graphs)):
            _place_graph(runner, model.subgraph(number) if number else model, placing)
    if options.precision == "fp16" and device.precision != "fp16":
        placing.gaps.append("fp16 was asked for, but the device does not compute in it")
    if (
        options.fallback
        and set(placing.sides.values()) == {"cpu"}
        and len(placing.sides) == len(model.places)
    ):
        placing.gaps.append("the GPU took none of its operators")
        # The GPU might take a part that is cut from it.
        runner.options = replace(options.fallback, precision="fp32")
    on_cpu, halved, cpu = set(model.places), set[Operator](), device
    if options.on_gpu:
        on_cpu = {op for op, at in model.places.items() if placing.sides.get(at) == "cpu"}
        halved = model.places.keys() - on_cpu if device.precision == "fp16" else halved
        rest = on_cpu and allowed and options.fallback
        cpu = device_of(doubled(runner.session, rest, allows_fp16=True)) if rest else Device()
    if cpu.precision == "fp16":
        # XNNPACK takes some operators, and leaves the others to kernels in fp32.
        halved |= set(filter(_has_floats, on_cpu)) - _finer_than_fp16(runner, model, first)
    if options.precision == "fp32" and device.precision == "fp16":
        doubling = Subject.of([doubling_graph(allows_fp16=allowed)])
        placing.fault = Fault(
            "wrong values", doubling, [[TELLING]], FP16_FOR_FP32, unreduced=[], options=options
        )
    placing.model = _marked(model, halved, model.places.keys() - on_cpu)
    return placing


def lost_values(examination: Examination, batches: Iterable[Steps]) -> str | None:
    """Names the first operator whose values do not fit fp16, if that spoils an output."""
    runner, model = examination.runner, examination.model
    if not any(operator.fp16 for operator in model.graph.operators):
        return None
    graphs = _marked(model, (), ()).graphs

    def losses(steps: Steps, shown: Sequence[Tensor]) -> list[Loss | None]:
        run = zip(steps, runner.run(model, steps, shown), strict=True)
        return [first_loss(graphs, each, s.arrays) if s.shaped else None for each, s in run]

    with suppress(RunFailed):
        for batch in batches:
            # The evaluator starts each sample from fresh state.
            for steps in [[inputs] for inputs in batch] if model.stateful else [batch]:
                for inputs in compress(steps, losses(steps, ())):
                    if found := losses([inputs], examination.openable(model))[0]:
                        position = graphs[0].operators.index(found.operator)
                        return f"in fp16, {found.operator.name} #{position} {found.message}"
    return None


def place_on_delegate(placing: Placing, runner: Runner) -> None:
    """After the examination, since it counts who computed each result that was judged."""
    if not runner.options.delegate:
        return
    for place, taken in runner.on_delegate.items():
        placing.sides[place] = "delegate" if taken else "cpu"
        if not taken:
            placing.declined[place] = "the delegate is not seen to take it"
    if not any(runner.on_delegate.values()):
        placing.gaps.append("the delegate is not seen to take any operator")


def _place_graph(runner: Runner, subject: Subject, placing: Placing) -> None:
    if not subject.has_content or not (share := runner.gpu_share(subject)):
        return
    graph, shown = subject.graph, subject.wiring.openable()
    outputs = list(graph.outputs)
    if share.declined and share.taken:
        # With more outputs, more buffers tell. That holds only if the GPU then takes the same.
        opened = runner.gpu_share(subject, shown)
        if opened and (opened.taken, opened.declined) == (share.taken, share.declined):
            share, outputs = opened, [*outputs, *shown]
    on_device = _at(graph.inputs, share.inputs) | _at(outputs, share.outputs)
    for operator, side in sides_of(subject, share, on_device).items():
        placing.sides[subject.places[operator]] = side
        if side == "cpu" and operator not in subject.wiring.folded:
            reasons = [each.reason for each in share.declined if each.operator == operator.name]
            otherwise = _CUT_OFF if share.taken else "the GPU took none of its graph"
            placing.declined[subject.places[operator]] = "; ".join(reasons) or otherwise


def _at(tensors: list[Tensor], positions: Iterable[int]) -> set[Tensor]:
    return {tensors[position] for position in positions if position in range(len(tensors))}


def sides_of(subject: Subject, share: GpuShare, on_device: set[Tensor]) -> dict[Operator, Side]:
    """No operator on the CPU touches a buffer of the GPU's. The count then settles the rest."""
    operators = subject.graph.operators
    if not (share.declined and share.took_any):
        return dict.fromkeys(operators, "gpu" if share.took_any else "cpu")
    taken = {op for op in operators if on_device.intersection((*operands(op), *op.outputs))}
    names = {each.operator for each in share.declined}
    maybe = set(operators) - taken - subject.wiring.folded
    unnamed = {operator for operator in maybe if operator.name not in names}
    if len(taken) == share.taken:
        maybe = set()
    elif len(subject.graphs) == 1:
        # A name that was declined, and that only one operator has, is that operator's.
        maybe -= {op for op in maybe - unnamed if sum(op.name == o.name for o in operators) == 1}
        if len(taken | maybe) == share.taken:
            taken, maybe = taken | maybe, set()
    return {op: "gpu" if op in taken else "cpu" for op in operators if op not in maybe}


def _finer_than_fp16(runner: Runner, model: Subject, first: Steps) -> set[Operator]:
    """Those that gave a float which fp16 cannot hold."""
    finer = set[Operator]()
    with suppress(RunFailed):
        for seen in runner.run(model, first, model.wiring.openable()):
            finer.update(_producers(model, seen.arrays))
    return finer


def _has_floats(operator: Operator) -> bool:
    return any(tensor.dtype == "float32" for tensor in (*operands(operator), *operator.outputs))


def _producers(model: Subject, arrays: Mapping[Tensor, Array]) -> Iterable[Operator]:
    for tensor, array in arrays.items():
        if array.dtype == np.float32 and tensor in model.wiring.producer:
            with np.errstate(over="ignore"):
                if not np.array_equal(array, array.astype(np.float16), equal_nan=True):
                    yield model.wiring.producer[tensor]


def _marked(model: Subject, fp16: Collection[Operator], on_gpu: Collection[Operator]) -> Subject:
    return Subject.of([graph.computed(fp16, on_gpu) for graph in model.graphs], model.file)
