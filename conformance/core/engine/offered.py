"""Whether a driver's handshake offers what a case needs. Each check raises InexpressibleError."""

from collections.abc import Iterator

from conformance.core.engine.verdict import InexpressibleError
from conformance.core.known.platforms import is_on, this_platform
from conformance.core.protocol.replies import Handshake
from conformance.core.spec import Case, actions
from conformance.core.spec.case import walk
from conformance.core.versions import in_range
from conformance.core.vocabulary import Extension, Route


def check_applies(case: Case, driver: Handshake, route: Route) -> None:
    heading = case.heading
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


def check_offered(case: Case, driver: Handshake, route: Route) -> None:
    """Drivers ignore keys that they do not know, so such a step would test something else."""
    for step in walk(case.steps):
        for extension in _extensions(step.action, remote=driver.remote):
            if extension not in driver.extensions:
                cause = f"the driver lacks the extension {extension}"
                raise InexpressibleError(cause, step, "no-extension", extension)
        match step.action:
            case actions.Read(dtype=str()) if "typed-results" not in driver.features_on(route):
                cause = "the binding does not declare typed-results"
                raise InexpressibleError(cause, step, "lacks-feature", "typed-results")
            case actions.Open(through="link-then-parent"):
                if is_on(driver.platform or this_platform(), "windows"):
                    cause = "this system takes '..' away before it follows a link"
                    raise InexpressibleError(cause, step, "system")


def _extensions(action: actions.Action, *, remote: bool) -> Iterator[Extension]:
    if isinstance(action, actions.OnInterpreter | actions.Open) and action.thread:
        yield "thread"
    if any(buffer.reuse for buffer in actions.buffers_of(action)):
        yield "reuse"
    match action:
        case actions.Open(through="relative"):
            yield "relative"
        case actions.Together():
            yield "together"
        case actions.Leak(exact=True):
            yield "allocations"
        case actions.Leak() | actions.Threads() if remote:
            yield "memory"
