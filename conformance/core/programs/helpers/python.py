"""What a written program may need. It is given only the definitions that it uses."""

import base64
import gc
import mmap
import os
import sys
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np


def fault(step: int, what: str) -> None:
    sys.exit(f"FAULT at step {step}: {what}")


def check(step: int, holds: bool, *observed: Any) -> None:
    if not holds:
        fault(step, f"observed {', '.join(map(repr, observed))}")


def same(
    observed: Any, expected: Any, atol: Any = None, rtol: float = 0, around: Any = None
) -> bool:
    if (observed.dtype.name, observed.shape) != (expected.dtype.name, expected.shape):
        return False
    got, wanted = observed.ravel(), expected.ravel()
    alike = (got == wanted) | ((got != got) & (wanted != wanted))
    if atol is None:
        return bool(np.all(alike))
    centre = (wanted if around is None else around).astype(complex)
    with np.errstate(invalid="ignore", over="ignore"):
        error, allowed = abs(got.astype(complex) - centre), atol + rtol * abs(centre)
        if around is None and got.dtype.kind in "iu":
            # A float would lose the low bits of a 64-bit integer.
            error = abs(got.astype(object) - wanted.astype(object))
        elif around is not None and got.dtype.kind == "f":
            alike |= (abs(around) + allowed > np.finfo(got.dtype).max) & (got == around * np.inf)
        return bool(np.all(alike | np.isinf(atol) | (np.isfinite(centre) & (error <= allowed))))


def as_array(result: Any) -> Any:
    """Fixed-width strings become bytes objects, as the expected ones are."""
    array = np.asarray(result)
    return array.astype(object) if array.dtype.kind == "S" else array


def read(buffer: Any, dtype: str | None = None) -> Any:
    details = buffer.get_tensor_details()
    flat = buffer.read(int(np.prod(details["shape"])), dtype or details["dtype"])
    return np.reshape(flat, details["shape"])


def type_name(dtype: Any) -> str:
    is_text = np.dtype(dtype).kind in "OSU"
    return "string" if is_text else str(np.dtype(dtype).name).replace("_", "")


@contextmanager
def may_be_refused(step: int, *mentions: list[str]) -> Iterator[None]:
    """An exception ends the block. Its message must have a text from each list in `mentions`."""
    try:
        yield
    except Exception as error:
        message = f"{type(error).__name__}: {error}"
        for texts in mentions:
            if not any(text.casefold() in message.casefold() for text in texts):
                fault(step, f"the message has none of {texts}: {message}")


@contextmanager
def must_be_refused(step: int, *mentions: list[str]) -> Iterator[None]:
    with may_be_refused(step, *mentions):
        yield
        fault(step, "it was accepted")


def cycles_without_leak(step: int, cycles: int, allowed_bytes: float) -> Iterator[None]:
    """Five rounds of cycles. Caches level off, so only a leak grows in every round. Needs Linux."""
    usage = []
    for _ in range(5):
        yield from [None] * cycles
        gc.collect()
        resident = int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE
        counts = [len(list(Path("/proc/self", name).iterdir())) for name in ("fd", "task")]
        usage.append([resident, *counts])
    least = np.diff(usage, axis=0).min(axis=0) / cycles
    if any(least >= [allowed_bytes, 0.5, 0.5]):
        fault(step, "each cycle leaves {:.0f} bytes, {:.0f} files, {:.0f} threads".format(*least))


def collect() -> None:
    """Frees all garbage and overwrites free memory, so that a dangling pointer shows."""
    gc.collect()
    sizes = [2**power * quarters // 4 for power in range(4, 22) for quarters in (4, 5, 6, 7)]
    junk = [b"\xa5" * size for size in sizes for _ in range(8 if size < 2**15 else 1)]
    junk.clear()


def race(invoke: Callable[[], Any], close: Callable[[], Any]) -> None:
    def allowing_refusal(call: Callable[[], Any]) -> None:
        with suppress(Exception):
            call()

    thread = threading.Thread(target=allowing_refusal, args=[invoke])
    thread.start()
    time.sleep(0.002)
    allowing_refusal(close)
    thread.join()


def scribble(held: Any) -> None:
    if isinstance(held, list):
        for position, item in enumerate(held):
            if isinstance(item, list):
                scribble(item)
            else:
                held[position] = b"\xa5" if isinstance(item, bytes) else 0xA5
    elif not isinstance(held, np.ndarray):
        memoryview(held)[:] = b"\xa5" * len(held)
    elif held.dtype.hasobject:
        held[...] = b"\xa5"
    else:
        held[...] = np.frombuffer(b"\xa5" * held.itemsize, held.dtype)[0]


def vacant(name: str) -> Path:
    """The path, with nothing there. A runtime that mapped an earlier file keeps its content."""
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    if path.is_dir():
        path.rmdir()
    path.unlink(missing_ok=True)
    return path


def fill_with_junk(name: str) -> None:
    with Path(name).open("r+b") as file:
        file.write(b"\xa5" * os.fstat(file.fileno()).st_size)


def loaded(name: str) -> bytearray:
    return bytearray(Path(name).read_bytes())


def unpacked(text: str) -> bytearray:
    return bytearray(zlib.decompress(base64.b64decode(text)))


def strings_from(lines: bytearray) -> Any:
    return np.array([bytes.fromhex(line) for line in lines.decode().splitlines()], object)


GUARDS: list[Any] = []


def guarded(array: Any, offset: int = 64) -> Any:
    """The same elements inside a larger buffer, whose other bytes `check_guards` watches."""
    block = np.full(offset + array.nbytes + 64, 0xA5, np.uint8)
    GUARDS.extend([block[:offset], block[-64:]])
    inner = block[offset:-64].view(array.dtype).reshape(array.shape)
    inner[...] = array
    return inner


def check_guards(step: int) -> None:
    if any((guard != 0xA5).any() for guard in GUARDS):
        fault(step, "bytes outside the caller's buffer were overwritten")


def unaligned(array: Any) -> Any:
    memory = bytearray(1) + array.tobytes()
    return np.frombuffer(memory, array.dtype, offset=1).reshape(array.shape)


def strided(array: Any) -> Any:
    return np.repeat(array, 2)[::2].reshape(array.shape)


def backwards(array: Any) -> Any:
    """The same elements, with negative strides."""
    return array.ravel()[::-1].copy()[::-1].reshape(array.shape)


def readonly(array: Any) -> Any:
    array.flags.writeable = False
    return array


def ragged(rows: list[Any]) -> list[Any]:
    rows[0].append(rows[-1].pop())
    return rows


def unrewound(array: Any) -> mmap.mmap:
    stream = mmap.mmap(-1, array.nbytes)
    stream.write(array.tobytes())
    return stream
