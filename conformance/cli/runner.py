"""Running the pytest plugin, cut off from whatever pytest set-up the user has."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pytest
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from conformance.backends.scratch import scratch_folder
from conformance.bindings.pytest_suite import specs_only
from conformance.bindings.pytest_suite.suite_plugin import SuitePlugin
from conformance.core.errors import ConformanceError
from conformance.core.results.model import Result

_ISOLATION = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": ""}
_UNUSED_PLUGINS = (
    *("cacheprovider", "faulthandler", "logging", "warnings", "unraisableexception"),
    *("tmpdir", "threadexception", "doctest", "junitxml", "unittest"),
)


def run_cases(plugin: SuitePlugin, *, keyword: str | None, workers: int, exit_first: bool) -> None:
    """Leaves the results in the plugin, even after an interrupt."""
    arguments = ["--noconftest", "--assert=plain", "--capture=no", "-p", specs_only.__name__]
    arguments += [f"-pno:{name}" for name in _UNUSED_PLUGINS]
    arguments += [f"-k={keyword}"] if keyword else []
    arguments += ["--exitfirst"] if exit_first else []
    if workers > 1:
        arguments += ["-p", "xdist.plugin", "-p", "pytest_tflite_conformance", f"-n{workers}"]
    listener = _Listener()
    try:
        with plugin.suite, scratch_folder() as folder, _isolated(), _progress(plugin):
            ini = folder / "pytest.ini"
            ini.write_text("[pytest]\n")
            status = pytest.main([*arguments, "-c", str(ini)], plugins=[plugin, listener])
    except KeyboardInterrupt:
        plugin.complete = False
        return
    if status == pytest.ExitCode.USAGE_ERROR:
        raise ConformanceError(f"-k {keyword!r} cannot be parsed")
    if listener.errors:
        raise ConformanceError("\n".join(dict.fromkeys(listener.errors)))


class _Listener:
    """Silences pytest's own output, but keeps the errors that are no result of a case."""

    def __init__(self) -> None:
        self.errors: list[str] = []

    @pytest.hookimpl(trylast=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        config.pluginmanager.unregister(name="terminalreporter")

    def pytest_internalerror(self, excrepr: object) -> bool:
        self.errors.append(str(excrepr))
        return True

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.errors.append(report.longreprtext)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed and not hasattr(report, "tflite_result"):
            self.errors.append(report.longreprtext)


@contextmanager
def _isolated() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        for name, value in _ISOLATION.items():
            patch.setitem(os.environ, name, value)
        yield


@contextmanager
def _progress(plugin: SuitePlugin) -> Iterator[None]:
    if not sys.stderr.isatty() or plugin.settings.trace:
        yield
        return
    columns = *Progress.get_default_columns()[:2], MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("collecting", total=None)

        def advance(result: Result, total: int) -> None:
            progress.update(task, advance=1, total=total, description=f"{result.area:14}")

        plugin.on_result = advance
        yield
