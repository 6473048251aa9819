"""The tables of docs/appendix/operators.md. As a module, it rewrites them in the file given."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from conformance.numerics.evaluator.uncovered import UNCOVERED
from conformance.numerics.evaluator.unsettled import Unsettled
from conformance.numerics.recipes import RECIPES
from conformance.numerics.recipes.forms import FORMS


def with_tables(page: str) -> str:
    for name, table in (
        ("covered", _covered()),
        ("uncovered", _uncovered()),
        ("unsettled", _unsettled()),
    ):
        start, end = f"<!-- {name} -->\n", f"<!-- end of {name} -->"
        page = re.sub(f"{start}.*{end}", start + table + end, page, flags=re.DOTALL)
    return page


def _covered() -> str:
    """Operators that have the same forms share a row."""
    alike = defaultdict(list)
    for operator in sorted({operator for operator, _ in RECIPES}):
        alike[tuple("✓" if (operator, form) in RECIPES else "" for form in FORMS)].append(operator)
    rows = ([", ".join(operators), *marks] for marks, operators in alike.items())
    return _table(["operators", *FORMS], rows)


def _uncovered() -> str:
    alike = defaultdict(list)
    for operator, reason in UNCOVERED.items():
        alike[reason].append(operator)
    rows = ([", ".join(names), f"{why[0].upper()}{why[1:]}."] for why, names in alike.items())
    return _table(["operators", "reason for each"], rows)


def _unsettled() -> str:
    rows = ([f"{each.cause[0].upper()}{each.cause[1:]}.", each.where] for each in Unsettled)
    return _table(["cause", "where"], rows)


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (heading, ["---"] * len(heading), *rows))


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(with_tables(path.read_text(encoding="utf-8")), encoding="utf-8")
