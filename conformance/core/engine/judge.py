"""Holding each reply against its step's expectation."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from conformance.core.engine.computed import Computed, Delegation, Deviation
from conformance.core.engine.field_match import (
    Fields,
    fields_mismatch,
    reply_fields,
    version_mismatch,
)
from conformance.core.engine.invariants import changed
from conformance.core.engine.plan import Check, Exchange, Reading
from conformance.core.engine.received import Received, TooLargeError, receive_tensor
from conformance.core.engine.tensor_match import as_array, tensor_mismatch
from conformance.core.engine.verdict import PASS, Decided, InexpressibleError, Mismatch, Verdict
from conformance.core.protocol.framing import GUARD_BYTE
from conformance.core.protocol.replies import Answer, Change, GarbageError, GpuShare, WireTensor
from conformance.core.protocol.tensors import from_base64
from conformance.core.results.model import Observation
from conformance.core.spec import Step, actions
from conformance.core.spec import expectations as expect
from conformance.core.spec.data import ExpectedTensor
from conformance.core.vocabulary import ROUTE_GROUPS, FailureKind, Route

_KEPT_MESSAGE = 2000


class Judge:
    """Judges one run of one case, raising Decided at the first deviation."""

    def __init__(self, route: Route, scratch: Path, tensor_folder: Path | None) -> None:
        self._raw = route in ROUTE_GROUPS["raw"]
        self._scratch, self._tensor_folder = scratch, tensor_folder
        self._quantization: dict[object, tuple[float, int]] = {}
        self.observations: dict[int, Observation] = {}
        self.kept = Computed(PASS)
        self.goes_on = False
        """Whether a wrong result is only kept, so that the later steps are judged too."""
        self.breach: Verdict | None = None
        """The first of an invariant. It must not hide what the case's own steps would show."""
        self.asked_too_much = False

    def judge(self, exchange: Exchange, reply: Answer, in_attempt: bool) -> None:
        step = exchange.step
        if exchange.added and reply.status in ("unsupported", "error"):
            self.asked_too_much = True
            raise InexpressibleError(reply.message[:_KEPT_MESSAGE] or reply.status, step)
        if reply.status == "unsupported":
            raise InexpressibleError(reply.message[:_KEPT_MESSAGE] or reply.status, step)
        if reply.status == "error":
            message = reply.message[:_KEPT_MESSAGE] or reply.status
            raise Decided("error", step, Mismatch("driver-error", message))
        self.judge_memory(step, reply)
        if exchange.invariant:
            if not self.breach and (untrue := exchange.invariant(reply)):
                self._note_breach(step, untrue)
        elif reply.status == "refused":
            self._refused(exchange, reply, in_attempt)
        else:
            if reply.plan is not None or exchange.request.get("delegate", {}).get("show_plan"):
                self.kept.delegation = Delegation(reply.plan)
            if "gpu" in exchange.request:
                self.kept.gpu = reply.gpu or GpuShare()
            if exchange.request["op"] == "run":
                _check_asked(exchange, reply)
            for check in exchange.checks:
                self._accepted(check, reply, in_attempt)

    def judge_memory(self, step: Step, reply: Answer) -> None:
        """What a call did to the caller's, whatever it gave."""
        if reply.guards:
            _check_guards(step, reply)
        if reply.changed:
            self.note_changes(step, reply.changed)

    def note_changes(self, step: Step | None, changes: Sequence[Change]) -> None:
        if changes and not self.breach:
            self._note_breach(step, changed(changes))

    def _note_breach(self, step: Step | None, mismatch: Mismatch) -> None:
        kind: FailureKind = "wrong value" if mismatch.code == "untrue-info" else "corruption"
        self.breach = Verdict("fail", step, mismatch, kind)

    def _refused(self, exchange: Exchange, reply: Answer, in_attempt: bool) -> None:
        step, message = exchange.step, reply.message[:_KEPT_MESSAGE]
        self.observations[step.number] = Observation(
            step=step.number, refused=True, message=message
        )
        is_right_call = expect.must_succeed(step.expect) and not in_attempt
        if reply.panic and (is_right_call or exchange.excuse):
            # It would end the user's program, and nothing shows that the binding meant it.
            mismatch = Mismatch("panic", f"{step.verb} ended in a {message}", refusal=message)
            raise Decided("crash", step, mismatch)
        if exchange.excuse:
            raise Decided("unsupported", step, replace(exchange.excuse, refusal=message))
        if not expect.must_succeed(step.expect):
            check_refusal(step, reply)
        elif not in_attempt:
            raise wrongly_refused(step, reply)

    def _accepted(self, check: Check, reply: Answer, in_attempt: bool) -> None:
        step = check.step
        if step.expect is expect.SUCCEEDS:
            return
        if isinstance(step.expect[0], expect.Keep):
            self._keep(check, step.expect[0], self._tensors(check, reply))
            return
        options = [option for option in step.expect if not isinstance(option, expect.Refused)]
        if not options:
            message = f"{step.verb} was accepted"
            mismatch = Mismatch("accepted", message, _expected(step), "accepted")
            raise Decided("fail", step, mismatch, "wrongly accepted")

        fields, tensors = reply_fields(step.action, reply), self._tensors(check, reply)
        if "scale" in fields and "zero_point" in fields:
            self._quantization[_tensor_key(step)] = fields["scale"], fields["zero_point"]
        if _leaves_room(step):
            kept = [got.observed(name, self._tensor_folder) for name, got in tensors.items()]
            self.observations[step.number] = Observation(
                step=step.number, fields=fields, tensors=kept
            )

        mismatches = [self._mismatch(step, option, fields, tensors) for option in options]
        if all(mismatches):
            could_refuse = in_attempt or len(options) < len(step.expect)
            kind: FailureKind = "wrongly accepted" if could_refuse else "wrong value"
            decided = Decided("fail", step, next(filter(None, mismatches)), kind)
            self.kept.deviations.append(Deviation(decided.verdict, tensors))
            if not self.goes_on:
                raise decided

    def _keep(self, check: Check, keep: expect.Keep, tensors: dict[str, Received]) -> None:
        step, arrays = check.step, {}
        for name in check.readings:
            found = (
                as_array(tensors[name], keep.shape) if name in tensors else _missing(name, tensors)
            )
            if isinstance(found, Mismatch):
                raise Decided("fail", step, found, "wrong value")
            arrays[name] = found
            self.kept.shapeless |= tensors[name].shape is None
        if isinstance(step.action, actions.Call):
            self.kept.calls[step] = arrays
        else:
            self.kept.reads[step] = arrays[""]

    def _tensors(self, check: Check, reply: Answer) -> dict[str, Received]:
        wires: Mapping[str, WireTensor] | None
        if isinstance(check.step.action, actions.Call):
            wires = reply.named
        elif isinstance(check.step.action, actions.Run):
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
        readings = {name: check.readings.get(name, unknown) for name in wires}
        try:
            return {
                name: receive_tensor(wire, readings[name], self._scratch, self._raw)
                for name, wire in wires.items()
            }
        except TooLargeError as error:
            if not all(map(_states_a_size, check.step.expect)):
                raise
            raise Decided(
                "fail", check.step, Mismatch("shape", str(error)), "wrong value"
            ) from None

    def _mismatch(
        self,
        step: Step,
        option: expect.Accepted | expect.Observe | expect.Keep | expect.Written,
        fields: Fields,
        tensors: dict[str, Received],
    ) -> Mismatch | None:
        match option:
            case ExpectedTensor():
                key = _tensor_key(step) if option.dequantized else None
                return _tensors_mismatch({"": option}, tensors, self._quantization.get(key))
            case expect.Accepted() | expect.Observe() | expect.Keep():
                return None
            case expect.Outputs():
                return _tensors_mismatch({str(i): t for i, t in enumerate(option.outputs)}, tensors)
            case expect.NamedOutputs():
                return _tensors_mismatch(option.outputs, tensors)
            case expect.ExpectedVersion():
                return version_mismatch(option, fields)
            case _:
                return fields_mismatch(step, option, fields)


