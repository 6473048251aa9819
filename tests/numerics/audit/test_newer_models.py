"""Models with parts that the reader does not know, and so cannot copy."""

import pytest

from conformance.core.errors import ConformanceError
from conformance.core.models import build_model, reader, writer
from conformance.core.models.schema import MEMBERS, Unnamed
from tests.numerics.audit.examining import reasons
from tests.numerics.audit.graphs import apply, chain, loop
from tests.numerics.audit.test_known_faults import CASES, trigger_of

COS = MEMBERS["BuiltinOperator"].index("COS")
UNKNOWN = f"BUILTIN_{COS}"


@pytest.fixture
def cos_is_newer_than_the_reader(monkeypatch):
    real = reader.named
    monkeypatch.setattr(reader, "named", lambda kind, n: Unnamed(n) if n == COS else real(kind, n))


def test_an_operator_that_the_runtime_lacks_too_gives_its_error(audit, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(MEMBERS, "BuiltinOperator", [*MEMBERS["BuiltinOperator"], *[""] * 5000])
        MEMBERS["BuiltinOperator"][COS], MEMBERS["BuiltinOperator"][5000] = "", "COS"
        content = build_model(chain("TANH", "COS", "ABS"))

    with pytest.raises(ConformanceError, match="builtin_code out of range: 5000"):
        audit(chain("TANH"), content=content)


@pytest.mark.parametrize("position", [1, 2], ids=["inner", "output"])
def test_an_unknown_element_type_gives_the_runtimes_error(audit, monkeypatch, position):
    graph = chain("TANH", "ABS", "NEG")
    graph.operators[position].outputs[0].dtype = "newer"
    with monkeypatch.context() as patch:
        patch.setattr(writer, "SCHEMA_TYPES", [*writer.SCHEMA_TYPES, *[""] * 50, "newer"])
        content = build_model(graph)

    with pytest.raises(ConformanceError, match="cannot run"):
        audit(graph, content=content)


def test_the_rest_of_a_graph_is_checked(audit, cos_is_newer_than_the_reader):
    result = audit(chain("TANH", "COS", "ABS"))

    assert (result.verdict, result.checked) == ("partly checked", 2)
    assert list(reasons(result)) == [UNKNOWN]


def test_the_rest_of_a_loops_body_is_checked(audit, cos_is_newer_than_the_reader):
    result = audit(*loop(["NEG", "COS"]))

    assert (result.verdict, result.findings) == ("partly checked", [])
    assert UNKNOWN in reasons(result)
    assert "NEG" not in reasons(result)


def test_a_crash_beside_it_is_still_reduced(audit, session_of, cos_is_newer_than_the_reader):
    (graph,), kernels, _ = trigger_of(CASES["operators/matmul-rank-7"])
    graph.outputs.append(apply(graph, "COS", graph.input("other", "float32", [2])))

    (finding,) = audit(graph, on=session_of("ctypes"), kernels=kernels).findings

    assert (finding.kind, finding.operators) == ("crash", ["BATCH_MATMUL"])
