"""How soon the fuzzers find catalogued faults: `python -m benchmarks.fuzz_power [FAULT...]`.

A search with nothing avoided goes round all operators, or both kinds of graph, and a seed draws
the same examples whatever else is searched. So it is enough to search the operators of the fault's
trigger, on the newest wheel that has it, and to note the round in which it is found. A whole
search on two workers gives the time of a round.
"""

import argparse
import time
from collections.abc import Sequence
from functools import cache

from conformance.backends.scratch import scratch_folder
from conformance.core.catalogue import Fault, Runtime, all_faults
from conformance.core.catalogue.runtimes import MEASURED
from conformance.core.engine.suite import Suite
from conformance.core.searching.workers import shared
from conformance.core.settings import Settings, choose_backends
from conformance.numerics.search.hunt import Hunt
from conformance.numerics.search.runtime_search import News, RuntimeSearch
from conformance.numerics.search.sources import GRAPH_SOURCES, OPERATOR_SOURCES, Source
from conformance.numerics.triggers.matching import needs_graph

SEEDS, WORKERS, BUDGET_SECONDS = range(1, 6), 2, 600
WHEELS = [Runtime(line, each) for line in ("tflite-runtime", "litert") for each in MEASURED[line]]


def suite_of(wheel: Runtime) -> Suite:
    backends = choose_backends([f"{wheel.line}=={wheel.version}"])
    return Suite(Settings(backends=backends, known_failures=(), timeout=5))


@cache
def seconds_of_round(sources: Sequence[Source], seconds: float) -> float:
    """Start-up counts, and so does tracing, most of which a search does at its start."""
    search = RuntimeSearch([source.name for source in sources], 0, None)
    started = time.monotonic()
    with suite_of(WHEELS[-1]) as suite:
        news: list[News] = []
        shared(search, suite, WORKERS, seconds, news.append)
    examples = sum(each.finished.examples for each in news if each.finished)
    return (time.monotonic() - started) * sum(source.weight for source in sources) / examples


def round_of_finding(fault: Fault, hunt: Hunt, sources: Sequence[Source], most: int) -> int | None:
    for turn in range(most):
        batch = hunt.search([example for source in sources for example in source.turn(turn)])
        if any(finding.cause.known == fault.id for finding in batch.findings):
            return turn + 1
    return None


def measure(fault: Fault, seconds_for_rate: float) -> str:
    wheels = [wheel for wheel in WHEELS if fault.was_seen_on(wheel)]
    if not wheels:
        return "no wheel has it on this processor"
    sources = GRAPH_SOURCES if needs_graph(fault) else OPERATOR_SOURCES
    each_round = seconds_of_round(sources, seconds_for_rate)
    if not needs_graph(fault):
        operators = tuple(f"{name.lower()}-" for name in fault.trigger.operators)
        sources = tuple(source for source in sources if source.name.startswith(operators))
    most = int(BUDGET_SECONDS / each_round)
    with suite_of(wheels[-1]) as suite, scratch_folder() as folder:
        hunts = (Hunt(suite.sessions[0], seed, folder) for seed in SEEDS)
        rounds = [round_of_finding(fault, hunt, sources, most) for hunt in hunts]
    found = ", ".join(f"{n * each_round:.0f} s (round {n})" if n else "MISSED" for n in rounds)
    return f"{wheels[-1].line} {wheels[-1].version}: {found}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", metavar="FAULT", help="Default: all.")
    parser.add_argument("--time", type=float, default=120, help="For timing a round.")
    arguments = parser.parse_args()
    for fault in all_faults():
        if not fault.on_gpu and (fault.id in arguments.ids or not arguments.ids):
            print(f"{fault.id}: {measure(fault, arguments.time)}", flush=True)


if __name__ == "__main__":
    main()
