"""Resource variables and hash tables.

No binding shows what a resource tensor holds. Here it holds a name, under which the context keeps
the resource.
"""

from typing import Any

import numpy as np

from conformance.core.elements import Array, string_array
from conformance.numerics.evaluator.call import Call, Value
from conformance.numerics.evaluator.movement import elements
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.truth import Uncovered, Undefined


def _handle(*name: object) -> Array:
    return string_array([repr(name).encode()], ())


def _name(call: Call) -> Any:
    return call[0].data.item()


@meaning("VAR_HANDLE", carry=Carry.OWN)
def variable(call: Call) -> Array:
    return _handle("variable", call.option("container") or "", call.option("shared_name") or "")


@meaning("ASSIGN_VARIABLE", carry=Carry.OWN)
def assign_variable(call: Call) -> list[Value]:
    call.context.resources[_name(call)] = call[1].value
    return []


@meaning("READ_VARIABLE", carry=Carry.OWN)
def read_variable(call: Call) -> Value:
    value: Value | None = call.context.resources.get(_name(call))
    if value is None:
        raise Uncovered("what the variable holds is not known")
    return value


@meaning("HASHTABLE", carry=Carry.OWN)
def table(call: Call) -> Array:
    return _handle("table", call.option("table_id"))


@meaning("HASHTABLE_IMPORT", carry=Carry.NEVER)
def table_import(call: Call) -> list[Value]:
    """A table is filled once. Of equal keys, the first counts."""
    pairs = list(zip(call[1].data.flat, call[2].data.flat, strict=True))
    call.context.resources.setdefault(_name(call), dict(reversed(pairs)))
    return []


@meaning("HASHTABLE_FIND", carry=Carry.NEVER)
def table_find(call: Call) -> Array:
    entries, keys, default = call.context.resources.get(_name(call)), call[1].data, call[2].data
    if entries is None:
        raise Uncovered("the table has not been filled")
    found = [entries.get(key, default.flat[0]) for key in keys.flat]
    return np.array(found, default.dtype).reshape(keys.shape)


@meaning("HASHTABLE_SIZE", carry=Carry.NEVER)
def table_size(call: Call) -> Array:
    return np.array([len(call.context.resources.get(_name(call), ()))], np.int64)


@meaning("HASHTABLE_LOOKUP", carry=Carry.MOVED)
def table_lookup(call: Call) -> list[Array]:
    """Rows by sorted key, with zero bytes for a missing one, and which were found."""
    wanted, keys, rows = call[0].data, call[1].data, elements(call, 2)
    if (np.diff(keys.astype(np.int64)) <= 0).any():
        raise Undefined("its keys are not sorted")
    found = np.isin(wanted, keys)
    result = np.full((len(wanted), *rows.shape[1:]), b"" if rows.dtype.hasobject else 0, rows.dtype)
    result[found] = rows[np.searchsorted(keys, wanted[found])]
    return [result, found.astype(np.uint8)]
