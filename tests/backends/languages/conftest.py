import json
import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def run_cases():
    """Runs some bundled cases in a folder, with no known failures, and gives the JSON report."""

    def run(folder, backend, cases, *flags):
        report = folder / "report.json"
        command = [sys.executable, "-m", "conformance", "run", "--backend", backend, *flags]
        command += [word for case in cases for word in ("--case", case)]
        subprocess.run([*command, "--no-known-failures", "--json", report], cwd=folder, check=False)
        return json.loads(report.read_text(encoding="utf-8"))

    return run
