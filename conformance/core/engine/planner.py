"""A case to the plan for one driver and route."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from conformance.core.engine.delegates import check_delegate
from conformance.core.engine.excuses import excuses, impossible_step
from conformance.core.engine.invariants import Asides
from conformance.core.engine.lowering import RunLowering
from conformance.core.engine.model_files import ModelFiles, check_hashes
from conformance.core.engine.offered import check_applies, check_offered
from conformance.core.engine.plan import Block, Check, Exchange, Item, Lanes, Overlapping
from conformance.core.engine.requests import Translator
from conformance.core.engine.verdict import Decided, InexpressibleError, Mismatch
from conformance.core.protocol.replies import Handshake
from conformance.core.protocol.requests import ALWAYS_ANSWERED
from conformance.core.run_options import RunOptions
from conformance.core.spec import Case, Step, actions
from conformance.core.spec.case import walk
from conformance.core.spec.expectations import must_succeed
from conformance.core.vocabulary import Route


class Planner:
    """For one run of one case, which may come in parts."""

    def __init__(self, driver: Handshake, route: Route, scratch: Path, options: RunOptions) -> None:
        self._driver = driver
        self._ops = {*driver.ops, *ALWAYS_ANSWERED}
        shared_folder = None if driver.remote else scratch
        self._translator = Translator(route, shared_folder, options)
        self._files = ModelFiles(shared_folder)
        only_run = "run" in self._ops and "invoke" not in self._ops
        self._lowering = RunLowering(self._translator) if only_run else None
        self._excuses: dict[Step, Mismatch] = {}
        self._asides: Asides | None = None

    def plan(self, case: Case, asides: Asides | None = None) -> tuple[Item, ...]:
        """Raises Decided where the case is settled without asking the driver."""
        self._asides = asides
        check_hashes(case)
        check_applies(case, self._driver, self._translator.route)
        if not case.built:
            check_offered(case, self._driver, self._translator.route)
            if impossible := impossible_step(case, self._driver, self._translator.route):
                raise Decided("unsupported", *impossible)
            self._excuses = excuses(case, self._driver)
        items = self._items(case.steps, in_attempt=False)
        return (*self._files.take_first(), *items)

    def _items(self, steps: Sequence[Step], *, in_attempt: bool) -> tuple[Item, ...]:
        items: list[Item] = []
        for position, step in enumerate(steps):
            later = map(steps.__getitem__, range(position + 1, len(steps)))
            try:
                own = self._step(step, later, in_attempt)
                made = self._asides.around(step, own) if self._asides else own
                items += map(self._completed, made)
            except InexpressibleError as error:
                if not (in_attempt and items):
                    raise
                items.append(error)
        return tuple(items)

    def _completed(self, item: Item) -> Item:
        """With what holds for any request, however its step was translated."""
        if not isinstance(item, Exchange):
            return item
        action = item.step.action
        if isinstance(action, actions.OnInterpreter | actions.Open) and action.thread:
            item.request["thread"] = action.thread
        for check in item.checks if self._excuses and not item.invariant else ():
            if check.step in self._excuses:
                return replace(item, excuse=self._excuses[check.step])
        return item

    def _step(self, step: Step, later: Iterator[Step], in_attempt: bool) -> Sequence[Item]:
        match action := step.action:
            case actions.Write() | actions.Invoke() | actions.Read() if self._lowering:
                return self._lowering.lower(step, action, later, in_attempt)
            case actions.Attempt() | actions.Repeat() | actions.Leak():
                return [self._block(step, action, in_attempt)]
            case actions.Threads() | actions.Cost():
                return [self._block(step, action, in_attempt)]
            case actions.Overlap():
                return [self._overlapping(step)]
            case actions.Together():
                return [self._lanes(step, action)]
            case actions.Dispose():
                return self._dispose(step, action)
            case actions.Overwrite():
                return [self._files.overwrite(step, action)]
            case actions.Open():
                return self._open(step, action)
            case _:
                if self._lowering and isinstance(action, actions.Resize):
                    self._lowering.forget(action.on)
                return self._request(step, action)

    def _request(self, step: Step, action: actions.Request) -> Sequence[Item]:
        if action.verb in self._ops:
            return [self._translator.exchange(step, action)]
        if isinstance(action, actions.Allocate) and must_succeed(step.expect):
            return []
        raise InexpressibleError(f"the binding has no {step.verb} call", step)

    def _open(self, step: Step, action: actions.Open) -> Sequence[Item]:
        if lacked := self._translator.options_of(action).lacked_by(self._driver):
            raise InexpressibleError(f"the binding has no {lacked}", step, "no-kernels")
        if self._lowering:
            self._lowering.forget(action.name)
        check_delegate(step, action, self._translator.options_of(action), self._driver)
        self._translator.opened_from[action.name], changes = self._files.prepare(step, action)
        return [*changes, *self._request(step, action)]

    def _block(self, step: Step, action: actions.Sequential, in_attempt: bool) -> Block:
        is_attempt = isinstance(action, actions.Attempt)
        with self._lowering.attempt() if self._lowering and is_attempt else nullcontext():
            items = self._items(step.steps, in_attempt=in_attempt or is_attempt)
        verbs = {inner.verb for inner in walk(step.steps)}
        # With implicit allocation, what allocate would refuse shows only at the next invoke.
        allocate_is_lost = "allocate" in verbs - self._ops and not verbs & {"invoke", "run"}
        if not items or (allocate_is_lost and not must_succeed(step.expect)):
            items += (InexpressibleError("the binding has no allocate call", step),)
        return Block(step, action, items)

    def _lanes(self, step: Step, action: actions.Together) -> Lanes:
        lanes: dict[str, list[Exchange]] = {}
        for item in self._items(step.steps, in_attempt=False):
            assert isinstance(item, Exchange)
            lanes.setdefault(item.request["on"], []).append(item)
        return Lanes(step, tuple(tuple(lane) * action.times for lane in lanes.values()))

    def _overlapping(self, step: Step) -> Overlapping:
        if "overlap" not in self._ops:
            raise InexpressibleError("the binding has no asynchronous run", step)
        runs = []
        for inner in step.steps:
            assert isinstance(inner.action, actions.Run)
            own = [self._translator.exchange(inner, inner.action)]
            made = self._asides.around(inner, own) if self._asides else own
            runs += [each for each in map(self._completed, made) if isinstance(each, Exchange)]
        return Overlapping(step, tuple(runs))

    def _dispose(self, step: Step, action: actions.Dispose) -> Sequence[Item]:
        requests = [{"op": "close"}, {"op": "release", "what": "interpreter"}]
        offered = [request for request in requests if request["op"] in self._ops]
        if not offered:
            raise InexpressibleError("the driver can neither close nor release", step)
        return [Exchange({**request, "on": action.on}, (Check(step),)) for request in offered]
