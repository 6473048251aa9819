import numpy as np
import pytest

from conformance.core.errors import ConformanceError
from conformance.core.models import Graph, Signature, build_model
from conformance.numerics.samples import SampleRequest, Samples


@pytest.fixture
def given(tmp_path):
    graphs = Graph(), Graph()
    for graph, key, length in zip(graphs, ("prefill", "decode"), (8, 1), strict=True):
        inputs = {"tokens": graph.input(f"{key}_tokens", "int32", [1, length])}
        inputs["cache"] = graph.input(f"{key}_cache", "float32", [4])
        graph.outputs.append(inputs["cache"])
        graph.signature = Signature(key, inputs, {"y": inputs["cache"]})
    (model := tmp_path / "m.tflite").write_bytes(build_model(*graphs))

    def samples(*shapes):
        files = [tmp_path / f"{number}.npz" for number in range(len(shapes))]
        for file, shape in zip(files, shapes, strict=True):
            np.savez(file, tokens=np.full(shape, 77), cache=np.full(4, shape[-1]))
        return Samples(model, SampleRequest(tuple((None, file) for file in files)))

    return samples


@pytest.mark.parametrize(
    ("length", "own", "other"), [(1, "decode", "prefill"), (8, "prefill", "decode")]
)
def test_a_file_feeds_only_the_signature_that_all_of_it_suits(given, length, own, other):
    samples = given((1, length))
    (sample,) = samples

    assert sample.signature(own)["cache"].tolist() == [length] * 4
    assert (samples.not_given(own), len(samples.not_given(other))) == ([], 2)
    assert f"suits {own}" in samples.warnings[0]


def test_each_signature_may_have_a_file_of_its_own(given):
    samples = given((1, 8), (1, 1))
    assert (len(samples), samples.warnings) == (1, [])


@pytest.mark.parametrize(("shape", "is_a_resize"), [((1, 5), True), ((2, 3, 4, 5), False)])
def test_one_that_suits_none_is_refused_and_only_a_resize_brings_up_shape(
    given, shape, is_a_resize
):
    with pytest.raises(ConformanceError, match="does not suit") as error:
        given(shape)
    assert ("--shape" in str(error.value)) == is_a_resize
