"""Validating a YAML tree with pydantic, and wording its errors as mistakes with lines."""

import difflib
import re
import reprlib
from collections.abc import Hashable, Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast

from packaging.specifiers import SpecifierSet
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StrictStr,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from conformance.core.errors import FileError, Mistake
from conformance.core.spec.yaml_tree import Map, line_of, read_yaml

_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+([eE][-+]?\d+)?")
_WANTED = {
    "string_type": "text",
    "int_type": "a whole number",
    "float_type": "a number",
    "bool_type": "true or false",
    "tuple_type": "a list",
    "list_type": "a list",
    "dict_type": "a mapping",
    "model_type": "a mapping",
}


class Strict(BaseModel):
    """Part of a file that users type. A key that is given must have a value."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="wrap")
    @classmethod
    def _explain_keys(cls, value: Any, validate: Any) -> Any:
        if not isinstance(value, dict):
            return validate(value)
        known = _keys(cls)
        causes = {
            key: f"{key!r} has no value" if key in known else unknown("key", key, known)
            for key, item in value.items()
            if key not in known or item is None
        }
        if not causes:
            return validate(value)
        errors: list[Any] = [
            {"type": "value_error", "loc": (key,), "input": value, "ctx": {"error": _Worded(cause)}}
            for key, cause in causes.items()
        ]
        try:
            validate({key: item for key, item in value.items() if key not in causes})
        except ValidationError as error:
            # What is missing or inconsistent now is most likely the key just reported.
            errors += [e for e in error.errors() if e["loc"] and e["type"] != "missing"]
        raise ValidationError.from_exception_data(cls.__name__, errors)


@cache
def _keys(model: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


class _Worded(ValueError):
    """A cause that names its key already."""


def one_or_many(item: Any) -> BeforeValidator:
    """Lets a single value stand for a list of one."""
    return BeforeValidator(
        lambda value: value if isinstance(value, list | tuple) else [value],
        json_schema_input_type=item | list[item],
    )


def _version_range(text: str) -> str:
    SpecifierSet(text)
    return text


VersionRange = Annotated[StrictStr, AfterValidator(_version_range)]
Model = TypeVar("Model", bound=BaseModel)


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    choices = list(known)
    nearest = difflib.get_close_matches(word[:80].lower(), choices, n=1)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(choices)}"
    return f"unknown {what} {reprlib.repr(word)}" + (f"; {hint}" if choices else "")


def wrong_type(value: Any, wanted: str) -> str:
    shown = reprlib.repr(value)
    if isinstance(value, str) and _DECIMAL_COMMA.fullmatch(value):
        return f"{shown} has a decimal comma; write {value.replace(',', '.')}"
    if wanted == "text" and isinstance(value, int | float):
        read_as = "a boolean" if isinstance(value, bool) else "a number"
        return f"YAML reads {shown.lower()} as {read_as}; put it in quotes to make it text"
    return f"expected {wanted}, not {'nothing' if value is None else shown}"


class Checker:
    """Gathers the mistakes of one file, so that all are reported at once."""

    def __init__(self, path: Path) -> None:
        self.path, self._folder = path, path.parent
        self._valid: dict[tuple[type[BaseModel], Hashable], tuple[BaseModel, object]] = {}
        self.mistakes: list[Mistake] = []

    def note(self, line: int, cause: str) -> None:
        self.mistakes.append(Mistake(self.path, line, cause))

    def finish(self) -> None:
        if self.mistakes:
            raise FileError(self.mistakes)

    def read(self, format_version: int) -> Map:
        """The file's top-level mapping, unless it is in a format that this release predates."""
        document = read_yaml(self.path, self.mistakes)
        if not isinstance(document, Map):
            self.note(1, f"expected a mapping that starts with 'version: {format_version}'")
            raise FileError(self.mistakes)
        version = document.get("version")
        if isinstance(version, int) and version > format_version:
            cause = f"format version {version} needs a newer release of tflite-conformance"
            raise FileError([Mistake(self.path, document.lines["version"], cause)])
        return document

    def validate(self, model: type[Model], value: Any, line: int) -> Model | None:
        try:
            return model.model_validate(value, context=self._folder)
        except ValidationError as error:
            for details in error.errors(include_url=False):
                self.note(_line_at(value, details["loc"], line), _cause(details))
            return None

    def validate_once(self, model: type[Model], value: Any, line: int) -> Model | None:
        """For parts that anchors and parameter rows repeat, which then share one object."""
        key: Hashable = id(value)
        if isinstance(value, dict) and all(type(item) in (str, int) for item in value.values()):
            key = tuple(value.items())
        if (model, key) not in self._valid:
            if (valid := self.validate(model, value, line)) is None:
                return None
            # Holding the value keeps its id from going to another.
            self._valid[model, key] = valid, value
        return cast(Model, self._valid[model, key][0])


def _line_at(node: Any, location: tuple[int | str, ...], line: int) -> int:
    for key in location:
        line = line_of(node, key, line)
        try:
            node = node[key]
        except (LookupError, TypeError):
            break
    return line


def _cause(details: ErrorDetails) -> str:
    kind, value, context = details["type"], details["input"], details.get("ctx", {})
    key = next((part for part in reversed(details["loc"]) if isinstance(part, str)), None)
    if kind == "missing":
        return f"{key!r} is missing"
    if isinstance(context.get("error"), _Worded):
        return str(context["error"])
    if kind == "value_error":
        cause = str(context["error"])
    elif kind == "literal_error" and isinstance(value, str):
        cause = unknown("value", value, re.findall("'([^']*)'", context["expected"]))
    elif kind in _WANTED:
        cause = wrong_type(value, _WANTED[kind])
    else:
        cause = details["msg"][0].lower() + details["msg"][1:]
    return f"{key}: {cause}" if key else cause
