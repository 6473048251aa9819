"""The sentences that every rendering of a comparison shares."""

from collections import Counter
from itertools import groupby

from conformance.core.differences.changes import HEADINGS, WORSE, Category, Change
from conformance.core.report.outline import Card, Details, Tone, given
from conformance.core.results.model import BackendInfo
from conformance.core.wording import counted, shortened, some
from conformance.numerics.comparing.results import VERDICTS
from conformance.upgrade.results import Comparison, Group, Pair

_CHANGES_SHOWN = 4
_LONGEST_LINE = 400
_GAINS: dict[Category, str] = {"fix": "Fixed", "gained": "Now supported"}

TONES: dict[Category, Tone] = {
    "regression": "bad",
    "lost": "bad",
    "changed": "known",
    "moved": "known",
    "fix": "good",
    "gained": "good",
    "wording": "plain",
}


def pair_title(pair: Pair) -> str:
    return f"{_backend(pair.old)} to {_backend(pair.new)}"


def _backend(backend: BackendInfo) -> str:
    versions = [backend.binding_version]
    if backend.runtime_version and backend.runtime_version != backend.binding_version:
        versions = [f"TFLite {backend.runtime_version}"]
    versions.append(backend.kernels and f"{backend.kernels} kernels")
    versions.append(backend.device.in_words if backend.device else None)
    news = ", ".join(each for each in versions if each and each not in backend.name)
    return f"{backend.name} ({news})" if news else backend.name


def group_title(group: Group) -> tuple[str, str]:
    """And a line below it. The cause of a gain is what the old side did, so it is no title."""
    ids = list(dict.fromkeys(change.id for change in group.changes if change.id))
    if group.category not in _GAINS or not ids:
        return group.cause, ""
    areas = ", ".join(dict.fromkeys(each.partition("/")[0] for each in ids))
    cases = ids[0] if len(ids) == 1 else f"{len(ids):,} cases in {areas}"
    return f"{_GAINS[group.category]}: {cases}", f"On the old side only: {group.cause}"


def group_card(group: Group, comparison: Comparison, *, verbose: bool = False) -> Card:
    is_wording = group.category == "wording"
    shown = group.changes if verbose else group.changes[: 1 if is_wording else _CHANGES_SHOWN]
    # Cases that changed alike share one description.
    parts = [
        Card("", "plain", ", ".join(_name(each, comparison) for each in alike), facts=facts)
        for facts, alike in groupby(shown, key=lambda change: _facts(change, verbose))
    ]
    if others := [_name(change, comparison) for change in group.changes[len(shown) :]]:
        names = "" if is_wording else f": {some(others)}"
        parts.append(Card("", "plain", f"and {len(others)} more (-v shows them){names}"))
    facts = given({"rerun": shown[0].rerun}) if group.category in WORSE else {}
    return Card("", "plain", *group_title(group), facts=facts, parts=parts)


def _facts(change: Change, verbose: bool) -> Details:
    rows = {
        "at": change.id and change.subject,
        "old": change.old,
        "new": change.new,
        "seen": change.seen,
        "moved": change.movement.summary if change.movement else None,
    }
    return {
        key: text if verbose else shortened(text, _LONGEST_LINE)
        for key, text in given(rows).items()
    }


def _name(change: Change, comparison: Comparison) -> str:
    name = change.id or change.subject or "incident"
    return f"{name} on {change.new_backend}" if len(comparison.pairs) > 1 else name


def remarks(comparison: Comparison) -> list[str]:
    found = list(comparison.notes)
    if not comparison.complete:
        found.append("The comparison was interrupted. What it shows may not have been run again.")
    for why in dict.fromkeys(each.why for each in comparison.unchecked):
        ids = list(dict.fromkeys(each.id for each in comparison.unchecked if each.why == why))
        found.append(f"Unchecked: {counted(len(ids), 'case')} {why}: {some(ids)}.")
    if unstable := comparison.unstable:
        cases = counted(len(unstable), "case")
        found.append(f"Set aside: {cases} that varied from run to run: {', '.join(unstable)}.")
    return found


def verdict(comparison: Comparison) -> str:
    if not comparison.complete:
        return "Partial comparison" + (", in which something got worse" * comparison.worse)
    if comparison.worse:
        return "Something got worse"
    if comparison.has_errors or comparison.unchecked:
        return "Not everything could be compared"
    if overall_tone(comparison) == "known":
        return "Nothing got worse, but both sides are wrong"
    return "Nothing got worse"


def overall_tone(comparison: Comparison) -> Tone:
    if comparison.worse or comparison.has_errors or not comparison.complete:
        return "bad"
    if comparison.unchecked:
        return "known"
    both_wrong = any(model.verdict == "wrong on both sides" for model in comparison.models)
    return "known" if both_wrong else "good"


def figures(comparison: Comparison) -> str:
    """How many changes and models there are of each kind, and among how many."""
    sentences = []
    if sections := comparison.sections():
        counts = "; ".join(
            f"{HEADINGS[category].lower()}: {sum(len(group.changes) for group in groups):,}"
            for category, groups in sections.items()
        )
        sentences.append(f"Of {_compared(comparison)} compared, {counts}.")
    if comparison.models:
        verdicts = Counter(model.verdict for model in comparison.models)
        counts = "; ".join(f"{name}: {verdicts[name]}" for name in VERDICTS if verdicts[name])
        sentences.append(f"Of {counted(len(comparison.models), 'model')}, {counts}.")
        if len(comparison.models) > 1 and (worse := sum(each.worse for each in comparison.models)):
            sentences.append(f"{counted(worse, 'model')} got worse.")
    sentences = sentences or [f"No changes in {_compared(comparison)}."]
    if comparison.unstable:
        sentences.append(f"{counted(len(comparison.unstable), 'case')} set aside.")
    return " ".join(sentences)


def conclusion(comparison: Comparison) -> str:
    if comparison.complete and not (comparison.groups or comparison.models or comparison.unchecked):
        return figures(comparison)
    return f"{verdict(comparison)}. {figures(comparison)}"


def _compared(comparison: Comparison) -> str:
    return counted(sum(pair.compared for pair in comparison.pairs), "result")
