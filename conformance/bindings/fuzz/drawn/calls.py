"""What can be done with a drawn model: right calls, and buffers that a binding may refuse.

Each takes a script and the number of a lane. It gives no steps where it does not apply.
"""

import itertools
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from conformance.bindings.fuzz.drawn.interface import Port
from conformance.bindings.fuzz.drawn.script import Script, described
from conformance.core.elements import numpy_type, type_name
from conformance.core.models import Tensor
from conformance.core.vocabulary import ROUTE_GROUPS, ROUTES, Route

_FILLS_BUFFERS: tuple[Route, ...] = ("array", "bytes", *ROUTE_GROUPS["buffers"])
SAME_WIDTH = {
    **dict.fromkeys(("int16", "uint16"), "float16"),
    **dict.fromkeys(("float16", "bfloat16"), "int16"),
    **dict.fromkeys(("int32", "uint32"), "float32"),
    **dict.fromkeys(("int64", "uint64", "complex64"), "float64"),
    "float32": "int32",
    "float64": "int64",
}


class Call(NamedTuple):
    steps: Callable[[Script, int], list[Any]]
    routes: tuple[Route, ...] = ROUTES


def _again(script: Script, lane: int) -> list[Any]:
    return script.run() + script.run(order=-1)


def _tensors(script: Script) -> list[tuple[dict[str, int], Tensor, list[int]]]:
    """Each input and output: its target, its declaration and its shape now."""
    model, graph = script.model, script.model.graphs[0]
    found = []
    for at, (port, tensor) in enumerate(zip(model.inputs, graph.inputs, strict=True)):
        shape = tensor.shape if port.nth else script.shape(port.lane)
        found.append(({"input": at}, tensor, list(shape)))
    for at, (port, tensor) in enumerate(zip(model.outputs, graph.outputs, strict=True)):
        found.append(({"output": at}, tensor, list(script.shape(port.lane)[::-1])))
    return found


def _describe(script: Script, lane: int) -> list[Any]:
    """What nearly every binding tells."""
    counts = {"inputs": len(script.model.inputs), "outputs": len(script.model.outputs)}
    steps = [*script.run(), script.step("counts", counts)]
    aliases = itertools.chain(*script.model.signature_names())
    for (target, tensor, shape), alias in zip(_tensors(script), aliases, strict=True):
        fields: dict[str, Any] = {"name": tensor.name, "shape": shape}
        # A binding may report a packed type as the type that carries it.
        if tensor.dtype not in ("int2", "int4", "uint4"):
            fields["dtype"] = tensor.dtype
            if (plain := tensor.quantization) and len(plain.scales) == 1:
                fields |= {"scale": plain.scales[0], "zero_point": plain.zero_points[0]}
        # Bindings that run only signatures give the names that these have.
        if script.model.signatures:
            fields = {"any_of": [fields, fields | {"name": alias}]}
        steps.append(script.step("info", fields, **target))
    return steps


def _details(script: Script, lane: int) -> list[Any]:
    steps = script.run()
    for target, tensor, shape in _tensors(script):
        fields: dict[str, Any] = {"index": tensor.index}
        fields["shape_signature"] = list(tensor.signature or tensor.shape)
        if tensor.dtype not in ("int2", "int4", "uint4", "string"):
            fields["nbytes"] = np.empty(shape, numpy_type(tensor.dtype)).nbytes
        if (each := tensor.quantization) and len(each.scales) > 1:
            fields |= {"scales": each.scales, "zero_points": each.zero_points, "axis": each.axis}
            # Some runtimes keep one zero point where all are equal.
            if len(set(each.zero_points)) == 1:
                fields = {"any_of": [fields, fields | {"zero_points": each.zero_points[:1]}]}
        steps.append(script.step("info", fields, **target))
    return steps


def _find(script: Script, lane: int) -> list[Any]:
    return [
        script.step("find", {"position": at}, **{side: tensor.name})
        for target, tensor, _ in _tensors(script)
        for side, at in target.items()
        if not script.model.signatures
    ]


def _resize(script: Script, lane: int) -> list[Any]:
    if not script.model.lanes[lane].is_resizable:
        return []
    steps = script.run()
    rows, *rest = script.shape(lane)
    script.resized[lane] = shape = (rows % 4 + 1, *rest)
    steps += [script.step("resize", input=lane, shape=list(shape)), script.step("allocate")]
    return steps + script.run()


def _twin(script: Script, lane: int) -> list[Any]:
    """The other model is opened beside this one, and their runs are interleaved."""
    if script.model.twin is None:
        return []
    name = f"twin{script.seed}"
    other = Script(replace(script.model, twin=1), name, script.seed + 3, files=script.files)
    *ours, last = script.run()
    return [*other.open(), *ours, *other.run(), last]


def _one_call(script: Script, lane: int) -> list[Any]:
    inputs = script.inputs()
    outputs = [described(each, typed=False) for each in script.results(inputs)]
    return [script.step("run", {"outputs": outputs}, inputs=list(map(described, inputs)))]


