"""Finding tensors and signatures by position or by name."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar, overload

from ._errors import ArgumentValueError, OutOfRangeError, UnknownNameError
from ._tensor import Tensor
from ._values import as_integer

Item = TypeVar("Item")


def as_position(key: int, count: int, what: str) -> int:
    """Negative positions are refused too: -1 is TFLite's mark for "no tensor"."""
    position = as_integer(key, f"the {what} index")
    if not 0 <= position < count:
        raise OutOfRangeError(f"{what} index {position} is out of range: the model has {count}")
    return position


def unknown_name(name: object, known: Iterable[str], what: str) -> UnknownNameError:
    return UnknownNameError(f"no {what} is named {name!r}: the names are {list(known)}")


class Tensors(Sequence[Tensor]):
    """An interpreter's inputs or outputs."""

    def __init__(self, tensors: Iterable[Tensor], what: str) -> None:
        self._tensors = tuple(tensors)
        self._what = what

    @overload
    def __getitem__(self, key: int | str) -> Tensor: ...
    @overload
    def __getitem__(self, key: slice) -> Sequence[Tensor]: ...
    def __getitem__(self, key: int | str | slice) -> Tensor | Sequence[Tensor]:
        if isinstance(key, slice):
            return self._tensors[key]
        if isinstance(key, str):
            return self._named(key)
        return self._tensors[as_position(key, len(self._tensors), self._what)]

    def _named(self, name: str) -> Tensor:
        found = {tensor.index: tensor for tensor in self._tensors if tensor.name == name}
        if not found:
            raise unknown_name(name, (tensor.name for tensor in self._tensors), self._what)
        if len(found) > 1:
            raise ArgumentValueError(f"several {self._what}s are named {name!r}: use a position")
        return found.popitem()[1]

    def __iter__(self) -> Iterator[Tensor]:
        return iter(self._tensors)

    def __len__(self) -> int:
        return len(self._tensors)

    def __repr__(self) -> str:
        return repr(list(self._tensors))


class ByName(Mapping[str, Item]):
    """A read-only mapping whose error lists the names that it has."""

    def __init__(self, items: dict[str, Item], what: str) -> None:
        self._items = items
        self._what = what

    def __getitem__(self, name: str) -> Item:
        if name not in self._items:
            raise unknown_name(name, self._items, self._what)
        return self._items[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return repr(self._items)
