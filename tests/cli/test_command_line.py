import json
import os
import shlex
import sys

import pytest

from conformance.core.paths import SPECS
from conformance.driver import start


@pytest.mark.parametrize("workers", [0, 2])
def test_a_run_goes_on_past_failures_and_exits_1(cli_process, spec, fake, workers):
    file = spec(wrong=101, crash=102, good=1, lacking=105)
    done = cli_process("run", file, "--driver", fake(), "--json", "report.json", "-n", workers)
    assert done.exit_code == 1
    assert done.outcomes == {
        "t/wrong": "fail",
        "t/crash": "crash",
        "t/good": "pass",
        "t/lacking": "unsupported",
    }
    assert done.report["complete"]


def test_incidents_reach_the_report_from_workers(cli_process, spec, fake):
    done = cli_process("run", spec(a=112), "--driver", fake(), "--json", "report.json", "-n2")
    assert (done.exit_code, len(done.report["incidents"])) == (1, 1)


def test_the_rerun_command_runs_just_that_case(cli, spec, fake, tmp_path):
    file = spec(good=1, wrong=101).rename(tmp_path / "it's $(a) [spec]::x.yml")
    rerun = cli("run", file, "--driver", fake(), "--json=report.json").report["results"][1]["rerun"]
    assert cli(*shlex.split(rerun)[1:], "--json=report.json").outcomes == {"t/wrong": "fail"}


def test_the_report_names_the_library(cli):
    done = cli("run", SPECS / "smoke", "--backend", "ctypes", "--json", "report.json")
    (backend,) = done.report["backends"]
    assert done.exit_code == 0
    assert backend["runtime_version"].startswith("2.")
    assert len(backend["library_sha256"]) == 64


def test_a_run_that_judged_nothing_fails(cli, spec, fake):
    assert cli("run", spec(good=1), "--driver", fake("open-only")).exit_code == 1
    assert cli("run", spec(good=1), "--driver", fake(), "-k", "nothing").exit_code == 1


def test_advisory_cases_run_only_when_asked_and_never_fail(cli, spec, fake):
    file = spec(good=1, wrong=101)
    file.write_text(file.read_text().replace("title: wrong", "title: wrong\n    level: advisory"))
    run = "run", file, "--driver", fake(), "--json", "report.json"
    assert list(cli(*run).outcomes) == ["t/good"]
    done = cli(*run, "--level", "advisory")
    assert (done.exit_code, done.outcomes["t/wrong"]) == (0, "fail")


@pytest.mark.parametrize(
    ("arguments", "environment", "cause"),
    [
        (["--backend", "ctype"], {}, "did you mean ctypes?"),
        (["--library", "spec.yaml"], {}, "spec.yaml"),
        ([], {"TFLITE_C_LIBRARY": "missing.so"}, "missing.so"),
        (["--driver", "no-such-program"], {}, "cannot start no-such-program"),
        (["--backend", "ctypes", "-k", "a and"], {}, "cannot be parsed"),
        (["--case", "t/god"], {}, "did you mean 't/good'?"),
        (["--json", "spec.yaml/report.json"], {}, "cannot write"),
        (["--known-failures", "missing.yaml"], {}, "missing.yaml"),
    ],
)
def test_a_wrong_call_exits_2(cli, spec, arguments, environment, cause):
    done = cli("run", spec(good=1), *arguments, env=environment)
    assert done.exit_code == 2
    assert cause in done.stderr


def test_the_users_pytest_setup_is_ignored(cli_process, spec, tmp_path):
    (tmp_path / "conftest.py").write_text("raise SystemExit(9)")
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --no-such-flag")
    environment = os.environ | {"PYTEST_ADDOPTS": "--nor-this", "PYTEST_PLUGINS": "missing"}
    file, before = spec(good=1), set(tmp_path.iterdir())
    assert cli_process("run", file, "--backend", "ctypes", env=environment).exit_code == 0
    assert set(tmp_path.iterdir()) == before


def test_list(cli, spec):
    assert cli("list", spec(a=1, b=2), "--ids").stdout.split() == ["t/a", "t/b"]


def test_doctor_says_what_starts_and_why_not(cli_process, spec, fake):
    assert "library: " in cli_process("doctor").stdout
    broken = cli_process("doctor", "--backend", "ctypes", "--library", spec(good=1))
    assert (broken.exit_code, broken.stdout.split()[:2]) == (1, ["FAILED", "ctypes"])
    traced = cli_process("doctor", "--driver", fake(), "--trace")
    assert traced.exit_code == 0
    assert '"op":"hello"' in traced.stderr


def test_doctor_fails_a_driver_that_misspells_an_op(cli, fake):
    ops = json.dumps({"ops": ["open", "allocate", "write", "invoke", "read", "resise"]})
    done = cli("doctor", "--driver", f"{fake()} {shlex.quote(ops)}")
    assert done.exit_code == 1
    assert "did you mean 'resize'?" in done.stdout


def test_a_backend_plugs_in_through_an_entry_point(cli_process, spec, fake, tmp_path):
    (info := tmp_path / "mine-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: mine\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[tflite_conformance.backends]\nmine = mine:launch\n")
    (tmp_path / "mine.py").write_text(
        "from conformance.backends import Launch\n"
        f"def launch(options): return Launch({shlex.split(fake())!r})\n"
    )
    done = cli_process("run", spec(wrong=101), "--backend", "mine", "--json", "report.json")
    assert done.outcomes == {"t/wrong": "fail"}


@pytest.mark.parametrize(
    ("areas", "passes"),
    [(["smoke", "signatures", "resize"], 50), pytest.param([], 300, marks=pytest.mark.deep)],
)
def test_the_drop_in_module_passes_through_the_wheels_adapter(cli, forked, areas, passes):
    driver = shlex.join(
        [sys.executable, start.__file__, "reference_binding.tflite_runtime.interpreter"]
    )
    done = cli(
        "run", *(SPECS / area for area in areas), "--driver", driver, "--json", "report.json"
    )
    assert done.exit_code == 0, done.stdout
    assert list(done.outcomes.values()).count("pass") > passes
