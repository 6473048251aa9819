"""What each loop makes of a binding that misbehaves. Python's own tests have the like."""

import base64
import shutil
import subprocess

import numpy as np
import pytest

from conformance.backends import BackendOptions, Launch
from conformance.backends.java import java
from conformance.backends.rust import build_program
from conformance.bindings.scaffold import LANGUAGES
from conformance.core.elements import numpy_type, string_array
from conformance.core.paths import TESTDATA
from conformance.core.protocol.tensors import encode_tensor
from tests.support.loops import HELLO, LANGUAGE_TESTS, talk, tensor

pytestmark = pytest.mark.toolchain

UNRULY = LANGUAGE_TESTS / "unruly"
OPEN = {"op": "open", "model": str(TESTDATA / "add_one.bin")}


def built(language, folder):
    if language == "java":
        jar = next(word for word in java(BackendOptions()).command if word.endswith(".jar"))
        subprocess.run(["javac", "-cp", jar, "-d", folder, UNRULY / "Unruly.java"], check=True)
        return ["java", "-XX:-UsePerfData", "-cp", f"{jar}:.", "Unruly"]
    template = LANGUAGES[language]
    template.write_sources(folder)
    shutil.copy(UNRULY / (folder / template.adapter).name, folder / template.adapter)
    if language == "rust":
        manifest = folder / "Cargo.toml"
        # The bundled driver's profile, so that its compiled dependencies serve.
        profile = "[profile.dev]\ndebug = false\ndebug-assertions = false\n"
        profile += "overflow-checks = false\nopt-level = 1\n"
        manifest.write_text(manifest.read_text().replace("forbid", "allow") + profile)
        return [str(build_program(folder, "driver"))]
    if language == "dart":
        subprocess.run(["dart", "compile", "kernel", "adapter.dart"], cwd=folder, check=True)
        return ["dart", "adapter.dill"]
    if template.build:
        subprocess.run(template.build.split(), cwd=folder, check=True)
    return template.command.split()


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    launches = {}

    def ask(language, *requests):
        if language not in launches:
            folder = tmp_path_factory.mktemp(language)
            launches[language] = Launch(built(language, folder), {"RUST_BACKTRACE": "1"}, folder)
        said = talk(launches[language], launches[language].folder, HELLO, OPEN, *requests)
        del said.replies[:2]
        return said

    return ask


@pytest.mark.parametrize("language", [name for name in LANGUAGES if name != "python"])
def test_a_changed_input_a_refusal_and_a_crash_are_told_apart(ask, language):
    write = {"op": "write", "target": {"input": 0}, "route": "array", "buffer": tensor([0, 0])}
    said = ask(
        language, write | {"watch": True}, {"op": "allocate", "stack": True}, {"op": "invoke"}
    )
    written, refused = said.replies
    assert [change.what for change in written.changed] == ["buffer"]
    assert (refused.status, refused.panic) == ("refused", language in ("go", "rust"))
    assert "unrulyrefusal" in said.stderr.lower().replace("_", "")
    assert said.status != 0


def run(*inputs, route="array", dtype="float32"):
    outputs = [{"position": 0, "dtype": dtype}]
    return {"op": "run", "on": "main", "route": route, "inputs": inputs, "outputs": outputs}


@pytest.mark.parametrize("language", ["dart", "node"])
def test_overlapping_runs_are_read_only_when_all_have_ended(ask, language):
    runs = [run(tensor([0])), run(), run(tensor([0]), tensor([0]))]
    first, refused, last = ask(language, {"op": "overlap", "runs": runs}).replies[0].runs
    assert refused.status == "refused"
    assert first.tensors[0].data == last.tensors[0].data == tensor([2])["data"]


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_dart_holds_every_number_of_16_bits_in_nested_lists(ask, dtype):
    every = np.arange(2**16, dtype=np.uint16).view(numpy_type(dtype))
    with np.errstate(invalid="ignore"):
        wide = every.astype(np.float64)
    given = encode_tensor(every[~np.isnan(wide)], None)
    runs = [run(given, route="nested", dtype=wanted) for wanted in (dtype, "float64")]
    same, widened = (reply.tensors[0] for reply in ask("dart", *runs).replies)
    assert (same.dtype, same.data) == (dtype, given["data"])
    assert base64.b64decode(widened.data) == wide[~np.isnan(wide)].tobytes()


def test_dart_repairs_no_result_and_keeps_shapes_and_byte_buffers(ask):
    strings = encode_tensor(string_array([b"a", b"b"], [1, 2]), None)
    replies = ask(
        "dart",
        run(tensor([1.9999]), route="nested", dtype="float16"),
        run(tensor([200], "uint8"), route="nested", dtype="int8"),
        run(strings, route="nested", dtype="string"),
        run(tensor([5]), route="byte-buffer"),
    ).replies
    unrounded, unwrapped, texts, block = (reply.tensors[0] for reply in replies)
    assert (unrounded.dtype, unwrapped.dtype) == ("float64", "int64")
    assert (texts.strings, texts.shape) == (strings["strings"], [1, 2])
    assert block.data == tensor([5])["data"]
