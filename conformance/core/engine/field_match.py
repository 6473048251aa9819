"""Comparing what a reply says of a model with what a step expects."""

import re
from typing import Any

import numpy as np

from conformance.core.engine.verdict import InexpressibleError, Mismatch
from conformance.core.protocol.replies import Answer, GarbageError
from conformance.core.spec import Step, actions
from conformance.core.spec import expectations as expect
from conformance.core.spec.text import flow_text

Fields = dict[str, Any]
"""JSON values by the names that replies and expectations share."""

_REPLY_KEYS: dict[type[actions.Action], tuple[str, ...]] = {
    actions.Version: ("version",),
    actions.Counts: ("inputs", "outputs"),
    actions.Find: ("position",),
    actions.Info: ("info",),
    actions.Signatures: ("signatures",),
}


def reply_fields(action: actions.Action, reply: Answer) -> Fields:
    keys = _REPLY_KEYS.get(type(action))
    if keys is None:
        return {}
    fields = reply.model_dump(include=set(keys), exclude_none=True)
    if missing := [key for key in keys if key not in fields]:
        raise GarbageError(f"the reply to {action.verb} has no {missing[0]!r}")
    return dict(fields["info"]) if isinstance(action, actions.Info) else fields


def version_mismatch(expected: expect.ExpectedVersion, got: Fields) -> Mismatch | None:
    if re.search(expected.matches, got["version"]):
        return None
    return Mismatch(
        "field", "the version differs", expected.matches, got["version"], subject="version"
    )


def fields_mismatch(step: Step, expected: expect.Fields, got: Fields) -> Mismatch | None:
    wanted = expected.model_dump(exclude_unset=True)
    for key, value in wanted.items():
        if key in got and not same_field(key, value, got[key]):
            ours, theirs = (flow_text({key: each}, brief=True) for each in (value, got[key]))
            return Mismatch("field", f"{key} differs", ours, theirs, subject=key)
    if missing := [key for key in wanted if key not in got]:
        cause = f"the binding has no call for {', '.join(missing)}"
        raise InexpressibleError(cause, step, subject=missing[0])
    return None


def same_field(key: str, first: Any, second: Any) -> bool:
    return bool(first == second) or _comparable(key, first) == _comparable(key, second)


def _comparable(key: str, value: Any) -> object:
    if key in ("scale", "scales"):
        with np.errstate(over="ignore"):
            return np.array(value, np.float32).tolist()
    if key == "signatures":
        return {k: {side: sorted(names) for side, names in s.items()} for k, s in value.items()}
    return value
