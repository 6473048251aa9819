"""Choosing cases by `--case` and `-k`, as `run` does through pytest."""

from collections.abc import Collection

from _pytest.mark.expression import Expression

from conformance.core.errors import ConformanceError
from conformance.core.spec import Case


class Selection:
    def __init__(self, case_ids: Collection[str] = (), keyword: str | None = None) -> None:
        self._case_ids = case_ids
        try:
            self._expression = Expression.compile(keyword) if keyword else None
        except Exception:  # Its class differs among pytest's releases.
            raise ConformanceError(f"-k {keyword!r} cannot be parsed") from None

    def wants(self, case: Case, route: str, backend: str) -> bool:
        name = f"{case.id}[{route}-{backend}]"
        return self._matches(name, case.path.name, case.level, "conformance")

    def wants_id(self, case_id: str) -> bool:
        return (case_id in self._case_ids or not self._case_ids) and self._matches(case_id)

    def _matches(self, *names: str) -> bool:
        def is_in_a_name(word: str, /, **_: object) -> bool:
            return any(word.lower() in name.lower() for name in names)

        return self._expression is None or self._expression.evaluate(is_in_a_name)
