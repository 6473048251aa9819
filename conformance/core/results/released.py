"""Reports of the first release, which hold as text what later ones hold as data.

Nothing else reads a result's message or a step's text.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from conformance.core.errors import FileError
from conformance.core.models import ModelSummary, summarize
from conformance.core.paths import TESTDATA
from conformance.core.results.describing import describe_models, step_facts
from conformance.core.results.misused import laid_on_misuse
from conformance.core.results.model import CaseInfo, Incident, Report, Result, StepInfo
from conformance.core.spec import Case, Step, actions
from conformance.core.spec.case import Heading
from conformance.core.spec.data import SOURCES, Buffer
from conformance.core.spec.expectations import SUCCEEDS, WORDS, Expectation
from conformance.core.spec.usage import usages
from conformance.core.spec.verbs import VERBS
from conformance.core.spec.yaml_tree import parse_yaml
from conformance.core.vocabulary import RUNTIME_AREAS, Outcome, ReasonCode

_OUTPUT = r"(?:output (?P<subject>\S+): )?"
_CODES: dict[Outcome, list[tuple[str, ReasonCode]]] = {
    "fail": [
        (r"\w+ was refused", "refused"),
        (r"(\w+|every step) was accepted", "accepted"),
        (r"the message does not mention", "poor-message"),
        (r"the binding overwrote", "guards"),
        (r"each cycle leaves (?P<subject>.+) behind", "leak"),
        (r"output '(?P<subject>.*)' is missing", "missing-output"),
        (_OUTPUT + r"(the element type differs|the result is )", "element-type"),
        (_OUTPUT + r"the result has", "size"),
        (_OUTPUT + r"the shape differs", "shape"),
        (r"(the )?(?P<subject>\w+) differs", "field"),
        (_OUTPUT, "values"),
    ],
    "crash": [(r"(.*(killed by|with status) (?P<exit>[\w-]+))?", "exit")],
    "timeout": [("", "no-reply")],
    "error": [
        (r"garbage reply", "garbage"),
        (r"not run:|the driver did not start", "not-run"),
        ("", "driver-error"),
    ],
    "unsupported": [
        (r"the binding has none of the routes", "no-route"),
        (r"the binding does not declare (?P<subject>.+)", "lacks-feature"),
        (r"the binding declares (?P<subject>.+)", "has-feature"),
        (r"the case needs TFLite", "runtime-version"),
        (r"this system cannot", "system"),
        ("", "no-call"),
    ],
    "pass": [],
}
_ALONE = re.compile(r"(\S+@\S+) gave \w+ but not when run alone")
_NO_FILE = Path("report")


def up_to_date(report: Report) -> Report:
    """The report with the keys that its release did not write."""
    cases = {case_id: _case(case) for case_id, case in report.cases.items()}
    results = [_result(result, cases[result.id]) for result in report.results]
    incidents = list(map(_incident, report.incidents))
    return report.model_copy(update={"cases": cases, "results": results, "incidents": incidents})


def _result(result: Result, case: CaseInfo) -> Result:
    if result.outcome == "pass" or result.code is not None:
        return result
    update: dict[str, Any] = {}
    for pattern, code in _CODES[result.outcome]:
        if found := re.match(pattern, result.message or ""):
            update = {"code": code, **found.groupdict()}
            break
    if update["code"] in ("refused", "poor-message") and result.observed is not None:
        update["refusal"] = result.observed.removeprefix("refused: ")
    if not result.failed:
        return result.model_copy(update=update)
    if result.outcome == "error":
        update["blame"] = "driver"
    else:
        update["blame"] = "runtime" if result.area in RUNTIME_AREAS else "binding"
    result = result.model_copy(update=update)
    numbers = [step.number for step in case.steps]
    is_whole = numbers == list(range(1, len(numbers) + 1)) and result.step in (None, *numbers)
    return laid_on_misuse(result, case.steps) if is_whole else result


def _incident(incident: Incident) -> Incident:
    found = None if incident.case else _ALONE.match(incident.message)
    return incident.model_copy(update={"case": found[1]}) if found else incident


def _case(case: CaseInfo) -> CaseInfo:
    if any(step.arguments for step in case.steps):
        return case
    try:
        steps = tuple(_steps(list(reversed(case.steps)), depth=0))
        used = usages(Case(Heading.model_construct(), steps, _NO_FILE, 1), _bundled_model)
        facts = [step_facts(step, usage) for step, usage in used.items()]
        described = [
            step.model_copy(update=fact | {"passes_nan": ".nan" in step.text})
            for step, fact in zip(case.steps, facts, strict=True)
        ]
    except (FileError, LookupError, TypeError, ValueError, AttributeError):
        # The text was only for showing, and long parts of it were cut. It can still be shown.
        return case
    return case.model_copy(update={"steps": described, "models": describe_models(used)})


def _steps(remaining: list[StepInfo], depth: int) -> Iterator[Step]:
    while remaining and remaining[-1].depth == depth:
        info = remaining.pop()
        action, inner = _action(info.verb, info.text), tuple(_steps(remaining, depth + 1))
        yield Step(action, _expectation(info.expect), info.number, info.line, depth, {}, inner)


@lru_cache(maxsize=4096)
def _action(verb: str, text: str) -> actions.Action:
    given = _parsed(text)[verb] if text != verb else {}
    arguments: dict[str, Any] = (
        dict(given) if isinstance(given, dict) else {str(VERBS[verb].shorthand): given}
    )
    if verb == "write":
        arguments = _without_elements(arguments)
    elif verb == "open":
        arguments["model"] = Path(arguments["model"])
    elif verb == "resize":
        arguments["shape"] = tuple(arguments["shape"])
    for key in arguments.keys() & {"inputs", "into"}:
        arguments[key] = _buffers(verb, arguments[key])
    return VERBS[verb].arguments.model_construct(**arguments)


def _buffers(verb: str, given: Any) -> Any:
    def buffer(written: dict[str, Any]) -> Buffer:
        return Buffer.model_construct(**_without_elements(written))

    if verb == "call":
        return {name: buffer(each) for name, each in given.items()}
    return tuple(map(buffer, given)) if verb == "run" else buffer(given)


def _without_elements(buffer: dict[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in buffer.items() if key not in SOURCES}
    if "shape" in kept:
        kept["shape"] = tuple(kept["shape"])
    elif "values" in buffer:
        kept["shape"] = _shape(buffer["values"])
    return kept


def _shape(values: Any) -> tuple[int, ...]:
    if not isinstance(values, list):
        return ()
    cut = re.fullmatch(r"\.\.\. (\d+) more", str(values[-1])) if values else None
    length = len(values) + (int(cut[1]) - 1 if cut else 0)
    return (length, *_shape(values[0] if values else None))


@lru_cache(maxsize=4096)
def _expectation(text: str | None) -> Expectation:
    """Only as far as whether the step may or must be refused."""
    expected = _parsed(text) if text else None
    is_choice = isinstance(expected, dict) and "any_of" in expected
    options = []
    for option in expected["any_of"] if is_choice and expected else [expected]:
        word = "refused" if isinstance(option, dict) and "refused" in option else option
        options.append(WORDS[word] if isinstance(word, str) else SUCCEEDS[0])
    return tuple(options)


def _parsed(text: str) -> Any:
    return parse_yaml(text.encode(), _NO_FILE, [])


def _bundled_model(file: Path) -> ModelSummary | None:
    bundled = TESTDATA / file.name
    return summarize(bundled) if file.name == str(file) and bundled.is_file() else None
