"""A case as a file of requests, which any driver replays when that file is its stdin.

A driver with no scratch folder takes its models and tensors from the requests themselves, as it
does on another machine. So the case is run once more in that way, and what was sent is kept.
"""

import gzip
import json
import os
import shlex
from contextlib import closing
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import cast

from conformance.backends import Launch
from conformance.backends.supervisor import Supervisor
from conformance.core.engine.trial import Trial
from conformance.core.engine.verdict import Verdict
from conformance.core.errors import SetupError
from conformance.core.limits import MIB
from conformance.core.programs.program import NoProgramError
from conformance.core.programs.subject import Subject
from conformance.core.protocol.framing import SCRATCH_VARIABLE, VERSION
from conformance.core.protocol.requests import Message
from conformance.core.vocabulary import INVARIANTS, Route

_FILE = "requests.jsonl"
_NO_FOLDER = str(Path(os.devnull, "none"))
_STACKS = {"RUST_BACKTRACE": "1"}


@dataclass(frozen=True)
class Replay:
    requests: bytes
    last: int
    """The number of the last request, which is the one that decides a failure."""
    launch: Launch
    verdict: Verdict
    """Of the run that was recorded."""

    @property
    def file_name(self) -> str:
        """Leak cases send the same megabyte again and again."""
        return f"{_FILE}.gz" if len(self.requests) > MIB else _FILE

    @property
    def content(self) -> bytes:
        return self.requests if self.file_name == _FILE else gzip.compress(self.requests, mtime=0)

    @property
    def command(self) -> str:
        settings = [
            f"{name}={shlex.quote(value)}"
            for name, value in self.launch.environment.items()
            if name != SCRATCH_VARIABLE
        ]
        driver = " ".join([*settings, shlex.join(self.launch.command)])
        if self.launch.folder:
            driver = f"(cd {shlex.quote(str(Path(self.launch.folder).absolute()))} && {driver})"
        if self.file_name == _FILE:
            return f"{driver} < {_FILE}"
        return f"gzip -dc {self.file_name} | {driver}"


def record(subject: Subject) -> Replay:
    """Raises NoProgramError if the driver cannot do without the runner's files."""
    driver = subject.driver
    environment = {**driver.environment, **_STACKS, SCRATCH_VARIABLE: _NO_FOLDER}
    launch = Launch(driver.command, environment, driver.folder)
    try:
        with closing(Supervisor(launch, subject.settings.timeout)) as supervisor:
            sent, verdict = _run(subject, supervisor)
    except SetupError as error:
        raise NoProgramError(f"with no scratch folder, {error}") from None
    hello: Message = {"n": 1, "op": "hello", "protocol": VERSION}
    # The rest of a leak case is its control, which does not call the binding.
    *earlier, last = hello, *takewhile(lambda request: request["op"] != "echo", sent)
    requests = [*earlier, last | {"stack": True}]
    lines = "".join(f"{json.dumps(request)}\n" for request in requests)
    # The copies' folders have random names, but a second `reproduce` must write the same file.
    folders = (each["path"].partition("/")[0] for each in requests if each["op"] == "file")
    for number, folder in enumerate(dict.fromkeys(folders), 1):
        lines = lines.replace(f'"{folder}/', f'"{number}/')
    return Replay(lines.encode(), last["n"], launch, verdict)


def _run(subject: Subject, supervisor: Supervisor) -> tuple[list[Message], Verdict]:
    if not supervisor.handshake.remote:
        raise NoProgramError("the driver cannot take its files from requests, as on a device")
    process = supervisor.process()
    process.sent = []
    options = subject.settings.options_of(subject.choice)
    trial = Trial(supervisor, cast(Route, subject.result.route), options, invariants=True)
    trial.begin(subject.case)
    verdict = trial.finish(lambda _: False).verdict
    if verdict.outcome == "unsupported" and verdict.mismatch:
        raise NoProgramError(f"with no scratch folder, {verdict.mismatch.message}")
    # Requests are sent ahead, and those after a failure would misuse the binding.
    last = process.answered + (verdict.outcome in ("crash", "timeout"))
    if verdict.code in INVARIANTS:
        last = trial.breached_at or last
    return [request for request in process.sent if request["n"] <= last], verdict
