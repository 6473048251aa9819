"""The catalogue as the tables of docs/appendix/runtime-faults.md."""

from conformance.core.catalogue.fault import Fault, all_faults
from conformance.core.catalogue.runtimes import LINE_NAMES, MEASURED, Line, spans_of

_SILENT = ("wrong values", "wrong shape")
_KERNEL_NAMES = {"xnnpack": "XNNPACK", "builtin": "builtin", "reference": "reference", "gpu": "GPU"}


def faults_table(*, cured: bool) -> str:
    """Those that ordinary inputs reach come first, and of each kind those that give no error."""
    faults = [fault for fault in all_faults() if fault.cured == cured]
    faults.sort(key=lambda fault: (not fault.ordinary, fault.effects[0] not in _SILENT))
    heading = ["case", "fault", "ordinary inputs", "kernels", *LINE_NAMES.values()]
    rows = [heading, ["---"] * len(heading), *map(_row, faults)]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _row(fault: Fault) -> list[str]:
    effects = " or ".join(fault.effects).capitalize() + "."
    if fault.effects[0] in _SILENT:
        effects = f"**{effects}**"
    seen = f" Seen with {' and '.join(fault.processors)}." if fault.processors else ""
    return [
        ", ".join(f"`{case.partition('/')[2]}`" for case in fault.cases),
        f"{effects} {fault.summary}{seen}",
        "yes" if fault.ordinary else "no",
        ", ".join(_KERNEL_NAMES[kernels] for kernels in fault.kernels),
        *(_versions(fault, line) for line in LINE_NAMES),
    ]


def _versions(fault: Fault, line: Line) -> str:
    releases = fault.releases[line]
    return "yes" if releases and len(MEASURED[line]) == 1 else spans_of(line, releases)
