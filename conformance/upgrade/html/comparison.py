"""The page of a comparison."""

from collections import Counter

from conformance.report.html.page import Json, Listing, Section, render
from conformance.report.tally import Matrix, plural
from conformance.results.model import Report
from conformance.upgrade.changes import HEADINGS, WORSE, Change, Comparison
from conformance.upgrade.html.drift import drift_panels
from conformance.upgrade.summary import pair_title, remarks

_TONES: dict[str, str] = {
    **dict.fromkeys(WORSE, "bad"),
    **dict.fromkeys(("changed", "moved"), "known"),
    **dict.fromkeys(("fix", "gained"), "good"),
}


def comparison_page(comparison: Comparison, old_report: Report, new_report: Report) -> str:
    sections = {key: Section(text, _TONES.get(key, "plain")) for key, text in HEADINGS.items()}
    listing = Listing({str(key): section for key, section in sections.items()})
    sides = _Side("Old", old_report, listing), _Side("New", new_report, listing)
    changed: Counter[tuple[str, str]] = Counter()
    worse: Counter[tuple[str, str]] = Counter()
    for group in comparison.groups:
        listing.add(group.category, group.cause, [_entry(each, *sides) for each in group.changes])
        for change in group.changes:
            cell = (change.id or "").partition("/")[0], change.new_backend
            changed[cell] += 1
            worse[cell] += group.category in WORSE

    old, new = Matrix(old_report), Matrix(new_report)
    compared = plural(sum(pair.compared for pair in comparison.pairs), "result")
    counts = (
        f"{HEADINGS[category]}: {sum(len(group.changes) for group in groups):,}."
        for category, groups in comparison.sections().items()
    )
    return render(
        __package__,
        "comparison.html",
        listing,
        pairs=[(pair, pair_title(pair)) for pair in comparison.pairs],
        old=old,
        new=new,
        areas=list(dict.fromkeys([*new.areas, *old.areas])),
        changed=changed,
        worse=worse,
        panels=drift_panels(comparison),
        remarks=remarks(comparison),
        good=not comparison.worse,
        verdict="Something got worse" if comparison.worse else "Nothing got worse",
        figures=" ".join([f"{compared} compared.", *counts]),
        tool_version=comparison.tool_version,
    )


class _Side:
    def __init__(self, name: str, report: Report, listing: Listing) -> None:
        self.name, self.cases, self.listing = name, report.cases, listing
        self.results = {(each.backend, each.id, each.route): each for each in report.results}

    def views(self, backend: str, change: Change) -> list[Json]:
        """Empty where this side did not run the case on that route."""
        keys = [(backend, change.id or "", route) for route in change.routes[:1]]
        return [
            {
                **self.listing.view(result, self.cases[result.id]),
                "side": f"{self.name}: {backend}",
                "level": result.level,
            }
            for result in filter(None, map(self.results.get, keys))
        ]


def _entry(change: Change, old: _Side, new: _Side) -> Json:
    views = [*old.views(change.old_backend, change), *new.views(change.new_backend, change)]
    details = change.model_dump(include={"step", "subject", "old", "new"}, exclude_none=True)
    if change.movement:
        details["moved"] = change.movement.summary
        details["elements"] = [element.model_dump() for element in change.movement.first]
    return {
        "id": change.id or change.subject or "incident",
        "backend": change.new_backend,
        "route": ", ".join(change.routes),
        "level": views[-1]["level"] if views else "",
        "outcome": views[-1]["outcome"] if views else "",
        "change": details,
        "views": views,
    }
