"""Run the faults' cases on every measured release, and write their `versions` in the catalogue.

    python tests/numerics/triggers/survey.py --stock-library PATH [FAULT...]

PATH is a stock TFLite 2.17.1 C library, such as the one in the pymicro-wakeword wheel.
"""

import argparse
import re
from collections import defaultdict
from pathlib import Path

from conformance.core.catalogue import all_faults
from conformance.core.catalogue.fault import FOLDER
from conformance.core.catalogue.runtimes import MEASURED, spans_of, this_processor
from conformance.core.engine.suite import Suite
from conformance.core.paths import SPECS
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import load_specs

_BACKENDS = {
    ("library", "2.6.2"): "java",
    ("library", "2.17.1"): "ctypes",
    ("library", "2.22.0"): "ctypes==0.17.1",
    ("library", "2.23.0"): "ctypes==0.18.1",
    ("litertjs", "2.5.3"): "node==2.5.3",
    **{("micro", version): f"tflite-micro=={version}" for version in MEASURED["micro"]},
}


def failures_on(line, version, faults, stock_library):
    """The failed results of these faults' cases, by fault."""
    name = _BACKENDS.get((line, version), f"{line}=={version}")
    backends = choose_backends([name], library=stock_library if name == "ctypes" else None)
    cases = {case.id: case for case in load_specs([SPECS / "operators"])}
    failures = defaultdict(list)
    with Suite(Settings(backends=backends, known_failures=(), timeout=5)) as suite:
        [session] = suite.sessions
        for fault in faults:
            for case in map(cases.get, fault.cases):
                result = session.run(case, session.routes(case)[0])
                if result.failed:
                    failures[fault.id].append(result)
    return failures


def shows(fault, result):
    """A case can also fail because the runtime is too old for it, or through the binding."""
    if result.kind == "wrongly refused":
        return "refusal" in fault.effects
    return result.outcome != "fail" or fault.unstable or fault.effects != ("crash",)


def write_versions(fault, releases):
    spans = [f'{line}: "{spans_of(line, frozenset(found))}"' for line, found in releases.items()]
    entry = re.compile(rf"(- id: {fault.id}\n.*? versions: ){{.*?}}", re.DOTALL)
    for path in FOLDER.glob("*.yaml"):
        path.write_text(entry.sub(rf"\1{{{', '.join(spans)}}}", path.read_text(), count=1))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stock-library", type=Path, required=True)
    parser.add_argument("ids", nargs="*", metavar="FAULT")
    arguments = parser.parse_args()
    faults = [fault for fault in all_faults() if not arguments.ids or fault.id in arguments.ids]
    faults = [fault for fault in faults if not fault.on_gpu]

    by_id = {fault.id: fault for fault in faults}
    releases = defaultdict(lambda: defaultdict(list))
    symptoms = defaultdict(lambda: defaultdict(list))
    for line, versions in MEASURED.items():
        for version in versions:
            failures = failures_on(line, version, faults, arguments.stock_library)
            for fault_id, results in failures.items():
                if any(shows(by_id[fault_id], result) for result in results):
                    releases[fault_id][line].append(version)
                for result in results:
                    symptoms[fault_id][result.kind or result.outcome, line].append(version)
    for fault in faults:
        if not fault.processors or this_processor() in fault.processors:
            write_versions(fault, releases[fault.id])
        print(f"{fault.id}, listed as {' or '.join(fault.effects)}:")
        for (symptom, line), versions in symptoms[fault.id].items():
            print(f"    {symptom}: {line} {spans_of(line, frozenset(versions))}")


if __name__ == "__main__":
    main()
