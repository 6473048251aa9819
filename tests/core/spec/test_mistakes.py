"""Each mistake is refused with its line and cause, and no input gives anything worse."""

import io
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.core.errors import FileError
from conformance.core.paths import SPECS, TESTDATA
from conformance.core.spec import load_specs, spec_files
from conformance.core.spec.text import flow_text
from conformance.core.spec.yaml_tree import read_yaml

HEAD = "version: 1\ncases:\n  - id: t/case\n    title: A case\n    steps:\n      - open: add.bin\n"
WRITE = "write: {input: 0, dtype: %s}"
READ = "{read: {output: 0}, expect: %s}"


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("alocate", "unknown verb 'alocate'; did you mean 'allocate'?"),
        ("resize: {input: 0, shap: [2]}", "unknown key 'shap'; did you mean 'shape'?"),
        ("resize: {input: 0}", "'shape' is missing"),
        ("resize: {input: 0, input: 1, shape: []}", "duplicate key 'input'"),
        ("resize: {input: true, shape: []}", "expected a whole number"),
        ("open: missing.bin", "there is no file 'missing.bin'"),
        ("open: {model: add.bin, copy_as: ../x}", "without a folder"),
        ("open: {model: add.bin, kernels: ref}", "unknown value 'ref'"),
        ("open: {model: add.bin, kernels: builtin, xnnpack: true}", "not both"),
        ("open: {model: add.bin, sha256: abc}", "sha256"),
        ("overwrite", "needs a model that was opened with copy_as"),
        ("find: {input: true}", "YAML reads true as a boolean"),
        ("invoke: {on: other}", "no interpreter named 'other'"),
        ("recall: x", "no earlier step holds 'x'"),
        ("read: {input: 0, output: 0}", "exactly one of"),
        ("{allocate: , invoke: }", "in one step"),
        ("expect: refused", "no verb"),
        ("attempt: []", "empty"),
        ("attempt: [{leak: {cycles: 9, bytes: 1, steps: [invoke]}}]", "cannot be inside"),
        ("!!python/object/apply:os.system [exit]", "tags such as"),
        (WRITE % "float33, values: 1", "did you mean 'float32'?"),
        (WRITE % "uint8, values: [256]", "256 does not fit uint8"),
        (WRITE % "int32, values: [1.5]", "1.5 does not fit int32"),
        (WRITE % "int32, values: [.nan]", "nan does not fit int32"),
        (WRITE % "float16, values: [1e6]", "does not fit float16"),
        (WRITE % "float32, values: [true]", "expected a number"),
        (WRITE % "int8, ramp: {}, shape: [200]", "199 does not fit int8"),
        (WRITE % "string, values: [12]", "put it in quotes"),
        (WRITE % "int32, values: [1, 2], shape: [3]", "do not fit [3]"),
        (WRITE % "int32, values: [[1], [2, 3]]", "rows differ"),
        (WRITE % "int32, hex: abcd", "not a whole number of int32"),
        (WRITE % "float32, values: [1,5, 2,5]", "decimal comma"),
        (WRITE % "float32, file: add.bin", "not a .npy file"),
        (WRITE % "float32, values: 1, fill: 1", "exactly one of"),
        (READ % "{valeus: [1]}", "did you mean 'values'?"),
        (READ % "{any_of: [refused, {valeus: [1]}]}", "did you mean 'values'?"),
        (READ % "{values: [1], tolerance: {abs: 0,5}}", "decimal comma"),
        (READ % "{values: ['0,5', 1]}", "decimal comma"),
        (READ % "{values: }", "'values' has no value"),
        (READ % "{shape: [2]}", "exactly one of"),
        (READ % "{values: [1], dequantized: true}", "after an info step"),
        (READ % "{refused: false}", "refused"),
        (READ % "refuse", "did you mean 'refused'?"),
        (READ % "{}", "the expectation is empty"),
        (READ % "", "the expectation is empty"),
        (READ % "{any_of: []}", "takes a list"),
        ("{read: {output: 0}, expects: refused}", "did you mean 'expect'?"),
        ("{read: {output: 0, expect: refused}}", "unknown key 'expect'"),
        ("{invoke: , expect: {values: [1]}}", "invoke gives no result"),
        ("{counts: , expect: {values: [1]}}", "unknown key 'values'"),
    ],
)
def test_a_wrong_step(mistakes, step, cause):
    found = mistakes(f"{HEAD}      - {step}\n")
    assert any(mistake.startswith("7: ") and cause in mistake for mistake in found), found


