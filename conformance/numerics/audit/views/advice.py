"""What to do next, as `audit` and `compare --model` both say it."""

import shlex
from collections import defaultdict
from collections.abc import Sequence

from conformance.core.report.outline import Card, Details, given
from conformance.core.results.faults import StoredFault
from conformance.core.wording import counted, some
from conformance.numerics.audit.results import (
    Expectation,
    ExpectedOutput,
    KnownFault,
    MetTrigger,
    Remedy,
    Whose,
    place_name,
)

_WHOSE: dict[Whose, str] = {
    "runtime": "The runtime computes the file wrongly, so the difference is the runtime's.",
    "both": "The runtime computes the file wrongly, but the outputs differ even where it is right. "
    "So the conversion or the inputs have a part in it too.",
    "conversion or inputs": "The runtime computes the file rightly, so the difference is the "
    "conversion's or the inputs'. Look at quantization, and at how the inputs are prepared.",
    "unknown": "Not all was checked, so the difference may be the runtime's, the conversion's or "
    "the inputs'.",
}


def known_facts(known: KnownFault) -> Details:
    return {
        "known": f"{known.id}: {known.summary}",
        "affected": known.versions,
        "fixed": fixed_in(known.fixed),
    }


def fixed_in(releases: str | None) -> str:
    return f"from {releases}" if releases else "in no release yet"


def files_to_send(finding: StoredFault) -> str | None:
    if not finding.send:
        return None
    what = f"{finding.script}, which runs on its own, or " if finding.script else ""
    others = [file for file in finding.send if file != finding.script]
    return f"Send {what}{', '.join(others)}. They hold some of your weights and data."


def remedy_cards(remedies: Sequence[Remedy]) -> list[Card]:
    working = [remedy for remedy in remedies if remedy.outcome == "works"]
    cards = [
        Card("remedy", "good", f"{shlex.join(each.flags)} ({each.change}): {each.detail}.")
        for each in working
    ]
    untried = defaultdict(list)
    for remedy in (each for each in remedies if each.outcome == "not tried"):
        untried[remedy.detail].append(remedy.change)
    facts = {
        "no cure": ", ".join(each.change for each in remedies if each.outcome == "fails"),
        "not tried": "\n".join(f"{some(changes, 3)}: {why}" for why, changes in untried.items()),
    }
    if given(facts):
        title = "Other changes" if working else "No change that was tried makes the model right."
        cards.append(Card("remedies", "plain", title, facts=given(facts)))
    return cards


def trigger_cards(triggers: Sequence[MetTrigger]) -> list[Card]:
    cards = [
        Card(
            "warning",
            "known",
            f"The model meets the trigger of a known fault at {_places(each)}, "
            "although these samples did not set it off.",
            facts=known_facts(each),
        )
        for each in triggers
        if each.reach == "ordinary"
    ]
    if extreme := [each.id for each in triggers if each.reach == "extreme"]:
        text = f"NaN, infinity or huge numbers could set off known faults: {', '.join(extreme)}."
        cards.append(Card("note", "plain", text))
    return cards


def _places(trigger: MetTrigger) -> str:
    return some([place_name(*place) for place in trigger.places], 4)


def expectation_card(expected: Expectation) -> Card:
    facts = {"outputs": "\n".join(map(_output_line, expected.outputs))}
    if expected.whose is None:
        return Card("expected", "good", "The outputs agree with the original's.", facts=facts)
    title = "The outputs differ from the original's." if expected.outputs else "No output fits."
    by_tolerance = any("within the tolerance" in each.broken for each in expected.outputs)
    hint = "--top-k, --threshold, --atol or --qtol say what matters to you" if by_tolerance else ""
    facts = given({**facts, "whose": _WHOSE[expected.whose], "note": hint})
    return Card("expected", "bad", title, facts=facts)


def _output_line(output: ExpectedOutput) -> str:
    samples = counted(output.samples, "sample")
    said = [f"not {test} in {count:,} of {samples}" for test, count in output.broken.items()]
    said = said or [f"{' and '.join(output.criteria) or 'not judged'} in {samples}"]
    if output.new_nans:
        said.append(f"{output.new_nans:,} NaN where the original has numbers")
    if output.largest_error is not None:
        said.append(f"largest error {output.largest_error:.3g}")
    if output.least_cosine is not None:
        said.append(f"least cosine {output.least_cosine:.6f}")
    if output.worst_sample and not output.met:
        said.append(f"worst in {output.worst_sample}")
    return f"{output.name}: {', '.join(said)}"