def wrongly_refused(step: Step | None, reply: Answer) -> Decided:
    """Without a step, it was the closing of what the case left open."""
    refusal = reply.message[:_KEPT_MESSAGE]
    message, expected = f"{step.verb if step else 'closing'} was refused", _expected(step)
    mismatch = Mismatch("refused", message, expected, f"refused: {refusal}", refusal=refusal)
    return Decided("fail", step, mismatch, "wrongly refused")


def check_refusal(step: Step, reply: Answer) -> None:
    """It must be the binding's own, and hold what one of the step's alternatives asks of it."""
    if reply.no_interpreter and expect.must_be_refused(step.expect):
        cause = "a refused open leaves no object that a program could misuse"
        raise InexpressibleError(cause, step, "impossible")
    message = reply.message[:_KEPT_MESSAGE]
    folded, missing = reply.message.casefold(), []
    for option in step.expect:
        if isinstance(option, expect.Observe):
            return
        if isinstance(option, expect.Refused):
            missing = [ts for ts in option.mentions if not any(t.casefold() in folded for t in ts)]
            if not missing:
                return
    if missing:
        cause = f"the message does not mention {' or '.join(map(repr, missing[0]))}"
        mismatch = Mismatch("poor-message", cause, _expected(step), message, refusal=message)
        raise Decided("fail", step, mismatch, "wrong value")


