"""Exit 3, and what may be allowed to go unchecked."""

import errno
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest

from conformance.core.models import Graph, Options, Quantization, Signature, build_model
from conformance.core.models.schema import MEMBERS, Unnamed
from conformance.core.paths import TESTDATA
from conformance.numerics.audit import AuditReport
from conformance.numerics.audit.runner import RunFailed, Runner
from conformance.numerics.audit.views.markdown import audit_markdown
from conformance.numerics.audit.views.page import audit_page
from tests.numerics.audit.examining import Altered, X, examined, reasons
from tests.numerics.audit.graphs import apply, chain, loop


@pytest.fixture
def partly(tmp_path):
    """Of 3 operators and 40 weights, a custom one that takes 30 goes unchecked."""
    graph = chain("SIN")
    scaled = apply(graph, "MUL", graph.outputs.pop(), np.ones((2, 5), "f4"))
    table = graph.constant("table", np.ones(30, "f4"))
    graph.add("My Op", [scaled, table], [graph.output("y", "float32", [2])], custom=True)
    (tmp_path / "partly.tflite").write_bytes(build_model(graph))
    return "partly.tflite"


def test_every_view_says_what_share_went_unchecked(audit_cli, partly, tmp_path):
    result = audit_cli(partly, "--html", "a.html", "--markdown", "a.md")

    (audit,) = result.report["audits"]
    assert (result.exit_code, audit["weights"], audit["unchecked_weights"]) == (3, 40, 30)
    assert (audit["unchecked_operator_share"], audit["unchecked_weight_share"]) == (1 / 3, 0.75)
    page, markdown = ((tmp_path / name).read_text("utf-8") for name in ("a.html", "a.md"))
    for text in (result.stdout, page, markdown):
        assert "33.3% of the operators and 75.0% of the weights" in text
    assert "--allow-unchecked 'My Op'" in result.stdout


def test_an_operator_is_allowed_by_its_own_name(audit_cli, partly):
    result = audit_cli(partly, "--allow-unchecked", "SIN", "--allow-unchecked", "My Op")

    assert (result.exit_code, result.report["audits"][0]["verdict"]) == (0, "partly checked")
    assert "(allowed)" in result.stdout


def test_a_misspelt_name_allows_nothing_and_is_named(audit_cli, partly):
    result = audit_cli(partly, "--allow-unchecked", "MyOp")

    assert result.exit_code == 3
    assert "MyOp allows nothing" in result.stderr


def test_the_project_may_allow_it_and_the_flag_overrides_that(audit_cli, partly, tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.tflite-conformance]\nallow-unchecked = "My Op"')

    assert audit_cli(partly).exit_code == 0
    assert audit_cli(partly, "--allow-unchecked", "SIN").exit_code == 3


def test_no_name_allows_a_model_without_operators(audit_cli, tmp_path):
    (tmp_path / "bare.tflite").write_bytes(build_model(chain()))

    assert audit_cli("bare.tflite", "--allow-unchecked", "ADD").exit_code == 3


def test_no_name_allows_a_signature_that_never_ran(audit_cli, tmp_path, monkeypatch):
    graphs = chain("SIN"), chain("NEG", "COS", "ABS")
    for key, graph in zip(("prefill", "decode"), graphs, strict=True):
        graph.signature = Signature(key, {"x": graph.inputs[0]}, {"y": graph.outputs[0]})
    (tmp_path / "two.tflite").write_bytes(build_model(*graphs))
    # As if the operator were newer than the schema.
    operators = [Unnamed(108) if name == "COS" else name for name in MEMBERS["BuiltinOperator"]]
    monkeypatch.setitem(MEMBERS, "BuiltinOperator", operators)

    result = audit_cli("two.tflite", "--allow-unchecked", "BUILTIN_108")

    assert (result.exit_code, result.report["audits"][0]["checked"]) == (3, 3)
    assert "not run as it is" in result.stdout


@pytest.mark.parametrize("name", ["ABS", "SUM"])
def test_a_sample_with_no_elements_checks_nothing(audit, name):
    graph = Graph()
    x = graph.input("x", "float32", [2, 5], signature=[-1, 5])
    axis = [np.int32([0])] if name == "SUM" else []
    graph.outputs.append(apply(graph, name, x, *axis, shape=[5] if axis else None))

    assert reasons(audit(graph, inputs=[[X[:0]]])) == {name: "the samples give it no elements"}
    assert audit(graph, inputs=[[X[:0], X]]).passes


def test_a_users_sample_without_a_defined_result_is_not_hidden_by_another(audit):
    graph = chain("GELU")

    (result,) = audit(graph, inputs=[[X, np.where(X > 1, np.inf, X)]]).unchecked

    assert "the data holds an infinity" in result.reason
    assert result.open_elements == 3


def test_a_made_up_sample_may_leave_some_elements_undefined(audit):
    result = audit(chain("RELU", "LOG", "GELU"))

    assert result.passes
    assert result.results[-1].open_elements


