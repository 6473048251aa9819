"""A file as people really save or type it means what a clean one does."""

import codecs
import json

import jsonschema
import numpy as np
import pytest

from conformance.core.paths import KNOWN_FAILURES, SPECS
from conformance.core.spec import spec_files
from conformance.core.spec.case import walk
from conformance.core.spec.yaml_tree import read_yaml
from tests.support.paths import ROOT

CLEAN = """version: 1
cases:
  - id: t/case
    title: Größe 形状 🙂
    steps:
      - open: {model: add.bin, threads: 10}
      - resize: {input: 0, shape: [1, 8, 3]}
      - allocate
      - write: {input: 0, dtype: float32, values: [0.00001, .inf, -.inf, 1000.0]}
"""


def meaning(cases):
    (case,) = cases
    return case.heading.title, [(step.verb, step.action.model_dump()) for step in walk(case.steps)]


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        codecs.BOM_UTF16_LE + CLEAN.replace("\n", "\r\n").encode("utf-16-le"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  # a comment\n\n").rstrip(),
        f"---\n{CLEAN}---\n",
        CLEAN.replace("0.00001", "1e-5").replace("1000.0", "1E3").replace(" .inf", " +.Inf"),
        CLEAN.replace("float32", "Float32").replace("    steps:", "    level: Core\n    steps:"),
        CLEAN.replace("threads: 10", "threads: 010"),
        CLEAN.replace("[1, 8, 3]", "[1,8,3]"),
        CLEAN.replace("- allocate", "- allocate:"),
        CLEAN.replace("- allocate", "- *ready").replace(
            "cases:", "fragments: &ready [allocate]\ncases:"
        ),
        CLEAN.replace("{input: 0, d", "{<<: *in, d").replace(
            "cases:", "fragments: &in {input: 0}\ncases:"
        ),
    ],
)
def test_same_meaning(load, content):
    assert meaning(load(content, "my spec.yml")) == meaning(load(CLEAN))


def test_yaml_1_1_booleans_are_text(load):
    (case,) = load(CLEAN + "      - find: {input: no}\n      - find: {output: on}\n")
    assert (case.steps[-2].action.input, case.steps[-1].action.output) == ("no", "on")


@pytest.mark.parametrize(
    ("buffer", "dtype", "elements"),
    [
        ("values: [.nan, 1]", "float16", [np.nan, 1]),
        ("values: 7", "int8", 7),
        ("values: [1, 2, 3, 4], shape: [2, 2]", "uint8", [[1, 2], [3, 4]]),
        ("values: [18446744073709551615]", "uint64", [2**64 - 1]),
        ("values: [1+2j, 3]", "complex64", [1 + 2j, 3]),
        ("fill: true, shape: [2]", "bool", [True, True]),
        ("ramp: {start: 2, step: -3, period: 3}, shape: [4]", "int16", [2, -1, -4, 2]),
        ("ramp: {start: 9007199254740993}, shape: [2]", "int64", [2**53 + 1, 2**53 + 2]),
        ("hex: 0100 ffff", "int16", [1, -1]),
        ("values: [é, {hex: '00'}, {repeat: a, times: 2}]", "string", ["é".encode(), b"\0", b"aa"]),
    ],
)
def test_elements(load, buffer, dtype, elements):
    (case,) = load(CLEAN + f"      - write: {{input: 0, dtype: {dtype}, {buffer}}}\n")
    expected = np.array(elements, object if dtype == "string" else dtype)
    np.testing.assert_array_equal(case.steps[-1].action.array(), expected, strict=True)


def test_a_tensor_file_in_any_layout(load, tmp_path):
    array = np.arange(6, dtype=">f4").reshape(2, 3).T
    np.save(tmp_path / "x.npy", array)
    (case,) = load(CLEAN + f"      - write: {{input: 0, file: '{tmp_path / 'x.npy'}'}}\n")
    assert case.steps[-1].action.array().tolist() == array.tolist()


def test_parameter_rows(load):
    cases = load(
        "version: 1\ncases:\n  - id: t/p\n    title: ${n} for $$5\n"
        "    params:\n      one: {n: 1, more: []}\n      2.50: {n: 2, more: [allocate]}\n"
        "    steps: [{open: {model: add.bin, threads: $n}}, $more]\n"
    )
    rows = [(c.id, c.line, c.heading.title, c.steps[0].action.threads, len(c.steps)) for c in cases]
    assert rows == [("t/p/one", 6, "1 for $5", 1, 1), ("t/p/2.50", 7, "2 for $5", 2, 2)]


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        (SPECS / "smoke", "spec"),
        (SPECS / "signatures", "spec"),
        (KNOWN_FAILURES, "known-failures"),
        pytest.param(SPECS, "spec", marks=pytest.mark.deep),
    ],
)
def test_the_bundled_files_fit_the_published_schema(folder, name):
    schema = ROOT / "docs" / "schemas" / f"{name}.json"
    validator = jsonschema.Draft202012Validator(json.loads(schema.read_text()))
    for file in spec_files([folder]):
        tree = read_yaml(file, [])
        assert validator.is_valid(tree), file
        assert not validator.is_valid(tree | {"surprise": 1})
