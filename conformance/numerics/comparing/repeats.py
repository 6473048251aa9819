"""Whether a side does again what it did with a model. Only then can a verdict rest on it."""

from collections.abc import Callable, Sequence

from conformance.core.engine.session import Session
from conformance.core.known import KnownFailures
from conformance.numerics.comparing.runs import Outputs

Run = Callable[[Sequence[Session]], Outputs]


def unrepeated(session: Session, side: int, first: Outputs, run: Run) -> str | None:
    """What two further runs of it, one in a fresh process, do not repeat. OLD is side 0."""
    with Session(session.choice, session.settings, KnownFailures(())) as fresh:
        twice = run([session, fresh])
    for output in twice.compared:
        if output.moved_too_far:
            return f"output {output.name!r}"
    stopped_before = {each.case_id for each in first.stopped if (each.old, each.new)[side]}
    for each in twice.stopped:
        if not (each.old and each.new) or each.case_id in first.digests:
            return f"{each.case_id} ({each.old or each.new})"
    for case_id, (one, other) in twice.digests.items():
        if case_id in stopped_before:
            return f"its failure to run {case_id}"
        # Two runs that differ a little show that exact agreement is too much to ask.
        if case_id in first.digests and one == other != first.digests[case_id][side]:
            return f"the values of {case_id}"
    return None
