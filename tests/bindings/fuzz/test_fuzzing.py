import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.bindings.fuzz.elementwise import MODELS, described
from conformance.bindings.fuzz.families import BINDING_FAMILIES
from conformance.core.spec import load_specs
from conformance.core.spec.case import walk
from conformance.core.spec.data import ExpectedTensor
from tools.corpus import DRAWN_MODELS, FOLDER, generated_files

each_family = pytest.mark.parametrize("family", BINDING_FAMILIES, ids=lambda family: family.name)


def test_the_corpus_holds_the_present_witnesses_and_paired_models():
    files = generated_files()
    assert [
        name for name, content in files.items() if (FOLDER / name).read_bytes() != content
    ] == []
    assert {DRAWN_MODELS + file.name for file in (FOLDER / DRAWN_MODELS).iterdir()} <= set(files)


@each_family
def test_a_witness_has_its_hazard_and_only_earlier_others(family):
    seen = set()
    for hazard, example in family.witnesses.items():
        seen.add(hazard)
        assert example.hazards <= seen
        assert hazard in example.hazards or hazard == "plain"


@each_family
@settings(max_examples=60)
@given(data=st.data())
def test_avoided_hazards_are_never_drawn(family, data):
    avoided = data.draw(st.frozensets(st.sampled_from(list(family.witnesses)[1:])))
    hazards = data.draw(family.strategy(avoided)).hazards
    assert hazards <= set(family.witnesses) - avoided


@given(st.sampled_from(MODELS), st.integers(0, 300), st.integers(0, 40))
def test_a_described_tensor_is_the_oracles(model, length, seed):
    result = model.oracle(model.inputs((length,), seed))
    written = ExpectedTensor.model_validate(described(result))
    np.testing.assert_array_equal(written.array(model.dtype), result)


def test_one_fault_gives_one_file_that_run_replays(cli, forked, fake, tmp_path):
    driver = "--driver", fake("lenient")
    done = cli("fuzz", *driver, "--seed=1", "--examples=15", "--only=buffers", "--only=sequences")
    assert done.exit_code == 1
    files = sorted((tmp_path / "fuzz-failures").iterdir())
    assert [file.name for file in files] == ["write-wrongly-accepted.yaml"]
    assert set(cli("run", *files, *driver, "--json=report.json").outcomes.values()) == {"fail"}
    assert cli("run", *files, "--backend=ctypes").exit_code == 0


def test_a_failure_that_no_witness_shows_is_found_and_shrunk(cli, forked, fake, tmp_path):
    done = cli("fuzz", "--driver", fake("size-limit"), "--seed=1", "--only=shapes", "--out=found")
    assert done.exit_code == 1
    (file,) = (tmp_path / "found").iterdir()
    case = load_specs([file])[-1]
    (resize,) = (step.action for step in walk(case.steps) if step.verb == "resize")
    assert 40 < np.prod(resize.shape) <= 300


def test_known_failures_are_steered_around(cli, forked, fake, tmp_path):
    known = "--driver", fake("lenient"), "--known-failures=known.yaml"
    assert cli("run", FOLDER, *known, "--update-known-failures").exit_code == 0
    done = cli("fuzz", *known, "--seed=1", "--examples=15")
    assert done.exit_code == 0, done.stdout
    assert "avoiding" in done.stderr
    assert not (tmp_path / "fuzz-failures").exists()
