"""Telling a login that failed from a driver that did."""

from pathlib import Path

from conformance.backends.launch import Launch
from conformance.backends.process import DriverExitError

_OWN_FAILURE = "255"


def login_advice(launch: Launch, error: Exception) -> str | None:
    """For an error that came before the driver's first reply."""
    is_ssh = Path(launch.command[0]).stem == "ssh"
    if not (is_ssh and isinstance(error, DriverExitError) and error.exit == _OWN_FAILURE):
        return None
    return (
        "If ssh did not log in: it has no terminal here, so it cannot ask for a password or about "
        "a host key. Log in once by hand, and then use a key, ssh-agent or a ControlMaster."
    )
