"""Running a plan on a driver process."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count, islice

from typing_extensions import assert_never

from conformance.core.earned.leaks import Held
from conformance.core.elements import numpy_type
from conformance.core.engine import leaks
from conformance.core.engine.channel import Channel, garbage, require_ok
from conformance.core.engine.judge import Judge, check_refusal, wrongly_refused
from conformance.core.engine.plan import (
    Block,
    Check,
    Exchange,
    FileChange,
    Item,
    Lanes,
    Overlapping,
)
from conformance.core.engine.surroundings import Surroundings
from conformance.core.engine.threads import wrong_threads
from conformance.core.engine.verdict import PASS, Decided, InexpressibleError, Mismatch, Verdict
from conformance.core.protocol.replies import Answer, GarbageError, Reply
from conformance.core.protocol.requests import Message
from conformance.core.results.costs import Timing
from conformance.core.spec import actions
from conformance.core.spec.expectations import Keep, must_succeed
from conformance.core.spec.verbs import MOVE_DATA

_END: Message = {"op": "end"}
# Bounds the tensor files that a driver can write before the runner reads them.
_BATCH = 64
# A call that has twice taken so long is not timed again.
_LONG_SECONDS = 0.01


class _Refusal(Exception):
    """Ends an attempt."""

    def __init__(self, reply: Answer) -> None:
        self.reply = reply


class Execution:
    """One run of one case, which may come in parts: `begin` and `finish` each in turn."""

    def __init__(self, channel: Channel, judge: Judge, surroundings: Surroundings | None) -> None:
        """With `surroundings`, the invariants are judged too."""
        self.channel, self.judge, self.surroundings = channel, judge, surroundings
        self.seconds: dict[str, float] = {}
        """The least that each op has taken, since a `cost` block began."""
        self.breached_at: int | None = None
        self.kept_cycles = count(1)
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
        if self.surroundings and (breach := self.judge.breach):
            self.in_order = self.in_order and survives(breach)
            return breach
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
                    self.channel.change_files(item)
                case Lanes():
                    self.together(item)
                case Overlapping():
                    self.overlap(item)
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
            case actions.Threads():
                self.threads(block, block.action)
            case actions.Cost():
                self.cost(block, block.action)
            case _:
                assert_never(block.action)

    def time(self, exchange: Exchange) -> None:
        """The driver's own figure leaves out the round trip, but released drivers give none."""
        self.settle()
        step, started = exchange.step, time.perf_counter()
        self.channel.send([exchange.request])
        reply = self.channel.receive(step)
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

    def cycle(self, block: Block, numbers: Iterator[int], cycles: int, *, keep: bool) -> None:
        for number in islice(numbers, cycles):
            # The first cycle keeps the plain names, which later steps may use.
            self.run(leaks.with_own_names(block, number) if keep and number else block.items)
        self.settle()

    def threads(self, block: Block, action: actions.Threads) -> None:
        # To replace an earlier block's interpreters would end threads, and so hide new ones.
        cycle = partial(self.cycle, block, chain([0], self.kept_cycles), keep=True)

        def window(cycles: int) -> Held:
            cycle(cycles)
            return self.channel.collect_and_count_threads(block.step)

        if found := wrong_threads(block.step, action, window, remote=self.channel.driver.remote):
            raise Decided("fail", block.step, found, "wrong value")

    def cost(self, block: Block, action: actions.Cost) -> None:
        self.settle()
        self.seconds = {}
        for done in range(action.times):
            self.run(block.items)
            self.settle()
            if not self.seconds or (done and max(self.seconds.values()) > _LONG_SECONDS):
                break
        echo = next(leaks.control_requests(block.items), None)
        if echo is None:
            return
        copied = self.channel.ask(echo | {"timed": True}, block.step)
        self.channel.drop_files(copied)
        size = math.prod(echo["buffer"]["shape"]) * numpy_type(echo["buffer"]["dtype"]).itemsize
        for op, seconds in self.seconds.items() if copied.seconds else ():
            self.judge.kept.timings.append(Timing(op, size, seconds, copied.seconds or 0))

    def leak(self, block: Block, action: actions.Leak) -> None:
        numbers = count()

        def window(cycles: int) -> Held:
            self.cycle(block, numbers, cycles, keep=action.keep)
            if isinstance(action, leaks.Plant) and action.asks:
                for _ in range(cycles):
                    self.channel.ask({"op": "plant", "what": action.asks}, block.step)
            return self.channel.collect_and_measure(block.step, exact=action.exact)

        def control(cycles: int) -> Held:
            for request in list(leaks.control_requests(block.items)) * cycles:
                self.channel.drop_files(self.channel.ask(request, block.step))
            return self.channel.collect_and_measure(block.step, exact=action.exact)

        if isinstance(action, leaks.Plant):
            if not action.is_seen(window):
                cause = "no measure of this driver grew with it"
                raise InexpressibleError(cause, block.step, "unseen-leak")
            return
        counted = "allocations" in self.channel.driver.extensions
        if found := leaks.find_leak(action, window, control, counts_allocations=counted):
            raise Decided("fail", block.step, found, "leak")

    def together(self, item: Lanes) -> None:
        self.settle()
        requests = [[exchange.request for exchange in lane] for lane in item.lanes]
        lanes = self.channel.ask({"op": "together", "lanes": requests}, item.step).lanes or []
        if len(lanes) != len(item.lanes):
            raise garbage(item.step, GarbageError("the reply does not have a lane for each"))
        for lane, replies in zip(item.lanes, lanes, strict=True):
            for exchange, reply in zip(lane, replies, strict=False):
                self.take(exchange, reply)
            if len(replies) != len(lane) and not (replies and replies[-1].status == "refused"):
                raise garbage(item.step, GarbageError("a lane does not have a reply for each"))

    def overlap(self, item: Overlapping) -> None:
        self.settle()
        self.channel.send([{"op": "overlap", "runs": [run.request for run in item.runs]}])
        reply = self.channel.receive(item.step)
        # The whole can be only accepted, or else turned down by the driver or for its interpreter.
        self.take(Exchange({"op": "overlap"}, (Check(item.step),)), reply)
        if len(reply.runs or ()) != len(item.runs):
            raise garbage(item.step, GarbageError("the reply does not have one for each run"))
        for exchange, answer in zip(item.runs, reply.runs or (), strict=True):
            self.take(exchange, answer)

    def send(self, *also: Message) -> None:
        self.channel.send([*(exchange.request for exchange in self.queued), *also])
        self.awaited.extend(self.queued)
        self.queued.clear()

    def settle(self, *also: Message) -> None:
        """Send what is queued, and judge each reply as it comes."""
        self.send(*also)
        while self.awaited:
            exchange = self.awaited.popleft()
            self.take(exchange, self.channel.receive(exchange.step))

    def take(self, exchange: Exchange, reply: Answer) -> None:
        try:
            self.judge.judge(exchange, reply, self.in_attempt)
        except GarbageError as error:
            raise garbage(exchange.step, error) from None
        self.channel.drop_files(reply)
        if self.judge.breach and not self.breached_at and isinstance(reply, Reply):
            self.breached_at = reply.n
        if reply.seconds is not None and (op := exchange.request["op"]) in MOVE_DATA:
            self.seconds[op] = min(reply.seconds, self.seconds.get(op, math.inf))
        if self.in_attempt and reply.status == "refused":
            raise _Refusal(reply)

    def end(self) -> None:
        closing = [] if self.end_sent else [_END]
        self.end_sent = True
        self.send(*closing)
        steps = [exchange.step for exchange in self.awaited]
        if any(isinstance(step.expect[0], Keep) for step in steps):
            # So the driver lets go of its tensors before the runner loads them.
            self.channel.wait_for([*steps, None])
        self.settle()
        self.in_order = self.require_closed()

    def abandon(self, verdict: Verdict) -> Verdict:
        """Take the replies still due after the deciding step, so that the process can go on."""
        try:
            if not self.end_sent:
                self.channel.send([_END])
            for exchange in self.awaited:
                self.channel.receive(exchange.step)
            is_as_found = self.require_closed()
        except Decided as later:
            # What follows a refusal is a misuse. Any other verdict must not hide a later failure.
            return verdict if verdict.kind == "wrongly refused" else later.verdict
        self.in_order = is_as_found
        return verdict

    def require_closed(self) -> bool:
        """Returns whether the process is as the case found it, as far as that is judged."""
        reply = self.channel.receive(None)
        if reply.status == "refused":
            raise wrongly_refused(None, reply)
        require_ok(reply, None)
        if self.surroundings is None:
            return True
        collect = partial(self.channel.ask, {"op": "collect"}, None)
        changes = [*(reply.changed or ()), *self.surroundings.changes(collect)]
        self.judge.note_changes(None, changes)
        return not changes
