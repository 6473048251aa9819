"""Taking back, as an argument, the id that pytest printed for a case: `AREA::ID[ROUTE-BACKEND]`.

pytest would look for a file named AREA.
"""

from pathlib import Path

import pytest

from conformance.bindings.pytest_suite.items import CaseItem


class NodeIds:
    """Takes such ids out of the arguments, and deselects all that the others do not name."""

    def __init__(self, config: pytest.Config) -> None:
        given = {argument: _node_id(argument) for argument in config.args}
        self.wanted = [node_id for node_id in given.values() if node_id]
        self._paths = [argument for argument, node_id in given.items() if not node_id]
        if self.wanted:
            # Alone, an id may be that of any spec below the working folder.
            config.args = self._paths or ["."]

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        return True if collection_path.suffix == ".py" and not self._paths else None

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        found = {name for item in items for name in _names(item)}
        if missing := [node_id for node_id in self.wanted if node_id not in found]:
            raise pytest.UsageError(f"not found on these backends, at this level: {missing[0]}")
        items[:] = [item for item in items if self._is_named(item)]

    def _is_named(self, item: pytest.Item) -> bool:
        if not set(self.wanted).isdisjoint(_names(item)):
            return True
        from_settings = isinstance(item, CaseItem) and item.listchain()[1] is item.parent
        return bool(self._paths) and not from_settings


def _node_id(argument: str) -> str | None:
    path, _, name = argument.partition("::")
    # Below the root folder, pytest prints `../AREA`.
    area = Path(path).name
    is_ours = name and name.partition("[")[0].partition("/")[0] == area
    return f"{area}::{name}" if is_ours and not Path(path).is_file() else None


def _names(item: pytest.Item) -> tuple[str, str]:
    """With its route and backend, and without."""
    return item.nodeid, item.nodeid.partition("[")[0]
