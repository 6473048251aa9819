"""The spec format as a JSON Schema for editors. The loader checks more than it can say."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from conformance.core.spec.case import Heading
from conformance.core.spec.expectations import WORDS, Refused
from conformance.core.spec.text import FORMAT_VERSION
from conformance.core.spec.verbs import BLOCKS, VERBS, Verb

Schema = dict[str, Any]

_PARAMETER: Schema = {"type": "string", "pattern": "\\$"}


def spec_schema() -> Schema:
    models: list[type[BaseModel]] = [Heading, Refused]
    models += [model for verb in VERBS.values() for model in (verb.arguments, verb.result) if model]
    _, schema = models_json_schema([(model, "validation") for model in dict.fromkeys(models)])
    definitions = _allowing_parameters(schema["$defs"])

    for name in ("Repeat", "Leak", "Together", "Threads"):
        _require(definitions[name], steps=_named("Steps"))
    case = definitions["Heading"]
    _require(case, steps=_named("Steps"))
    case["properties"]["params"] = {"type": "object", "additionalProperties": {"type": "object"}}
    bare = [name for name, verb in VERBS.items() if _needs_no_arguments(name, verb)]
    steps = [{"enum": bare}, *(_step(*entry) for entry in VERBS.items()), _named("Steps")]
    definitions["Steps"] = {"anyOf": [{"type": "array", "items": {"anyOf": steps}}, _PARAMETER]}
    return {
        "title": "A tflite-conformance spec",
        **_object(
            ["version", "cases"],
            version={"const": FORMAT_VERSION},
            fragments={},
            cases={"type": "array", "minItems": 1, "items": _named("Heading")},
        ),
        "$defs": definitions,
    }


def _needs_no_arguments(name: str, verb: Verb) -> bool:
    fields = verb.arguments.model_fields
    return name not in BLOCKS and set(fields) <= {"on", "thread", "truncate"}


def _step(name: str, verb: Verb) -> Schema:
    is_list = verb.shorthand == "steps"
    arguments = [_named("Steps" if is_list else verb.arguments.__name__), _PARAMETER]
    arguments += [{"type": "string"}] if verb.shorthand and name not in BLOCKS else []
    arguments += [{"type": "null"}] if _needs_no_arguments(name, verb) else []
    one = [{"enum": list(WORDS)}, _named("Refused"), _PARAMETER]
    one += [_named(verb.result.__name__)] if verb.result else []
    any_of = _object(["any_of"], any_of={"type": "array", "items": {"anyOf": one}})
    return _object([name], **{name: {"anyOf": arguments}, "expect": {"anyOf": [*one, any_of]}})


def _allowing_parameters(node: Any, is_value: bool = False) -> Any:
    """Any value, or element of a list, may be a `$parameter`."""
    if isinstance(node, list):
        return [_allowing_parameters(item) for item in node]
    if not isinstance(node, dict):
        return node
    schema = {}
    for key, part in node.items():
        if key == "properties":
            schema[key] = {name: _allowing_parameters(each, True) for name, each in part.items()}
        elif key not in ("title", "default"):
            is_element = key in ("items", "additionalProperties") and isinstance(part, dict)
            schema[key] = _allowing_parameters(part, is_element)
    return {"anyOf": [schema, _PARAMETER]} if is_value else schema


def _named(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _object(required: list[str], /, **properties: Schema) -> Schema:
    closed = {"type": "object", "additionalProperties": False}
    return {**closed, "required": required, "properties": properties}


def _require(schema: Schema, **properties: Schema) -> None:
    schema["properties"] |= properties
    schema["required"] = [*schema.get("required", ()), *properties]
