"""Holding each reply against its step's expectation."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from conformance.elements import Array
from conformance.engine.plan import Check, Exchange, Reading
from conformance.engine.received import Received, receive_tensor
from conformance.engine.tensor_match import as_array, tensor_mismatch
from conformance.engine.verdict import Decided, Mismatch
from conformance.protocol.framing import GUARD_BYTE
from conformance.protocol.replies import GarbageError, Reply, WireTensor
from conformance.protocol.tensors import from_base64
from conformance.results.model import Observation
from conformance.spec import Step
from conformance.spec import expectations as expect
from conformance.spec.data import ExpectedTensor
from conformance.spec.text import flow_text
from conformance.vocabulary import POOR_MESSAGE, ROUTE_GROUPS, FailureKind, Route

_KEPT_MESSAGE = 2000
_FIELD_KEYS = {
    "version": ("version",),
    "counts": ("inputs", "outputs"),
    "find": ("position",),
    "info": ("info",),
    "signatures": ("signatures",),
}


class Judge:
    """Judges one run of one case, raising Decided at the first deviation."""

    def __init__(self, route: Route, scratch: Path, tensor_folder: Path | None) -> None:
        self._raw = route in ROUTE_GROUPS["raw"]
        self._scratch, self._tensor_folder = scratch, tensor_folder
        self._quantization: dict[tuple[str, object], tuple[float, int]] = {}
        self.observations: dict[int, Observation] = {}
        self.reads: dict[Step, Array] = {}
        self.calls: dict[Step, dict[str, Array]] = {}

    def judge(self, exchange: Exchange, reply: Reply, in_attempt: bool) -> None:
        step = exchange.checks[0].step
        if reply.status == "unsupported" or reply.status == "error":
            raise Decided(reply.status, step, reply.message[:_KEPT_MESSAGE] or reply.status)
        _check_guards(step, reply)
        if reply.status == "refused":
            self._refused(step, reply.message[:_KEPT_MESSAGE], in_attempt)
        else:
            for check in exchange.checks:
                self._accepted(check, reply, in_attempt)

    def _refused(self, step: Step, message: str, in_attempt: bool) -> None:
        self.observations[step.number] = Observation(
            step=step.number, refused=True, message=message
        )
        if not expect.must_succeed(step.expect):
            check_message(step, message)
        elif not in_attempt:
            mismatch = Mismatch(
                f"{step.verb} was refused",
                _expected(step),
                f"refused: {message}",
                code="refused",
                refusal=message,
            )
            raise Decided("fail", step, mismatch, "wrongly refused")

    def _accepted(self, check: Check, reply: Reply, in_attempt: bool) -> None:
        step = check.step
        if step.expect is expect.SUCCEEDS:
            return
        options = [option for option in step.expect if not isinstance(option, expect.Refused)]
        if not options:
            mismatch = Mismatch(f"{step.verb} was accepted", _expected(step), "accepted")
            raise Decided("fail", step, mismatch, "wrongly accepted")

        fields, tensors = _fields(step.verb, reply), self._tensors(check, reply)
        if isinstance(options[0], expect.Keep):
            self._keep(check, options[0], tensors)
            return
        if "scale" in fields and "zero_point" in fields:
            key = step.action.on, step.action.target
            self._quantization[key] = fields["scale"], fields["zero_point"]
        if _leaves_room(step):
            kept = [got.observed(name, self._tensor_folder) for name, got in tensors.items()]
            self.observations[step.number] = Observation(
                step=step.number, fields=fields, tensors=kept
            )

        mismatches = [self._mismatch(step, option, fields, tensors) for option in options]
        if None not in mismatches:
            could_refuse = in_attempt or len(options) < len(step.expect)
            kind: FailureKind = "wrongly accepted" if could_refuse else "wrong value"
            raise Decided("fail", step, next(filter(None, mismatches)), kind)

    def _keep(self, check: Check, keep: expect.Keep, tensors: dict[str, Received]) -> None:
        step, arrays = check.step, {}
        for name in check.readings:
            if name not in tensors:
                raise Decided("fail", step, f"output {name!r} is missing", "wrong value")
            found = as_array(tensors[name], keep.shape)
            if isinstance(found, Mismatch):
                raise Decided("fail", step, found, "wrong value")
            arrays[name] = found
        if step.verb == "call":
            self.calls[step] = arrays
        else:
            self.reads[step] = arrays[""]

    def _tensors(self, check: Check, reply: Reply) -> dict[str, Received]:
        wires: Mapping[str, WireTensor] | None
        if check.step.verb == "call":
            wires = reply.named
        elif check.step.verb == "run":
            wires = (
                None if reply.tensors is None else {str(i): t for i, t in enumerate(reply.tensors)}
            )
        elif check.part is not None:
            given = reply.tensors or []
            wires = {"": given[check.part]} if check.part < len(given) else {}
        elif check.readings:
            wires = {"": reply.tensor} if reply.tensor else None
        else:
            return {}
        if wires is None:
            raise GarbageError(f"the reply to {check.step.verb} has no tensor")
        unknown = Reading("uint8")
        return {
            name: receive_tensor(wire, check.readings.get(name, unknown), self._scratch, self._raw)
            for name, wire in wires.items()
        }

    def _mismatch(
        self,
        step: Step,
        option: expect.Alternative,
        fields: dict[str, Any],
        tensors: dict[str, Received],
    ) -> Mismatch | None:
        if isinstance(option, expect.Accepted | expect.Observe):
            return None
        if isinstance(option, ExpectedTensor):
            key = (step.action.on, step.action.target) if option.dequantized else None
            return _tensors_mismatch({"": option}, tensors, key and self._quantization.get(key))
        if isinstance(option, expect.Outputs):
            return _tensors_mismatch({str(i): t for i, t in enumerate(option.outputs)}, tensors)
        if isinstance(option, expect.NamedOutputs):
            return _tensors_mismatch(option.outputs, tensors)
        if isinstance(option, expect.ExpectedVersion):
            matches = re.search(option.matches, fields["version"])
            return (
                None
                if matches
                else Mismatch("the version differs", option.matches, fields["version"])
            )
        return _fields_mismatch(step, option.model_dump(exclude_unset=True), fields)


def check_message(step: Step, message: str) -> None:
    """A refusal's message must hold what one of the step's alternatives asks of it."""
    folded, missing = message.casefold(), []
    for option in step.expect:
        if isinstance(option, expect.Observe):
            return
        if isinstance(option, expect.Refused):
            missing = [ts for ts in option.mentions if not any(t.casefold() in folded for t in ts)]
            if not missing:
                return
    if missing:
        cause = f"{POOR_MESSAGE} {' or '.join(map(repr, missing[0]))}"
        raise Decided("fail", step, Mismatch(cause, _expected(step), message), "wrong value")


def _expected(step: Step) -> str:
    return step.expect_text or "success"


def _check_guards(step: Step, reply: Reply) -> None:
    try:
        guards = from_base64(reply.guards) if reply.guards else b""
    except ValueError as error:
        raise GarbageError(f"guards: {error}") from None
    if changed := len(guards) - guards.count(GUARD_BYTE):
        cause = f"the binding overwrote {changed} bytes outside the caller's buffer"
        raise Decided("fail", step, Mismatch(cause, _expected(step), reply.status), "corruption")


def _leaves_room(step: Step) -> bool:
    """Whether two passing runs can differ at this step."""
    # What is merely `accepted`, such as an output before any invoke, may be uninitialised memory.
    return (
        sum(not isinstance(option, expect.Accepted | expect.Refused) for option in step.expect) > 1
        or any(isinstance(option, expect.Observe) for option in step.expect)
        or any(tensor.tolerance for tensor in expect.expected_tensors(step.expect))
    )


def _fields(verb: str, reply: Reply) -> dict[str, Any]:
    if verb not in _FIELD_KEYS:
        return {}
    fields = reply.model_dump(include=set(_FIELD_KEYS[verb]), exclude_none=True)
    if missing := [key for key in _FIELD_KEYS[verb] if key not in fields]:
        raise GarbageError(f"the reply to {verb} has no {missing[0]!r}")
    return dict(fields["info"]) if verb == "info" else fields


def _fields_mismatch(step: Step, wanted: dict[str, Any], got: dict[str, Any]) -> Mismatch | None:
    for key, value in wanted.items():
        if key in got and _comparable(key, value) != _comparable(key, got[key]):
            expected, observed = (flow_text({key: each}, brief=True) for each in (value, got[key]))
            return Mismatch(f"{key} differs", expected, observed)
    if missing := [key for key in wanted if key not in got]:
        raise Decided("unsupported", step, f"the binding has no call for {', '.join(missing)}")
    return None


def _comparable(key: str, value: Any) -> Any:
    if key in ("scale", "scales"):
        with np.errstate(over="ignore"):
            return np.array(value, np.float32).tolist()
    if key == "signatures":
        return {k: {side: sorted(names) for side, names in s.items()} for k, s in value.items()}
    return value


def _tensors_mismatch(
    wanted: Mapping[str, ExpectedTensor],
    got: Mapping[str, Received],
    quantization: tuple[float, int] | None = None,
) -> Mismatch | None:
    for name, tensor in wanted.items():
        if name not in got:
            return Mismatch(f"output {name!r} is missing", name, ", ".join(got) or "no outputs")
        if found := tensor_mismatch(tensor, got[name], quantization):
            message = f"output {name}: {found.message}" if name else found.message
            return Mismatch(message, found.expected, found.observed, found.difference)
    return None
