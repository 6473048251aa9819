"""What a runtime lacks that a model needs. However much that is, it makes one finding."""

from collections.abc import Sequence
from dataclasses import replace

from conformance.core.models import Graph, Operator, build_model
from conformance.numerics.audit.faults import Fault
from conformance.numerics.audit.runner import Runner
from conformance.numerics.audit.subject import Subject
from conformance.numerics.audit.walk import made_up
from conformance.numerics.audit.wiring import operands


def lacks_code(runner: Runner, operator: Operator) -> bool:
    """A runtime looks up each operator that a file lists, even one that no graph uses."""
    graph = Graph()
    graph.outputs.append(graph.input("x", "float32", [2]))

    def outcome(*listed: Operator) -> str | None:
        subject = Subject.of([graph], build_model(graph, unused=listed))
        failure = runner.failure(subject, [[made_up(graph.inputs[0])]])
        return failure.outcome if failure else None

    return outcome(operator) == "fail" and outcome() is None


def with_refusals_as_one(faults: Sequence[Fault], model: Subject) -> list[Fault]:
    """Those that no kernel set takes. A delegate's refusal is a fault of its own."""
    refusals = [each for each in faults if each.kind == "refusal" and each.unreduced is None]
    if not refusals:
        return list(faults)
    first, at = refusals[0], {place: operator for operator, place in model.places.items()}
    places = dict.fromkeys(p for each in refusals for p in (each.places[-1], *each.elsewhere))
    names = (
        _name(at[place], each.lacks_code)
        for each in refusals
        for place in (each.places[-1], *each.elsewhere)
    )
    lacks = list(dict.fromkeys(names))
    merged = replace(
        first,
        elsewhere=[place for place in places if place not in first.places],
        message=f"the runtime lacks {', '.join(lacks)}: {first.message}",
        lacks=lacks,
    )
    return [merged, *(each for each in faults if each not in refusals)]


def _name(operator: Operator, whatever_its_form: bool) -> str:
    name = operator.name
    if name == "STABLEHLO_COMPOSITE":
        return f"{name} {operator.option('name')}"
    if whatever_its_form:
        return f"{name} version {operator.version}" if operator.version > 1 else name
    types = dict.fromkeys(tensor.dtype for tensor in operands(operator))
    return f"this form of {name} ({' and '.join(types)})" if types else name
