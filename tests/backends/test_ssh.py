"""A driver over real ssh, with a server of the test's own on the loopback address."""

import os
import shlex
import socket
import subprocess
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.toolchain

WRONG, CRASH = 101, 102


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its folder, which holds the keys, and its port."""
    folder = tmp_path_factory.mktemp("sshd")
    for key in "host", "user":
        subprocess.run(["ssh-keygen", "-qN", "", "-ted25519", "-f", folder / key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    options = {
        "ListenAddress": f"127.0.0.1:{port}",
        "HostKey": folder / "host",
        "AuthorizedKeysFile": folder / "user.pub",
        "PidFile": "none",
        "StrictModes": "no",
        "PasswordAuthentication": "no",
        "KbdInteractiveAuthentication": "no",
        "UsePAM": "yes" if os.geteuid() == 0 else "no",
    }
    command = ["/usr/sbin/sshd", "-Df", os.devnull, *(f"-o{k}={v}" for k, v in options.items())]
    with subprocess.Popen(command) as sshd:
        while sshd.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        yield folder, port
        sshd.terminate()


@pytest.fixture
def over_ssh(server, tmp_path):
    folder, port = server
    (tmp_path / "device").mkdir()

    def over_ssh(command, new_hosts="accept-new"):
        options = f"StrictHostKeyChecking={new_hosts}", f"UserKnownHostsFile={tmp_path}/hosts"
        login = ["ssh", "-TF", os.devnull, f"-p{port}", f"-i{folder}/user"]
        there = f"env TMPDIR={tmp_path}/device {command}"
        return shlex.join([*login, *(f"-o{each}" for each in options), "127.0.0.1", there])

    return over_ssh


def test_verdicts_are_those_of_a_local_run_and_nothing_is_left(cli, spec, fake, over_ssh, tmp_path):
    cases = spec(crash=CRASH, good=1, wrong=WRONG, last=CRASH)

    def verdicts(command):
        done = cli("run", cases, "--driver", command, "--json=report.json")
        assert done.exit_code == 1
        return [(each["outcome"], each.get("blame")) for each in done.report["results"]]

    crash = "crash", "binding"
    assert verdicts(over_ssh(fake())) == [crash, ("pass", None), ("fail", "binding"), crash]
    assert verdicts(fake()) == [crash, ("pass", None), ("fail", "binding"), crash]
    assert list((tmp_path / "device").iterdir()) == []


@pytest.mark.parametrize(("command", "status"), [("run", 2), ("doctor", 1)])
def test_a_login_that_needs_a_prompt_is_explained(cli, fake, over_ssh, command, status):
    done = cli(command, "--driver", over_ssh(fake(), new_hosts="ask"))
    assert done.exit_code == status
    assert "it cannot ask for a password" in " ".join(done.output.split())
    assert "Host key verification failed" in done.output
