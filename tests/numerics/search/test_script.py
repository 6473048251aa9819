"""A finding's script must end well on a wheel that is right, whatever the tensors' types."""

import random

import pytest

from conformance.core.engine.suite import Suite
from conformance.core.run_options import RunOptions
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import load_spec
from conformance.numerics.audit import Fault, save_fault
from conformance.numerics.audit.script import script_of
from conformance.numerics.audit.subject import Subject
from conformance.numerics.evaluator import Uncovered
from conformance.numerics.recipes import RECIPES, TAPE_BYTES
from conformance.numerics.search.screening import Solved

BUILTIN = RunOptions("builtin")
ONE_OF_EACH_FORM = sorted({form: (operator, form) for operator, form in sorted(RECIPES)}.values())


@pytest.mark.parametrize(
    "recipes", [ONE_OF_EACH_FORM, pytest.param(sorted(RECIPES), marks=pytest.mark.deep)]
)
def test_the_script_of_a_case_that_passes_ends_well(recipes, tmp_path):
    pytest.importorskip("ai_edge_litert")
    ran = 0
    with Suite(Settings(backends=choose_backends(["litert"]))) as suite:
        (session,) = suite.sessions
        for recipe in recipes:
            try:
                solved = Solved(RECIPES[recipe](random.Random(str(recipe)).randbytes(TAPE_BYTES)))
            except Uncovered:
                continue
            if solved.known_fault(session.runtime, BUILTIN, None, open_only=False):
                continue
            model = Subject.of(solved.drawn.graphs)
            fault = Fault("crash", model, solved.drawn.steps, "made up", options=BUILTIN)
            (case,) = load_spec(save_fault(fault, tmp_path, "-".join(recipe).lower()))
            result = session.run(case, session.routes(case)[0])
            script = script_of(fault, case, result, session)
            assert "conformance" not in script
            if result.outcome == "pass":
                exec(compile(script, "-".join(recipe), "exec"), {})
                ran += 1
    assert ran > len(recipes) / 2
