"""A loaded case."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, StrictStr, field_validator

from conformance.core.paths import SPECS
from conformance.core.spec.actions import Action, Open
from conformance.core.spec.checking import Strict, VersionRange, one_or_many
from conformance.core.spec.data import AnyCase
from conformance.core.spec.expectations import Expectation
from conformance.core.spec.text import flow_text
from conformance.core.spec.verbs import MOVE_DATA
from conformance.core.vocabulary import ROUTE_GROUPS, ROUTES, Feature, Level, Route, RouteGroup

_RouteWord = Literal[Route, RouteGroup]
_Features = Annotated[tuple[Feature, ...], one_or_many(Feature)]
_ID_CHARACTERS = set("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-")

AS_RECORDED = "stay as recorded"
"""Ends the title of every recorded case, which has no other mark in the files of any release."""


@dataclass(frozen=True, eq=False)
class Step:
    action: Action
    expect: Expectation
    number: int
    """Its place in the case, from 1, counting the steps inside blocks."""
    line: int
    depth: int
    written: dict[str, Any]
    """The step as the file has it, without the steps of a block."""
    steps: tuple["Step", ...] = ()
    timed: bool = False

    @property
    def verb(self) -> str:
        return self.action.verb

    @property
    def text(self) -> str:
        arguments = self.written[self.verb]
        return f"{self.verb}: {flow_text(arguments, brief=True)}" if arguments else self.verb

    @property
    def expect_text(self) -> str | None:
        return flow_text(self.written["expect"], brief=True) if "expect" in self.written else None


def walk(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        if step.steps:
            yield from walk(step.steps)


def opens(steps: Sequence[Step]) -> Iterator[Open]:
    return (step.action for step in walk(steps) if isinstance(step.action, Open))


class Heading(Strict):
    """The keys of a case, but for its steps and parameter table."""

    id: Annotated[StrictStr, Field(max_length=200)]
    title: StrictStr
    level: Annotated[Level, AnyCase] = "core"
    why: StrictStr | None = None
    routes: Annotated[tuple[_RouteWord, ...], one_or_many(_RouteWord), Field(min_length=1)] = ()
    requires: _Features = ()
    unless: _Features = ()
    runtime: VersionRange | None = None
    optional: StrictBool = False
    effect: StrictBool = False
    corrected: StrictStr | None = None

    @field_validator("id")
    @classmethod
    def _plain_id(cls, text: str) -> str:
        if not all(part and set(part) <= _ID_CHARACTERS for part in text.split("/")):
            raise ValueError(f"{text!r} must be letters, digits, '.', '_' and '-', joined by '/'")
        return text


@lru_cache(maxsize=256)
def _is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(SPECS.resolve())


@dataclass(frozen=True, eq=False)
class Case:
    heading: Heading
    steps: tuple[Step, ...]
    path: Path
    line: int
    built: bool = False
    """It comes from a `CaseBuilder`, and may be only a part of a case."""
    digests: Mapping[Path, set[str]] = field(default_factory=dict)
    """The `sha256` that any case of its file states for each model."""

    @property
    def id(self) -> str:
        return self.heading.id

    @property
    def level(self) -> Level:
        return self.heading.level

    @cached_property
    def bundled(self) -> bool:
        return _is_bundled(self.path)

    @property
    def is_recorded(self) -> bool:
        return self.heading.title.endswith(AS_RECORDED)

    def uses(self, *verbs: str) -> bool:
        return not self._verbs.isdisjoint(verbs)

    @cached_property
    def _verbs(self) -> set[str]:
        return {step.verb for step in walk(self.steps)}

    def allowed_routes(self) -> list[Route]:
        words = [word for word in self.heading.routes if word != "first"] or ["all"]
        named = {route for word in words for route in ROUTE_GROUPS.get(word, (word,))}
        return [route for route in ROUTES if route in named]

    def routes_among(self, offered: Sequence[Route]) -> list[Route]:
        """The routes to run over, in the driver's order."""
        allowed = self.allowed_routes()
        matching = [route for route in offered if route in allowed]
        asked = self.heading.routes
        only_first = "first" in asked or not (asked or self.uses(*MOVE_DATA))
        return matching[:1] if only_first else matching
