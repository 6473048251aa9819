import pytest

from conformance.core.models import summarize
from conformance.core.paths import TESTDATA
from testdata import capacity
from testdata.build import build_files


def test_the_committed_files_equal_a_fresh_build():
    committed = {path.name: path.read_bytes() for path in TESTDATA.glob("*.bin")}
    built = build_files()
    assert sorted(committed) == sorted(built)
    assert [name for name in built if built[name] != committed[name]] == []


def test_the_capacity_spec_equals_a_fresh_build():
    assert capacity.SPEC.read_text(encoding="utf-8") == capacity.spec()


@pytest.mark.parametrize("name", ["add.bin", "add_quantized.bin", "add_quantized_int8.bin"])
def test_the_add_models_have_the_tensors_of_the_upstream_ones(shared, name):
    ours, upstream = summarize(TESTDATA / name), summarize(shared / "models" / name)
    assert len(ours.tensors) == 3
    assert ours.tensors == upstream.tensors
    assert (ours.inputs, ours.outputs) == (upstream.inputs, upstream.outputs)
