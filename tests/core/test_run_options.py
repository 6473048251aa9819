from types import SimpleNamespace

import pytest

from conformance.core.run_options import RunOptions


@pytest.mark.parametrize(
    ("options", "sent"),
    [
        (RunOptions("gpu"), {"gpu": True}),
        (RunOptions("gpu", precision="fp32"), {"gpu": True, "precision": "fp32"}),
        (RunOptions(precision="fp16"), {"precision": "fp16"}),
        (RunOptions("builtin", precision="fp16"), {"xnnpack": False}),
    ],
)
def test_a_precision_is_sent_only_to_kernels_that_have_a_choice(options, sent):
    assert options.request == sent


def test_what_the_gpu_declines_runs_in_fp32_whatever_the_run_asked():
    asked = RunOptions("gpu", precision="fp16")
    assert asked.fallback.over(asked) == RunOptions("xnnpack", precision="fp32")


def test_a_driver_must_declare_the_gpu_and_fp16():
    plain = SimpleNamespace(gpu=False, xnnpack_fp16=False)
    assert RunOptions("gpu").lacked_by(plain) == "GPU kernels"
    assert RunOptions(precision="fp16").lacked_by(plain) == "XNNPACK in fp16"
    assert RunOptions(precision="fp32").lacked_by(plain) is None
