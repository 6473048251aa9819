"""The arguments of each verb."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, StrictStr, field_validator, model_validator
from typing_extensions import Self

from conformance import limits
from conformance.spec.checking import Strict
from conformance.spec.data import Buffer, ExistingFile, Name
from conformance.vocabulary import Releasable

# Wrong numbers are the point of many cases; these bounds only keep them within JSON parsers.
Int32 = Annotated[StrictInt, Field(ge=-(2**31), lt=2**31)]
Int64 = Annotated[StrictInt, Field(ge=-(2**63), lt=2**63)]


def _exactly_one(action: Strict, *keys: str) -> None:
    if len(action.model_fields_set.intersection(keys)) != 1:
        raise ValueError(f"give exactly one of {', '.join(keys)}")


class NoArguments(Strict):
    pass


class OnInterpreter(Strict):
    on: Name = "main"


class OnTensor(OnInterpreter):
    input: Int32 | None = None
    output: Int32 | None = None
    index: Int32 | None = None
    handle: Name | None = None

    @model_validator(mode="after")
    def _one_target(self) -> Self:
        _exactly_one(self, "input", "output", "index", "handle")
        return self

    @property
    def target(self) -> tuple[str, int | str]:
        (key,) = self.model_fields_set.intersection(("input", "output", "index", "handle"))
        return key, getattr(self, key)


class Open(Strict):
    model: ExistingFile
    name: Name = Field("main", alias="as")
    source: Literal["path", "bytes"] | None = Field(None, alias="from")
    threads: Int32 | None = None
    xnnpack: StrictBool | None = None
    share: Name | None = None
    hold: Name | None = None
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
    def _holds_bytes(self) -> Self:
        if self.hold and self.source != "bytes":
            raise ValueError("hold needs 'from: bytes'")
        return self


class Overwrite(OnInterpreter):
    truncate: StrictBool = False


class Release(OnInterpreter):
    what: Releasable


class Find(OnInterpreter):
    input: StrictStr | None = None
    output: StrictStr | None = None

    @model_validator(mode="after")
    def _one_side(self) -> Self:
        _exactly_one(self, "input", "output")
        return self


class Handle(OnTensor):
    name: Name = Field(alias="as")


class Resize(OnInterpreter):
    input: Int32
    shape: Annotated[tuple[Int64, ...], Field(max_length=limits.TENSOR_RANK)]
    strict: StrictBool = False


class Write(Buffer, OnTensor):
    pass


class Read(OnTensor):
    into: Buffer | None = None
    hold: Name | None = None
    dequantize: StrictBool = False


class Held(Strict):
    name: Name


class Run(OnInterpreter):
    inputs: tuple[Buffer, ...]
    into: tuple[Buffer, ...] = ()
    hold: tuple[Name, ...] = ()


class Call(OnInterpreter):
    key: StrictStr
    inputs: dict[str, Buffer]
    hold: dict[str, Name] = Field(default_factory=dict)


class Attempt(Strict):
    pass


class Repeat(Strict):
    times: Annotated[StrictInt, Field(ge=1)]


class Leak(Strict):
    cycles: Annotated[StrictInt, Field(ge=4)]
    bytes: Annotated[StrictInt, Field(ge=1)]
