"""Giving a program just those helpers and imports that its code uses."""

import re
from importlib.resources import files

_QUOTED_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(?:#|//).*""")


def identifiers(code: str) -> set[str]:
    """The names that code uses, leaving out members, texts and comments."""
    return set(re.findall(r"(?<![\w.])[A-Za-z_]\w*", _QUOTED_OR_COMMENT.sub("", code)))


def helpers_for(code: str, package: str, file_name: str) -> list[str]:
    """What the code needs of a file in the package's `helpers/`, in that file's order."""
    text = files(package).joinpath("helpers", file_name).read_text("utf-8")
    definitions = {
        found[1]: block.strip()
        for block in re.split(r"\n\n+(?=\S)", text)
        if (
            found := re.search(r"^(?:def |func |fn |var |(?=\w+\b.* = ))(\w+)", block, re.MULTILINE)
        )
    }
    needed: set[str] = set()
    while more := (identifiers(code) & definitions.keys()) - needed:
        needed |= more
        code = "\n".join(definitions[name] for name in more)
    return [block for name, block in definitions.items() if name in needed]
