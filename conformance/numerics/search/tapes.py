"""Shrinking a tape of choices, on which a smaller byte chooses something simpler."""

from collections.abc import Callable

_ROUNDS = 3


def shrunk(tape: bytes, fails: Callable[[bytes], bool]) -> bytes:
    """A tape of the same length that still fails, with bytes as low as were found."""
    best = tape

    def keeps(start: int, replacement: bytes) -> bool:
        nonlocal best
        tried = best[:start] + replacement + best[start + len(replacement) :]
        if tried != best and not fails(tried):
            return False
        best = tried
        return True

    def clear(start: int, end: int) -> None:
        if not keeps(start, bytes(end - start)) and end - start > 1:
            clear(start, middle := (start + end) // 2)
            clear(middle, end)

    for _ in range(_ROUNDS):
        before = best
        clear(0, len(tape))
        for position in range(len(tape)):
            # Most choices are among a few, so finer steps would only repeat examples.
            for lower in range(32, best[position] - 15, 32):
                if keeps(position, bytes([lower])):
                    break
        if best == before:
            break
    return best
