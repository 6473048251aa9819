"""The table of verbs: what each takes, and what it may expect."""

from dataclasses import dataclass

from conformance.core.spec import actions, expectations
from conformance.core.spec.data import ExpectedTensor


@dataclass(frozen=True)
class Verb:
    arguments: type[actions.Action]
    result: type[expectations.Written] | None = None
    shorthand: str | None = None
    """The argument that may be given alone, as in `release: model`."""


_TABLE = (
    Verb(actions.Version, expectations.ExpectedVersion),
    Verb(actions.Open, shorthand="model"),
    Verb(actions.Overwrite),
    Verb(actions.Release, shorthand="what"),
    Verb(actions.Collect),
    Verb(actions.Close),
    Verb(actions.Dispose),
    Verb(actions.Allocate),
    Verb(actions.Renew, shorthand="side"),
    Verb(actions.Invoke),
    Verb(actions.Reset),
    Verb(actions.Race),
    Verb(actions.Counts, expectations.ExpectedCounts),
    Verb(actions.Find, expectations.ExpectedPosition),
    Verb(actions.Handle),
    Verb(actions.Info, expectations.ExpectedInfo),
    Verb(actions.Resize),
    Verb(actions.Write),
    Verb(actions.Read, ExpectedTensor),
    Verb(actions.Recall, ExpectedTensor, shorthand="name"),
    Verb(actions.Scribble, shorthand="name"),
    Verb(actions.Run, expectations.Outputs),
    Verb(actions.Signatures, expectations.ExpectedSignatures),
    Verb(actions.Call, expectations.NamedOutputs),
    Verb(actions.Attempt, shorthand="steps"),
    Verb(actions.Repeat),
    Verb(actions.Leak),
    Verb(actions.Together),
    Verb(actions.Overlap, shorthand="steps"),
    Verb(actions.Threads),
    Verb(actions.Cost, shorthand="steps"),
)
VERBS = {verb.arguments.verb: verb for verb in _TABLE}
BLOCKS = ("attempt", "repeat", "leak", "together", "overlap", "threads", "cost")
MOVE_DATA = ("write", "read", "run", "call")
