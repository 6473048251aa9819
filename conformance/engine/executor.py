"""Running a plan on a driver process."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from typing_extensions import assert_never

from conformance.backends.process import DriverExitError, DriverProcess, DriverTimeoutError
from conformance.engine import leaks
from conformance.engine.judge import Judge, check_refusal, wrongly_refused
from conformance.engine.plan import Block, Exchange, FileChange, Item
from conformance.engine.verdict import PASS, Decided, InexpressibleError, Mismatch, Verdict
from conformance.protocol.replies import GarbageError, Reply
from conformance.protocol.requests import Message
from conformance.spec import Step, actions
from conformance.spec.expectations import must_succeed

_END: Message = {"op": "end"}
# Bounds the tensor files that a driver can write before the runner reads them.
_BATCH = 64


class _Refusal(Exception):
    """Ends an attempt."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class Execution:
    """One run of one case, which may come in parts: `begin` and `finish` each in turn."""

    def __init__(self, process: DriverProcess, judge: Judge, timeout: float, scratch: Path) -> None:
        self.process, self.judge, self.timeout, self.scratch = process, judge, timeout, scratch
        self.queued: list[Exchange] = []
        self.awaited: deque[Exchange] = deque()
        self.rest: Sequence[Item] = ()
        self.in_attempt = self.is_last = self.end_sent = False
        self.in_order = True
        """Whether the process can be given more to do."""

    def begin(self, plan: Sequence[Item], *, is_last: bool) -> None:
        """Send the first requests, so that the driver works while the caller does."""
        for item in plan[:_BATCH]:
            if not isinstance(item, Exchange) or item.step.timed or item.excuse:
                break
            self.queued.append(item)
        self.rest, self.is_last = plan[len(self.queued) :], is_last
        self.end_sent = is_last and not self.rest
        self.send(*([_END] if self.end_sent else []))

    def finish(self, survives: Callable[[Verdict], bool]) -> Verdict:
        """The process is kept in order after a pass, and after a verdict that it `survives`."""
        try:
            self.run(self.rest)
            if self.is_last:
                self.end()
            else:
                self.settle()
        except Decided as decided:
            verdict = decided.verdict
            self.in_order = False
            return self.abandon(verdict) if survives(verdict) else verdict
        finally:
            self.rest = ()
        return PASS

    def run(self, items: Iterable[Item]) -> None:
        for item in items:
            match item:
                case Exchange():
                    self.exchange(item)
                case Block():
                    self.block(item)
                case FileChange():
                    self.settle()
                    item.make()
                case InexpressibleError():
                    self.settle()
                    raise item
                case _:
                    assert_never(item)

    def exchange(self, exchange: Exchange) -> None:
        if exchange.step.timed:
            self.time(exchange)
            return
        self.queued.append(exchange)
        # What follows a refusal that is allowed to end the attempt, or the case, must not be sent.
        may_end = self.in_attempt or exchange.excuse is not None
        if may_end or len(self.queued) + len(self.awaited) >= _BATCH:
            self.settle()

    def block(self, block: Block) -> None:
        match block.action:
            case actions.Attempt():
                self.attempt(block)
            case actions.Repeat(times=times):
                for _ in range(times):
                    self.run(block.items)
            case actions.Leak():
                self.leak(block, block.action)
            case _:
                assert_never(block.action)

    def time(self, exchange: Exchange) -> None:
        """The driver's own figure leaves out the round trip, but released drivers give none."""
        self.settle()
        step, started = exchange.step, time.perf_counter()
        self.process.send([exchange.request])
        reply = self.receive(step)
        elapsed = time.perf_counter() - started
        self.take(exchange, reply)
        self.judge.kept.seconds[step] = elapsed if reply.seconds is None else reply.seconds

    def attempt(self, block: Block) -> None:
        self.settle()
        outer, self.in_attempt = self.in_attempt, True
        try:
            self.run(block.items)
        except _Refusal as refusal:
            check_refusal(block.step, refusal.reply)
        else:
            if not must_succeed(block.step.expect):
                expected = block.step.expect_text
                mismatch = Mismatch("accepted", "every step was accepted", expected, "accepted")
                raise Decided("fail", block.step, mismatch, "wrongly accepted")
        finally:
            self.in_attempt = outer

    def leak(self, block: Block, action: actions.Leak) -> None:
        cycles = range(action.cycles)

        def collect_and_measure() -> leaks.Usage:
            self.process.send([{"op": "collect"}])
            self.require_ok(block.step)
            return leaks.measure(self.process.family())

        def window() -> leaks.Usage:
            for _ in cycles:
                self.run(block.items)
            self.settle()
            return collect_and_measure()

        def control() -> leaks.Usage:
            for request in list(leaks.control_requests(block.items)) * len(cycles):
                self.process.send([request])
                self.drop_files(self.require_ok(block.step))
            return collect_and_measure()

        if found := leaks.find_leak(action, window, control):
            raise Decided("fail", block.step, found, "leak")

    def send(self, *also: Message) -> None:
        self.process.send([*(exchange.request for exchange in self.queued), *also])
        self.awaited.extend(self.queued)
        self.queued.clear()

    def settle(self, *also: Message) -> None:
        """Send what is queued, and judge each reply as it comes."""
        self.send(*also)
        while self.awaited:
            exchange = self.awaited.popleft()
            self.take(exchange, self.receive(exchange.step))

    def take(self, exchange: Exchange, reply: Reply) -> None:
        try:
            self.judge.judge(exchange, reply, self.in_attempt)
        except GarbageError as error:
            raise _garbage(exchange.step, error) from None
        self.drop_files(reply)
        if self.in_attempt and reply.status == "refused":
            raise _Refusal(reply)

    def end(self) -> None:
        closing = [] if self.end_sent else [_END]
        self.end_sent = True
        self.settle(*closing)
        self.require_ok(None)

    def abandon(self, verdict: Verdict) -> Verdict:
        """Take the replies still due after the deciding step, so that the process can go on."""
        try:
            if not self.end_sent:
                self.process.send([_END])
            for exchange in self.awaited:
                self.receive(exchange.step)
            self.require_ok(None)
        except Decided as later:
            # The first failure decides, but a case is unsupported only if it ends cleanly.
            return verdict if verdict.failed else later.verdict
        self.in_order = True
        return verdict

    def receive(self, step: Step | None) -> Reply:
        when = "" if step else ", while closing what the case left open"
        try:
            return self.process.receive(self.timeout)
        except DriverExitError as error:
            mismatch = Mismatch("exit", f"{error}{when}", exit=error.exit)
            raise Decided("crash", step, mismatch) from None
        except DriverTimeoutError as error:
            raise Decided("timeout", step, Mismatch("no-reply", f"{error}{when}")) from None
        except GarbageError as error:
            raise _garbage(step, error) from None

    def require_ok(self, step: Step | None) -> Reply:
        reply = self.receive(step)
        if reply.status == "refused" and step is None:
            raise wrongly_refused(None, reply)
        if reply.status != "ok":
            cause = f"a request that every driver must answer gave {reply.status}: {reply.message}"
            raise Decided("error", step, Mismatch("driver-error", cause))
        return reply

    def drop_files(self, reply: Reply) -> None:
        """Tensor files that no expectation read would pile up in a loop."""
        for tensor in (reply.tensor, *(reply.tensors or ()), *(reply.named or {}).values()):
            if tensor and tensor.file:
                with suppress(OSError, ValueError):
                    (self.scratch / Path(tensor.file).name).unlink()


def _garbage(step: Step | None, error: GarbageError) -> Decided:
    return Decided("error", step, Mismatch("garbage", f"garbage reply: {error}"))
