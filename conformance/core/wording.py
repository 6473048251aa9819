"""Messages as they are shown, and as they are compared."""

import re
from collections.abc import Sequence

_FOLDERS = re.compile(r"(?<![\w.~+@=-])(?:[A-Za-z]:)?(?:[\w.~+@=-]*[/\\])+(?=[\w.~+@=-])")
_SCRATCH = re.compile(r"\b(tflite-conformance-|tmp)\w{8}\b")
_SOURCE_LINE = re.compile(r"(\.(?:cc|c|h|py|go|java|cs|js)):\d+")
_ADDRESS = re.compile(r"\b0x[0-9a-fA-F]{6,}|(?<=\w@)[0-9a-f]{5,}\b")


def one_line(message: str | None) -> str:
    return " ".join((message or "").split())


def shortened(text: str, length: int) -> str:
    """It ends after a whole word, so that no path or URL is cut."""
    end = text.find(" ", length)
    return text if end < 0 else f"{text[:end]} ..."


def steady(message: str) -> str:
    """For comparing, never for showing: no folders, temporary names, line numbers or addresses."""
    text = _FOLDERS.sub("", one_line(message))
    return _ADDRESS.sub("ADDRESS", _SOURCE_LINE.sub(r"\1", _SCRATCH.sub("TEMPORARY", text)))


def template(message: str) -> str:
    """What the messages of one place in a binding have in common."""
    return re.sub(r"'[^']*'|\"[^\"]*\"|\[[^\]]*\]|(?<![\w.])-?\d+", "_", steady(message))


def some(names: Sequence[str], most: int = 8) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
