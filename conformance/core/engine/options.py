"""Whether a driver takes the options that every `open` of a command will carry."""

from conformance.core.engine.connection import Connection
from conformance.core.errors import SetupError
from conformance.core.paths import TESTDATA
from conformance.core.run_options import UNCHOSEN, RunOptions
from conformance.core.spec import CaseBuilder


def require_options(backend: Connection, options: RunOptions = UNCHOSEN) -> None:
    """Otherwise only what chooses its own options would be judged, and the command could pass."""
    given = options.over(backend.options).given
    flags = " ".join(f"--{key} {value}" for key, value in given.items())
    if not flags:
        return
    builder = CaseBuilder()
    builder.open(TESTDATA / "add_one.bin", options)
    computed = backend.compute(builder.case("options"))
    backend.restart()
    if mismatch := computed.verdict.mismatch:
        if not computed.verdict.failed:
            raise SetupError(f"{backend.choice.label} cannot take {flags}: {mismatch.message}")
        backend.note_incident(
            f"with {flags}, {mismatch.message}", [], computed.output, code=mismatch.code
        )