def test_a_bound_that_all_zeros_would_meet_is_too_loose(audit):
    graph, terms = Graph(), 20_000
    x = graph.input("x", "float32", [1, terms])
    weights = np.resize(np.float32([1, -1]), (1, terms))
    graph.outputs.append(apply(graph, "FULLY_CONNECTED", x, weights, shape=[1, 1]))
    sample = np.ones((1, terms), "f4")
    sample[0, 0] = 2

    assert "too loose" in reasons(audit(graph, inputs=[[sample]]))["FULLY_CONNECTED"]


def test_a_loop_is_confirmed_on_every_sample(session):
    def alter(operator, array, _, __, step):
        return array / 2 if operator.name == "WHILE" and array.ndim == 2 and step else array

    found = examined(Altered(session, alter), *loop(["MUL", "SIN"], rounds=12), steps=[[X], [-X]])

    assert (0, 0) not in found.tally.checked


def test_a_full_scratch_disk_is_nobodys_fault(audit_cli, partly, monkeypatch):
    write = Path.write_bytes

    def full(path, content):
        if path.suffix != ".tflite":
            return write(path, content)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)

    result = audit_cli(partly)

    assert (result.exit_code, result.report["audits"]) == (2, [])
    assert "No space left on device" in result.stderr


def test_an_evaluator_out_of_memory_is_nobodys_fault(audit_cli, partly, monkeypatch):
    def without_memory(*_):
        raise MemoryError

    monkeypatch.setattr("conformance.numerics.evaluator.evaluation._carried", without_memory)

    result = audit_cli(partly, "--allow-unchecked", "My Op")

    assert (result.exit_code, result.report["audits"]) == (2, [])
    assert "not enough memory" in result.stderr


def test_one_quantized_element_that_may_hold_anything_is_not_checked(audit):
    """The bound of a resize grows with the slope, and with the distance from the corner."""
    graph, steps = Graph(), Quantization.per_tensor(1.0)
    x = graph.input("x", "int8", [1, 1, 400, 1], quantization=steps)
    y = graph.output("y", "int8", [1, 1, 300, 1], quantization=steps)
    size = graph.constant("size", np.int32([1, 300]))
    graph.add("RESIZE_BILINEAR", [x, size], [y], Options.of("RESIZE_BILINEAR"))
    image = np.zeros(x.shape, "i1")
    image[0, 0, 390:392, 0] = -128, 127

    assert "too loose" in reasons(audit(graph, inputs=[[image]]))["RESIZE_BILINEAR"]


def test_a_finding_names_a_custom_operator_and_no_flag_allows_it(audit_cli, partly, monkeypatch):
    real = Runner.run

    def crashing(self, subject, *arguments, **options):
        if any(operator.custom for operator in subject.graph.operators):
            raise RunFailed("crash", "the driver died", 0)
        return real(self, subject, *arguments, **options)

    monkeypatch.setattr(Runner, "run", crashing)

    result = audit_cli(partly, "--allow-unchecked", "My Op")

    (finding,) = result.report["audits"][0]["findings"]
    assert (result.exit_code, finding["operators"]) == (1, ["My Op"])


def test_an_audit_that_was_stored_without_shares_opens():
    results = [
        {"name": "SIN", "place": [0, 0], "status": "right", "excess": 0.5},
        {"name": "Mine", "place": [0, 1], "status": "unchecked", "reason": "it is custom"},
    ]
    audit = {"model": "m.tflite", "sha256": "0", "backend": "litert", "samples": 4, "findings": []}
    audit |= {"verdict": "partly checked", "operators": 2, "checked": 1, "results": results}

    report = AuditReport.model_validate({"version": 1, "tool_version": "0.1", "audits": [audit]})

    assert report.status == 3
    assert all("50.0% of the operators" in view(report) for view in (audit_markdown, audit_page))


def test_a_driver_that_dies_as_it_exits_is_a_finding(audit_cli, tmp_path):
    (tmp_path / "model.tflite").write_bytes(build_model(chain("SIN")))
    (tmp_path / "dying.py").write_text(
        "import os\n"
        "from conformance.driver.start import main\n"
        "main('ai_edge_litert.interpreter')\n"
        "os.abort()\n"
    )
    driver = shlex.join([sys.executable, "dying.py"])

    result = audit_cli("model.tflite", backend=("--driver", driver))

    (finding,) = result.report["audits"][0]["findings"]
    assert (result.exit_code, finding["kind"]) == (1, "crash")


def test_a_step_whose_state_is_all_zeros_does_not_undo_the_others(audit_cli):
    assert audit_cli(TESTDATA / "rnn.bin").exit_code == 0


def test_a_tensor_whose_kernel_changes_its_type_is_judged_through_its_consumer(audit_cli):
    result = audit_cli(TESTDATA / "add_quantized.bin")

    first, second = result.report["audits"][0]["results"]
    assert (result.exit_code, first["excess"], second["status"]) == (0, None, "right")
