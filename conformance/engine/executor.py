"""Running a plan on a driver process."""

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


def execute(
    plan: Sequence[Item],
    process: DriverProcess,
    judge: Judge,
    timeout: float,
    scratch: Path,
    survives: Callable[[Verdict], bool],
) -> Verdict:
    """The process can be used again only after a pass, or a verdict that it `survives`."""
    execution = _Execution(process, judge, timeout, scratch)
    try:
        try:
            execution.run(plan)
            execution.end()
        except Decided as decided:
            if not survives(decided.verdict):
                raise
            execution.abandon()
            return decided.verdict
    except Decided as decided:
        return decided.verdict
    return PASS


class _Refusal(Exception):
    """Ends an attempt."""


class _Execution:
    def __init__(self, process: DriverProcess, judge: Judge, timeout: float, scratch: Path) -> None:
        self.process, self.judge, self.timeout, self.scratch = process, judge, timeout, scratch
        self.queued: list[Exchange] = []
        self.awaited: deque[Exchange] = deque()
        self.in_attempt = False
        self.end_sent = False

    def run(self, items: Iterable[Item]) -> None:
        for item in items:
            if isinstance(item, Exchange):
                self.queued.append(item)
                # In an attempt, each reply decides whether the next request is sent.
                if self.in_attempt or len(self.queued) >= _BATCH:
                    self.settle()
            elif isinstance(item, InexpressibleError):
                raise Decided("unsupported", item.step, str(item))
            elif isinstance(item, FileChange):
                self.settle()
                item.make()
            else:
                getattr(self, item.step.verb)(item)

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

    def settle(self, *also: Message) -> None:
        """Send what is queued, and judge each reply as it comes."""
        self.process.send([*(exchange.request for exchange in self.queued), *also])
        self.awaited.extend(self.queued)
        self.queued.clear()
        while self.awaited:
            exchange = self.awaited.popleft()
            step = exchange.checks[0].step
            reply = self.receive(step)
            try:
                self.judge.judge(exchange, reply, self.in_attempt)
            except GarbageError as error:
                raise _garbage(step, error) from None
            self.drop_files(reply)
            if self.in_attempt and reply.status == "refused":
                raise _Refusal(reply.message)

    def end(self) -> None:
        self.end_sent = True
        self.settle(_END)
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
