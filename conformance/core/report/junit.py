"""JUnit XML, as Jenkins' junit-10 schema has it. It is red exactly when the run does not conform.

Each backend has a suite, and a second one for the faults of its runtime.
"""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from conformance.core.printable import printable
from conformance.core.report.explain import explain, explain_incident
from conformance.core.report.tally import STATUSES, status
from conformance.core.results.model import BackendInfo, CaseInfo, Report, Result

_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def junit_xml(report: Report) -> str:
    root = Element("testsuites", name="tflite-conformance")
    for backend in report.backends:
        _add_backend(root, backend, report)
    if problems := [*report.problems, *([] if report.complete else ["the run is incomplete"])]:
        suite = _add(root, "testsuite", name="run")
        for number, problem in enumerate(problems, start=1):
            test = _add(suite, "testcase", classname="run", name=f"problem {number}")
            _add(test, "error", problem, message=problem, type="problem")
    for element in (*root, root):
        for attribute, tag in _COUNTED.items():
            element.set(attribute, str(sum(1 for _ in element.iter(tag))))
        seconds = sum(float(test.get("time", 0)) for test in element.iter("testcase"))
        element.set("time", f"{seconds:.3f}")
    del root.attrib["skipped"]  # The schema has it only on a suite.
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'


def _add_backend(root: Element, backend: BackendInfo, report: Report) -> None:
    suite = _add(root, "testsuite", name=backend.name)
    properties = _add(suite, "properties")
    for name, value in backend:
        if value and isinstance(value, str) and name != "name":
            _add(properties, "property", name=name, value=value)
    results = [result for result in report.results if result.backend == backend.name]
    of_runtime = [result for result in results if result.blame == "runtime"]
    runtime_suite = (
        _add(root, "testsuite", name=f"{backend.name} (runtime)") if of_runtime else suite
    )
    for result in results:
        parent = runtime_suite if result.blame == "runtime" else suite
        _add_result(parent, result, report.cases[result.id])
    incidents = [incident for incident in report.incidents if incident.backend == backend.name]
    for number, incident in enumerate(incidents, start=1):
        test = _add(suite, "testcase", classname=backend.name, name=f"incident {number}")
        tag = "skipped" if incident.known else "error"
        _add(test, tag, explain_incident(incident), message=incident.message)


def _add_result(suite: Element, result: Result, case: CaseInfo) -> None:
    test = _add(
        suite,
        "testcase",
        classname=f"{result.backend}.{result.area}",
        name=result.key,
        time=f"{result.seconds:.3f}",
    )
    if result.fails_run:
        tag = "error" if result.outcome == "error" else "failure"
        message = result.surprise or result.message or result.outcome
        _add(test, tag, explain(result, case), message=message, type=result.kind or result.outcome)
        return
    if status(result) != "passed":
        name = "documented limit" if result.code == "limit" else STATUSES[status(result)].one
        _add(test, "skipped", message=f"{name}: {result.reason or result.message}")
    if result.failed or result.surprise:
        _add(test, "system-out", explain(result, case))


def _add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    element = SubElement(parent, tag, {key: printable(each) for key, each in attributes.items()})
    element.text = text and printable(text)
    return element
