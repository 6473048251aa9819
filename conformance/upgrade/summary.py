"""The sentences that every rendering of a comparison shares."""

from conformance.results.model import BackendInfo
from conformance.upgrade.changes import HEADINGS, Change, Comparison, Pair, counted

_NAMED = 8


def pair_title(pair: Pair) -> str:
    return f"{_backend(pair.old)} to {_backend(pair.new)}"


def _backend(backend: BackendInfo) -> str:
    versions = [backend.binding_version]
    if backend.runtime_version and backend.runtime_version != backend.binding_version:
        versions = [f"TFLite {backend.runtime_version}"]
    news = ", ".join(each for each in versions if each and each not in backend.name)
    return f"{backend.name} ({news})" if news else backend.name


def change_name(change: Change, comparison: Comparison) -> str:
    name = change.id or change.subject or "incident"
    return f"{name} on {change.new_backend}" if len(comparison.pairs) > 1 else name


def remarks(comparison: Comparison) -> list[str]:
    unstable = comparison.unstable
    if not unstable:
        return comparison.notes
    names = ", ".join(unstable[:_NAMED]) + (", ..." if len(unstable) > _NAMED else "")
    cases = counted(len(unstable), "case")
    return [*comparison.notes, f"Set aside: {cases} whose results vary from run to run: {names}."]


def conclusion(comparison: Comparison) -> str:
    compared = counted(sum(pair.compared for pair in comparison.pairs), "result")
    if not comparison.groups:
        return f"No changes in {compared}."
    counts = "; ".join(
        f"{HEADINGS[category].lower()}: {sum(len(group.changes) for group in groups)}"
        for category, groups in comparison.sections().items()
    )
    verdict = "Something got worse" if comparison.worse else "Nothing got worse"
    return f"{verdict} in {compared} ({counts})."
