"""One fault of a runtime, as the files in `faults/` state it."""

from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator

from conformance.core.catalogue.runtimes import (
    LINE_NAMES,
    MAINTAINED,
    MEASURED,
    Line,
    Runtime,
    releases_in,
)
from conformance.core.models.schema import MEMBERS
from conformance.core.run_options import Kernels
from conformance.core.spec.checking import Checker, Strict, one_or_many
from conformance.core.vocabulary import Effect

FOLDER = Path(__file__).with_name("faults")

Stage = Literal["prepare", "invoke", "afterwards"]
Presence = Literal["certain", "possible", "absent"]
_Names = Annotated[tuple[str, ...], one_or_many(str)]


def _spelt_out(operators: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(MEMBERS["BuiltinOperator"]) if operators == ("any",) else operators


class Trigger(Strict):
    operators: Annotated[_Names, AfterValidator(_spelt_out)]
    """`any` stands for all the builtin ones."""
    types: _Names = ()
    """Of the first input or the first output. None stands for all."""
    when: str | None = None
    """The name of a condition in `numerics.triggers`."""
    in_micro: str | None = None
    """The condition in its place, where Micro's kernel has the fault more widely."""

    def on(self, runtime: Runtime) -> "Trigger":
        is_wider = runtime.is_micro and self.in_micro
        return self.model_copy(update={"when": self.in_micro}) if is_wider else self


class Spared(Strict):
    """What stays right in a fault's case."""

    outputs: tuple[int, ...] = ()
    elements: tuple[tuple[int, ...], ...] = ()
    """By their indices in an output of at most eight."""


class Fault(Strict):
    id: str
    summary: str
    effects: Annotated[tuple[Effect, ...], one_or_many(str)]
    at: Annotated[tuple[Stage, ...], one_or_many(str)] = ("invoke",)
    """When its case crashes or is refused. A wrong value or shape shows in a result."""
    spares: Spared = Spared()
    stray_values: bool = False
    """Its wrong values are whatever the memory held."""
    refusable: bool = False
    """A runtime that takes its control may rightly refuse its case."""
    ordinary: bool
    """Ordinary inputs reach it: it needs no NaN, extreme number or scale, or freak shape."""
    kernels: Annotated[tuple[Kernels, ...], one_or_many(str)]
    trigger: Trigger
    versions: dict[Line, str]
    """The measured releases on which its cases fail."""
    processors: _Names = ()
    """Where it was seen, if it lies in code for particular processors."""
    unstable: bool = False
    """Its cases may pass by luck, as what happens depends on stray memory."""
    rows: _Names = ()
    """The rows of its case, if that has `params`. An empty one is the case itself."""

    @property
    def cases(self) -> tuple[str, ...]:
        case = f"operators/{self.id}"
        return tuple(f"{case}/{row}" if row else case for row in self.rows) or (case,)

    @cached_property
    def releases(self) -> dict[Line, frozenset[str]]:
        stated = {line: releases_in(line, spans) for line, spans in self.versions.items()}
        return {line: stated.get(line, frozenset()) for line in MEASURED}

    @cached_property
    def cured(self) -> bool:
        """Micro is no upgrade of the others, so it counts only for the faults that are its own."""
        lines: tuple[Line, ...] = ("micro",) if self.only_in_micro else MAINTAINED
        return not any(self._in_newest(line) for line in lines)

    @property
    def on_gpu(self) -> bool:
        """Then it was tried on the newest release alone, and other devices may not show it."""
        return "gpu" in self.kernels

    @property
    def only_in_micro(self) -> bool:
        return self.versions.keys() == {"micro"}

    def is_cured_for(self, runtime: Runtime) -> bool:
        return not self._in_newest("micro") if runtime.is_micro else self.cured

    def _in_newest(self, line: Line) -> bool:
        return MEASURED[line][-1] in self.releases[line]

    def was_seen_on(self, runtime: Runtime) -> bool:
        on_this_processor = not self.processors or runtime.processor in self.processors
        return on_this_processor and runtime.version in self.releases[runtime.line]

    def presence(self, runtime: Runtime) -> Presence:
        """The same on every processor. It can rule a fault out, but is no evidence of one."""
        if "micro" not in self.versions if runtime.is_micro else self.only_in_micro:
            return "absent"
        if runtime.newer_than_measured and runtime.line in MAINTAINED:
            # A cured fault that comes back is news.
            return "possible" if self._in_newest(runtime.line) else "absent"
        if not runtime.measured:
            return "possible"
        if runtime.version in self.releases[runtime.line]:
            return "possible" if self.processors or self.on_gpu else "certain"
        may_have_hidden = self.unstable or self.processors or self.on_gpu
        return "possible" if may_have_hidden and not self.cured else "absent"

    def describe_versions(self) -> str:
        return "; ".join(f"{LINE_NAMES[line]} {spans}" for line, spans in self.versions.items())

    def describe_fixes(self) -> str | None:
        """The releases from which on it is gone."""
        fixes = []
        for line in MEASURED:
            # ai-edge-litert took the place of tflite-runtime.
            inherited = line == "litert" and self.releases["tflite-runtime"]
            if (self.releases[line] or inherited) and not self._in_newest(line):
                last = max(map(MEASURED[line].index, self.releases[line]), default=-1)
                fixes.append(f"{LINE_NAMES[line]} {MEASURED[line][last + 1]}")
        return "; ".join(fixes) or None


class _File(Strict):
    version: Literal[1]
    faults: tuple[Fault, ...]


@cache
def all_faults() -> tuple[Fault, ...]:
    return tuple(fault for path in sorted(FOLDER.glob("*.yaml")) for fault in _read(path))


def _read(path: Path) -> tuple[Fault, ...]:
    checker = Checker(path)
    tree = checker.read(1)
    file = checker.validate(_File, tree, tree.line)
    checker.finish()
    assert file is not None
    return file.faults
