"""A case to the plan for one driver and route."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from conformance.engine.lowering import RunLowering
from conformance.engine.plan import Block, Check, Exchange, InexpressibleError, Item
from conformance.engine.requests import Translator
from conformance.protocol.replies import Handshake
from conformance.spec import Case, Step
from conformance.spec.case import walk
from conformance.spec.expectations import must_succeed
from conformance.spec.verbs import BLOCKS
from conformance.versions import in_range
from conformance.vocabulary import RULED_OUT_BY_FEATURE, Kernels, Route

_ALWAYS_ANSWERED = ("collect", "recall", "scribble")


class Planner:
    """For one run of one case, which may come in parts."""

    def __init__(
        self, driver: Handshake, route: Route, scratch: Path, kernels: Kernels | None
    ) -> None:
        translator = Translator(route, scratch, kernels)
        self.ops = {*driver.ops, *_ALWAYS_ANSWERED}
        self.driver, self.translator = driver, translator
        only_run = "run" in self.ops and "invoke" not in self.ops
        self.lowering = RunLowering(translator) if only_run else None

    def plan(self, case: Case) -> tuple[Item, ...]:
        """Raises InexpressibleError where the driver's handshake already rules the case out."""
        heading, driver, route = case.heading, self.driver, self.translator.route
        if route not in driver.routes:
            routes = ", ".join(case.allowed_routes())
            raise InexpressibleError(f"the binding has none of the routes {routes}")
        features = driver.features_on(route)
        if lacking := [feature for feature in heading.requires if feature not in features]:
            raise InexpressibleError(f"the binding does not declare {lacking[0]}")
        if excluded := [feature for feature in heading.unless if feature in features]:
            raise InexpressibleError(f"{RULED_OUT_BY_FEATURE} {excluded[0]}")
        if not in_range(driver.runtime_version, heading.runtime):
            raise InexpressibleError(f"the case needs TFLite {heading.runtime}")
        return self.items(case.steps, False)

    def items(self, steps: Sequence[Step], in_attempt: bool) -> tuple[Item, ...]:
        items: list[Item] = []
        for position, step in enumerate(steps):
            try:
                items += self.step(step, steps[position + 1 :] if self.lowering else (), in_attempt)
            except InexpressibleError as error:
                if not (in_attempt and items):
                    raise
                items.append(error)
        return tuple(items)

    def step(self, step: Step, later: Sequence[Step], in_attempt: bool) -> Sequence[Item]:
        verb, lowering = step.verb, self.lowering
        if verb in BLOCKS:
            return [self.block(step, in_attempt)]
        if (
            verb == "open"
            and not self.driver.reference_kernels
            and (step.action.chosen_kernels or self.translator.kernels) == "reference"
        ):
            raise InexpressibleError("the binding has no reference kernels", step)
        if verb == "dispose":
            return self.dispose(step)
        if verb == "overwrite":
            return [self.translator.files.overwrite(step.action)]
        if lowering and verb in ("write", "invoke", "read"):
            return lowering.lower(step, later, in_attempt)
        if lowering and verb in ("open", "resize"):
            lowering.forget(step.action.name if verb == "open" else step.action.on)
        if verb in self.ops:
            changes = self.translator.files.prepare(step) if verb == "open" else []
            return [*changes, self.translator.exchange(step)]
        if verb == "allocate" and must_succeed(step.expect):
            return []
        raise InexpressibleError(f"the binding has no {verb} call", step)

    def block(self, step: Step, in_attempt: bool) -> Block:
        is_attempt = step.verb == "attempt"
        with self.lowering.attempt() if self.lowering and is_attempt else nullcontext():
            items = self.items(step.steps, in_attempt or is_attempt)
        verbs = {inner.verb for inner in walk(step.steps)}
        # With implicit allocation, what allocate would refuse shows only at the next invoke.
        allocate_is_lost = "allocate" in verbs - self.ops and not verbs & {"invoke", "run"}
        if not items or (allocate_is_lost and not must_succeed(step.expect)):
            items += (InexpressibleError("the binding has no allocate call", step),)
        return Block(step, items)

    def dispose(self, step: Step) -> Sequence[Item]:
        requests = [{"op": "close"}, {"op": "release", "what": "interpreter"}]
        offered = [request for request in requests if request["op"] in self.ops]
        if not offered:
            raise InexpressibleError("the driver can neither close nor release", step)
        return [Exchange({**request, "on": step.action.on}, (Check(step),)) for request in offered]
