"""The share of a sample that was caught, with and without the survivors that are set aside."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ruamel.yaml import YAML

LABELS = Path(__file__).with_name("set-aside.yaml")
SAME = "same"


def load_labels(file: Path = LABELS) -> dict[str, str]:
    """The label of each mutant that has one."""
    groups = YAML(typ="safe").load(file)
    return {mutant: label for label, reasons in groups.items() for mutant in reasons}


def scores(caught: Mapping[str, bool], labels: Mapping[str, str]) -> Iterator[str]:
    """A label counts only for a survivor."""
    survivors = Counter(labels.get(mutant) for mutant, killed in caught.items() if not killed)
    kills = sum(caught.values())
    populations: Sequence[tuple[str, int]] = (
        ("all mutants", len(caught)),
        ("those that some caller can see", len(caught) - survivors[SAME]),
        ("those that break the contract in a call of the protocol", kills + survivors[None]),
    )
    for name, count in populations:
        yield f"{kills} of {count} ({kills / max(count, 1):.1%}) of {name}"