@pytest.mark.parametrize(
    ("content", "mistake"),
    [
        ("", "1: the file is empty"),
        ("# nothing\n", "1: the file is empty"),
        ("- a list", "1: expected a mapping"),
        (HEAD.replace("version: 1", "version: 2\nnew: key"), "1: format version 2 needs a newer"),
        (HEAD.replace("version: 1\n", ""), "1: 'version' is missing"),
        (HEAD.replace("      - open", "\t- open"), "6: a tab"),
        (HEAD.replace("version: ", "version:\xa0"), "1: a non-breaking space"),
        (HEAD.replace("A case", "Größe").encode("latin-1"), "4: is not UTF-8 or UTF-16"),
        (HEAD + HEAD.split("cases:\n")[1], "7: duplicate id 't/case'"),
        (HEAD + "---\n" + HEAD, "8: a second YAML document"),
        (HEAD + "      - *nothing", "7: *nothing has no complete anchor"),
        (HEAD + "      - &loop [*loop]", "7: *loop has no complete anchor"),
        (HEAD + "    params: {row: {unused: 1}}", "7: the case never uses $unused"),
        (HEAD + "      - $x\n    params: {row: {}}", "7: unknown parameter 'x'"),
        (HEAD + "    routes: arrays", "7: routes: unknown value 'arrays'; did you mean 'array'?"),
    ],
)
def test_a_wrong_file(mistakes, content, mistake):
    (found,) = mistakes(content)
    assert found.startswith(mistake)


def test_all_mistakes_of_all_files_are_reported_at_once(tmp_path):
    (tmp_path / "a.yaml").write_text(HEAD + "      - invok\n      - read: {}\n    levle: core\n")
    (tmp_path / "b.yml").write_text(HEAD)
    command = [sys.executable, "-m", "conformance", "run", "."]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    places = [line.split(": ")[0] for line in done.stderr.removeprefix("error: ").splitlines()]
    assert (done.returncode, places) == (2, ["a.yaml:7", "a.yaml:8", "a.yaml:9", "b.yml:3"])


scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
trees = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text("ab 1:"), inner, max_size=3)
    ),
    max_leaves=6,
)


@given(trees)
def test_written_values_read_back_the_same(tmp_path_factory, value):
    file = tmp_path_factory.getbasetemp() / "value.yaml"
    file.write_text(f"key: {flow_text(value)}", encoding="utf-8")
    noted = []
    assert (repr(read_yaml(file, noted)["key"]), noted) == (repr(value), [])


@pytest.fixture(scope="module")
def bundled_cases():
    return [case for file in spec_files([SPECS]) for case in read_yaml(file, [])["cases"]]


def mutated(node, data):
    if isinstance(node, dict | list) and node and data.draw(st.integers(0, 9)):
        copy = node.copy()
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        key = "steps" if "steps" in node and data.draw(st.booleans()) else key
        copy[key] = mutated(node[key], data)
        return copy
    return data.draw(trees | st.sampled_from([2**64, -1, 1e300, "any", "$x", "\0", [[]], [2**40]]))


def loads_or_is_refused(load, content):
    with suppress(FileError):
        assert all(case.steps for case in load(content))


@settings(max_examples=500)
@given(data=st.data())
def test_a_changed_value_loads_or_is_refused(load, bundled_cases, data):
    case = mutated(data.draw(st.sampled_from(bundled_cases)), data)
    loads_or_is_refused(load, flow_text({"version": 1, "cases": [case]}))


@settings(max_examples=300)
@given(
    st.integers(0, len(HEAD)),
    st.integers(0, 5),
    st.binary(max_size=4) | st.text("&*<:-,[]{}?!|\t\n'").map(str.encode),
)
def test_changed_bytes_load_or_are_refused(load, start, length, new):
    text = (HEAD + f"      - {WRITE % 'int8, values: [1, 2]'}\n").encode()
    loads_or_is_refused(load, text[:start] + new + text[start + length :])


def test_a_folder_with_no_specs(tmp_path):
    with pytest.raises(Exception, match=r"holds no \.yaml"):
        load_specs([tmp_path])


def saved(save):
    file = io.BytesIO()
    save(file, np.zeros(3))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ((TESTDATA / "add.bin").read_bytes() + bytes(9 * 2**20), "a TFLite model"),
        (saved(np.save), "a numpy array"),
        (saved(np.savez), "an archive of numpy arrays"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"RIFF\x24\x00\x00\x00WAVEfmt ", "a sound"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_named(mistakes, content, kind):
    (mistake,) = mistakes(content)
    assert f"is {kind}, not a spec" in mistake
