"""What a step does: a class for each verb, which holds its arguments."""

from typing import Annotated, ClassVar, Literal

from pydantic import (
    Field,
    InstanceOf,
    StrictBool,
    StrictInt,
    StrictStr,
    field_validator,
    model_validator,
)
from typing_extensions import Self

from conformance.core import limits
from conformance.core.elements import BufferType
from conformance.core.run_options import (
    NO_DELEGATE,
    PROBE,
    Delegate,
    Kernels,
    PrecisionName,
    RunOptions,
    kernels_by_switch,
)
from conformance.core.spec.checking import Strict
from conformance.core.spec.data import AnyCase, Buffer, ExistingFile, Name
from conformance.core.vocabulary import Releasable, Side

# Wrong numbers are the point of many cases; these bounds only keep them within JSON parsers.
Int32 = Annotated[StrictInt, Field(ge=-(2**31), lt=2**31)]
Position = Annotated[StrictInt, Field(ge=-(2**53), le=2**53)]
Int64 = Annotated[StrictInt, Field(ge=-(2**63), lt=2**63)]
Through = Literal[
    "link",
    "link-chain",
    "hard-link",
    "linked-folder",
    "link-then-parent",
    "readonly",
    "long-path",
    "relative",
]


def _exactly_one(action: Strict, *keys: str) -> None:
    if len(action.model_fields_set.intersection(keys)) != 1:
        raise ValueError(f"give exactly one of {', '.join(keys)}")


class Version(Strict):
    verb: ClassVar = "version"


class Collect(Strict):
    verb: ClassVar = "collect"


class OnInterpreter(Strict):
    on: Name = "main"
    thread: Name | None = None


class OnTensor(OnInterpreter):
    input: Position | None = None
    output: Position | None = None
    index: Position | None = None
    handle: Name | None = None

    @model_validator(mode="after")
    def _one_target(self) -> Self:
        _exactly_one(self, "input", "output", "index", "handle")
        return self

    @property
    def target(self) -> tuple[str, int | str]:
        if self.input is not None:
            return "input", self.input
        if self.output is not None:
            return "output", self.output
        if self.index is not None:
            return "index", self.index
        assert self.handle is not None
        return "handle", self.handle


class Open(Strict):
    verb: ClassVar = "open"
    model: ExistingFile
    name: Name = Field("main", alias="as")
    source: Literal["path", "bytes"] | None = Field(None, alias="from")
    threads: Int32 | None = None
    kernels: Annotated[Kernels, AnyCase] | None = None
    xnnpack: StrictBool | None = None
    precision: Annotated[PrecisionName, AnyCase] | None = None
    delegate: StrictBool | None = None
    probe: dict[StrictStr, StrictStr] | None = None
    share_delegate: Name | None = None
    thread: Name | None = None
    through: Through | None = None
    share: Name | None = None
    hold: Name | None = None
    sha256: Annotated[StrictStr, AnyCase, Field(pattern="^[0-9a-f]{64}$")] | None = None
    copy_as: Annotated[Name, Field(max_length=200)] | None = None
    truncate: Int64 | None = None
    replace_with: Literal["nothing", "folder"] | None = None

    @field_validator("copy_as")
    @classmethod
    def _only_a_name(cls, name: str) -> str:
        if name in (".", "..") or set(name) & set("/\\:\0"):
            raise ValueError("must be a file name, without a folder")
        return name

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.kernels and self.xnnpack is not None:
            raise ValueError("give either kernels or xnnpack, not both")
        if self.probe is not None and self.delegate is not None:
            raise ValueError("give either probe or delegate, not both")
        if self.share_delegate and self.probe is None:
            raise ValueError("share_delegate needs probe")
        if self.hold and self.source != "bytes":
            raise ValueError("hold needs 'from: bytes'")
        return self

    @property
    def options(self) -> RunOptions:
        kernels = self.kernels if self.xnnpack is None else kernels_by_switch(self.xnnpack)
        return RunOptions(kernels, self.threads, self.precision, self._delegate(kernels))

    def _delegate(self, kernels: Kernels | None) -> Delegate | None:
        """A spec that chooses its kernels is about those, unless it asks for the run's delegate."""
        if self.probe is not None:
            return Delegate(PROBE, tuple(self.probe.items()))
        return NO_DELEGATE if self.delegate is False or (kernels and not self.delegate) else None


class BuiltOpen(Open):
    """Of a built case, whose options need not pass through a spec's keys."""

    chosen: InstanceOf[RunOptions]

    @property
    def options(self) -> RunOptions:
        return self.chosen


class Close(OnInterpreter):
    verb: ClassVar = "close"


class Dispose(OnInterpreter):
    verb: ClassVar = "dispose"


class Allocate(OnInterpreter):
    verb: ClassVar = "allocate"


class Invoke(OnInterpreter):
    verb: ClassVar = "invoke"


