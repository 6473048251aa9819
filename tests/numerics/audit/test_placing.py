"""Precision and the GPU, as far as they can be tried with no device. tests/gpu has the rest."""

import os
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest

from conformance.core.models import build_model, read_model
from conformance.core.protocol.replies import Declined, GpuShare
from conformance.numerics.audit.placing import sides_of
from conformance.numerics.audit.subject import Subject
from tests.support import chains
from tests.support.chains import chain, written

JSON = ("--json", "report.json")


def lax(mode):
    script = Path(chains.__file__).with_name("lax_driver.py")
    return "--driver", shlex.join([sys.executable, str(script), mode])


@pytest.mark.parametrize(
    ("names", "taken", "on_device", "sides"),
    [
        ("SIN COS", None, [0], "gpu gpu"),
        ("SIN FLOOR", 0, [], "cpu cpu"),
        ("NEG FLOOR SIN COS", 2, [3], "cpu cpu gpu gpu"),
        ("FLOOR SIN", 1, [], "cpu gpu"),
        ("FLOOR SIN FLOOR", 1, [], "? ? ?"),
        ("SIN FLOOR COS", 1, [], "? cpu ?"),
    ],
)
def test_an_operator_counts_as_the_gpus_only_where_that_is_shown(names, taken, on_device, sides):
    graph = chain(*names.split())
    declined = [] if taken is None else [Declined(operator="FLOOR", reason="no")]
    share = GpuShare(declined=declined, taken=taken, inputs=[0] if on_device else [])
    found = sides_of(Subject.of([graph]), share, {graph.tensors[at] for at in on_device})
    assert [found.get(operator, "?") for operator in graph.operators] == sides.split()


def test_the_metadata_that_allows_fp16_is_read_and_written():
    def allows(stated):
        content = build_model(chain("SIN"), metadata={"reduced_precision_support": stated})
        return read_model(content).graphs[0].allows_fp16

    assert [allows(each) for each in (b"fp16bf16accfp16", b"fp16accfp32", b"")] == [1, 0, 0]
    assert read_model(build_model(chain("SIN", allows_fp16=True))).graphs[0].allows_fp16


def test_xnnpack_in_fp16_is_held_to_its_bounds_and_an_overflow_is_named(cli, tmp_path):
    model = written(chain(("MUL", 1.1), ("ADD", 0.3), ("MUL", 1e3)), tmp_path)
    done = cli("audit", model, "--precision", "fp16", *JSON)
    (audit,) = done.report["audits"]
    assert (done.exit_code, audit["backend"]) == (0, "litert-compiled")
    assert {result["precision"] for result in audit["results"]} == {"fp16"}

    np.save("large.npy", np.full(chains.SHAPE, 100, "f4"))
    done = cli("audit", model, "--precision", "fp16", "--input", "large.npy", *JSON)
    assert done.exit_code == 3
    assert "MUL #2 overflows" in done.report["audits"][0]["lost_values"]


def test_fp16_in_place_of_fp32_is_a_fault(cli, tmp_path):
    model = written(chain(("MUL", 1.1)), tmp_path)
    done = cli("audit", model, *lax("always-fp16"), "--precision", "fp32", *JSON)
    (finding,) = done.report["audits"][0]["findings"]
    assert (done.exit_code, finding["message"]) == (
        1,
        "it was asked for fp32, and computes in fp16",
    )


def test_fp32_in_place_of_fp16_is_judged_as_fp32_and_does_not_pass(cli, tmp_path):
    model = written(chain(("MUL", 1.1)), tmp_path)
    done = cli("audit", model, *lax("never-fp16"), "--precision", "fp16", *JSON)
    (audit,) = done.report["audits"]
    assert (done.exit_code, audit["device"]["precision"]) == (3, "fp32")
    assert audit["results"][0]["precision"] == "fp32"


def test_a_driver_that_ignores_the_gpu_is_refused(cli, tmp_path):
    done = cli("audit", written(chain("SIN"), tmp_path), *lax("plain"), "--kernels", "gpu")
    assert done.exit_code == 2
    assert "the GPU took no part" in done.stderr


def test_shaders_have_a_time_limit_of_their_own(cli, monkeypatch):
    monkeypatch.setattr("conformance.core.engine.channel._SECONDS_BETWEEN_NOTES", 0.2)
    flags = *lax("slow"), "--kernels", "gpu", "--compile-timeout", "0.5"
    done = cli("run", *flags)
    assert done.exit_code == 2
    assert "compiling shaders: 0.2 s of at most 0.5" in done.stderr
    assert "0.5 s of --compile-timeout" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Vulkan can be hidden")
def test_with_no_device_it_says_how_to_get_one(cli, tmp_path):
    hidden = dict.fromkeys(("VK_DRIVER_FILES", "VK_ICD_FILENAMES"), str(tmp_path / "none.json"))
    done = cli("audit", written(chain("SIN"), tmp_path), "--kernels", "gpu", env=hidden)
    assert done.exit_code == 2
    assert "lavapipe" in done.stderr


@pytest.mark.arm
def test_arm_is_judged_in_fp16_where_the_metadata_allows_it(cli, tmp_path):
    graph = chain(("MUL", 1.1), ("ADD", 0.3), "LOG_SOFTMAX", allows_fp16=True)
    arm = "--backend", "litert", "--python", os.environ["AARCH64_PYTHON"], "--timeout", 120
    done = cli("audit", written(graph, tmp_path), *arm, "--steps", 1, *JSON)
    (audit,) = done.report["audits"]
    assert done.exit_code == 0
    assert [result["precision"] for result in audit["results"]] == ["fp16", "fp16", "fp32"]
