"""Examining graphs in memory, and reading what was found."""

import numpy as np

from conformance.numerics.audit import Examination
from conformance.numerics.audit.runner import Runner, Seen
from conformance.numerics.audit.subject import Subject

X = np.linspace(-2, 2, 10, dtype="f4").reshape(2, 5)


def examined(runner, *graphs, steps=((X,),)):
    subject = Subject.of(graphs)
    with runner:
        examination = Examination(runner, subject)
        examination.examine(subject, steps)
    return examination


def blamed(examination):
    return [(fault.kind, fault.operators) for fault in examination.faults]


def reasons(result):
    return {each.name: each.reason for each in result.unchecked}


class Altered(Runner):
    """`alter(operator, array, subject, shown, step)` gives what is seen of each result."""

    def __init__(self, session, alter):
        super().__init__(session)
        self.alter = alter

    def run(self, subject, steps, shown=(), **options):
        for step, seen in enumerate(super().run(subject, steps, shown, **options)):
            producer = subject.wiring.producer
            yield Seen(
                {
                    tensor: self.alter(producer[tensor], array, subject, shown, step)
                    for tensor, array in seen.arrays.items()
                }
            )
