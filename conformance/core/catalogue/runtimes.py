"""Which runtime a backend runs on, and the releases on which every fault has been tried."""

import platform
import re
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Literal

from packaging.version import Version

Line = Literal["tflite-runtime", "litert", "library", "litertjs", "micro"]
"""A series of releases with one numbering. A C library goes by its `TfLiteVersion`."""

MEASURED: dict[Line, tuple[str, ...]] = {
    "tflite-runtime": ("2.14.0",),
    "litert": (
        *("1.0.0", "1.0.1", "1.1.0", "1.1.1", "1.1.2", "1.2.0", "1.3.0", "1.4.0", "2.0.2", "2.0.3"),
        *("2.1.0", "2.1.1", "2.1.2", "2.1.3", "2.1.4", "2.1.5", "2.1.6", "2.2.0", "2.3.0", "2.4.1"),
    ),
    "library": ("2.6.2", "2.17.1", "2.22.0", "2.23.0"),
    "litertjs": ("2.5.3",),
    "micro": ("0.dev20261023182759",),
}
MAINTAINED: tuple[Line, ...] = ("litert", "library")
"""A fault that the newest release of each of these lacks is cured by an upgrade."""

LINE_NAMES: dict[Line, str] = {
    "tflite-runtime": "tflite-runtime",
    "litert": "ai-edge-litert",
    "library": "C library",
    "litertjs": "LiteRT.js",
    "micro": "tflite-micro",
}
_LINE_OF_PACKAGE: dict[str, Line] = {
    "tflite_runtime": "tflite-runtime",
    "ai_edge_litert": "litert",
    "@litertjs/core": "litertjs",
    "tflite_micro": "micro",
}


@cache
def this_processor() -> str:
    """The widest vector instructions that kernels choose by, or else the architecture."""
    cpuinfo = Path("/proc/cpuinfo")
    flags = cpuinfo.read_text().split() if cpuinfo.exists() else []
    if "avx512f" in flags:
        return "AVX-512"
    return "AVX2" if "avx2" in flags else platform.machine()


@dataclass(frozen=True)
class Runtime:
    line: Line
    version: str | None
    processor: str = field(default_factory=this_processor)

    @classmethod
    def of(
        cls, binding: str | None, binding_version: str | None, runtime_version: str | None
    ) -> "Runtime":
        """From a driver's handshake. The packages that hold a runtime go by their own version."""
        line = _LINE_OF_PACKAGE.get((binding or "").partition(".")[0], "library")
        stated = runtime_version if line == "library" else binding_version
        release = re.search(r"\d+(\.\d+)+|0\.dev\d+", stated or "")
        return cls(line, release[0] if release else None)

    @property
    def is_micro(self) -> bool:
        """Micro has kernels of its own, and only one set of them."""
        return self.line == "micro"

    @property
    def measured(self) -> bool:
        return self.version in MEASURED[self.line]

    @property
    def newer_than_measured(self) -> bool:
        newest = Version(MEASURED[self.line][-1])
        return self.version is not None and Version(self.version) > newest


def releases_in(line: Line, spans: str) -> frozenset[str]:
    """`spans` is "all", or such as "1.0.0 to 1.4.0, 2.1.0"."""
    measured = MEASURED[line]
    if spans == "all":
        return frozenset(measured)
    releases: set[str] = set()
    for span in spans.split(", "):
        first, _, last = span.partition(" to ")
        releases.update(measured[measured.index(first) : measured.index(last or first) + 1])
    return frozenset(releases)


def spans_of(line: Line, releases: frozenset[str]) -> str:
    """The reverse of `releases_in`."""
    if len(releases) == len(MEASURED[line]) > 1:
        return "all"
    runs = [list(run) for held, run in groupby(MEASURED[line], releases.__contains__) if held]
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)
