"""A fault that was found in a model, as files keep it."""

from conformance.core.results.model import Part


class StoredFault(Part):
    """What an audit and a comparison both say of a fault, each beside keys of its own."""

    operators: list[str]
    """Of the smallest model that shows it, named as in the schema, or a custom one by its own."""
    places: list[tuple[int, int]]
    """The subgraph and position of each of these, and then of others that fail in the same way."""
    message: str
    spec: str | None = None

    @property
    def elsewhere(self) -> list[tuple[int, int]]:
        return self.places[len(self.operators) :]
