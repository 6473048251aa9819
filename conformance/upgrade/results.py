"""The JSON comparison. Later releases may add keys within a version; none is changed or removed."""

from typing import Literal

from pydantic import computed_field

from conformance.core.differences.changes import WORSE, Category, Change
from conformance.core.results.model import BackendInfo, Part
from conformance.numerics.comparing.results import ModelComparison


class Group(Part):
    category: Category
    cause: str
    changes: list[Change]
    model: str | None = None
    """In a comparison of an earlier release, set where the group repeats an entry of `models`."""


class Pair(Part):
    old: BackendInfo
    new: BackendInfo
    compared: int
    """How many results were held against each other."""


class Unchecked(Part):
    id: str
    backend: str
    why: str
    """It follows "3 cases" in a sentence."""


class Comparison(Part):
    version: Literal[1]
    tool_version: str
    pairs: list[Pair]
    """One, unless saved reports hold several backends."""
    groups: list[Group]
    """Worst first, as are the changes in each."""
    unstable: list[str] = []
    """Cases that were set aside: they differed, but varied as much when they were run again."""
    unchecked: list[Unchecked] = []
    """Cases that may have got worse unseen."""
    complete: bool = True
    """False if the comparison was interrupted."""
    notes: list[str] = []
    """What could not be compared."""
    models: list[ModelComparison] = []

    @computed_field  # type: ignore[prop-decorator]
    @property
    def worse(self) -> bool:
        return any(each.worse for each in self.models) or any(
            group.category in WORSE for group in self.groups
        )

    @property
    def has_errors(self) -> bool:
        return any(model.error for model in self.models)

    def sections(self) -> dict[Category, list[Group]]:
        """The categories that have any changes, worst first, but for what `models` says."""
        sections: dict[Category, list[Group]] = {}
        for group in self.groups:
            if group.model is None:
                sections.setdefault(group.category, []).append(group)
        return sections
