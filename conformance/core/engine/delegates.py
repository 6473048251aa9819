"""The external delegate of an `open`: the user's, or the probe of the bundled cases."""

from conformance.core.engine.verdict import Decided, InexpressibleError, Mismatch
from conformance.core.errors import SetupError
from conformance.core.known.platforms import this_platform
from conformance.core.protocol.replies import Handshake
from conformance.core.protocol.requests import Message
from conformance.core.run_options import Delegate, RunOptions
from conformance.core.spec import Step, actions


def check_delegate(
    step: Step, action: actions.Open, options: RunOptions, driver: Handshake
) -> None:
    if action.delegate and options.delegate is None:
        # To run it on the CPU would pass a finding off as cured.
        raise Decided("error", step, Mismatch("not-run", "this case needs --delegate LIBRARY"))
    if action.probe is None or options.delegate is None:
        return
    if driver.remote or driver.platform not in (None, this_platform()):
        raise InexpressibleError(
            "the probe delegate is built only for this machine", step, "system"
        )
    try:
        library_of(options.delegate)
    except SetupError as error:
        cause = f"the probe delegate cannot be built: {error}"
        raise InexpressibleError(cause, step, "system") from None


def library_of(delegate: Delegate) -> str:
    if delegate.is_users:
        return delegate.library
    from conformance.backends.probe_delegate import probe_library

    if isinstance(library := probe_library(), SetupError):
        raise library
    return str(library)


def delegate_keys(action: actions.Open, options: RunOptions) -> Message:
    if not (delegate := options.delegate):
        return {}
    keys: Message = {"library": library_of(delegate), "options": dict(delegate.options)}
    shared = {"share_delegate": action.share_delegate} if action.share_delegate else {}
    return {"delegate": keys | ({"show_plan": True} if delegate.is_users else {}), **shared}
