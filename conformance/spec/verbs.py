"""The table of verbs: what each takes, and what it may expect."""

from dataclasses import dataclass

from conformance.spec import actions, expectations
from conformance.spec.checking import Strict
from conformance.spec.data import ExpectedTensor


@dataclass(frozen=True)
class Verb:
    arguments: type[Strict]
    result: type[Strict] | None = None
    shorthand: str | None = None
    """The argument that may be given alone, as in `release: model`."""


VERBS = {
    "version": Verb(actions.NoArguments, expectations.Version),
    "open": Verb(actions.Open, shorthand="model"),
    "overwrite": Verb(actions.Overwrite),
    "release": Verb(actions.Release, shorthand="what"),
    "collect": Verb(actions.NoArguments),
    "close": Verb(actions.OnInterpreter),
    "dispose": Verb(actions.OnInterpreter),
    "allocate": Verb(actions.OnInterpreter),
    "invoke": Verb(actions.OnInterpreter),
    "reset": Verb(actions.OnInterpreter),
    "race": Verb(actions.OnInterpreter),
    "counts": Verb(actions.OnInterpreter, expectations.Counts),
    "find": Verb(actions.Find, expectations.Position),
    "handle": Verb(actions.Handle),
    "info": Verb(actions.OnTensor, expectations.Info),
    "resize": Verb(actions.Resize),
    "write": Verb(actions.Write),
    "read": Verb(actions.Read, ExpectedTensor),
    "recall": Verb(actions.Held, ExpectedTensor, shorthand="name"),
    "scribble": Verb(actions.Held, shorthand="name"),
    "run": Verb(actions.Run, expectations.Outputs),
    "signatures": Verb(actions.OnInterpreter, expectations.Signatures),
    "call": Verb(actions.Call, expectations.NamedOutputs),
    "attempt": Verb(actions.Attempt, shorthand="steps"),
    "repeat": Verb(actions.Repeat),
    "leak": Verb(actions.Leak),
}
BLOCKS = ("attempt", "repeat", "leak")
MOVE_DATA = ("write", "read", "run", "call")
