"""Messages without the parts that change by themselves."""

import re

_FOLDERS = re.compile(r"(?<![\w.~+@=-])(?:[A-Za-z]:)?(?:[\w.~+@=-]*[/\\])+(?=[\w.~+@=-])")
_SCRATCH = re.compile(r"\b(tflite-conformance-|tmp)\w{8}\b")
_SOURCE_LINE = re.compile(r"(\.(?:cc|c|h|py|go|java|cs|js)):\d+")
_ADDRESS = re.compile(r"\b0x[0-9a-fA-F]{6,}|(?<=\w@)[0-9a-f]{5,}\b")


def steady(message: str) -> str:
    """One line, with no folders, temporary names, source line numbers or addresses."""
    text = _FOLDERS.sub("", " ".join(message.split()))
    return _ADDRESS.sub("ADDRESS", _SOURCE_LINE.sub(r"\1", _SCRATCH.sub("TEMPORARY", text)))


def template(message: str) -> str:
    """What the messages of one place in a binding have in common."""
    return re.sub(r"'[^']*'|\"[^\"]*\"|\[[^\]]*\]|(?<![\w.])-?\d+", "_", steady(message))
