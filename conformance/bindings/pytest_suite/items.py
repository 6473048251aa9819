"""Spec files and cases as pytest's collectors and items."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest

from conformance.core.engine.session import Session
from conformance.core.engine.suite import Suite
from conformance.core.errors import FileError, ShortageError, system_failure
from conformance.core.printable import printable
from conformance.core.report.explain import explain
from conformance.core.results.describing import describe_case
from conformance.core.results.model import Result
from conformance.core.spec import Case
from conformance.core.vocabulary import Route


class SpecFile(pytest.File):
    def __init__(self, *, suite: Suite, load: Callable[[], Sequence[Case]], **node: Any) -> None:
        super().__init__(**node)
        self.suite, self.load = suite, load

    def collect(self) -> Iterator["CaseItem"]:
        try:
            cases = self.load()
        except FileError as error:
            raise self.CollectError(str(error)) from None
        for case in cases:
            for backend, route in self.suite.jobs(case):
                name = f"{case.id}[{route}-{backend.choice.label}]"
                nodeid = f"{case.id.partition('/')[0]}::{name}"
                yield CaseItem.from_parent(
                    self, name=name, nodeid=nodeid, case=case, backend=backend, route=route
                )


class CaseItem(pytest.Item):
    """One case, over one route, on one backend."""

    def __init__(self, *, case: Case, backend: Session, route: Route, **node: Any) -> None:
        super().__init__(**node)
        self.case, self.backend, self.route = case, backend, route
        self.result: Result | None = None
        # Hooks in a conftest often take every item to be a function, which has these.
        self.fixturenames: list[str] = []
        self.funcargs: dict[str, object] = {}
        self.add_marker(pytest.mark.conformance)
        self.add_marker(getattr(pytest.mark, case.level))

    def runtest(self) -> None:
        self.result = self.backend.run(self.case, self.route)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.case.path, self.case.line - 1, self.name

    def restate(self, report: pytest.TestReport, call: pytest.CallInfo[None]) -> None:
        """Give the report of the call the result's outcome, and the result for the controller."""
        result, error = self.result, call.excinfo.value if call.excinfo else None
        if isinstance(error, pytest.fail.Exception):
            result = self._timed_out(error, call.duration)
        elif cause := _set_up_failure(error):
            # pytest then exits with 2.
            report.longrepr = self.session.shouldstop = cause
        if result is None:
            return
        vars(report)["tflite_result"] = result.model_dump_json(exclude_defaults=True)
        if result.fails_run:
            report.outcome, report.longrepr = "failed", explain(result, describe_case(self.case))
        elif result.outcome != "pass":
            reason = printable(f"unsupported: {result.message}")
            if result.failed:
                report.wasxfail = reason = printable(result.reason or f"advisory: {result.message}")
            report.outcome, report.longrepr = "skipped", (str(self.path), self.case.line, reason)

    def _timed_out(self, error: BaseException, seconds: float) -> Result:
        """A case never calls `pytest.fail` itself; pytest-timeout does, from a signal's handler."""
        return Result(
            id=self.case.id,
            backend=self.backend.choice.label,
            route=self.route,
            level=self.case.level,
            outcome="timeout",
            code="no-reply",
            blame="binding",
            message=f"pytest stopped the case: {error}",
            fails_run=True,
            seconds=round(seconds, 5),
        )


def _set_up_failure(error: BaseException | None) -> str | None:
    if isinstance(error, OSError):
        return f"cannot write the files of a case: {system_failure(error)}"
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    return str(error) if isinstance(error, ShortageError) else None
