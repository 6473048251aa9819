import itertools
import shutil
from dataclasses import replace

import numpy as np
import pytest

from conformance.bindings.fuzz.drawn.calls import SAME_WIDTH
from conformance.bindings.fuzz.drawn.family import MODELS
from conformance.bindings.fuzz.drawn.interface import NAMINGS, Interface
from conformance.bindings.fuzz.drawn.lanes import ELEMENTS, Lane
from conformance.bindings.fuzz.drawn.script import Script, described
from conformance.bindings.fuzz.findings import save_findings
from conformance.bindings.fuzz.search import Search
from conformance.cli.options import make_settings
from conformance.core.engine.suite import Suite
from conformance.core.models import summarize
from conformance.core.spec import load_specs
from conformance.core.spec.case import opens
from conformance.core.spec.data import Buffer
from faults.catalogue import load_faults
from tools.model_pairs import CHOICES, Row, covering_rows, example_of, pairs_of


@pytest.fixture(scope="module")
def rows():
    return covering_rows()


def cannot_meet(choices):
    dtype, quantized = choices.get("dtype"), choices.get("quantized", "unquantized")
    call, odd, rank = choices.get("call"), choices.get("odd_buffer"), choices.get("rank")
    return (
        (quantized != "unquantized" and dtype not in (None, "uint8", "int8", "int16"))
        or (rank == 0 and (quantized == "per-channel" or call == "resize"))
        or (rank == 0 and odd in ("short-write", "short-read", "fortran"))
        or (rank == 1 and odd == "fortran")
        or (dtype == "string" and (call == "into" or odd in ("fortran", "short-read")))
        or (dtype == "int4" and odd == "short-write")
        or (odd == "wrong-type" and dtype not in (None, *SAME_WIDTH))
        or (call == "signature" and (odd or choices.get("signatures") == 0))
    )


def test_every_two_choices_that_can_meet_do_meet(rows):
    met = {pair for row in rows for pair in pairs_of(row)}
    for one, other in itertools.combinations(Row._fields, 2):
        for first, second in itertools.product(CHOICES[one], CHOICES[other]):
            pair = (one, first), (other, second)
            assert (pair in met) != bool(cannot_meet(dict(pair))), pair


def test_each_row_gives_a_case_with_its_choices(rows, tmp_path):
    for row in rows:
        example = example_of(row)
        assert {row.call, row.odd_buffer} - {None, "again"} <= example.hazards
        example.write_files(tmp_path)
        model = summarize(tmp_path / next(iter(example.files)))
        chosen = model.inputs[row.place[0]]
        assert (chosen.dtype, len(chosen.shape)) == (row.dtype, row.rank)
        assert len(model.signatures) == row.signatures
        assert len(model.inputs) == row.place[1] + (row.surplus == "inputs")
        assert len(model.outputs) == row.place[1] + (row.surplus == "outputs")
        assert chosen.name.startswith(NAMINGS[row.naming][0])
        if row.quantized != "unquantized":
            assert (len(chosen.quantization.scales) > 1) == (row.quantized == "per-channel")


def test_twins_differ_in_one_weight_far_from_both_ends():
    model = Interface((Lane("int32", (2, 3)), Lane("string")), signatures=2, twin=0)
    one, other = (np.frombuffer(each.build(), np.uint8) for each in (model, replace(model, twin=1)))
    (place,) = np.flatnonzero(one != other)
    assert 4096 < place < one.size - 4096


@pytest.mark.parametrize("dtype", ELEMENTS)
def test_like_inputs_and_successive_runs_differ_and_are_described_exactly(dtype):
    script = Script(Interface((Lane(dtype, (5, 7)),) * 2))
    (first, beside), (later, _) = script.inputs(), script.inputs()
    assert first.tolist() not in (beside.tolist(), later.tolist())
    assert Buffer.model_validate(described(first)).array().tolist() == first.tolist()


def test_a_fault_of_one_type_and_place_shrinks_to_a_small_model_that_run_replays(
    cli, monkeypatch, tmp_path
):
    monkeypatch.setattr("conformance.bindings.fuzz.shrinking.SHRINK_SECONDS", float("inf"))
    (fault,) = (each for each in load_faults() if each.id == "pairs/later-uint32-input-clipped")
    fault.write_binding(tmp_path)
    scratch, found = tmp_path / "scratch", tmp_path / "found"
    with Suite(make_settings(backends=["ctypes"], binding_source=tmp_path)) as suite:
        # Avoiding the other types makes the search short, whatever Hypothesis draws.
        others = set(ELEMENTS) - {"float32", "uint32"}
        search = Search(MODELS, suite.sessions[0], "array", scratch, avoided=others)
        save_findings([next(search.draw(1, 100))], found, suite.settings)
    assert len(list(scratch.iterdir())) < 10
    shutil.rmtree(scratch)

    (spec,) = found.glob("*.yaml")
    (model,) = {action.model for case in load_specs([spec]) for action in opens(case.steps)}
    assert set(found.iterdir()) == {spec, model}
    inputs = summarize(model).inputs
    assert len(inputs) <= 3
    assert inputs[-1].dtype == "uint32"
    assert all(np.prod(each.shape) <= 4 for each in inputs)
    assert cli("run", spec, "--backend=ctypes", f"--binding-source={tmp_path}").exit_code == 1
    assert cli("run", spec, "--backend=ctypes").exit_code == 0
