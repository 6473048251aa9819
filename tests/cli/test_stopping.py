"""Signals and disks: the report so far is kept, and no driver or folder is left."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from conformance.backends.cache import cached_folder
from conformance.core import interrupts
from conformance.core.errors import SetupError

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses POSIX signals and limits")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The folder for temporary files, with brackets that pytest would take for parameters."""
    (folder := tmp_path / "tmp[1]").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@pytest.fixture
def stop(spec, fake, tmp_path, temporary):
    """Signals a run whose driver hangs, and waits until nothing of it is left."""
    pids, report = tmp_path / "pids", tmp_path / "report.json"
    file = spec(good=1, hang=103)
    commands = {
        "command": ["conformance", "run", file, "--driver", fake(), "--json", report],
        "pytest": ["pytest", file, "--tflite-driver", fake(), f"--tflite-json={report}"],
    }

    def stop(program, *names, arguments=(), send=os.kill):
        runner = psutil.Popen(
            [sys.executable, "-m", *commands[program], *arguments],
            env=os.environ | {"PID_FILE": str(pids)},
            cwd=tmp_path,
            start_new_session=True,
            stdout=subprocess.DEVNULL,
            # Under nohup, the runner would inherit and respect the choice to ignore it.
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
        )
        wait_until(lambda: runner.poll() is not None or (pids.exists() and pids.read_text()))
        family = runner.children(recursive=True)
        for name in names:
            send(runner.pid, signal.Signals[name])
            time.sleep(0.03)
        status = runner.wait(60)
        wait_until(lambda: all(map(is_gone, family)))
        assert [path.name for path in temporary.glob("tflite-*")] == []
        return status, report.exists() and json.loads(report.read_text())

    return stop


@pytest.mark.parametrize(
    ("program", "names", "status"),
    [
        ("command", ["SIGINT", *["SIGTERM"] * 5], 130),
        ("command", ["SIGHUP"], 130),
        ("pytest", ["SIGTERM", "SIGINT"], pytest.ExitCode.INTERRUPTED),
    ],
)
def test_signals_leave_the_report_so_far(stop, program, names, status):
    ended, report = stop(program, *names)
    assert (ended, report["complete"]) == (status, False)
    assert [result["id"] for result in report["results"]] == ["t/good"]


@pytest.mark.parametrize("send", [os.killpg, pytest.param(os.kill, marks=pytest.mark.deep)])
def test_a_signal_stops_workers_too(stop, temporary, send):
    status, report = stop("command", "SIGTERM", arguments=["-n2", "--timeout=300"], send=send)
    assert (status, report["complete"], list(temporary.iterdir())) == (130, False, [])


def test_nothing_outlives_a_runner_that_is_killed(stop, temporary):
    assert stop("command", "SIGKILL", send=os.killpg) == (-signal.SIGKILL, False)
    assert list(temporary.iterdir()) == []


def test_an_interrupt_waits_while_the_report_is_written():
    script = f"""
import signal, {interrupts.__name__} as interrupts
with interrupts.signals_interrupt(), interrupts.held():
    signal.raise_signal(signal.SIGTERM)
    print("written")
print("went on")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr.split()[-1]) == ("written\n", "KeyboardInterrupt")


def test_a_signal_while_python_shuts_down_does_not_change_the_status():
    script = f"""
import signal, {interrupts.__name__} as interrupts
class SignalsAtShutdown:
    def __del__(self, send=signal.raise_signal, number=signal.SIGTERM):
        send(number)
late = SignalsAtShutdown()
try:
    with interrupts.signals_interrupt():
        signal.raise_signal(signal.SIGINT)
except KeyboardInterrupt:
    raise SystemExit(130)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 130


def test_selection_works_whatever_the_temporary_folder_is_called(cli_process, spec, temporary):
    done = cli_process("run", spec(a=1, b=2), "--backend=ctypes", "-k", "t/b", "--json=report.json")
    assert (done.outcomes, list(temporary.iterdir())) == ({"t/b": "pass"}, [])


def disk_with_room_for(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_report_that_does_not_fit_leaves_the_old_one(cli_process, spec, tmp_path):
    file = spec(good=1)
    old = tmp_path / "old.json"
    cli_process("run", file, "--backend=ctypes", "--json", old)
    before = old.read_text()
    done = cli_process(
        "run", file, "--backend=ctypes", "--json", old, preexec_fn=disk_with_room_for(200)
    )
    assert (done.exit_code, old.read_text()) == (2, before)
    assert "old.json: File too large" in done.stderr
    assert set(tmp_path.iterdir()) == {file, old}


def test_a_full_scratch_disk_stops_the_run_with_a_message(cli_process, tmp_path):
    write = "{input: 0, dtype: float32, shape: [1000000], fill: 1}"
    (file := tmp_path / "large.yaml").write_text(
        "version: 1\ncases:\n"
        f"- {{id: t/a, title: a, steps: [open: add_one.bin, allocate, write: {write}]}}"
    )
    done = cli_process("run", file, "--backend=ctypes", preexec_fn=disk_with_room_for(2**16))
    assert (done.exit_code, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert "File too large" in done.stderr


def test_a_cache_path_that_is_a_file_is_left_alone(cli_process, tmp_path, monkeypatch):
    (cache := tmp_path / "cache").write_text("mine")
    monkeypatch.setenv("TFLITE_CONFORMANCE_CACHE", str(cache))
    done = cli_process("library", "--folder")
    assert (done.exit_code, cache.read_text()) == (2, "mine")
    assert "$TFLITE_CONFORMANCE_CACHE names another folder" in done.stderr


def test_a_read_only_cache_serves_what_it_has_and_refuses_the_rest(tmp_path, monkeypatch):
    def refuse(*arguments, **keywords):
        raise OSError(30, "Read-only file system")

    monkeypatch.setenv("TFLITE_CONFORMANCE_CACHE", str(tmp_path))
    built = cached_folder("built", [], lambda folder: None)
    # Permissions would not hold back root, as which CI often runs.
    monkeypatch.setattr(os, "open", refuse)
    assert cached_folder("built", [], refuse) == built
    with pytest.raises(SetupError, match=r"cannot write to the cache.*Read-only"):
        cached_folder("other", [], lambda folder: None)
