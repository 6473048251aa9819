"""Where cosmic-ray's operators apply, and seeded samples of those places."""

import difflib
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.operators.provider import OperatorProvider

from faults.mutants.subjects import Subject

SAMPLES = ("read", "fresh")
"""Every mutant belongs to one. The suite was improved on the survivors of the first."""

_PROVIDER = OperatorProvider()
# The others must be told a variable's name.
_OPERATORS = {name: _PROVIDER[name]() for name in _PROVIDER if not _PROVIDER[name].arguments()}
_ONLY_FOR = {"ReplaceBinaryOperator": "operator", "ReplaceComparisonOperator": "comparison"}
_NEVER_MUTATED = ("name", "string", "newline", "trailer", "simple_stmt", "atom_expr")


@dataclass(frozen=True)
class Mutant:
    id: str
    """It outlasts changes to other lines."""
    subject: Subject
    file: str
    original: str
    operator: str
    occurrence: int
    lines: range | None
    """A case must run one of these to be affected. None is for code that runs on import."""

    @cached_property
    def source(self) -> str:
        return str(mutate_code(self.original, _OPERATORS[self.operator], self.occurrence))

    @cached_property
    def change(self) -> str:
        diff = difflib.unified_diff(self.original.splitlines(), self.source.splitlines(), n=0)
        lines = (line for line in list(diff)[2:] if line[0] != "@" and line[1:].strip())
        return "\n".join(f"{line[0]} {line[1:].strip()}" for line in lines)


def mutants_of(subject: Subject, file: str, source: str) -> Iterator[Mutant]:
    """One for each place. Else the eleven ways to replace a `+` would make up most of the score."""
    lines, occurrences = source.splitlines(), Counter[str]()
    places = defaultdict(list)
    for node in ast_nodes(get_ast(source)):
        if node.type in _NEVER_MUTATED or getattr(node, "value", "?") in "()[].,:=":
            continue
        for name, operator in _operators_for(node.type):
            for start, _ in operator.mutation_positions(node):
                if not _is_annotation(node):
                    places[start, type(operator).__module__].append((name, occurrences[name], node))
                occurrences[name] += 1
    repeats = Counter[str]()
    for ((line, column), family), ways in sorted(places.items()):
        function = ways[0][2].search_ancestor("funcdef")
        where = f"{file.removesuffix('.py')}/{function.name.value if function else 'module'}"
        text = f"{where} {lines[line - 1].strip()} {len(lines[line - 1]) - column} {family}"
        repeats[text] += 1
        key = _hash(f"{text} {repeats[text]}")
        name, occurrence, node = min(ways, key=lambda way: _hash(key + way[0]))
        yield Mutant(f"{where}/{key[:6]}", subject, file, source, name, occurrence, _reach(node))


@cache
def _operators_for(kind: str) -> list[tuple[str, Any]]:
    """To ask each of some 200 about every node would take ten times as long."""
    return [
        (name, operator)
        for name, operator in _OPERATORS.items()
        if all(kind == only for start, only in _ONLY_FOR.items() if name.startswith(start))
    ]


def in_sample(mutants: Iterable[Mutant], sample: str, seed: int) -> list[Mutant]:
    """In the order in which they are drawn."""
    own = (each for each in mutants if SAMPLES[int(_hash(each.id), 16) % len(SAMPLES)] == sample)
    return sorted(own, key=lambda each: _hash(f"{seed} {each.id}"))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _is_annotation(node: Any) -> bool:
    while parent := node.parent:
        before = node.get_previous_sibling()
        if before == "->" or (before == ":" and parent.type in ("tfpdef", "annassign")):
            return True
        node = parent
    return False


def _reach(node: Any) -> range | None:
    """The lines of its statement, or for a decorator or a default, of its function's body."""
    statement = node
    while statement.parent.type not in ("suite", "file_input"):
        statement = statement.parent
    definition = statement.children[-1] if statement.type == "decorated" else statement
    if definition.type == "funcdef":
        return range(definition.children[-1].start_pos[0] + 1, definition.end_pos[0])
    if not node.search_ancestor("funcdef"):
        return None
    if statement.type == "simple_stmt" or statement is node:
        return range(statement.start_pos[0], statement.end_pos[0])
    # In the head of a block, such as the condition of an `elif`.
    while node.parent is not statement:
        node = node.parent
    return range(node.start_pos[0], node.end_pos[0] + 1)
