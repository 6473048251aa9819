"""Whether a driver takes the options that every `open` of a command will carry."""

from conformance.core.engine.connection import Connection
from conformance.core.engine.device import FP16_FOR_FP32, NO_DEVICE, device_of, doubled
from conformance.core.engine.stand_ins import opened_empty
from conformance.core.errors import SetupError
from conformance.core.paths import TESTDATA
from conformance.core.results.model import Device
from conformance.core.run_options import UNCHOSEN, Delegate, RunOptions
from conformance.core.spec import CaseBuilder


def _require_delegate(backend: Connection, options: RunOptions, delegate: Delegate) -> Device:
    """What the delegate makes of an operator is a finding, and no matter of set-up."""
    computed = opened_empty(backend, options)
    if mismatch := computed.verdict.mismatch:
        cause = "\n".join(filter(None, [mismatch.refusal or mismatch.message, computed.output]))
        where = " on its own machine" if backend.driver.remote else ""
        raise SetupError(f"{backend.choice.label} cannot load {delegate.library}{where}: {cause}")
    device = device_of(doubled(backend, options))
    backend.restart()
    if (options.over(backend.options).precision, device.precision) == ("fp32", "fp16"):
        backend.note_incident(FP16_FOR_FP32, [], "")
    return device


def require_options(backend: Connection, options: RunOptions = UNCHOSEN) -> Device | None:
    """Otherwise only what chooses its own options would be judged, and the command could pass."""
    asked = options.over(backend.options)
    if asked.delegate:
        return _require_delegate(backend, options, asked.delegate)
    flags = " ".join(f"--{key} {value}" for key, value in asked.given.items())
    if not flags:
        return None
    device, cannot = None, f"{backend.choice.label} cannot take {flags}"
    if asked.on_gpu or asked.precision:
        device = device_of(computed := doubled(backend, options))
    else:
        builder = CaseBuilder()
        builder.open(TESTDATA / "add_one.bin", options)
        computed = backend.compute(builder.case("options"))
    backend.restart()
    if asked.on_gpu and not (computed.ok and computed.gpu and computed.gpu.took_any):
        seen = computed.verdict.mismatch
        cause = seen.refusal or seen.message if seen else "the GPU took no part of a plain model"
        raise SetupError(f"{cannot}: {cause}" + (f"\n{NO_DEVICE}" if backend.driver.gpu else ""))
    if device and (asked.precision, device.precision) == ("fp32", "fp16"):
        backend.note_incident(FP16_FOR_FP32, [], "")
    if mismatch := computed.verdict.mismatch:
        if not computed.verdict.failed:
            raise SetupError(f"{cannot}: {mismatch.message}")
        backend.note_incident(
            f"with {flags}, {mismatch.message}", [], computed.output, code=mismatch.code
        )
    return device