class Reset(OnInterpreter):
    verb: ClassVar = "reset"


class Race(OnInterpreter):
    verb: ClassVar = "race"


class Counts(OnInterpreter):
    verb: ClassVar = "counts"


class Signatures(OnInterpreter):
    verb: ClassVar = "signatures"


class Overwrite(OnInterpreter):
    verb: ClassVar = "overwrite"
    truncate: StrictBool = False


class Release(OnInterpreter):
    verb: ClassVar = "release"
    what: Releasable


class Renew(OnInterpreter):
    verb: ClassVar = "renew"
    side: Side


class Find(OnInterpreter):
    verb: ClassVar = "find"
    input: StrictStr | None = None
    output: StrictStr | None = None

    @model_validator(mode="after")
    def _one_side(self) -> Self:
        _exactly_one(self, "input", "output")
        return self

    @property
    def side(self) -> Side:
        return "output" if self.input is None else "input"

    @property
    def name(self) -> str:
        return self.input or self.output or ""


class Handle(OnTensor):
    verb: ClassVar = "handle"
    name: Name = Field(alias="as")


class Info(OnTensor):
    verb: ClassVar = "info"


class Resize(OnInterpreter):
    verb: ClassVar = "resize"
    input: Position
    shape: Annotated[tuple[Int64, ...], Field(max_length=limits.TENSOR_RANK)]
    strict: StrictBool = False


class Write(Buffer, OnTensor):
    verb: ClassVar = "write"


class Read(OnTensor):
    verb: ClassVar = "read"
    dtype: Annotated[BufferType, AnyCase] | None = None
    into: Buffer | None = None
    hold: Name | None = None
    dequantize: StrictBool = False

    @model_validator(mode="after")
    def _one_type(self) -> Self:
        if self.dtype and (self.into or self.dequantize):
            raise ValueError("dtype cannot go with into or dequantize, which give the type")
        return self


class Held(Strict):
    name: Name


class Recall(Held):
    verb: ClassVar = "recall"


class Scribble(Held):
    verb: ClassVar = "scribble"


class Run(OnInterpreter):
    verb: ClassVar = "run"
    inputs: tuple[Buffer, ...]
    into: tuple[Buffer, ...] = ()
    hold: tuple[Name, ...] = ()
    only: Annotated[tuple[Position, ...], Field(min_length=1)] | None = None

    @model_validator(mode="after")
    def _each_once(self) -> Self:
        if self.only and len(set(self.only)) < len(self.only):
            raise ValueError("only names an output twice")
        if self.only and max(len(self.into), len(self.hold)) > len(self.only):
            raise ValueError("into and hold are for the outputs in only, and cannot be longer")
        return self


class Call(OnInterpreter):
    verb: ClassVar = "call"
    key: StrictStr
    inputs: dict[str, Buffer]
    hold: dict[str, Name] = Field(default_factory=dict)


class Attempt(Strict):
    verb: ClassVar = "attempt"


class Repeat(Strict):
    verb: ClassVar = "repeat"
    times: Annotated[StrictInt, Field(ge=1)]


class Leak(Strict):
    verb: ClassVar = "leak"
    cycles: Annotated[StrictInt, Field(ge=4)]
    bytes: Annotated[StrictInt, Field(ge=1)]
    keep: StrictBool = False
    exact: StrictBool = False


class Together(Strict):
    verb: ClassVar = "together"
    times: Annotated[StrictInt, Field(ge=1)] = 1


class Overlap(Strict):
    verb: ClassVar = "overlap"


class Threads(Strict):
    verb: ClassVar = "threads"
    cycles: ClassVar[int] = 4
    count: Annotated[StrictInt, Field(ge=1)]


class Cost(Strict):
    verb: ClassVar = "cost"
    times: ClassVar[int] = 3


Sequential = Attempt | Repeat | Leak | Threads | Cost
"""The blocks whose steps are sent one after another."""
Block = Sequential | Together | Overlap
Plain = Allocate | Invoke | Reset | Close | Race | Counts | Signatures
Request = (
    Plain | Version | Collect | Open | Release | Find | Handle | Info | Resize | Write | Read
) | (Recall | Scribble | Run | Call | Renew)
"""The actions that are one request of the protocol, under the same name."""
Action = Request | Block | Dispose | Overwrite


def buffers_of(action: Action) -> list[Buffer]:
    """Every caller's buffer that the action passes."""
    match action:
        case Write():
            return [action]
        case Read(into=Buffer() as into):
            return [into]
        case Run():
            return [*action.inputs, *action.into]
        case Call():
            return list(action.inputs.values())
        case _:
            return []


def rounds(action: Action) -> int:
    """How often a block's steps run, at the least."""
    if isinstance(action, Repeat | Together | Cost):
        return action.times
    return action.cycles if isinstance(action, Leak | Threads) else 1
