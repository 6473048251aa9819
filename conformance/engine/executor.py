"""Running a plan on a driver process."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from conformance.backends.process import DriverExitError, DriverProcess, DriverTimeoutError
from conformance.engine import leaks
from conformance.engine.judge import Judge, check_message
from conformance.engine.plan import Block, Exchange, FileChange, InexpressibleError, Item
from conformance.engine.verdict import PASS, Decided, Mismatch, Verdict
from conformance.protocol.replies import GarbageError, Reply
from conformance.protocol.requests import Message
from conformance.spec import Step
from conformance.spec.expectations import must_succeed

_END: Message = {"op": "end"}
# Bounds the tensor files that a driver can write before the runner reads them.
_BATCH = 64


class _Refusal(Exception):
    """Ends an attempt."""


class Execution:
    """One run of one case, which may come in parts: `begin` and `finish` each in turn."""

    def __init__(self, process: DriverProcess, judge: Judge, timeout: float, scratch: Path) -> None:
        self.process, self.judge, self.timeout, self.scratch = process, judge, timeout, scratch
        self.seconds: dict[Step, float] = {}
        self.queued: list[Exchange] = []
        self.awaited: deque[Exchange] = deque()
        self.rest: Sequence[Item] = ()
        self.in_attempt = self.is_last = self.end_sent = False

    def begin(self, plan: Sequence[Item], *, is_last: bool) -> None:
        """Send the first requests, so that the driver works while the caller does."""
        for item in plan[:_BATCH]:
            if not isinstance(item, Exchange) or item.checks[0].step.timed:
                break
            self.queued.append(item)
        self.rest, self.is_last = plan[len(self.queued) :], is_last
        self.end_sent = is_last and not self.rest
        self.send(*([_END] if self.end_sent else []))

    def finish(self, survives: Callable[[Verdict], bool]) -> Verdict:
        """The process can be used again only after a pass, or a verdict that it `survives`."""
        try:
            try:
                self.run(self.rest)
                if self.is_last:
                    self.end()
                else:
                    self.settle()
            except Decided as decided:
                if not survives(decided.verdict):
                    raise
                self.abandon()
                return decided.verdict
        except Decided as decided:
            return decided.verdict
        return PASS

    def run(self, items: Iterable[Item]) -> None:
        for item in items:
            if isinstance(item, Exchange) and item.checks[0].step.timed:
                self.time(item)
            elif isinstance(item, Exchange):
                self.queued.append(item)
                # In an attempt, each reply decides whether the next request is sent.
                if self.in_attempt or len(self.queued) + len(self.awaited) >= _BATCH:
                    self.settle()
            elif isinstance(item, InexpressibleError):
                raise Decided("unsupported", item.step, str(item))
            elif isinstance(item, FileChange):
                self.settle()
                item.make()
            else:
                getattr(self, item.step.verb)(item)

    def time(self, exchange: Exchange) -> None:
        """The driver's own figure leaves out the round trip, but released drivers give none."""
        self.settle()
        step, started = exchange.checks[0].step, time.perf_counter()
        self.process.send([exchange.request])
        reply = self.receive(step)
        elapsed = time.perf_counter() - started
        self.take(exchange, reply)
        self.seconds[step] = elapsed if reply.seconds is None else reply.seconds

    def repeat(self, block: Block) -> None:
        for _ in range(block.step.action.times):
            self.run(block.items)

    def attempt(self, block: Block) -> None:
        self.settle()
        outer, self.in_attempt = self.in_attempt, True
        try:
            self.run(block.items)
        except _Refusal as refusal:
            check_message(block.step, str(refusal))
        else:
            if not must_succeed(block.step.expect):
                mismatch = Mismatch("every step was accepted", block.step.expect_text, "accepted")
                raise Decided("fail", block.step, mismatch, "wrongly accepted")
        finally:
            self.in_attempt = outer

    def leak(self, block: Block) -> None:
        cycles = range(block.step.action.cycles)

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

        if found := leaks.find_leak(block, window, control):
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
            self.take(exchange, self.receive(exchange.checks[0].step))

    def take(self, exchange: Exchange, reply: Reply) -> None:
        try:
            self.judge.judge(exchange, reply, self.in_attempt)
        except GarbageError as error:
            raise _garbage(exchange.checks[0].step, error) from None
        self.drop_files(reply)
        if self.in_attempt and reply.status == "refused":
            raise _Refusal(reply.message)

    def end(self) -> None:
        closing = [] if self.end_sent else [_END]
        self.end_sent = True
        self.settle(*closing)
        self.require_ok(None)

    def abandon(self) -> None:
        """Take the replies still due after the deciding step, so that the process can go on."""
        if not self.end_sent:
            self.process.send([_END])
        for exchange in self.awaited:
            self.receive(exchange.checks[0].step)
        self.require_ok(None)

    def receive(self, step: Step | None) -> Reply:
        when = "" if step else ", while closing what the case left open"
        try:
            return self.process.receive(self.timeout)
        except DriverExitError as error:
            raise Decided("crash", step, f"{error}{when}") from None
        except DriverTimeoutError as error:
            raise Decided("timeout", step, f"{error}{when}") from None
        except GarbageError as error:
            raise _garbage(step, error) from None

    def require_ok(self, step: Step | None) -> Reply:
        reply = self.receive(step)
        if reply.status == "refused" and step is None:
            mismatch = Mismatch("closing was refused", "success", f"refused: {reply.message}")
            raise Decided("fail", None, mismatch, "wrongly refused")
        if reply.status != "ok":
            cause = f"a request that every driver must answer gave {reply.status}: {reply.message}"
            raise Decided("error", step, cause)
        return reply

    def drop_files(self, reply: Reply) -> None:
        """Tensor files that no expectation read would pile up in a loop."""
        for tensor in (reply.tensor, *(reply.tensors or ()), *(reply.named or {}).values()):
            if tensor and tensor.file:
                with suppress(OSError, ValueError):
                    (self.scratch / Path(tensor.file).name).unlink()


def _garbage(step: Step | None, error: GarbageError) -> Decided:
    return Decided("error", step, f"garbage reply: {error}")
