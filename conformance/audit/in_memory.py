"""The audit's judgement of a graph that is not a file, as the graph fuzzer makes them."""

from collections.abc import Sequence
from typing import Literal

from conformance.audit.examination import Examination
from conformance.audit.runner import Runner
from conformance.audit.subject import Steps, Subject
from conformance.audit.walk import Walk
from conformance.elements import Array
from conformance.engine.session import Session
from conformance.models import Graph
from conformance.vocabulary import Kernels


def examine(
    session: Session,
    graphs: Sequence[Graph],
    steps: Steps,
    kernels: Kernels | None = None,
    threads: int | None = None,
) -> Examination:
    """The whole method. The steps run on one interpreter, which is resized between them."""
    subject = Subject.of(graphs)
    with Runner(session, kernels, threads) as runner:
        examination = Examination(runner, subject)
        examination.examine(subject, steps)
    return examination


def screen(
    graphs: Sequence[Graph], steps: Steps, outputs: Sequence[Sequence[Array]]
) -> Literal["right", "wrong", "loose"]:
    """Judges a run of the graph as it is, with bounds carried all the way from its inputs."""
    graph, walk = graphs[0], Walk(graphs)
    telling = True
    for inputs, arrays in zip(steps, outputs, strict=True):
        for check in walk.judge(inputs, dict(zip(graph.outputs, arrays, strict=True))):
            if check.deviation:
                return "wrong"
            telling &= check.telling
    return "right" if telling and not walk.uncovered else "loose"
