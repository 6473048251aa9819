"""What a backend is: a function from the user's options to a command that starts a driver."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from conformance.core.protocol.framing import SCRATCH_VARIABLE


@dataclass(frozen=True, kw_only=True)
class BackendOptions:
    version: str | None = None
    """From `--backend NAME==VERSION`."""
    library: Path | None = None
    """From `--library`."""
    binding_source: Path | None = None
    """From `--binding-source`."""
    python: Path | None = None
    """From `--python`."""
    gpu: bool = False
    """From `--kernels gpu`, for a backend that needs more installed for it."""


@dataclass(frozen=True)
class Launch:
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    """Added to the runner's own environment."""
    folder: Path | None = None
    """The driver's working folder; by default, the runner's."""


def driver_environment(
    launch: Launch, scratch: Path, temporary: Path | None = None
) -> dict[str, str]:
    own = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(temporary)) if temporary else {}
    return {**os.environ, **own, SCRATCH_VARIABLE: str(scratch), **launch.environment}
