"""What needs no compiler."""

import pytest

from conformance.backends import probe_delegate
from conformance.cli.options import chosen_delegate
from conformance.core.paths import TESTDATA
from conformance.core.run_options import NO_DELEGATE, Delegate, RunOptions
from conformance.core.spec import actions

NPU = Delegate("/opt/libnpu.so", (("mode", "a=b"),))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--delegate-option", "a=b"], "needs --delegate"),
        (["--delegate", "npu.so", "--delegate-option", "a"], "is not KEY=VALUE"),
        (["--delegate", ""], "the path of a library"),
        (["--delegate", "absent.so"], "cannot load absent.so"),
    ],
)
def test_a_wrong_call_is_named(cli, flags, cause):
    done = cli("audit", TESTDATA / "add.bin", "--backend", "ctypes", *flags)
    assert (done.exit_code, cause in done.stderr) == (2, True)


def test_the_flags_of_a_delegate_give_it_again():
    _, library, _, option = RunOptions(delegate=NPU).flags
    assert chosen_delegate(library, [option]) == NPU


@pytest.mark.parametrize(
    ("keys", "delegate"),
    [
        ({}, NPU),
        ({"kernels": "builtin"}, NO_DELEGATE),
        ({"kernels": "builtin", "delegate": True}, NPU),
        ({"delegate": False}, NO_DELEGATE),
    ],
)
def test_a_spec_that_chooses_kernels_gets_the_delegate_only_if_it_asks(keys, delegate):
    opening = actions.Open.model_construct(**keys)
    assert opening.options.over(RunOptions(delegate=NPU)).delegate == delegate


def test_without_a_compiler_the_cases_on_delegates_are_unsupported(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(probe_delegate.shutil, "which", lambda name: None)
    monkeypatch.setenv("TFLITE_CONFORMANCE_CACHE", str(tmp_path))
    monkeypatch.setattr(probe_delegate, "probe_library", probe_delegate.probe_library.__wrapped__)
    cases = ["--case=delegates/applied/path", "--case=smoke/add-one-call", "--route=array"]
    done = cli("run", "-n1", "--backend=ctypes", "--json=report.json", *cases)
    [result] = (each for each in done.report["results"] if each["id"].startswith("delegates/"))
    assert (done.exit_code, result["outcome"]) == (0, "unsupported")
    assert "no C compiler" in result["message"]
