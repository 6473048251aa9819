"""How a driver is replaced: by a fork, by a spare, or by a new start."""

import shutil
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

import reference_binding
from conformance.backends import BackendOptions, Launch
from conformance.backends.process import DriverExitError
from conformance.backends.registry import launch_backend
from conformance.backends.supervisor import Supervisor

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks drivers")

TINY_DRIVER = """
import fcntl, json, sys
lock = open(sys.argv[1], "a")
if sys.argv[2] == "exclusive":
    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
hello = {"protocol": 1, "binding": "tiny", "ops": [], "routes": ["array"]}
for line in sys.stdin:
    reply = {"n": json.loads(line)["n"], "status": "ok", "hello": hello}
    print("@@tflc", json.dumps(reply), flush=True)
"""


def supervised(**options):
    return closing(Supervisor(launch_backend("ctypes", BackendOptions(**options)), 20))


def leader(supervisor):
    return supervisor.process().family()[0]


def changed_binding(folder, code):
    package = shutil.copytree(Path(reference_binding.__file__).parent, folder / "reference_binding")
    with (package / "__init__.py").open("a") as file:
        file.write(f"\n{code}\n")
    return folder


def test_python_drivers_are_forks_of_one_parent_that_ends_with_them():
    with supervised() as supervisor:
        first, parent = leader(supervisor), leader(supervisor).parent()
        supervisor.discard()
        second = leader(supervisor)
        assert second.parent() == parent != psutil.Process()
        assert not first.is_running()
    assert (second.is_running(), parent.is_running()) == (False, False)


def test_a_fork_reports_its_signal_and_its_last_words():
    with supervised() as supervisor:
        leader(supervisor).send_signal(11)
        with pytest.raises(DriverExitError, match="SIGSEGV"):
            supervisor.process().ask({"op": "collect"}, 20)
        assert "Segmentation fault" in supervisor.discard()


def test_a_fork_runs_the_exit_handlers_of_the_binding(tmp_path):
    source = changed_binding(tmp_path, "import atexit, os; atexit.register(os._exit, 3)")
    with supervised(binding_source=source) as supervisor:
        assert leader(supervisor).parent() != psutil.Process()
        assert supervisor.retire()[0] == "the driver exited with status 3"


@pytest.mark.parametrize(
    "code",
    [
        "import threading as t; t.Thread(target=t.Event().wait, daemon=True).start()",
        "kept = open(__file__)",
    ],
)
def test_a_binding_that_a_fork_would_change_is_started_anew(tmp_path, code):
    with supervised(binding_source=changed_binding(tmp_path, code)) as supervisor:
        assert leader(supervisor).parent() == psutil.Process()


def test_the_run_goes_on_if_the_parent_dies():
    with supervised() as supervisor:
        leader(supervisor).parent().kill()
        supervisor.discard()
        assert supervisor.process().ask({"op": "collect"}, 20).status == "ok"


def test_clearing_the_scratch_folder_never_takes_it_from_a_starting_spare(tmp_path):
    (kept := tmp_path / "kept").touch()
    with supervised() as supervisor:
        scratch = supervisor.scratch
        (scratch / "folder" / "inner").mkdir(parents=True)
        (scratch / "link").symlink_to(tmp_path)
        scratch.chmod(0o750)
        supervisor.clear_scratch()
        assert (list(scratch.iterdir()), scratch.stat().st_mode & 0o777) == ([], 0o750)
    assert kept.exists()


@pytest.mark.parametrize("mode", ["shared", "exclusive"])
def test_another_driver_has_a_spare_unless_it_must_run_alone(tmp_path, mode):
    launch = Launch([sys.executable, "-S", "-c", TINY_DRIVER, str(tmp_path / "lock"), mode])

    def drivers():
        children = psutil.Process().children()
        return {each for each in children if mode in (each.as_dict(["cmdline"])["cmdline"] or ())}

    with closing(Supervisor(launch, 20)) as supervisor:
        assert len(drivers()) == 1
        supervisor.discard()
        working = leader(supervisor)
        spares = drivers() - {working}
        while mode == "exclusive" and drivers() != {working}:
            time.sleep(0.01)
        supervisor.discard()
        assert (leader(supervisor) in spares) == (mode == "shared")
        assert supervisor.process().ask({"op": "end"}, 20).status == "ok"
    assert drivers() == set()
