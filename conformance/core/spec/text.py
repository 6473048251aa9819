"""Plain values as YAML 1.2 text, one step to a line, as a person would write them."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import PurePath
from typing import Any

import numpy as np
import yaml

from conformance.core.spec.yaml_tree import plain_scalar

FORMAT_VERSION = 1

_UNQUOTED = re.compile(r"[A-Za-z_]([\w./@ -]*[\w.])?", re.ASCII)
_BRIEF_ITEMS = 16
_BRIEF_CHARACTERS = 120


def flow_text(value: Any, *, brief: bool = False) -> str:
    """One line. `brief` shortens long lists and texts, and so is only for showing."""
    if type(value) is int:
        return str(value)
    if isinstance(value, str):
        too_long = brief and len(value) > _BRIEF_CHARACTERS
        return _quoted(value[:_BRIEF_CHARACTERS] + "..." if too_long else value)
    if isinstance(value, PurePath):
        return _quoted(value.as_posix())
    if isinstance(value, Mapping):
        pairs = (f"{flow_text(key)}: {flow_text(item, brief=brief)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list | tuple):
        shown = value[:_BRIEF_ITEMS] if brief else value
        rest = f", ... {len(value) - len(shown)} more" if len(shown) < len(value) else ""
        return f"[{', '.join(flow_text(item, brief=brief) for item in shown)}{rest}]"
    if isinstance(value, float) and not math.isfinite(value):
        return repr(value).replace("inf", ".inf").replace("nan", ".nan")
    return "null" if value is None else repr(value).lower()


@lru_cache(maxsize=1024)
def _quoted(text: str) -> str:
    if _UNQUOTED.fullmatch(text) and isinstance(plain_scalar(text), str):
        return text
    quoted: str = yaml.safe_dump(text, default_style='"', allow_unicode=True, width=math.inf)
    return quoted.rstrip()


def spec_text(cases: Sequence[Mapping[str, Any]], comment: str = "") -> str:
    """A whole spec file, from cases as plain values."""
    lines = [*comment_lines(comment), f"version: {FORMAT_VERSION}", "cases:"]
    for case in cases:
        lines += _indented(_item(case), "  ")
    return "\n".join(lines) + "\n"


def comment_lines(comment: str) -> list[str]:
    printable = ("".join(filter(str.isprintable, line)) for line in comment.splitlines())
    return [f"# {line}".rstrip() for line in printable]


def _item(mapping: Mapping[str, Any]) -> Iterator[str]:
    for number, line in enumerate(_block(mapping)):
        yield f"{'  ' if number else '- '}{line}"


def _block(mapping: Mapping[str, Any]) -> Iterator[str]:
    for key, value in mapping.items():
        if key in ("steps", "attempt"):
            yield f"{key}:"
            for step in value:
                yield from (
                    _indented(_item(step), "  ") if isinstance(step, Mapping) else [f"  - {step}"]
                )
        elif key in ("repeat", "leak", "together"):
            yield f"{key}:"
            yield from _indented(_block(value), "  ")
        else:
            yield f"{key}: {flow_text(value)}"


def _indented(lines: Iterator[str], indent: str) -> list[str]:
    return [indent + line for line in lines]


def literal(element: Any) -> Any:
    """An array's element as a spec writes it."""
    if isinstance(element, bytes):
        try:
            text = element.decode()
        except UnicodeDecodeError:
            return {"hex": element.hex()}
        return text if text.isprintable() else {"hex": element.hex()}
    if element.dtype.kind in "biu":
        return element.item()
    if element.dtype.kind == "c":
        return str(element).strip("()")
    # The shortest decimal that gives the same element, where float() would show 17 digits.
    return float(str(element)) if element.dtype in (np.float16, np.float32) else float(element)
