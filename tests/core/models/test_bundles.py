import io
import zipfile
from pathlib import Path

import pytest

from conformance.core.models import ModelError
from conformance.core.models.bundles import models_in
from conformance.core.paths import TESTDATA

ADD, SQUARE = ((TESTDATA / name).read_bytes() for name in ("add_one.bin", "square.bin"))


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


@pytest.fixture
def unpack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "unpacked").mkdir()

    def run(name, content):
        Path(name.partition(":")[0]).write_bytes(content)
        return {each.name: each.path.read_bytes() for each in models_in(Path(name), folder)}

    return run


def test_a_task_gives_its_models_whatever_their_names_and_depth(unpack, tmp_path):
    inner = zipped({"../../TF_LITE": SQUARE, "labels.txt": "cat"})
    task = b"\0\0" + zipped({"a.tflite": ADD, "hand.task": inner})

    assert unpack("m.task", task) == {
        "m.task:a.tflite": ADD,
        "m.task:hand.task/../../TF_LITE": SQUARE,
    }
    assert unpack("m.task:a.tflite", task) == {"m.task:a.tflite": ADD}
    assert sorted(each.name for each in tmp_path.iterdir()) == ["m.task", "unpacked"]


def test_a_bare_model_stands_for_itself_whatever_follows_it(unpack):
    content = ADD + zipped({"labels.txt": "cat"})
    assert unpack("web.task", content) == {"web.task": content}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("m.task", zipped({"labels.txt": "cat"}), "holds no TFLite model"),
        ("m.task:b", zipped({"a": ADD}), "named 'b'; choose from a"),
        ("m.task", zipped({"a": ADD})[:-30], "damaged"),
        ("m.litertlm", b"LITERTLM", "damaged"),
        ("m.litertlm", b"LITERTLM" + b"\xff" * 99, "damaged"),
    ],
    ids=range(5),
)
def test_a_bad_bundle_is_refused_with_its_cause(unpack, name, content, cause):
    with pytest.raises(ModelError, match=cause):
        unpack(name, content)


def test_a_language_model_is_taken_from_its_bundle(unpack, shared):
    bundle = (shared / "language-models/llama-mixed-fp16.litertlm").read_bytes()
    model = (shared / "language-models/llama-mixed-fp16.tflite").read_bytes()

    assert unpack("m.litertlm", bundle) == {"m.litertlm:tf_lite_prefill_decode": model}
    with pytest.raises(ModelError, match="cut short"):
        unpack("m.litertlm", bundle[:-100])
