"""The hooks that collect cases, and that gather their results into a report."""

import re
from collections.abc import Callable, Generator
from itertools import groupby
from pathlib import Path
from typing import Any

import pytest

from conformance.bindings.pytest_suite.backend import Backend
from conformance.bindings.pytest_suite.items import CaseItem, SpecFile
from conformance.core import limits
from conformance.core.engine.suite import Suite
from conformance.core.results.model import Incident, Report, Result
from conformance.core.settings import Settings
from conformance.core.spec import Case, load_spec, load_specs
from conformance.core.spec.loader import SUFFIXES
from conformance.core.vocabulary import LEVELS

_CASES_KEY = re.compile(rb"""^ {0,8}["']?cases["']? *:""", re.MULTILINE)


class SuitePlugin:
    """Loads `settings.specs` and starts the backends, or raises ConformanceError."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.cases = load_specs(settings.specs)
        self.suite = Suite(settings)
        self.results: list[Result] = []
        self._files: dict[Path, list[Case]] = {case.path.resolve(): [] for case in self.cases}
        self._preloaded = set(self._files)
        self._first_with_id = {case.id: f"{case.path}:{case.line}" for case in self.cases}
        self._finished = 0
        self.complete = False

    def report(self) -> Report:
        return self.suite.report(self.cases, self.results, complete=self.complete)

    def pytest_configure(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", "conformance: a case of a TFLite conformance spec")
        for level in LEVELS:
            config.addinivalue_line("markers", f"{level}: a conformance case of this level")

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        """The specs of the settings join those that pytest finds by its own arguments."""
        preloaded = list(self.cases) if isinstance(collector, pytest.Session) else []
        report = yield
        for path, cases in groupby(preloaded, lambda case: case.path):
            if not collector.session.isinitpath(path.resolve()):
                report.result.append(self._collector(collector, path, list(cases).copy))
        return report

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> SpecFile | None:
        if file_path.suffix.lower() not in SUFFIXES:
            return None
        if not parent.session.isinitpath(file_path) and (
            file_path.resolve() in self._preloaded or not _looks_like_spec(file_path)
        ):
            return None
        return self._collector(parent, file_path, lambda: self._load(file_path))

    def _collector(
        self, parent: pytest.Collector, path: Path, load: Callable[[], list[Case]]
    ) -> SpecFile:
        return SpecFile.from_parent(parent, path=path.absolute(), suite=self.suite, load=load)

    def _load(self, path: Path) -> list[Case]:
        if path.resolve() not in self._files:
            self._files[path.resolve()] = cases = load_spec(path, self._first_with_id)
            self.cases += cases
        return self._files[path.resolve()]

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "tflite_backend" in metafunc.fixturenames:
            backends = [Backend(s, metafunc.definition.path) for s in self.suite.sessions]
            ids = [backend.name for backend in backends]
            metafunc.parametrize("tflite_backend", backends, ids=ids, indirect=True)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item, nextitem: pytest.Item | None) -> None:
        """The runner prepares while the driver works."""
        if not (isinstance(item, CaseItem) and isinstance(nextitem, CaseItem)):
            return
        if nextitem.backend is item.backend:
            item.backend.comes_next(nextitem.case, nextitem.route)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, CaseItem) and call.when == "call":
            item.restate(report, call)
        elif call.when == "call" and "tflite_backend" in getattr(item, "fixturenames", ()):
            vars(report)["tflite_fixture"] = True
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._finished += report.when == "teardown"
        if dumped := getattr(report, "tflite_result", None):
            self.results.append(Result.model_validate_json(dumped))

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        interrupted = exitstatus == pytest.ExitCode.INTERRUPTED
        self.complete = not interrupted and self._finished == session.testscollected
        self.suite.close(abort=interrupted)
        if (output := getattr(session.config, "workeroutput", None)) is not None:
            output["tflite_incidents"] = [each.model_dump() for each in self.suite.incidents]
            output["tflite_files"] = [str(path) for path in self._files]

    def pytest_unconfigure(self) -> None:
        self.suite.close(abort=True)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["tflite_settings"] = self.settings.model_dump_json()

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        """An xdist controller collects nothing itself, so it learns of the files from workers."""
        output = getattr(node, "workeroutput", {})
        self.suite.add_incidents(map(Incident.model_validate, output.get("tflite_incidents", ())))
        for file in output.get("tflite_files", ()):
            self._load(Path(file))


def _looks_like_spec(path: Path) -> bool:
    """A project has other YAML files, which pytest meets as it walks the folders."""
    with path.open("rb") as file:
        return bool(_CASES_KEY.search(file.read(limits.YAML_BYTES).replace(b"\0", b"")))
