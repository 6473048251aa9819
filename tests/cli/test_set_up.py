"""An option that was not taken, and a machine that runs short, are exit 2 and nobody's fault."""

import shutil
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from conformance.backends import BackendOptions, Launch
from conformance.backends.registry import launch_backend
from conformance.backends.supervisor import Supervisor
from conformance.backends.taken import check_taken
from conformance.core.engine.options import require_options
from conformance.core.errors import SetupError, ShortageError
from conformance.core.protocol.replies import Handshake
from conformance.core.run_options import RunOptions
from conformance.core.settings import BackendChoice
from reference_binding import find_library

FLAKY_DRIVER = """
import json, os, pathlib, sys
starts = pathlib.Path(sys.argv[1])
with starts.open("a") as file:
    file.write("x")
    file.flush()
    number = file.tell()
if sys.argv[2] == "crashes" and number == 3:
    os.abort()
version = str(number) if sys.argv[2] == "changes" else "1"
hello = {"protocol": 1, "binding": "b", "binding_version": version, "ops": [], "routes": ["array"]}
for line in sys.stdin:
    reply = {"n": json.loads(line)["n"], "status": "ok", "hello": hello}
    print("@@tflc", json.dumps(reply), flush=True)
if sys.argv[2] == "chatters":
    print("@@tflc {}", flush=True)
"""


def is_taken(asked, **told):
    choice = BackendChoice(label="b", name="b", **asked)
    driver = Handshake(protocol=1, binding="b", ops=[], routes=["array"], **told)
    try:
        check_taken(choice, driver, [])
    except SetupError:
        return False
    return True


def test_a_library_that_the_driver_did_not_load_is_an_error(cli, fake, spec, tmp_path):
    (other := tmp_path / "other.so").write_text("another")
    done = cli(
        "run", spec(good=1), "--driver", fake(library=str(other)), "--library", find_library()
    )
    assert done.exit_code == 2
    assert f"asks for {find_library()}, but the driver loaded {other}" in done.stderr


def test_a_library_is_known_by_its_content(tmp_path):
    for name, content in {"asked.so": "a", "copy.so": "a", "other.so": "b"}.items():
        (tmp_path / name).write_text(content)
    asked = {"library": tmp_path / "asked.so"}
    assert is_taken(asked, library=str(tmp_path / "copy.so"))
    assert is_taken(asked, library="asked.so")
    assert is_taken(asked)
    assert not is_taken(asked, library=str(tmp_path / "other.so"))
    assert not is_taken(asked, library="/elsewhere/asked.so")
    assert not is_taken(asked, remote=True)


@pytest.mark.parametrize(
    ("pinned", "told", "taken"),
    [
        ("1.0.5", "v1.0.5", True),
        ("2.5", "2.5.3", True),
        ("main", "1.0", True),
        ("1.2", "1.3", False),
    ],
)
def test_a_pinned_version_must_be_the_one_that_runs(pinned, told, taken):
    assert is_taken({"version": pinned}, binding_version=told) == taken


def test_kernels_that_the_binding_lacks_are_an_error(start):
    with pytest.raises(SetupError, match="cannot take --kernels reference"):
        start(options=RunOptions("reference"))


def test_threads_that_the_driver_turns_down_are_an_error(start):
    require_options(start(), RunOptions(threads=2))
    with pytest.raises(SetupError, match="cannot take --threads 2: not written yet"):
        require_options(start("never-opens"), RunOptions(threads=2))


def test_a_crash_on_trying_an_option_is_kept(start):
    (incident,) = start("crashes-with-kernels", options=RunOptions("builtin")).incidents
    assert "SIGSEGV" in incident.message


@pytest.mark.parametrize("first", [119, 120], ids=["memory", "disk"])
def test_a_shortage_in_the_loop_is_nobodys_fault(cli_process, fake, spec, first):
    done = cli_process("run", spec(short=first), "--driver", fake())
    assert (done.exit_code, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert "ran out of disk or memory" in done.stderr


@pytest.mark.parametrize("first", [102, 107], ids=["crash", "error"])
def test_a_full_scratch_disk_is_noticed_for_any_driver(start, case, add_one, monkeypatch, first):
    session = start()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(ShortageError, match="the disk is full"):
        session.run(case(add_one(first)), "array")


def test_a_wrong_value_does_not_hide_a_later_crash(start, case, add_one):
    steps = [*add_one(101), *add_one(102)[2:]]
    deviations = start().compute(case(steps)).deviations
    assert [each.verdict.outcome for each in deviations] == ["fail", "crash"]


def flaky(tmp_path, mode):
    command = [sys.executable, "-S", "-c", FLAKY_DRIVER, str(tmp_path / "starts"), mode]
    return closing(Supervisor(Launch(command), 20))


def test_a_spare_that_crashed_is_not_replaced_in_silence(tmp_path):
    with flaky(tmp_path, "crashes") as supervisor:
        supervisor.discard()
        supervisor.process()
        supervisor.discard()
        with pytest.raises(SetupError, match="did not start"):
            supervisor.process()
        assert supervisor.process().running()


def test_a_restart_must_give_the_same_driver(tmp_path):
    with flaky(tmp_path, "changes") as supervisor:
        supervisor.discard()
        with pytest.raises(SetupError, match="no longer the one that started"):
            supervisor.process()


def test_a_reply_after_the_last_is_a_bad_exit(tmp_path):
    with flaky(tmp_path, "chatters") as supervisor:
        assert supervisor.retire()[0] == "the driver sent more replies than requests"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks drivers")
def test_a_binding_that_crashes_once_on_loading_is_not_loaded_again_in_silence(tmp_path):
    (package := tmp_path / "ai_edge_litert").mkdir()
    (package / "__init__.py").write_text("import os; os.abort()")
    launch = launch_backend("litert", BackendOptions(binding_source=tmp_path))
    with pytest.raises(SetupError, match="did not start: it was killed by SIGABRT"):
        Supervisor(launch, 20)
