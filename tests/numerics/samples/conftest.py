import pytest

from conformance.core.models import Graph, build_model
from conformance.numerics.samples import SampleRequest, Samples


@pytest.fixture
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make(dtype, shape, *paths, quantization=None, signature=None, **request):
        graph = Graph()
        graph.outputs.append(
            graph.input("x", dtype, shape, quantization=quantization, signature=signature)
        )
        model = tmp_path / f"{len(list(tmp_path.glob('*.tflite')))}.tflite"
        model.write_bytes(build_model(graph))
        inputs = tuple((None, tmp_path / path) for path in paths)
        return Samples(model, SampleRequest(inputs, **request))

    return make
