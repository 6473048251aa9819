"""The schema of the installed ai-edge-litert, learnt by calling its generated code."""

import inspect
import re

from ai_edge_litert import schema_py_generated as generated

CLASSES = {name: each for name, each in vars(generated).items() if inspect.isclass(each)}


class _Recorder:
    """Stands in for a builder, and keeps the last call."""

    def __getattr__(self, method):
        return lambda *arguments: setattr(self, "call", (method, *arguments))


def enumerations():
    """The members of each enumeration and union, by number."""
    return {
        name: {number: member for member, number in vars(each).items() if member[0] != "_"}
        for name, each in CLASSES.items()
        if not any(map(callable, vars(each).values()))
    }


def tables():
    """Each field of each table, as its slot, type and default."""
    return {name: dict(_fields(name)) for name in CLASSES if f"{name}Start" in vars(generated)}


def _fields(table):
    for function, add in vars(generated).items():
        if function.startswith(f"{table}Add"):
            accessor = function.removeprefix(f"{table}Add")
            add(recorder := _Recorder(), 0)
            method, slot, _, default = recorder.call
            kind = method.removeprefix("Prepend").removesuffix("Slot").lower()
            if kind == "uoffsettrelative":
                kind, default = _pointed_to(CLASSES[table], accessor), None
            name = re.sub(r"(?<=.)(?=[A-Z])|(?<=Options)(?=2)", "_", accessor).lower()
            yield name, (slot, kind, default)


def _pointed_to(table, accessor):
    source = inspect.getsource(getattr(table, accessor))
    if ".Union(" in source:
        return "union"
    if ".String(" in source:
        kind = "string"
    elif made := re.search(r"obj = (\w+)\(\)", source):
        kind = made[1]
    else:
        kind = re.search(r"\.(\w+)Flags, a \+", source)[1].lower()
    return f"[{kind}]" if hasattr(table, f"{accessor}Length") else kind
