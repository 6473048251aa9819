"""A fault that was found in a model, as files keep it."""

from pydantic import Field

from conformance.core.results.model import Part


class StoredFault(Part):
    """What an audit and a comparison both say of a fault, each beside keys of its own."""

    operators: list[str]
    """Of the smallest model that shows it, named as in the schema, or a custom one by its own."""
    places: list[tuple[int, int]]
    """The subgraph and position of each of these, and then of others that fail in the same way."""
    message: str
    spec: str | None = None
    lacks: list[str] = Field(default_factory=list)
    """What the model needs and the runtime lacks, if it is a refusal."""
    script: str | None = None
    """A Python program that shows it, and needs only a wheel."""
    send: list[str] = Field(default_factory=list)
    """The files for a report to the runtime's makers."""

    @property
    def elsewhere(self) -> list[tuple[int, int]]:
        return self.places[len(self.operators) :]
