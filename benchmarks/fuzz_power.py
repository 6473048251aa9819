"""How soon the fuzzers find catalogued faults: `python -m benchmarks.fuzz_power [FAULT...]`.

Each seed searches all operators and graphs with nothing avoided, on releases that have the faults,
and stops once it has found them all. Without FAULT, it takes every fault of this processor.
"""

import argparse
import time
from collections import defaultdict
from contextlib import closing

from conformance.catalogue import Fault, Runtime, all_faults
from conformance.catalogue.runtimes import MEASURED
from conformance.engine.suite import Suite
from conformance.fuzz.runtime_search import RuntimeSearch
from conformance.fuzz.sources import GRAPH_SOURCES, OPERATOR_SOURCES
from conformance.fuzz.workers import shared
from conformance.settings import Settings, choose_backends

WHEELS = [Runtime(line, each) for line in ("tflite-runtime", "litert") for each in MEASURED[line]]


def fewest_releases(faults: list[Fault]) -> dict[Runtime, set[str]]:
    """Each takes as many of the remaining faults as one release has."""
    had = {w: {fault.id for fault in faults if fault.presence(w) == "certain"} for w in WHEELS}
    left, chosen = set[str]().union(*had.values()), {}
    while left:
        best = max(reversed(WHEELS), key=lambda wheel: len(had[wheel] & left))
        chosen[best] = had[best] & left
        left -= had[best]
    return chosen


def seconds_to_find(
    wanted: set[str], wheel: Runtime, search: RuntimeSearch, workers: int, budget: float
) -> dict[str, float]:
    backends = choose_backends([f"{wheel.line}=={wheel.version}"])
    found: dict[str, float] = {}
    with Suite(Settings(backends=backends, known_failures=(), timeout=5)) as suite:
        started = time.monotonic()
        with closing(shared(search, suite, workers, budget)) as batches:
            for batch in batches:
                for finding in batch.findings:
                    if finding.cause.known in wanted:
                        found.setdefault(finding.cause.known, time.monotonic() - started)
                if len(found) == len(wanted):
                    break
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", metavar="FAULT")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--time", type=float, default=600, help="seconds for each search")
    parser.add_argument("-n", type=int, default=2, help="workers")
    arguments = parser.parse_args()
    faults = [fault for fault in all_faults() if not arguments.ids or fault.id in arguments.ids]

    times: dict[tuple[str, str], list[str]] = defaultdict(list)
    for sources, of_graphs in ((OPERATOR_SOURCES, False), (GRAPH_SOURCES, True)):
        names = [source.name for source in sources]
        of_this_kind = [fault for fault in faults if fault.needs_graph == of_graphs]
        for wheel, wanted in fewest_releases(of_this_kind).items():
            for seed in range(1, arguments.seeds + 1):
                search = RuntimeSearch(names, seed, None)
                found = seconds_to_find(wanted, wheel, search, arguments.n, arguments.time)
                for name in sorted(wanted):
                    shown = f"{found[name]:.0f}" if name in found else "missed"
                    times[name, f"{wheel.line} {wheel.version}"].append(shown)
            for name, release in (key for key in times if key[0] in wanted):
                print(
                    f"{name} on {release}, seconds: {', '.join(times[name, release])}", flush=True
                )


if __name__ == "__main__":
    main()
