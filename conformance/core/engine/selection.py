"""Choosing cases by `--case` and `-k`. An expression means what it does in pytest."""

import re
from collections import deque
from collections.abc import Callable, Collection

from conformance.core.errors import ConformanceError
from conformance.core.spec import Case

_Test = Callable[[list[str]], bool]
"""Of a thing's names, in lower case."""

_WORD = re.compile(r"[\w:+\-.\[\]\\/=]+")
_TOKEN = re.compile(rf"{_WORD.pattern}|\S")


class Selection:
    def __init__(self, case_ids: Collection[str] = (), keyword: str | None = None) -> None:
        self._case_ids, self._keyword = case_ids, keyword
        tokens = deque(_TOKEN.findall(keyword or ""))
        try:
            self._test: _Test = _any_of(tokens) if tokens else lambda names: True
            if tokens:
                raise ValueError
        except (ValueError, RecursionError):
            raise ConformanceError(f"-k {keyword!r} cannot be parsed") from None

    def __reduce__(self) -> tuple[object, ...]:
        """For a worker that is no fork. The test itself cannot be pickled."""
        return Selection, (self._case_ids, self._keyword)

    def wants(self, case: Case, route: str, backend: str) -> bool:
        name = f"{case.id}[{route}-{backend}]"
        return self._test([name.lower(), case.path.name.lower(), case.level, "conformance"])

    def wants_id(self, case_id: str) -> bool:
        return (case_id in self._case_ids or not self._case_ids) and self._test([case_id.lower()])


def _any_of(tokens: deque[str]) -> _Test:
    parts = [_all_of(tokens)]
    while _took(tokens, "or"):
        parts.append(_all_of(tokens))
    return lambda names: any(part(names) for part in parts)


def _all_of(tokens: deque[str]) -> _Test:
    parts = [_term(tokens)]
    while _took(tokens, "and"):
        parts.append(_term(tokens))
    return lambda names: all(part(names) for part in parts)


def _term(tokens: deque[str]) -> _Test:
    if _took(tokens, "not"):
        denied = _term(tokens)
        return lambda names: not denied(names)
    if _took(tokens, "("):
        inner = _any_of(tokens)
        if not _took(tokens, ")"):
            raise ValueError
        return inner
    if not tokens or tokens[0] in ("and", "or") or not _WORD.fullmatch(tokens[0]):
        raise ValueError
    word = tokens.popleft().lower()
    return lambda names: any(word in name for name in names)


def _took(tokens: deque[str], token: str) -> bool:
    return bool(tokens and tokens[0] == token and tokens.popleft())