def _signature(script: Script, lane: int) -> list[Any]:
    model = script.model
    sources, targets = model.signature_names()
    listed = {
        model.name(n): {"inputs": sources, "outputs": targets} for n in range(model.signatures)
    }
    steps = []
    for graph in reversed(range(model.signatures)):
        inputs = script.inputs({at: each.shape for at, each in enumerate(model.lanes) if graph})
        results = (described(each, typed=False) for each in script.results(inputs, graph))
        given = dict(zip(sources, map(described, inputs), strict=True))
        expected = {"outputs": dict(zip(targets, results, strict=True))}
        steps.append(script.step("call", expected, key=model.name(graph), inputs=given))
    return steps and [*steps, script.step("signatures", {"signatures": listed})]


def _into(script: Script, lane: int) -> list[Any]:
    if any(each.dtype == "string" for each in script.model.lanes):
        return []
    inputs = script.inputs()
    results = script.results(inputs)
    reads = script.reads(results)
    for read, result in zip(reads, results, strict=True):
        read["read"]["into"] = _blank(result.dtype, result.shape)
    return [*script.writes(inputs), script.step("invoke"), *reads]


def _blank(dtype: np.dtype[Any], shape: tuple[int, ...]) -> dict[str, Any]:
    return {"dtype": type_name(dtype), "shape": list(shape), "fill": 0}


def _hold(script: Script, lane: int) -> list[Any]:
    steps, recalls = script.run(), list[Any]()
    for read in steps[-len(script.model.outputs) :]:
        read["read"]["hold"] = name = f"result{script.seed}-{len(recalls)}"
        recalls.append({"recall": name, "expect": read["expect"]})
    return [*steps, *script.run(), *recalls]


def _reopen(script: Script, lane: int) -> list[Any]:
    return [*script.run(), script.step("dispose"), *script.open(), *script.run()]


def _other_thread(script: Script, lane: int) -> list[Any]:
    steps: list[Any] = [{step: {}} if isinstance(step, str) else step for step in script.run()]
    for step in steps:
        next(iter(step.values()))["thread"] = "worker"
    return steps


def _refused_or_right(script: Script, lane: int, inputs: list[Any], **buffer: Any) -> list[Any]:
    """`buffer` says how the lane's input is passed."""
    writes = script.writes(inputs)
    writes[lane]["write"] |= buffer
    read = script.reads(script.results(inputs))[script.model.outputs.index(Port(lane, 0))]
    return [{"attempt": [*writes, script.step("invoke"), read]}]


def _wrong_size(change: int, script: Script, lane: int) -> list[Any]:
    """A binding that resizes to fit may accept it."""
    drawn, shape = script.model.lanes[lane], script.shape(lane)
    # Packed values could fill as many bytes as the right number.
    if not drawn.is_resizable or drawn.arithmetic == "unpack" or not shape[0] + change:
        return []
    return _refused_or_right(script, lane, script.inputs({lane: (shape[0] + change, *shape[1:])}))


def _wrong_type(script: Script, lane: int) -> list[Any]:
    """Of the same width, so that only a check of the type can refuse it."""
    if not (other := SAME_WIDTH.get(script.model.lanes[lane].dtype)):
        return []
    inputs = script.inputs()
    small = (np.arange(inputs[lane].size) % 23 + 1).reshape(inputs[lane].shape)
    inputs[lane] = small.astype(inputs[lane].dtype)
    steps = _refused_or_right(script, lane, inputs)
    steps[0]["attempt"][lane] = script.step("write", input=lane, **described(small.astype(other)))
    return steps


def _layout(layout: str, script: Script, lane: int) -> list[Any]:
    drawn = script.model.lanes[lane]
    if drawn.dtype == "string" or len(drawn.shape) < (2 if layout == "fortran" else 1):
        return []
    return _refused_or_right(script, lane, script.inputs(), layout=layout)


def _short_read(script: Script, lane: int) -> list[Any]:
    drawn, count = script.model.lanes[lane], int(np.prod(script.shape(lane)))
    if drawn.dtype == "string" or count < 2:
        return []
    position = script.model.outputs.index(Port(lane, 0))
    into = _blank(numpy_type(drawn.output_type), (count - 1,))
    inputs = script.inputs()
    read = script.step("read", "refused", output=position, into=into)
    return [*script.writes(inputs), script.step("invoke"), read]


RIGHT_CALLS = {
    "again": Call(_again),
    "describe": Call(_describe),
    "details": Call(_details),
    "find": Call(_find),
    "resize": Call(_resize),
    "twin": Call(_twin),
    "one-call": Call(_one_call, ROUTE_GROUPS["copying"]),
    "into": Call(_into, _FILLS_BUFFERS),
    "hold": Call(_hold, ROUTE_GROUPS["copying"]),
    "reopen": Call(_reopen),
    "other-thread": Call(_other_thread),
    "signature": Call(_signature, ROUTE_GROUPS["copying"]),
}
ODD_BUFFERS = {
    "short-write": Call(partial(_wrong_size, -1), ROUTE_GROUPS["copying"]),
    "long-write": Call(partial(_wrong_size, 1), ROUTE_GROUPS["copying"]),
    "wrong-type": Call(_wrong_type, ROUTE_GROUPS["typed"]),
    "fortran": Call(partial(_layout, "fortran"), ("array",)),
    "strided": Call(partial(_layout, "strided"), ("array",)),
    "short-read": Call(_short_read, _FILLS_BUFFERS),
}
"""One of these may end a case. What state it leaves is open."""
