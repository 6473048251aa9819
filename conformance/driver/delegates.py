"""Opening a model with an external delegate, for any adapter whose binding loads one."""

from collections.abc import Callable
from typing import Any

from conformance.driver.adapter import Opened, RefusedError, UnsupportedError, binding_call
from conformance.driver.witness import Witness


def open_with_delegate(
    request: dict[str, Any],
    make: Callable[[list[Any]], Opened],
    load: Callable[[str, dict[str, str]], Any],
    adopt: Callable[[Witness], Any] = lambda witness: witness,
) -> Opened:
    """`make` opens the model with a list of delegates, which `load` and `adopt` give."""
    asked = request.get("delegate")
    if asked is None:
        return make([])
    with binding_call():
        delegates = [request.get("shared_delegate") or load(asked["library"], asked["options"])]
    witness = Witness() if asked.get("show_plan") else None
    delegates += [adopt(witness)] if witness else []

    def opens(*, dynamic: bool) -> bool:
        try:
            make([adopt(Witness(dynamic=dynamic))])
        except RefusedError:
            return False
        return True

    try:
        opened = make(delegates)
    except RefusedError:
        # The runtime gives this reason only to its log.
        if witness and not opens(dynamic=False) and opens(dynamic=True):
            message = "the model has dynamic tensors, which a delegate need not take"
            raise UnsupportedError(message) from None
        raise
    opened.delegates, opened.witness = delegates, witness
    return opened
