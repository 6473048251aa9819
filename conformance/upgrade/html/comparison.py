"""The page of a comparison."""

from collections import Counter

from conformance.core.differences.changes import HEADINGS, WORSE, Category, Change
from conformance.core.report.html import terms
from conformance.core.report.html.page import Json, Listing, Section, render
from conformance.core.report.tally import Matrix
from conformance.core.results.model import Report, Result
from conformance.upgrade import summary
from conformance.upgrade.html.drift import drift_panels, unplotted_regressions
from conformance.upgrade.model_text import model_card, summary_rows, worst_first
from conformance.upgrade.results import Comparison

# A tag for each change, and what its section holds.
_WORDS: dict[Category, tuple[str, str]] = {
    "regression": ("regression", "It now fails, fails in a worse way, or gives NaN."),
    "lost": ("lost", "What the old side could do, the new one cannot."),
    "changed": ("changed", "It is no worse by the contract, but a program may notice."),
    "moved": ("moved", "Both sides pass, with other values."),
    "fix": ("fix", "What failed now passes."),
    "gained": ("gained", "What the old side could not do, the new one can."),
    "wording": ("reworded", "Only an error message differs."),
}


def comparison_page(
    comparison: Comparison, old_report: Report | None, new_report: Report | None
) -> str:
    """There are no reports where only models were compared."""
    sections = {
        str(key): Section(heading, summary.TONES[key], _WORDS[key][1])
        for key, heading in HEADINGS.items()
    }
    listing = Listing(sections)
    changed: Counter[tuple[str, str]] = Counter()
    worse: Counter[tuple[str, str]] = Counter()
    matrices = []
    if old_report and new_report:
        matrices = [Matrix(old_report), Matrix(new_report)]
        sides = _Side("Old", old_report, listing), _Side("New", new_report, listing)
        for category, groups in comparison.sections().items():
            for group in groups:
                entries = [_entry(category, each, *sides) for each in group.changes]
                title, note = summary.group_title(group)
                listing.add(category, title, entries, note=note)
                for change in group.changes:
                    for area in {(change.id or "").partition("/")[0], ""}:
                        changed[area, change.new_backend] += 1
                        worse[area, change.new_backend] += category in WORSE
    areas = dict.fromkeys(area for matrix in reversed(matrices) for area in matrix.areas)
    # The table is wider than most windows.
    worse_areas = {area for area, _ in +worse}
    return render(
        __package__,
        "comparison.html",
        listing,
        pairs=[(pair, summary.pair_title(pair)) for pair in comparison.pairs],
        model_cards=list(map(model_card, worst_first(comparison.models))),
        model_table=summary_rows(comparison.models),
        terms=(terms.MODEL_COMPARISON_TERMS if comparison.models else {})
        | (terms.CASE_COMPARISON_TERMS if matrices else {}),
        matrices=matrices,
        areas=sorted(areas, key=lambda area: area not in worse_areas),
        changed=changed,
        worse=worse,
        panels=drift_panels(comparison),
        unplotted=unplotted_regressions(comparison),
        tones=summary.TONES,
        remarks=summary.remarks(comparison),
        tone=summary.overall_tone(comparison),
        verdict=summary.verdict(comparison),
        figures=summary.figures(comparison),
        tool_version=comparison.tool_version,
    )


class _Side:
    def __init__(self, name: str, report: Report, listing: Listing) -> None:
        self.name, self.cases, self.listing = name, report.cases, listing
        self.results = {(each.backend, each.id, each.route): each for each in report.results}

    def views(self, backend: str, change: Change) -> list[Json]:
        """Empty where this side did not run the case on that route."""
        keys = [(backend, change.id or "", route) for route in change.routes[:1]]
        return [self._view(result) for result in filter(None, map(self.results.get, keys))]

    def _view(self, result: Result) -> Json:
        view = self.listing.view(result, self.cases[result.id])
        # `run` would forgive a known failure and show no values; the change has its own command.
        view.pop("rerun", None)
        if result.outcome == "pass" and any(each.refused for each in result.observations):
            view["tag"] = {"text": "refused", "tone": "known"}
        return {**view, "side": f"{self.name}: {result.backend}", "level": result.level}


def _entry(category: Category, change: Change, old: _Side, new: _Side) -> Json:
    views = [*old.views(change.old_backend, change), *new.views(change.new_backend, change)]
    details = change.model_dump(
        include={"step", "subject", "old", "new", "rerun"}, exclude_none=True
    )
    if change.seen:
        details["new"] += f" ({change.seen})"
    if change.movement:
        details["moved"] = change.movement.summary
        details["elements"] = [element.model_dump() for element in change.movement.first]
    return {
        "id": change.id or change.subject or "incident",
        "backend": change.new_backend,
        "route": ", ".join(change.routes),
        "level": views[-1]["level"] if views else "",
        "outcome": views[-1]["outcome"] if views else "",
        "tag": {"text": _WORDS[category][0], "tone": summary.TONES[category]},
        "change": details,
        "views": views,
    }
