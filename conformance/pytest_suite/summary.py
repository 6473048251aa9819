"""Ending a run under the user's own pytest: what fails it beside its items, and the JSON report."""

from pathlib import Path

import pytest

from conformance.files import replace_file
from conformance.pytest_suite.suite_plugin import SuitePlugin
from conformance.report.explain import explain_incident


class SummaryPlugin:
    def __init__(self, plugin: SuitePlugin, json_file: Path | None) -> None:
        self._plugin, self._json_file = plugin, json_file
        self._lines: list[str] = []

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if session.config.option.collectonly:
            return
        report = self._plugin.report()
        if self._json_file:
            replace_file(self._json_file, report.model_dump_json())
        # A run of Python tests alone, which use the fixture, has no case to judge.
        problems = report.problems if report.results else []
        warnings = [
            f"{r.id}: {r.surprise}" for r in report.results if r.surprise and not r.fails_run
        ]
        self._lines = [*problems, *map(explain_incident, report.incidents), *warnings]
        if problems or not all(incident.known for incident in report.incidents):
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._lines:
            terminalreporter.section("TFLite conformance")
            terminalreporter.line("\n".join(self._lines))
