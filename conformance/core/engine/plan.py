"""A case as one driver will run it: requests, each with the steps that judge its reply."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from conformance.core.engine.verdict import InexpressibleError, Mismatch
from conformance.core.protocol.files import FileOp
from conformance.core.protocol.replies import Answer
from conformance.core.protocol.requests import Message
from conformance.core.spec import Step, actions


@dataclass(frozen=True)
class Reading:
    """How to take the bytes of one result."""

    dtype: str
    quantized: bool = False
    shape: tuple[int, ...] | None = None
    """As the model declares it."""
    callers: bool = False
    """It is the caller's own buffer, whose shape says nothing about the binding."""
    exists: bool = True
    """False where the caller asks for an output that the model lacks."""


@dataclass(frozen=True)
class Check:
    step: Step
    readings: Mapping[str, Reading] = field(default_factory=dict)
    """By the result's name: "" for a step's only result, else its position or signature name."""
    part: int | None = None
    """For a read that was lowered to `run`: which of the reply's tensors is its own."""


@dataclass(frozen=True)
class Exchange:
    request: Message
    checks: tuple[Check, ...]
    """The first one judges a refusal."""
    excuse: Mismatch | None = None
    """Why a refusal would make the case unsupported."""
    invariant: Callable[[Answer], Mismatch | None] | None = None
    """For a request of the engine's own, which follows its step: what judges the reply."""
    added: bool = False
    """It asks more than its step does, so the case must be run without that if it cannot be."""

    @property
    def step(self) -> Step:
        return self.checks[0].step


@dataclass(frozen=True)
class FileChange:
    """The runner's own part of a step, done once every earlier request has its reply."""

    step: Step
    ops: Callable[[], Iterable[FileOp]]
    may_be_refused: bool = False


@dataclass(frozen=True)
class Lanes:
    """Requests that run at once, a thread for each lane."""

    step: Step
    lanes: tuple[tuple[Exchange, ...], ...]


@dataclass(frozen=True)
class Overlapping:
    """Asynchronous runs, all begun before any is waited for."""

    step: Step
    runs: tuple[Exchange, ...]


@dataclass(frozen=True)
class Block:
    step: Step
    action: actions.Sequential
    items: tuple["Item", ...]


Item = Exchange | FileChange | Lanes | Overlapping | Block | InexpressibleError
"""An error stands in an `attempt`, where an earlier refusal may keep it from being reached."""
