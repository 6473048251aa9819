"""The command's plugin, for its xdist workers too: no folder is searched for tests."""

import pytest


def pytest_configure(config: pytest.Config) -> None:
    config.args = []
