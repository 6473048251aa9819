"""A case to the plan for one driver and route."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from conformance.engine.excuses import excuses, impossible_step
from conformance.engine.lowering import RunLowering
from conformance.engine.model_files import check_hashes
from conformance.engine.plan import Block, Check, Exchange, Item
from conformance.engine.requests import Translator
from conformance.engine.verdict import Decided, InexpressibleError, Mismatch
from conformance.protocol.replies import Handshake
from conformance.protocol.requests import ALWAYS_ANSWERED
from conformance.spec import Case, Step, actions
from conformance.spec.case import walk
from conformance.spec.expectations import must_succeed
from conformance.versions import in_range
from conformance.vocabulary import Kernels, Route


class Planner:
    """For one run of one case, which may come in parts."""

    def __init__(
        self, driver: Handshake, route: Route, scratch: Path, kernels: Kernels | None
    ) -> None:
        self._driver = driver
        self._ops = {*driver.ops, *ALWAYS_ANSWERED}
        self._translator = Translator(route, scratch, kernels)
        only_run = "run" in self._ops and "invoke" not in self._ops
        self._lowering = RunLowering(self._translator) if only_run else None
        self._excuses: dict[Step, Mismatch] = {}

    def plan(self, case: Case) -> tuple[Item, ...]:
        """Raises Decided where the case is settled without asking the driver."""
        check_hashes(case)
        self._check_applies(case)
        if not case.built:
            if impossible := impossible_step(case, self._driver):
                raise Decided("unsupported", *impossible)
            self._excuses = excuses(case, self._driver)
        return self._items(case.steps, in_attempt=False)

    def _check_applies(self, case: Case) -> None:
        heading, driver, route = case.heading, self._driver, self._translator.route
        if route not in driver.routes:
            cause = f"the binding has none of the routes {', '.join(case.allowed_routes())}"
            raise InexpressibleError(cause, code="no-route")
        features = driver.features_on(route)
        for feature in heading.requires:
            if feature not in features:
                cause = f"the binding does not declare {feature}"
                raise InexpressibleError(cause, code="lacks-feature", subject=feature)
        for feature in heading.unless:
            if feature in features:
                cause = f"the binding declares {feature}"
                raise InexpressibleError(cause, code="has-feature", subject=feature)
        if not in_range(driver.runtime_version, heading.runtime):
            cause = f"the case needs TFLite {heading.runtime}"
            raise InexpressibleError(cause, code="runtime-version")

    def _items(self, steps: Sequence[Step], *, in_attempt: bool) -> tuple[Item, ...]:
        items: list[Item] = []
        for position, step in enumerate(steps):
            later = map(steps.__getitem__, range(position + 1, len(steps)))
            try:
                items += map(self._with_excuse, self._step(step, later, in_attempt))
            except InexpressibleError as error:
                if not (in_attempt and items):
                    raise
                items.append(error)
        return tuple(items)

    def _with_excuse(self, item: Item) -> Item:
        if self._excuses and isinstance(item, Exchange):
            for check in item.checks:
                if check.step in self._excuses:
                    return replace(item, excuse=self._excuses[check.step])
        return item

    def _step(self, step: Step, later: Iterator[Step], in_attempt: bool) -> Sequence[Item]:
        match action := step.action:
            case actions.Write() | actions.Invoke() | actions.Read() if self._lowering:
                return self._lowering.lower(step, action, later, in_attempt)
            case actions.Attempt() | actions.Repeat() | actions.Leak():
                return [self._block(step, action, in_attempt)]
            case actions.Dispose():
                return self._dispose(step, action)
            case actions.Overwrite():
                return [self._translator.files.overwrite(action)]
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
        if (
            self._translator.kernels_of(action) == "reference"
            and not self._driver.reference_kernels
        ):
            raise InexpressibleError("the binding has no reference kernels", step, "no-kernels")
        if self._lowering:
            self._lowering.forget(action.name)
        return [*self._translator.files.prepare(step, action), *self._request(step, action)]

    def _block(self, step: Step, action: actions.Block, in_attempt: bool) -> Block:
        is_attempt = isinstance(action, actions.Attempt)
        with self._lowering.attempt() if self._lowering and is_attempt else nullcontext():
            items = self._items(step.steps, in_attempt=in_attempt or is_attempt)
        verbs = {inner.verb for inner in walk(step.steps)}
        # With implicit allocation, what allocate would refuse shows only at the next invoke.
        allocate_is_lost = "allocate" in verbs - self._ops and not verbs & {"invoke", "run"}
        if not items or (allocate_is_lost and not must_succeed(step.expect)):
            items += (InexpressibleError("the binding has no allocate call", step),)
        return Block(step, action, items)

    def _dispose(self, step: Step, action: actions.Dispose) -> Sequence[Item]:
        requests = [{"op": "close"}, {"op": "release", "what": "interpreter"}]
        offered = [request for request in requests if request["op"] in self._ops]
        if not offered:
            raise InexpressibleError("the driver can neither close nor release", step)
        return [Exchange({**request, "on": action.on}, (Check(step),)) for request in offered]
