"""Why a case says nothing of the kernels, the delegate or the precision that were asked for."""

from dataclasses import replace

from conformance.core.engine.computed import Computed
from conformance.core.engine.connection import Connection
from conformance.core.engine.verdict import Mismatch
from conformance.core.results.model import Device
from conformance.core.spec import Case
from conformance.core.vocabulary import Route


def why_untested(
    backend: Connection, device: Device | None, case: Case, route: Route, computed: Computed
) -> Mismatch | None:
    share, asked = computed.gpu, backend.options
    if computed.ok and share and not share.took_any:
        reasons = "; ".join(f"{each.operator}: {each.reason}" for each in share.declined)
        return Mismatch("no-kernels", f"it ran on the CPU. {reasons}".strip())
    delegation = computed.delegation
    is_idle = asked.delegate and not (delegation and delegation.took_any)
    computes = case.bundled or any(map(case.uses, ("invoke", "run", "call")))
    if computed.ok and is_idle and computes:
        return Mismatch("no-kernels", "the delegate is not seen to have taken any part of it")
    in_fp16 = device and device.precision == "fp16" and asked.precision != "fp32"
    if not (in_fp16 and case.bundled and computed.verdict.kind == "wrong value"):
        return None
    in_fp32 = replace(asked.without_delegate, precision="fp32")
    is_right = backend.compute_with(in_fp32, case, route).ok
    return Mismatch("no-kernels", "its values are those of fp32") if is_right else None
