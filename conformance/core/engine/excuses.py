"""Which steps of a case a binding or its runtime may refuse without being at fault."""

from typing_extensions import assert_never

from conformance.core.engine.verdict import Mismatch
from conformance.core.protocol.declarations import Limit
from conformance.core.protocol.replies import Handshake
from conformance.core.spec import Case, Step, actions
from conformance.core.spec.usage import Usage, usages
from conformance.core.vocabulary import Misuse, Route

_PREPARES_OR_RUNS = (
    actions.Open | actions.Resize | actions.Allocate | actions.Invoke | actions.Run | actions.Call
)
_LETS_GO = actions.Close | actions.Dispose | actions.Release


def excuses(case: Case, driver: Handshake) -> dict[Step, Mismatch]:
    """For each such step, why its refusal makes the case unsupported."""
    if not (driver.limits or case.heading.optional):
        return {}
    found = {}
    for step, usage in usages(case, with_tensors=True).items():
        limit = next((limit for limit in driver.limits if _bears_on(limit, usage)), None)
        if limit and not isinstance(step.action, _LETS_GO):
            message = f"the binding documents a limit: {_in_words(limit)}"
            found[step] = Mismatch("limit", message, subject=limit.what, documented=limit.source)
        elif case.heading.optional and isinstance(step.action, _PREPARES_OR_RUNS):
            found[step] = Mismatch("runtime-lacks", "the runtime does not take this model")
    return found


def impossible_step(case: Case, driver: Handshake, route: Route) -> tuple[Step, Mismatch] | None:
    sources: dict[Misuse, str] = {each.misuse: each.source for each in driver.impossible}
    starts_allocated = "allocates-at-open" in driver.features_on(route)
    for step, usage in usages(case).items() if sources or starts_allocated else ():
        for misuse in usage.misuses:
            is_too_early = misuse == "before-allocate" and usage.state == "opened"
            if misuse in sources or (is_too_early and starts_allocated):
                message = f"no program can commit this misuse: {misuse}"
                source = sources.get(misuse)
                return step, Mismatch("impossible", message, subject=misuse, documented=source)
    return None


def _bears_on(limit: Limit, usage: Usage) -> bool:
    model = usage.model
    if not (model and model.tensors):
        return False
    shapes = [tensor.shape for tensor in usage.tensors if tensor.shape is not None]
    match limit.what:
        case "element-types":
            return any(tensor.dtype in limit.types for tensor in usage.tensors)
        case "inner-element-types":
            return any(tensor.dtype in limit.types for tensor in model.tensors)
        case "variable-tensors":
            return model.stateful
        case "no-inputs":
            return not model.inputs
        case "empty-tensors":
            return any(0 in shape for shape in shapes)
        case "scalars":
            return () in shapes
        case "rank":
            return any(len(shape) > (limit.rank or 0) for shape in shapes)
        case "operators":
            # Only a trial of the model can tell: see `subsets`.
            return False
        case _:
            assert_never(limit.what)


def _in_words(limit: Limit) -> str:
    if limit.what == "rank":
        return f"at most {limit.rank} dimensions"
    if limit.types:
        return f"no {', '.join(limit.types)}"
    if limit.what == "no-inputs":
        return "no model without inputs"
    return f"no {limit.what.replace('-', ' ')}"
