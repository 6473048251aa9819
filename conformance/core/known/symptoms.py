"""Symptoms as a known-failures file writes them, such as `refused at step 3`."""

import math
import re
from collections.abc import Iterable
from typing import Any, get_args

from conformance.core.earned.known_failures import RecordedSymptom, Symptom
from conformance.core.spec.checking import unknown
from conformance.core.vocabulary import ReasonCode

_ANY_CODE = "anything"
_FORM = re.compile(r"(\S+) (?:(at|from) step ([1-9]\d{0,8})|at the end)")


def parse_symptom(text: str) -> RecordedSymptom:
    form = _FORM.fullmatch(" ".join(text.lower().split()))
    if not form:
        raise ValueError(f"{text!r} is not like 'refused at step 3' or 'exit at the end'")
    code: Any = form[1]
    if code not in (codes := (*get_args(ReasonCode), _ANY_CODE)):
        raise ValueError(unknown("reason code", code, codes))
    step = int(form[3]) if form[3] else None
    return RecordedSymptom(None if code == _ANY_CODE else code, step, form[2] == "from")


def symptom_text(symptom: Symptom | RecordedSymptom) -> str:
    word = "from" if isinstance(symptom, RecordedSymptom) and symptom.or_later else "at"
    where = f"{word} step {symptom.step}" if symptom.step else "at the end"
    return f"{symptom.code or _ANY_CODE} {where}"


def covering(symptoms: Iterable[Symptom | RecordedSymptom]) -> RecordedSymptom:
    """The narrowest record of a case that has shown all of these."""
    symptoms = list(symptoms)
    codes, steps = {each.code for each in symptoms}, {each.step for each in symptoms}
    is_open = any(isinstance(each, RecordedSymptom) and each.or_later for each in symptoms)
    first = min(steps, key=lambda step: step or math.inf)
    return RecordedSymptom(
        codes.pop() if len(codes) == 1 else None, first, is_open or len(steps) > 1
    )
