"""Ending a run under the user's own pytest: what fails it beside its items, and the JSON report."""

import pytest

from conformance.bindings.pytest_suite.suite_plugin import SuitePlugin
from conformance.core import interrupts
from conformance.core.errors import ConformanceError
from conformance.core.printable import printable
from conformance.core.report.explain import explain_incident
from conformance.core.report.writing import OutputFiles
from conformance.core.results.model import Report

_NOTHING_RAN = (
    "a backend was named, but no conformance case ran; "
    "the bundled specs are added only if no path is given"
)


class SummaryPlugin:
    def __init__(self, plugin: SuitePlugin, files: OutputFiles) -> None:
        self._plugin, self._files = plugin, files
        self._lines: list[str] = []
        self._fixture_used = False

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._fixture_used |= hasattr(report, "tflite_fixture") and not report.skipped

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if session.config.option.collectonly:
            return
        with interrupts.held():
            report = self._plugin.report()
            self._write(report, session)
        problems = report.problems
        if not report.results:
            # Python tests that use the fixture need no case beside them.
            problems = [] if self._fixture_used else [_NOTHING_RAN]
        warnings = [
            f"{r.id}: {r.surprise}" for r in report.results if r.surprise and not r.fails_run
        ]
        self._lines += [*problems, *map(explain_incident, report.incidents), *warnings]
        if problems or not all(incident.known for incident in report.incidents):
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._lines:
            terminalreporter.section("TFLite conformance")
            terminalreporter.line(printable("\n".join(self._lines)))

    def _write(self, report: Report, session: pytest.Session) -> None:
        try:
            self._files.write(json=lambda: report)
        except ConformanceError as error:
            self._lines.append(str(error))
            session.exitstatus = pytest.ExitCode.USAGE_ERROR
