"""Real faults of real runtimes: each is found, alone and buried, and its spec replays it."""

from pathlib import Path

import pytest

from conformance.core.catalogue import all_faults
from conformance.core.catalogue.runtimes import MEASURED
from conformance.core.models import read_model
from conformance.core.paths import SPECS
from conformance.core.spec import load_spec
from conformance.core.spec.case import walk
from tests.numerics.audit.graphs import buried

CASES = {case.id: case for path in (SPECS / "operators").glob("*.yaml") for case in load_spec(path)}
FAULTS = {case_id: fault for fault in all_faults() if not fault.on_gpu for case_id in fault.cases}
INSTALLED = (
    "transpose-then-square",
    "slice-end-zero",
    "mul-saturates",
    "add-constant-rank",
    "depthwise-no-bias",
    "matmul-rank-7",
)
RELEASED = ("stride-past-filter/conv", "mean-axis-twice", "prelu-shared-slope")
CURED_BY_REFUSING = ("matmul-rank-7",)
LOST_BY_BURYING = {
    "dequantized-constant-output": "the result must be an output of the model",
    "lstm-wide-projection": "its stray write then lands where it does no harm",
    "per-channel-empty": "a tensor with a scale for each channel cannot be flattened",
}


def marked(case_id):
    name = case_id.removeprefix("operators/")
    marks = (
        [] if name in INSTALLED else [pytest.mark.index if name in RELEASED else pytest.mark.deep]
    )
    return pytest.param(case_id, id=name, marks=marks)


def backend_with(fault):
    if fault.releases["litert"]:
        newest = max(fault.releases["litert"], key=MEASURED["litert"].index)
        return "litert" if newest == MEASURED["litert"][-1] else f"litert=={newest}"
    return "tflite-runtime==2.14.0" if fault.releases["tflite-runtime"] else "ctypes"


def opening_of(case):
    return next(step.action for step in walk(case.steps) if step.verb == "open")


def trigger_of(case):
    """The graphs, the kernels, and each input's array in each step."""
    steps, opening = list(walk(case.steps)), opening_of(case)
    graphs = read_model(opening.model).graphs
    writes = [step.action for step in steps if step.verb == "write"]
    positions = range(len(graphs[0].inputs))
    inputs = [[each.array() for each in writes if each.input == at] for at in positions]
    return graphs, opening.options.kernels, inputs


def replay(session, spec, kernels=None):
    spec = Path(spec)
    if kernels:
        text = spec.read_text("utf-8")
        spec = spec.with_name("other-kernels.yaml")
        for name in ("xnnpack", "builtin", "reference"):
            text = text.replace(f"kernels: {name}", f"kernels: {kernels}")
        spec.write_text(text, "utf-8")
    (case,) = load_spec(spec)
    return session.run(case, session.routes(case)[0]).outcome


@pytest.mark.parametrize("bury", [False, True], ids=["alone", "buried"])
@pytest.mark.parametrize("case_id", [marked(case_id) for case_id in FAULTS])
def test_a_catalogued_fault_is_found_and_reduced(case_id, bury, audit, session_of):
    fault, newest = FAULTS[case_id], session_of("litert")
    session = session_of(backend_with(fault))
    if not fault.was_seen_on(session.runtime):
        pytest.skip("no wheel has this fault on this processor")
    if bury and fault.id in LOST_BY_BURYING:
        pytest.skip(LOST_BY_BURYING[fault.id])
    (graph, *others), kernels, inputs = trigger_of(CASES[case_id])
    names = {operator.name for operator in graph.operators}
    options = {"on": session, "kernels": kernels, "threads": opening_of(CASES[case_id]).threads}

    result = audit(buried(graph) if bury else graph, *others, inputs=inputs, **options)

    (finding,) = result.findings
    assert result.verdict == "wrong"
    assert result.operators >= (100 if bury else 1)
    assert set(finding.operators) <= names
    assert len(finding.operators) <= 3
    assert finding.known.id == fault.id
    assert replay(session, finding.spec) in ("fail", "crash") or fault.unstable
    if fault.presence(newest.runtime) == "absent":
        cured = "unsupported" if fault.id in CURED_BY_REFUSING else "pass"
        assert replay(newest, finding.spec) == cured
    elif fault.kernels == ("xnnpack",):
        assert replay(newest, finding.spec, "builtin") == "pass"


def test_a_fault_of_several_threads_shows_when_they_are_asked_for(audit_cli):
    model = opening_of(CASES["operators/conv-filter-fills-image"]).model

    alone, several = (audit_cli(model, "--no-xnnpack", "--threads", count) for count in (1, 2))

    assert (alone.exit_code, several.exit_code) == (0, 1)
    (audited,) = several.report["audits"]
    assert (audited["threads"], "and 2 threads" in several.output) == (2, True)
    assert audited["findings"][0]["known"]["id"] == "conv-filter-fills-image"


def test_the_operators_around_a_crash_are_still_checked(audit):
    (graph,), kernels, inputs = trigger_of(CASES["operators/depthwise-no-bias"])

    result = audit(buried(graph, 20), inputs=inputs, kernels=kernels)

    assert [(each.kind, each.operators) for each in result.findings] == [
        ("crash", ["DEPTHWISE_CONV_2D"])
    ]
    assert [each.status for each in result.results].count("right") == 19


@pytest.mark.index
def test_a_refusal_by_the_delegate_is_told_from_one_by_the_runtime(audit, session_of):
    graphs, kernels, inputs = trigger_of(CASES["operators/mean-axis-twice"])

    result = audit(*graphs, inputs=inputs, on=session_of("litert==2.1.4"), kernels=kernels)

    assert [each.kind for each in result.findings] == ["delegate refusal"]
