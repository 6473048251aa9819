"""CompiledModel loses an output that is sized as the model runs. No operator is to blame."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from conformance.core.models import Graph, build_model
from conformance.core.models.outside_arena import sized_late
from conformance.core.spec import load_spec
from conformance.numerics.audit import division
from tests.numerics.audit.graphs import apply


def size_of(graph, x):
    """As the converter writes it for a batch that is left open: [batch, 5]."""
    shape = apply(graph, "SHAPE", x, shape=[2], dtype="int32", out_type="INT32")
    ends = map(np.int32, ([0], [1], [1]))
    batch = apply(graph, "STRIDED_SLICE", shape, *ends, shape=[], shrink_axis_mask=1)
    return apply(graph, "PACK", batch, np.array(5, np.int32), shape=[2], values_count=2)


def sized(*names):
    graph = Graph()
    x = graph.input("x", "float32", (2, 5))
    for name in names:
        size = [size_of(graph, x)] if name in ("RESHAPE", "TILE") else []
        size = [apply(graph, "DIV", *size, *size)] if name == "TILE" else size
        x = apply(graph, name, x, *size)
    graph.outputs.append(x)
    return graph


@pytest.fixture
def compiled(session_of):
    return session_of("litert-compiled")


def test_late_are_the_results_of_a_computed_size_and_the_shapes_after_the_first():
    graph = sized("RESHAPE", "SIN", "RESHAPE")
    apply(graph, "RESHAPE", graph.inputs[0], np.int32([10]), shape=[10])

    late = sized_late(graph)

    assert [at for at, op in enumerate(graph.operators) if op.outputs[0] in late] == [3, 5, 6, 7, 8]


@pytest.mark.parametrize("sizing", ["RESHAPE", "TILE"], ids=["zeros", "refused"])
@pytest.mark.parametrize("part_bytes", [division.PART_BYTES, 50], ids=["whole", "in-parts"])
def test_such_tensors_inside_a_model_stay_closed(audit, compiled, monkeypatch, sizing, part_bytes):
    monkeypatch.setattr(division, "PART_BYTES", part_bytes)

    result = audit(sized("ABS", sizing, "SIN", sizing, "COS"), on=compiled, steps=2)

    assert (result.verdict, result.opened_only) == ("right", [])


def test_what_follows_in_another_size_than_declared_is_no_finding(audit, compiled):
    graph = sized("RESHAPE", "SIN")
    graph.outputs.append(apply(graph, "SUM", graph.outputs.pop(), np.int32([0, 1]), shape=[]))
    graph.inputs[0].signature = [-1, 5]

    result = audit(graph, on=compiled, inputs=[[np.ones((3, 5), "f4")]])

    assert (result.verdict, result.findings) == ("right", [])


def test_such_an_output_is_laid_on_the_binding(audit, compiled, session):
    graph = sized("ABS", "RESHAPE")
    assert audit(graph, steps=1).verdict == "right"

    (finding,) = audit(graph, on=compiled, steps=1).findings

    assert (finding.operators, finding.blame) == (["RESHAPE"], "binding")
    (case,) = load_spec(Path(finding.spec))
    assert compiled.run(case, "array").blame == "binding"
    assert session.run(case, "array").outcome == "pass"


def test_a_wrong_operator_beside_such_an_output_is_still_the_runtimes(compiled, case, tmp_path):
    graph = sized("ABS", "RESHAPE")
    graph.outputs.append(apply(graph, "NEG", graph.inputs[0]))
    (model := tmp_path / "two.tflite").write_bytes(build_model(graph))
    ones = {"input": 0, "dtype": "float32", "shape": [2, 5], "fill": 1}
    steps = [{"open": str(model)}, "allocate", {"write": ones}, "invoke"]

    # To the engine, an expectation that no binding meets is a runtime that miscomputes.
    reads = ({"read": {"output": at}, "expect": {"shape": [2, 5], "fill": 9}} for at in (0, 1))

    blames = [compiled.run(case([*steps, read]), "array").blame for read in reads]
    assert blames == ["binding", "runtime"]


def test_the_script_shows_it_through_the_same_binding(audit_cli, tmp_path):
    (model := tmp_path / "late.tflite").write_bytes(build_model(sized("RESHAPE")))

    done = audit_cli(model, "--remedies=none", backend=["--backend=litert-compiled"])

    script = done.report["audits"][0]["findings"][0]["script"]
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    assert (ran.returncode, "FAULT at step" in ran.stderr) == (1, True)


def test_a_search_passes_over_it_only_as_a_known_failure(cli):
    search = "fuzz", "--ops", "--only=reshape-float32", "--seed=1", "--examples=30", "--out=out"

    listed = cli(*search, "--backend=litert-compiled")
    unlisted = cli(*search, "--backend=litert-compiled", "--no-known-failures")

    assert (listed.exit_code, "avoided" in listed.output) == (0, True)
    assert (unlisted.exit_code, "the binding" in unlisted.output) == (1, True)


@pytest.mark.toolchain
def test_litert_js_loses_a_shape_too_which_also_stays_closed(audit, session_of):
    node, graph = session_of("node"), sized("ABS", "RESHAPE", "SIN")
    assert audit(graph, on=node, steps=1).verdict == "right"

    graph = sized("ABS")
    graph.outputs.append(
        apply(graph, "SHAPE", *graph.inputs, shape=[2], dtype="int32", out_type="INT32")
    )

    (finding,) = audit(graph, on=node, steps=1).findings
    assert (finding.operators, finding.blame) == (["SHAPE"], "binding")
