"""What every rendering says of a model."""

from collections.abc import Callable, Iterator, Sequence

from conformance.core.limits import MIB
from conformance.core.report.outline import Card, Table, Tone, given
from conformance.core.wording import counted
from conformance.numerics.audit.views.advice import (
    files_to_send,
    fixed_in,
    remedy_cards,
    trigger_cards,
)
from conformance.numerics.comparing.results import (
    Measure,
    ModelComparison,
    OutputComparison,
    SideAudit,
)

_LONGEST_NAME = 50
# A smaller share would read as 0%.
_LEAST_SHOWN = 0.005


def worst_first(models: Sequence[ModelComparison]) -> list[ModelComparison]:
    return sorted(models, key=lambda model: ("bad", "known", "good").index(tone(model)))


def tone(model: ModelComparison) -> Tone:
    if model.worse or model.error:
        return "bad"
    is_right = model.new and model.new.is_right
    if model.unchecked or model.verdict == "wrong on both sides" or not is_right:
        return "known"
    return "good"


def model_card(model: ModelComparison) -> Card:
    time, memory = model.invoke_seconds, model.peak_bytes
    changes = (f"at {each.subject}: old: {each.old}; new: {each.new}" for each in model.changes)
    facts = {
        "error": model.error,
        "doubt": "" if model.worse else "\n".join(model.unchecked),
        "old": "\n".join(audit_lines(model.old)),
        "new": "\n".join(audit_lines(model.new)),
        "changed": "\n".join(changes),
        "samples": f"{model.samples:,}" if model.samples else "",
        "invoke": _measure(time, _duration) if time else "",
        "memory": _measure(memory, _size) if memory else "",
        "note": "\n".join([*model.notes, *_how_to_save(model)]),
    }
    heading = ["output", "samples moved", "largest error", "cosine", "judged", "worst sample"]
    has_moved = any(output.moved for output in model.outputs)
    tables = [[heading, *map(_output_row, model.outputs)]] if has_moved else []
    summary = "" if model.verdict == "error" else model.summary
    advice = (
        [*remedy_cards(new.remedies), *trigger_cards(new.triggers)] if (new := model.new) else []
    )
    return Card(model.verdict, tone(model), model.model, summary, given(facts), [*tables, *advice])


def _how_to_save(model: ModelComparison) -> Iterator[str]:
    if model.new and any(not (each.spec or each.lacks) for each in model.new.findings):
        yield "--out DIR saves each finding, with a script to send upstream"


def summary_rows(models: Sequence[ModelComparison]) -> Table:
    rows = [["model", "verdict", "worse", "least cosine", "invoke", "memory"]]
    for model in worst_first(models):
        cosines = [each.least_cosine for each in model.outputs if each.least_cosine is not None]
        costs = (_growth(each) if each else "" for each in (model.invoke_seconds, model.peak_bytes))
        worse = "yes" if model.worse else "" if model.error else "no"
        worse = "unchecked" if model.unchecked and worse == "no" else worse
        rows.append(
            [model.model, model.verdict, worse, _cosine(min(cosines, default=None)), *costs]
        )
    return rows


def audit_lines(audit: SideAudit | None) -> Iterator[str]:
    if audit is None:
        return
    for finding in audit.findings:
        others = len(finding.places) - len(finding.operators)
        also = f" (and {counted(others, 'operator')} like it)" if others > 0 else ""
        yield f"{finding.title}{also}: {finding.message}"
        if finding.known:
            yield f"  a known fault: {finding.known}"
        if finding.affected:
            yield f"  affected: {finding.affected}"
            yield f"  fixed: {fixed_in(finding.fixed)}"
        if finding.lacks and audit.min_runtime_version:
            yield f"  the model's min_runtime_version is TFLite {audit.min_runtime_version}"
        if finding.spec:
            yield f"  reduced to {finding.spec}"
        if files := files_to_send(finding):
            yield f"  upstream: {files}"
    checked = f"{audit.checked:,} of {counted(audit.operators, 'operator')} checked"
    if audit.is_right:
        yield f"right: {checked}"
    elif not audit.checked:
        yield f"not audited: {audit.unchecked}"
    elif audit.unchecked:
        yield f"{checked}; unchecked: {audit.unchecked}"


def _output_row(output: OutputComparison) -> list[str]:
    name = f"{output.signature}:{output.name}" if output.signature else output.name
    if len(name) > _LONGEST_NAME:
        name = f"{name[: _LONGEST_NAME // 2]}...{name[-_LONGEST_NAME // 2 :]}"
    broken = [f"not {test} in {count:,}" for test, count in output.broken.items()]
    judged = "; ".join(broken or output.criteria) or "no"
    return [
        name,
        f"{output.moved_samples:,} of {output.samples:,}",
        _largest_error(output),
        _cosine(output.least_cosine),
        "changed" if output.other_form else judged,
        output.worst_sample or "",
    ]


def _largest_error(output: OutputComparison) -> str:
    movement = output.movement
    if output.other_form or movement is None:
        return output.other_form or "0"
    sizes = []
    if movement.max_steps is not None:
        sizes.append(counted(movement.max_steps, "step"))
    elif movement.max_abs_error is not None:
        sizes.append(f"{movement.max_abs_error:.3g}")
    if movement.non_finite:
        sizes.append(f"{movement.non_finite:,} to or from NaN or infinity")
    return ", ".join(sizes) or f"{counted(movement.count or 0, 'element')} differ"


def _cosine(cosine: float | None) -> str:
    return "" if cosine is None else f"{cosine:.6f}"


def _measure(measure: Measure, unit: Callable[[float], str]) -> str:
    both = f"{unit(measure.old)} to {unit(measure.new)}"
    noise = f"{measure.noise:.0%} over {measure.rounds} rounds"
    if measure.rounds == 1:
        text = f"{both} in one round, which cannot tell a change from noise"
    elif not _is_noise(measure):
        text = f"{both} ({_growth(measure)}, noise {noise})"
    elif measure.past_limit:
        text = f"{both}, which is within the noise ({noise})"
    else:
        text = f"about {unit(measure.new)}; no change beyond the noise ({noise})"
    return f"{text}; past the limit of +{measure.limit:.0%}" if measure.past_limit else text


def _is_noise(measure: Measure) -> bool:
    return abs(measure.new - measure.old) <= max(measure.noise, _LEAST_SHOWN) * measure.old


def _growth(measure: Measure) -> str:
    if measure.rounds == 1:
        return "noise unknown"
    if _is_noise(measure):
        return "within noise"
    return f"{measure.new / measure.old - 1:+.0%}" if measure.old else "from nothing"


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def _size(size: float) -> str:
    return f"{size / MIB:,.1f} MiB"
