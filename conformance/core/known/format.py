"""The known-failures format; docs/commands.md describes it."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictBool, model_validator
from typing_extensions import Self

from conformance.core.earned.known_failures import RecordedSymptom
from conformance.core.known.platforms import checked_platform
from conformance.core.known.symptoms import parse_symptom
from conformance.core.spec.checking import Checker, Strict, VersionRange, one_or_many, unknown
from conformance.core.spec.data import AnyCase, Name
from conformance.core.spec.yaml_tree import Map
from conformance.core.vocabulary import ROUTES, ReasonCode

FORMAT_VERSION = 1

FailedOutcome = Literal["fail", "crash", "timeout", "error"]
_Platform = Annotated[Name, AfterValidator(checked_platform)]


def _id_and_route(text: str) -> str:
    _, has_route, route = text.partition("@")
    if has_route and route not in ROUTES:
        raise ValueError(unknown("route", route, ROUTES))
    return text


def _symptom(text: str) -> str:
    parse_symptom(text)
    return text


_CaseKey = Annotated[Name, AfterValidator(_id_and_route)]
_Symptoms = Annotated[tuple[Annotated[Name, AfterValidator(_symptom)], ...], one_or_many(str)]


class Entry(Strict):
    reason: Name
    backend: Name | None = None
    versions: VersionRange | None = None
    runtime: VersionRange | None = None
    platform: Annotated[tuple[_Platform, ...], one_or_many(str)] = ()
    blame: Annotated[Literal["binding", "runtime"], AnyCase] | None = None
    outcomes: Annotated[tuple[FailedOutcome, ...], one_or_many(FailedOutcome)] = ()
    unstable: StrictBool = False
    incidents: StrictBool | Annotated[tuple[ReasonCode, ...], one_or_many(str)] = False
    """The reason codes of those that the fault can cause. True is any."""
    cases: Annotated[tuple[_CaseKey, ...], one_or_many(str)] = ()
    symptoms: dict[_CaseKey, _Symptoms] = Field(default_factory=dict)

    def symptoms_of(self, case_id: str, route: str) -> list[RecordedSymptom]:
        texts = self.symptoms.get(f"{case_id}@{route}") or self.symptoms.get(case_id, ())
        return list(map(parse_symptom, texts))

    def covers_incident(self, code: ReasonCode | None) -> bool:
        return self.incidents if isinstance(self.incidents, bool) else code in self.incidents

    @model_validator(mode="after")
    def _covers_something(self) -> Self:
        if not (self.cases or self.incidents):
            raise ValueError("the entry lists no cases")
        if self.cases and not self.outcomes:
            raise ValueError("'outcomes' is missing")
        return self


class KnownFile(Strict):
    version: Literal[1]
    backend: Name | None = None
    specs: Annotated[tuple[Name, ...], one_or_many(str)] = ()
    failures: tuple[Entry, ...]


def read_known_file(path: Path) -> tuple[KnownFile, Map]:
    """The file, and its YAML tree for the lines."""
    checker = Checker(path)
    tree = checker.read(FORMAT_VERSION)
    file = checker.validate(KnownFile, tree, tree.line)
    checker.finish()
    assert file is not None
    return file, tree