def _expected(step: Step | None) -> str:
    return (step and step.expect_text) or "success"


def _tensor_key(step: Step) -> object:
    assert isinstance(step.action, actions.OnTensor)
    return step.action.on, step.action.target


def _states_a_size(option: expect.Alternative) -> bool:
    """No case can expect a tensor that is past the limit, so then such a result is a wrong one."""
    if isinstance(option, expect.Keep):
        return option.shape is not None
    return isinstance(option, ExpectedTensor)


def _check_guards(step: Step, reply: Answer) -> None:
    try:
        guards = from_base64(reply.guards or "")
    except ValueError as error:
        raise GarbageError(f"guards: {error}") from None
    if changed := len(guards) - guards.count(GUARD_BYTE):
        cause = f"the binding overwrote {changed} bytes outside the caller's buffer"
        mismatch = Mismatch("guards", cause, _expected(step), reply.status)
        raise Decided("fail", step, mismatch, "corruption")


def _check_asked(exchange: Exchange, reply: Answer) -> None:
    """A binding that returns all its outputs was never asked for one that the model lacks."""
    if reply.tensors is None:
        return
    for check in exchange.checks:
        for name, reading in check.readings.items():
            part = int(name) if check.part is None else check.part
            if not reading.exists and part >= len(reply.tensors):
                cause = "the binding has no call that asks for an output by position"
                raise InexpressibleError(cause, check.step)


def _leaves_room(step: Step) -> bool:
    """Whether two passing runs can differ at this step."""
    # What is merely `accepted`, such as an output before any invoke, may be uninitialised memory.
    return (
        sum(not isinstance(option, expect.Accepted | expect.Refused) for option in step.expect) > 1
        or any(isinstance(option, expect.Observe) for option in step.expect)
        or any(tensor.tolerance for tensor in expect.expected_tensors(step.expect))
    )


def _missing(name: str, got: Mapping[str, Received]) -> Mismatch:
    message = f"output {name!r} is missing" if name else "the output is missing"
    return Mismatch(
        "missing-output", message, name, ", ".join(got) or "no outputs", subject=name or None
    )


def _tensors_mismatch(
    wanted: Mapping[str, ExpectedTensor],
    got: Mapping[str, Received],
    quantization: tuple[float, int] | None = None,
) -> Mismatch | None:
    for name, tensor in wanted.items():
        if name not in got:
            return _missing(name, got)
        if found := tensor_mismatch(tensor, got[name], quantization):
            if name:
                return replace(found, message=f"output {name}: {found.message}", subject=name)
            return found
    return None
