"""Exit 3, and what may be allowed to go unchecked."""

import numpy as np
import pytest

from conformance.models import build_model
from tests.audit.graphs import apply, chain


@pytest.fixture
def partly(tmp_path):
    """Of 3 operators and 40 weights, a custom one that takes 30 goes unchecked."""
    graph = chain("SIN")
    scaled = apply(graph, "MUL", graph.outputs.pop(), np.ones((2, 5), "f4"))
    table = graph.constant("table", np.ones(30, "f4"))
    graph.add("My Op", [scaled, table], [graph.output("y", "float32", [2])], custom=True)
    (tmp_path / "partly.tflite").write_bytes(build_model(graph))
    return "partly.tflite"


def test_every_view_says_what_share_went_unchecked(command, partly, tmp_path):
    result = command(partly, "--html", "a.html", "--markdown", "a.md")

    (audit,) = result.report["audits"]
    assert (result.exit_code, audit["weights"], audit["unchecked_weights"]) == (3, 40, 30)
    assert (audit["unchecked_operator_share"], audit["unchecked_weight_share"]) == (1 / 3, 0.75)
    page, markdown = ((tmp_path / name).read_text("utf-8") for name in ("a.html", "a.md"))
    for text in (result.stdout, page, markdown):
        assert "33.3% of the operators and 75.0% of the weights" in text
    assert "--allow-unchecked 'My Op'" in result.stdout


def test_an_operator_is_allowed_by_its_own_name(command, partly):
    result = command(partly, "--allow-unchecked", "SIN", "--allow-unchecked", "My Op")

    assert (result.exit_code, result.report["audits"][0]["verdict"]) == (0, "partly checked")
    assert "(allowed)" in result.stdout


def test_a_misspelt_name_allows_nothing_and_is_named(command, partly):
    result = command(partly, "--allow-unchecked", "MyOp")

    assert result.exit_code == 3
    assert "MyOp allows nothing" in result.stderr


def test_the_project_may_allow_it_and_the_flag_overrides_that(command, partly, tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.tflite-conformance]\nallow-unchecked = "My Op"')

    assert command(partly).exit_code == 0
    assert command(partly, "--allow-unchecked", "SIN").exit_code == 3
