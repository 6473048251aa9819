"""One display for a long job: a bar on a terminal, and elsewhere a line now and then."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

_SECONDS_BETWEEN_LINES = 60

Update = Callable[[float, str], None]
"""Takes the share of the job that is done, and words for its state."""


@contextmanager
def progress(seconds: float | None = None, *, quiet: bool = False) -> Iterator[Update]:
    """`seconds` is the time budget. With `quiet` there is no bar, as other text shares stderr."""
    console = Console(stderr=True, soft_wrap=True, markup=False, highlight=False)
    columns = BarColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    bar = Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal or quiet
    )
    task = bar.add_task("", total=1)
    started = last_line = time.monotonic()

    def update(done: float, state: str) -> None:
        nonlocal last_line
        now = time.monotonic()
        done = min(1, max(done, (now - started) / seconds if seconds else 0))
        bar.update(task, completed=done, description=state)
        if bar.disable and now - last_line >= _SECONDS_BETWEEN_LINES:
            last_line = now
            console.print(f"{done:.0%}: {state}")

    if bar.disable:
        yield update
    else:
        with bar:
            yield update
