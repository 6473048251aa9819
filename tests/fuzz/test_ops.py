"""The generated models on real runtimes."""

import dataclasses
import json
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings

from conformance.backends.environments import released_versions
from conformance.engine.session import Session
from conformance.fuzz.ops import OPERATORS, images, linear, unary
from conformance.fuzz.ops.choices import Chooser
from conformance.fuzz.ops.operation import example_of
from conformance.known import KnownFailures
from conformance.models import Options
from conformance.settings import Settings, choose_backends
from conformance.spec import parse_case

CONVOLUTIONS = ("--only", "conv_2d", "--only", "depthwise_conv_2d")


@pytest.fixture(scope="module")
def session():
    backends = choose_backends(["ctypes"])
    with Session(backends[0], Settings(backends=backends), KnownFailures.chosen((), [])) as started:
        yield started


@pytest.fixture(scope="module")
def verdict_of(session, tmp_path_factory):
    def run(example):
        folder = tmp_path_factory.mktemp("example")
        (folder / "own.tflite").write_bytes(example.model)
        case = parse_case(example.written("test/drawn", "own.tflite"), folder / "drawn.yaml")
        return session.probe(case, "array")

    return run


def command(*arguments):
    words = [sys.executable, "-m", "conformance", *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, check=False)


def fuzz(backend, folder, *flags):
    """The operators that failed, with the kind of each failure."""
    report = folder / "report.json"
    done = command("fuzz", "--ops", "--backend", backend, "--out", folder, "--json", report, *flags)
    results = json.loads(report.read_text())["results"]
    failed = {
        (result["id"].split("/")[1].partition("-")[0], result.get("kind") or result["outcome"])
        for result in results
        if result["outcome"] != "pass"
    }
    assert done.returncode == bool(failed), done.stdout + done.stderr
    return failed


@pytest.mark.parametrize("key", OPERATORS)
def test_the_runtime_agrees_with_the_oracle(verdict_of, key):
    @settings(max_examples=4)
    @given(OPERATORS[key])
    def agrees(example):
        assert example.title.lower().startswith(key.partition("-")[0])
        assert verdict_of(example).outcome == "pass"

    agrees()


def with_options(**fields):
    def alter(operation):
        options = Options(operation.options.table, {**operation.options.fields, **fields})
        return dataclasses.replace(operation, options=options)

    return alter


def with_weights(change):
    def alter(operation):
        x, weights, bias = operation.operands
        changed = dataclasses.replace(weights, data=change(weights.data))
        return dataclasses.replace(operation, operands=[x, changed, bias])

    return alter


@pytest.mark.parametrize(
    ("recipe", "dtype", "alter"),
    [
        (linear.fully_connected, "float32", with_weights(lambda w: w.astype("f2").astype("f4"))),
        (linear.conv_2d, "int8", with_weights(lambda w: w[:, ::-1])),
        (linear.depthwise_conv_2d, "int8", with_weights(lambda w: w // 16 * 16)),
        (images.average_pool_2d, "int8", with_options(fused_activation_function="RELU")),
        (unary.softmax, "float32", with_options(beta=1.0001)),
    ],
    ids=["half-precision", "flipped-filter", "four-bit-weights", "activation", "beta"],
)
def test_an_altered_model_is_caught(verdict_of, recipe, dtype, alter):
    tapes = random.Random(0)
    caught = 0
    for _ in range(12):
        operation = recipe(Chooser(tapes.randbytes(64), dtype))
        assert verdict_of(example_of(operation, xnnpack=False)).outcome == "pass"
        caught += verdict_of(example_of(alter(operation), xnnpack=False)).outcome == "fail"
    assert caught >= 4


@pytest.mark.index
def test_a_wrong_convolution_is_found_and_its_spec_tells_versions_apart(tmp_path):
    flags = "--only", "depthwise_conv_2d", "--seed", 1
    assert fuzz("litert==2.1.6", tmp_path, *flags) == {("depthwise_conv_2d", "wrong value")}
    assert command("run", tmp_path, "--backend", "litert==2.1.6").returncode == 1
    assert command("run", tmp_path, "--backend", "litert==2.2.0").returncode == 0
    assert fuzz("litert==2.2.0", tmp_path, *flags) == set()


@pytest.mark.deep
def test_every_release_is_faulty_or_sound_as_documented(tmp_path):
    for seed, version in enumerate(released_versions("ai-edge-litert", within="<=2.4.1")):
        sound = version.release >= (2, 2)
        (folder := tmp_path / str(version)).mkdir()
        failed = fuzz(
            f"litert=={version}", folder, "--seed", seed, *(() if sound else CONVOLUTIONS)
        )
        assert {kind for _, kind in failed} == (set() if sound else {"wrong value"}), version


@pytest.mark.deep
@pytest.mark.parametrize("backend", ["ctypes==0.17.1", "ctypes==0.18.1"])
def test_the_c_library_raises_no_alarm(tmp_path, backend):
    assert fuzz(backend, tmp_path, "--seed", 1) == set()
