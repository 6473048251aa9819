import signal

import pytest
from click.testing import CliRunner

from conformance.cli import main


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    handler = signal.getsignal(signal.SIGTERM)
    yield lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    signal.signal(signal.SIGTERM, handler)
