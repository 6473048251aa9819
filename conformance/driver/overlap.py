"""Asynchronous runs, all begun before any is waited for. asyncio is slow to import."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any

from conformance.driver.adapter import RefusedError, binding_call


def complete_all(starts: Sequence[Callable[[], Any]]) -> list[Any]:
    """For each start, what its future or awaitable gave, or else the binding's RefusedError."""

    async def begin_and_wait() -> list[Any]:
        begun = list(map(_begun, starts))
        return await asyncio.gather(*map(_completed, begun))

    return asyncio.run(begin_and_wait())


def _begun(start: Callable[[], Any]) -> Any:
    try:
        pending = start()
    except RefusedError as refusal:
        return refusal
    is_of_thread = isinstance(pending, Future)
    return asyncio.wrap_future(pending) if is_of_thread else asyncio.ensure_future(pending)


async def _completed(pending: Any) -> Any:
    if isinstance(pending, RefusedError):
        return pending
    try:
        with binding_call():
            return await pending
    except RefusedError as refusal:
        return refusal
    except asyncio.CancelledError:
        return RefusedError("the run was cancelled")
