"""What every page is made of. The template has the overview; the script lists the entries."""

import base64
import hashlib
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

import jinja2

from conformance.core.printable import printable
from conformance.core.report.explain import (
    blame_in_words,
    documented_in_words,
    expected_and_observed,
    model_in_words,
)
from conformance.core.report.outline import VERBATIM, given
from conformance.core.report.tally import STATUSES, backend_summary, count_in_words
from conformance.core.results.model import CaseInfo, Result

Json = dict[str, Any]

_SHOWN_OF_RESULT = {
    *("outcome", "kind", "step", "message", "difference"),
    *("seen_at", "reason", "surprise", "stderr", "rerun"),
}
_SHOWN_OF_STEP = {"number", "depth", "line", "text", "expect"}


@dataclass(frozen=True)
class Section:
    heading: str
    tone: str
    """`bad`, `known`, `good` or `plain`, each of which has a colour and a sign."""
    meaning: str = ""
    """A sentence below the heading, for a reader who has not seen the docs."""
    group_noun: str = ""
    """What its groups are called, if their number means something."""


@dataclass
class Listing:
    """Groups of entries under sections. An entry shows one result, or an old and a new one."""

    sections: dict[str, Section]
    groups: list[Json] = field(default_factory=list)
    _cases: dict[int, tuple[int, CaseInfo]] = field(default_factory=dict)
    """By identity, each after its number."""

    def add(self, section: str, title: str, entries: list[Json], **about: str | None) -> None:
        self.groups.append({"section": section, "title": title, "entries": entries, **about})

    def view(self, result: Result, case: CaseInfo) -> Json:
        number, _ = self._cases.setdefault(id(case), (len(self._cases), case))
        view = result.model_dump(include=_SHOWN_OF_RESULT, exclude_none=True)
        refusals = {str(each.step): each.message for each in result.observations if each.refused}
        in_words = {"blame": blame_in_words(result), "documented": documented_in_words(result)}
        view |= given(in_words) | expected_and_observed(result)
        return {**view, "case": number, "refusals": refusals}

    def data(self) -> Json:
        used = {group["section"] for group in self.groups}
        return {
            "sections": {key: vars(each) for key, each in self.sections.items() if key in used},
            "groups": self.groups,
            "cases": [_shown_case(case) for _, case in self._cases.values()],
        }


def _shown_case(case: CaseInfo) -> Json:
    shown = case.model_dump(include={"title", "why", "file", "line"}, exclude_none=True)
    steps = [step.model_dump(include=_SHOWN_OF_STEP, exclude_none=True) for step in case.steps]
    return {**shown, "steps": steps, "models": list(map(model_in_words, case.models))}


def render(
    package: str, template: str, listing: Listing | None, *, extra_css: str = "", **context: Any
) -> str:
    """The template is a file of `package`, and may extend and import those here.

    With nothing to list, the page has no filters and no script.
    """
    listing = listing if listing and listing.groups else None
    loaders = [jinja2.PackageLoader(name, ".") for name in (package, __package__)]
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals.update(
        statuses=STATUSES,
        verbatim=VERBATIM,
        summary=backend_summary,
        count_in_words=count_in_words,
    )
    style = _asset("page.css") + extra_css
    script = "\n".join(map(_asset, ("entry.js", "listing.js"))) if listing else ""
    # Nothing but these two may run or load, whatever a spec or a driver has put in the text.
    policy = f"default-src 'none'; style-src '{_hash(style)}'; script-src '{_hash(script)}'"
    return environment.get_template(template).render(
        style=style,
        script=script,
        policy=policy,
        data=listing and _printable(listing.data()),
        **context,
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _hash(text: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"


def _printable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _printable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_printable(item) for item in value]
    return printable(value) if isinstance(value, str) else value
