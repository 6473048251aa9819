"""The exit status of every command."""

from enum import IntEnum


class Exit(IntEnum):
    RIGHT = 0
    WRONG = 1
    SET_UP = 2
    """The call, a file or the set-up is wrong. That is no fault of what is tested."""
    UNCHECKED = 3
    INTERRUPTED = 130


def exit_status(
    *, wrong: bool, unchecked: bool = False, set_up_failed: bool = False, interrupted: bool = False
) -> Exit:
    if interrupted:
        return Exit.INTERRUPTED
    if set_up_failed:
        return Exit.SET_UP
    if wrong:
        return Exit.WRONG
    return Exit.UNCHECKED if unchecked else Exit.RIGHT
