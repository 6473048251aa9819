"""Running the suite on one faulty binding."""

import re
import tempfile
import threading
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from conformance.cli.options import make_settings
from conformance.core.engine.suite import Suite
from conformance.core.errors import SetupError
from conformance.core.results.model import Result
from conformance.core.spec import Case
from conformance.core.vocabulary import Level, Route
from faults.catalogue import Fault, PatchError

_CATCHES = ("fail", "crash", "timeout")
# The adapter takes any exception for a refusal, so a slip in an edit would look like a catch.
# One such slip is to call a public method from inside another.
_SLIP = re.compile(
    r"\b(Name|UnboundLocal|Attribute|Import|ModuleNotFound)Error\b|already in a call"
)


@dataclass(frozen=True)
class Finding:
    fault: Fault
    catches: Sequence[Result] = ()
    problem: str | None = None
    """Why the fault could not be judged."""


class Hunter:
    """Several threads may hunt at once. Call `close` at the end."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self._cases = cases
        self._control = _start(None, "advisory")
        self._control_lock = threading.Lock()
        self._control_passed: dict[tuple[str, Route], bool] = {}

    def close(self) -> None:
        self._control.close()

    def hunt(self, fault: Fault, *, limit: int | None = 1) -> Finding:
        """Stops at `limit` catches. A fault with none has faced every case of its level."""
        try:
            with closing(self._catches(fault)) as catches:
                return Finding(fault, list(islice(catches, limit)))
        except (PatchError, SetupError) as error:
            return Finding(fault, problem=str(error))

    def _catches(self, fault: Fault) -> Generator[Result, None, None]:
        with tempfile.TemporaryDirectory(prefix="faulty-binding-") as folder:
            fault.write_binding(Path(folder))
            with _start(Path(folder), fault.level, fault.timeout) as suite:
                for case in likeliest_first(self._cases, fault):
                    for session, route in suite.jobs(case):
                        result = session.run(case, route)
                        if _is_catch(result, fault) and self._passes_unpatched(case, route):
                            _check_no_slip(result)
                            yield result

    def _passes_unpatched(self, case: Case, route: Route) -> bool:
        with self._control_lock:
            if (case.id, route) not in self._control_passed:
                result = self._control.sessions[0].run(case, route)
                self._control_passed[case.id, route] = result.outcome == "pass" and not any(
                    cost.slow for cost in result.costs
                )
            return self._control_passed[case.id, route]


def likeliest_first(cases: Sequence[Case], fault: Fault) -> list[Case]:
    """The cases that `first` names, the rest of their area, then the others; slow ones last."""
    area = fault.first.partition("/")[0]
    return sorted(
        cases,
        key=lambda case: (
            not case.id.startswith(fault.first),
            not case.id.startswith(area),
            case.uses("leak"),
        ),
    )


def _start(binding_source: Path | None, level: Level, timeout: float | None = None) -> Suite:
    return Suite(
        make_settings(
            backends=["ctypes"],
            binding_source=binding_source,
            level=level,
            timeout=timeout,
            no_known_failures=True,
        )
    )


def _is_catch(result: Result, fault: Fault) -> bool:
    if fault.kind == "cost":
        return any(cost.slow for cost in result.costs)
    return result.outcome in _CATCHES and result.blame == "binding"


def _check_no_slip(result: Result) -> None:
    text = f"{result.message} {result.observed}"
    if _SLIP.search(text):
        raise PatchError(f"the edited code is broken, in {result.id}: {text}")
