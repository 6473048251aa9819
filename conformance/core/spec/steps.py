"""A case's list of steps, from plain values to `Step`s."""

from collections.abc import Iterator
from typing import Any, cast

from conformance.core.spec.case import Step
from conformance.core.spec.checking import Checker, unknown, wrong_type
from conformance.core.spec.expectations import (
    SUCCEEDS,
    WORDS,
    Alternative,
    Expectation,
    Refused,
    Written,
)
from conformance.core.spec.verbs import BLOCKS, VERBS
from conformance.core.spec.yaml_tree import line_of


class StepParser:
    """Parses the steps of one case, noting mistakes and leaving out the steps that have them."""

    def __init__(self, checker: Checker) -> None:
        self.checker = checker
        self.count = 0

    def steps(self, value: Any, line: int, inside: tuple[str, ...] = ()) -> tuple[Step, ...]:
        if not isinstance(value, list):
            self.checker.note(line, f"steps: {wrong_type(value, 'a list')}")
            return ()
        items = list(_spliced(value, line))
        if not items:
            self.checker.note(line, "the list of steps is empty")
        return tuple(filter(None, (self.step(item, at, inside) for item, at in items)))

    def step(self, value: Any, line: int, inside: tuple[str, ...]) -> Step | None:
        written = {value: None} if isinstance(value, str) else value
        verb = self.verb(written, line)
        if verb is None:
            return None
        self.count += 1
        number, arguments = self.count, written[verb]
        if arguments is None:
            arguments = {}
        elif not isinstance(arguments, dict) and (shorthand := VERBS[verb].shorthand):
            arguments = {shorthand: arguments}

        body: tuple[Step, ...] = ()
        if verb in BLOCKS and isinstance(arguments, dict):
            if inside and (verb in ("leak", "threads", "cost") or verb == inside[-1] == "attempt"):
                self.checker.note(line, f"{verb} cannot be inside {inside[-1]}")
            elif verb in ("together", "overlap") and "attempt" in inside:
                self.checker.note(line, f"{verb} cannot be inside attempt")
            steps_line = line_of(arguments, "steps", line)
            body = self.steps(arguments.get("steps"), steps_line, (*inside, verb))
            arguments = {key: item for key, item in arguments.items() if key != "steps"}
            written_here = {**written, verb: arguments}
        else:
            written_here = written

        action = self.checker.validate_once(
            VERBS[verb].arguments, arguments, line_of(written, verb, line)
        )
        expect = SUCCEEDS
        if "expect" in written:
            expect = self.expectation(verb, written["expect"], line_of(written, "expect", line))
        if action is None:
            return None
        return Step(action, expect, number, line, len(inside), written_here, body)

    def verb(self, written: Any, line: int) -> str | None:
        if not isinstance(written, dict):
            self.checker.note(line, wrong_type(written, "a step"))
            return None
        verbs = [key for key in written if key in VERBS]
        others = [key for key in written if key not in VERBS and key != "expect"]
        for key in others:
            cause = unknown("key", key, ["expect"]) if verbs else unknown("verb", key, VERBS)
            self.checker.note(line_of(written, key, line), cause)
        if len(verbs) > 1:
            self.checker.note(
                line, f"{' and '.join(verbs)} are in one step; each needs its own '-'"
            )
        elif not verbs and not others:
            self.checker.note(line, "the step has no verb; 'expect' takes no '-' of its own")
        return verbs[0] if len(verbs) == 1 else None

    def expectation(self, verb: str, value: Any, line: int) -> Expectation:
        options = [(value, line)]
        if isinstance(value, dict) and list(value) == ["any_of"]:
            if isinstance(value["any_of"], list) and value["any_of"]:
                options = list(_spliced(value["any_of"], line))
            else:
                self.checker.note(line, "any_of takes a list of expectations")
                return SUCCEEDS
        parsed = tuple(filter(None, (self.alternative(verb, item, at) for item, at in options)))
        is_refusal = len(parsed) == 1 and isinstance(parsed[0], Refused)
        if parsed and verb in BLOCKS and not (verb == "attempt" and is_refusal):
            allowed = "only a refusal" if verb == "attempt" else "nothing"
            self.checker.note(line, f"{verb} can expect {allowed}")
        return parsed

    def alternative(self, verb: str, value: Any, line: int) -> Alternative | None:
        if value in (None, "", {}, []):
            self.checker.note(line, "the expectation is empty; leave it out if success is enough")
        elif isinstance(value, str):
            if value in WORDS:
                return WORDS[value]
            self.checker.note(line, unknown("expectation", value, WORDS))
        else:
            is_refusal = isinstance(value, dict) and ("refused" in value or "mentions" in value)
            if is_refusal:
                return self.checker.validate_once(Refused, value, line)
            if model := VERBS[verb].result:
                return cast(Written | None, self.checker.validate_once(model, value, line))
            self.checker.note(line, f"{verb} gives no result; it can expect {', '.join(WORDS)}")
        return None


def _spliced(items: list[Any], line: int) -> Iterator[tuple[Any, int]]:
    for position, item in enumerate(items):
        item_line = line_of(items, position, line)
        if isinstance(item, list):
            yield from _spliced(item, item_line)
        else:
            yield item, item_line
