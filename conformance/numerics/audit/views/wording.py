"""The sentences that every view shares."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from conformance.core.earned.exits import Exit
from conformance.core.earned.operators import is_allowed
from conformance.core.printable import one_line
from conformance.core.report.outline import Card, Details, Tone, given
from conformance.core.wording import counted, some
from conformance.numerics.audit.results import (
    Audit,
    AuditReport,
    Finding,
    OperatorResult,
    place_name,
)
from conformance.numerics.audit.views.advice import (
    expectation_card,
    files_to_send,
    known_facts,
    remedy_cards,
    trigger_cards,
)

_TONES: dict[str, Tone] = {
    "right": "good",
    "wrong": "bad",
    "partly checked": "known",
    "unchecked": "known",
}
_FAILURES = ("crash", "hang", "delegate refusal", "refusal")
_WITHHELD = (
    "The output is sized only as the model runs, or needs only shapes and constants. "
    "This binding loses such an output of the plainest model too."
)


def backend_name(audit: Audit) -> str:
    named = audit.backend
    if "==" not in named and audit.runtime_version:
        named += f" (TFLite {audit.runtime_version})"
    elif "==" not in named and audit.binding_version:
        named += f" {audit.binding_version}"
    asked = replace(audit.options, precision=None).in_words
    named += f" with {asked}" if asked else ""
    return f"{named} {audit.device.in_words}" if audit.device else named


def placement(audit: Audit) -> Iterator[str]:
    """Which operators ran where and in fp16, a sentence for each kind."""
    if any(result.ran_on for result in audit.results):
        taken = [result for result in audit.results if result.ran_on in ("gpu", "delegate")]
        right = sum(result.status == "right" for result in taken)
        of_all = f"{len(taken):,} of {counted(audit.operators, 'operator')}"
        taker = "delegate" if audit.delegate else "GPU"
        yield f"The {taker} took {of_all}, and {right:,} of those are right."
        by_reason = defaultdict(list)
        for result in audit.results:
            if result.declined or result.ran_on is None:
                by_reason[result.declined].append(operator_name(result))
        for reason, names in by_reason.items():
            where = "ran on the CPU" if reason else "may have run on the CPU"
            yield f"{some(names)} {where}: {(reason or 'the runtime does not say').rstrip('.')}."
    elif audit.options.on_gpu:
        yield "The runtime did not show which operators the GPU takes, so none counts as its."
    elif halved := sum(result.precision == "fp16" for result in audit.results):
        yield f"{halved:,} of {counted(audit.operators, 'operator')} ran in fp16."


def figures(audit: Audit) -> str:
    counts = f"{audit.checked:,} of {counted(audit.operators, 'operator')} checked"
    found = f"; {counted(len(audit.findings), 'finding')}" if audit.findings else ""
    unchecked = f" Unchecked: {unchecked_shares(audit)}." if audit.unchecked else ""
    return f"{counts} on {counted(audit.samples, 'sample')}{found}.{unchecked}"


def unchecked_shares(audit: Audit) -> str:
    shares = [f"{_percent(len(audit.unchecked), audit.operators)} of the operators"]
    if audit.weights is not None:
        shares.append(f"{_percent(audit.unchecked_weights or 0, audit.weights)} of the weights")
    return " and ".join(shares)


def _percent(part: int, whole: int) -> str:
    """Only none is 0%, and only all is 100%."""
    if part in (0, whole):
        return "100%" if part else "0%"
    return f"{min(max(part / whole, 0.001), 0.999):.1%}"


def operator_name(result: OperatorResult) -> str:
    return f"{result.name} {place_name(*result.place)}"


def audit_card(audit: Audit) -> Card:
    parts = [
        Card("finding", "bad", each.title, facts=_facts(each, audit)) for each in audit.findings
    ]
    parts += remedy_cards(audit.remedies)
    parts += [expectation_card(audit.expected)] if audit.expected else []
    parts += [Card("", "plain", sentence) for sentence in placement(audit)]
    parts += [
        Card(
            "not in this model",
            "known",
            f"{each.title}, with more outputs",
            facts=_facts(each, audit),
        )
        for each in audit.opened_only
    ]
    parts += [Card("unchecked", "known", gap) for gap in _gaps(audit)]
    parts += [Card("warning", "known", warning) for warning in audit.warnings]
    parts += trigger_cards(audit.triggers)
    if flags := _way_to_allow(audit):
        parts.append(Card("", "plain", f"To accept this: {flags}"))
    title = f"{audit.model} on {backend_name(audit)}"
    tone = "bad" if audit.misses_expected else _TONES[audit.verdict]
    return Card(verdict_of(audit), tone, title, figures(audit), parts=parts)


def verdict_of(audit: Audit) -> str:
    return "unlike the original" if audit.misses_expected and not audit.findings else audit.verdict


def worst_first(report: AuditReport) -> list[Audit]:
    return sorted(report.audits, key=lambda audit: (not audit.findings, audit.passes))


def error_cards(report: AuditReport) -> list[Card]:
    return [Card("not audited", "bad", error.message) for error in report.errors]


def _facts(finding: Finding, audit: Audit) -> Details:
    tensors = [
        f"{each.role} {one_line(each.name) or '(unnamed)'}: {each.dtype} {each.shape}"
        for each in finding.tensors
    ]
    known, needs = finding.known, finding.lacks and audit.min_runtime_version
    lines = {
        "seen": finding.message,
        "why": _WITHHELD if finding.blame == "binding" else None,
        "tensors": "\n".join(tensors),
        "also in": some([place_name(*place) for place in finding.elsewhere]),
        "needs": f"The model's min_runtime_version is TFLite {needs}." if needs else None,
        **(known_facts(known) if known else {}),
        "rerun": finding.rerun,
        "upstream": files_to_send(finding),
    }
    return given(lines)


def _gaps(audit: Audit) -> Iterator[str]:
    """What went unchecked, a sentence for each reason."""
    by_reason = defaultdict(list)
    for result in audit.unchecked:
        by_reason[result.reason or "", _allowed(audit, [result.name])].append(result)
    for (reason, allowed), results in by_reason.items():
        left_open = sum(result.open_elements for result in results)
        count = f" ({counted(left_open, 'element')})" if left_open else ""
        yield f"{some(list(map(operator_name, results)))}: {reason.rstrip('.')}{count}{allowed}."
    if not audit.operators:
        yield "The model has no operators."
    failed_to_run = any(finding.kind in _FAILURES for finding in audit.findings)
    for gap in () if failed_to_run else audit.gaps:
        allowed = _allowed(audit, audit.gap_operators.get(gap, []))
        yield f"The graph as it is: {gap.rstrip('.')}{allowed}."


def _allowed(audit: Audit, operators: Sequence[str]) -> str:
    return " (allowed)" if is_allowed(operators, audit.allow_unchecked) else ""


def _way_to_allow(audit: Audit) -> str | None:
    """The flags with which it would pass, if there are any."""
    if audit.findings or not audit.leaves_unchecked or not all(audit.causes_of_gaps):
        return None
    names = sorted({name for names in audit.causes_of_gaps for name in names})
    return shlex.join(word for name in names for word in ("--allow-unchecked", name))


def conclusion(report: AuditReport) -> str:
    verdicts = Counter(map(verdict_of, report.audits))
    verdicts["not audited"] = len(report.errors)
    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.items() if count)
    text = f"{counted(verdicts.total(), 'audit')}: {counts}." if counts else "Nothing was audited."
    if report.status is Exit.UNCHECKED:
        text += " Nothing is wrong, but not everything was checked."
    elif report.passes and any(audit.causes_of_gaps for audit in report.audits):
        text += " All that went unchecked was allowed to."
    if any(audit.verdict == "right" and not audit.expected for audit in report.audits):
        text += " Right means faithful to the file; --expect compares with the original model."
    return text if report.complete else f"Interrupted. {text}"
