"""The audit's judgement of a graph that is not a file, as the graph fuzzer makes them."""

from collections.abc import Sequence

from conformance.core.engine.session import Session
from conformance.core.models import Graph
from conformance.core.run_options import UNCHOSEN, RunOptions
from conformance.numerics.audit.examination import Examination
from conformance.numerics.audit.runner import Runner
from conformance.numerics.audit.subject import Steps, Subject


def examine(
    session: Session,
    graphs: Sequence[Graph],
    steps: Steps,
    options: RunOptions = UNCHOSEN,
) -> Examination:
    """The whole method. The steps run on one interpreter, which is resized between them."""
    subject = Subject.of(graphs)
    with Runner(session, options) as runner:
        examination = Examination(runner, subject)
        examination.examine(subject, steps)
    return examination
