"""What a driver may declare of its binding, each with the place where the binding says so."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints, model_validator
from typing_extensions import Self

from conformance.core.elements import TensorType
from conformance.core.vocabulary import LimitKind, Misuse, PreventableMisuse

_LEAST_RANK = 4


class _Declaration(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    source: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Limit(_Declaration):
    """Models that the binding says it does not take."""

    what: LimitKind
    types: list[TensorType] = []
    rank: int | None = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.what in ("element-types", "inner-element-types") and not self.types:
            raise ValueError(f"the limit {self.what} needs 'types'")
        # Such limits would excuse the refusal of almost any model.
        if "float32" in self.types:
            raise ValueError("float32 cannot be declared a limit")
        if self.what == "rank" and (self.rank or 0) < _LEAST_RANK:
            raise ValueError(f"the limit rank needs a 'rank' of {_LEAST_RANK} or more")
        return self


class Precondition(_Declaration):
    """A misuse that the binding tells its users to avoid."""

    misuse: Misuse


class Impossible(_Declaration):
    """A misuse that no program in the binding's language can commit."""

    misuse: PreventableMisuse
