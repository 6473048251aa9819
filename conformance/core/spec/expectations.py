"""What a step may expect."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, StrictInt, StrictStr, field_validator

from conformance.core.elements import TensorType
from conformance.core.spec.checking import Strict, one_or_many
from conformance.core.spec.data import AnyCase, ExpectedTensor, Name
from conformance.core.vocabulary import Route

Scale = Annotated[float, Field(strict=True, ge=-3e38, le=3e38)]


class ExpectedVersion(Strict):
    matches: Name

    @field_validator("matches")
    @classmethod
    def _compiles(cls, pattern: str) -> str:
        try:
            re.compile(pattern)
        except (re.error, OverflowError, RecursionError) as error:
            raise ValueError(f"not a regular expression: {error}") from None
        return pattern


class ExpectedCounts(Strict):
    inputs: StrictInt | None = None
    outputs: StrictInt | None = None


class ExpectedPosition(Strict):
    position: StrictInt


class ExpectedInfo(Strict):
    name: StrictStr | None = None
    index: StrictInt | None = None
    dtype: Annotated[TensorType, AnyCase] | None = None
    shape: list[StrictInt] | None = None
    shape_signature: list[StrictInt] | None = None
    nbytes: StrictInt | None = None
    scale: Scale | None = None
    zero_point: StrictInt | None = None
    scales: list[Scale] | None = None
    zero_points: list[StrictInt] | None = None
    axis: StrictInt | None = None


class Outputs(Strict):
    outputs: Annotated[tuple[ExpectedTensor, ...], Field(min_length=1)]


class NamedOutputs(Strict):
    outputs: Annotated[dict[str, ExpectedTensor], Field(min_length=1)]


class SignatureNames(Strict):
    inputs: tuple[StrictStr, ...]
    outputs: tuple[StrictStr, ...]


class ExpectedSignatures(Strict):
    signatures: dict[str, SignatureNames]


class Refused(Strict):
    refused: Literal[True]
    mentions: Annotated[
        tuple[Annotated[tuple[Name, ...], one_or_many(str)], ...], one_or_many(str | list[str])
    ] = ()


@dataclass(frozen=True)
class Accepted:
    """The step succeeds, with no more asked of it."""


@dataclass(frozen=True)
class Observe:
    """Anything but a crash will do."""


@dataclass(frozen=True)
class Keep:
    """The step succeeds, and its results go back to the program that built the case."""

    dtype: str | None = None
    shape: tuple[int, ...] | None = None
    route: Route | None = None
    """In place of the case's."""


Fields = ExpectedCounts | ExpectedPosition | ExpectedInfo | ExpectedSignatures
Written = ExpectedTensor | Outputs | NamedOutputs | ExpectedVersion | Fields
"""What a spec can say of a step's result."""
Alternative = Accepted | Observe | Keep | Refused | Written
Expectation = tuple[Alternative, ...]
"""The alternatives, of which one must hold. Most steps have just one."""

WORDS: dict[str, Alternative] = {
    "accepted": Accepted(),
    "observe": Observe(),
    "refused": Refused(refused=True),
}
SUCCEEDS: Expectation = (WORDS["accepted"],)


def must_succeed(expectation: Expectation) -> bool:
    return not any(isinstance(option, Refused | Observe) for option in expectation)


def must_be_refused(expectation: Expectation) -> bool:
    return all(isinstance(option, Refused) for option in expectation)


def expected_tensors(expectation: Expectation) -> list[ExpectedTensor]:
    found: list[ExpectedTensor] = []
    for option in expectation:
        if isinstance(option, ExpectedTensor):
            found.append(option)
        elif isinstance(option, Outputs):
            found += option.outputs
        elif isinstance(option, NamedOutputs):
            found += option.outputs.values()
    return found
