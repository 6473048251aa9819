"""The sentences that every rendering of a comparison shares."""

from collections import Counter

from conformance.core.differences.changes import HEADINGS, Category, Change
from conformance.core.results.model import BackendInfo
from conformance.core.wording import counted
from conformance.numerics.comparing.results import VERDICTS
from conformance.upgrade.results import Comparison, Pair

_NAMED = 8

TONES: dict[Category, str] = {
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
    news = ", ".join(each for each in versions if each and each not in backend.name)
    return f"{backend.name} ({news})" if news else backend.name


def change_name(change: Change, comparison: Comparison) -> str:
    name = change.id or change.subject or "incident"
    return f"{name} on {change.new_backend}" if len(comparison.pairs) > 1 else name


def remarks(comparison: Comparison) -> list[str]:
    found = list(comparison.notes)
    if not comparison.complete:
        found.append("The comparison was interrupted. What it shows may not have been run again.")
    for why in dict.fromkeys(each.why for each in comparison.unchecked):
        ids = list(dict.fromkeys(each.id for each in comparison.unchecked if each.why == why))
        names = ", ".join(ids[:_NAMED]) + (", ..." if len(ids) > _NAMED else "")
        found.append(f"Unchecked: {counted(len(ids), 'case')} {why}: {names}.")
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


def overall_tone(comparison: Comparison) -> str:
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
