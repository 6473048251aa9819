"""After `--update-known-failures`, the next runs are green, and the list reads like the report."""

from pathlib import Path

import pytest

from conformance.core.known.format import read_known_file

WRONG, CRASH, IN_TURNS, LUCKY = 101, 102, 150, 151
KNOWN = "--known-failures=known.yaml"

pytestmark = pytest.mark.usefixtures("forked")


def entries():
    return read_known_file(Path("known.yaml"))[0].failures


def test_what_varies_is_marked_and_so_is_a_neighbour_that_passed_by_luck(cli, spec, fake):
    run = "run", spec(lucky=LUCKY, turns=IN_TURNS, steady=WRONG, good=1), "--driver", fake(), KNOWN
    assert cli(*run, "--update-known-failures").exit_code == 0
    unstable = {case: entry.unstable for entry in entries() for case in entry.cases}
    assert unstable == {"t/lucky": True, "t/turns": True, "t/steady": False}
    assert [cli(*run).exit_code for _ in range(3)] == [0, 0, 0]


def test_a_listed_case_that_passes_only_by_luck_stays_listed(cli, spec, fake):
    Path("turns").write_text("x")
    Path("known.yaml").write_text(
        "version: 1\nfailures: [{reason: R, outcomes: fail, cases: t/turns}]\n"
    )
    run = "run", spec(turns=IN_TURNS), "--driver", fake(), KNOWN
    assert cli(*run, "--update-known-failures").exit_code == 0
    [entry] = [entry for entry in entries() if entry.cases]
    assert (entry.unstable, entry.outcomes) == (True, ("crash", "fail"))


def test_each_likely_cause_is_one_entry_with_the_reports_title(cli, spec, fake):
    run = "run", spec(a=WRONG, b=WRONG, c=CRASH, good=1), "--driver", fake(), KNOWN
    shown = " ".join(cli(*run, "--update-known-failures").stdout.split())
    assert sorted(entry.cases for entry in entries()) == [("t/a", "t/b"), ("t/c",)]
    for entry in entries():
        assert f"results: {entry.reason.partition(': ')[2]}" in shown.replace("result:", "results:")


@pytest.mark.parametrize(
    ("drivers", "prefix", "listed_as", "status"),
    [
        (["mine"], "", "mine", 0),
        (["mine"], "", "driver", 0),
        (["mine", "other"], "", "mine", 1),
        (["mine", "other"], "mine=", "mine", 0),
        (["mine"], "other=", "mine", 1),
    ],
)
def test_a_driver_started_another_way_keeps_its_known_failures(
    cli, spec, fake, drivers, prefix, listed_as, status
):
    tables = (f"[tool.tflite-conformance.drivers.{name}]\ncommand = 'unused'\n" for name in drivers)
    Path("pyproject.toml").write_text("".join(tables))
    entry = f"{{reason: R, backend: {listed_as}, outcomes: fail, cases: t/bad}}"
    Path("known.yaml").write_text(f"version: 1\nfailures: [{entry}]\n")
    done = cli("run", spec(bad=WRONG, good=1), "--driver", prefix + fake(), KNOWN)
    assert done.exit_code == status
