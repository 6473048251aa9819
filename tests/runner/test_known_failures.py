import pytest

from conformance.errors import FileError
from conformance.known import KnownFailures

ENTRY = "version: 1\nfailures:\n  - {reason: A reason, cases: [t/case], %s}\n"


@pytest.fixture
def listed(tmp_path):
    def listed(text):
        (tmp_path / "known.yaml").write_text(text)
        return tmp_path / "known.yaml"

    return listed


@pytest.mark.parametrize(
    ("keys", "fault", "known", "fails_run"),
    [
        ("outcomes: [fail]", 101, True, False),
        ("outcomes: [fail]", 102, False, True),
        ("outcomes: [fail]", 1, False, True),
        ("outcomes: [fail]", 105, False, True),
        ("outcomes: [fail], unstable: true", 1, True, False),
        ("outcomes: [fail], unstable: true", 105, True, False),
        ("outcomes: [fail], versions: '>=9'", 101, False, True),
        ("outcomes: [fail], runtime: '<2'", 1, False, False),
        ("outcomes: [fail], backend: go", 101, False, True),
    ],
)
def test_entries_are_strict(start, case, add_one, listed, keys, fault, known, fails_run):
    result = start(known_failures=[listed(ENTRY % keys)]).run(case(add_one(fault)), "array")
    assert (result.known, result.fails_run) == (known, fails_run)


def test_an_unexpected_pass_in_a_bundled_list_only_warns(
    start, case, add_one, tmp_path, monkeypatch
):
    (tmp_path / "driver.yaml").write_text(ENTRY % "outcomes: fail")
    monkeypatch.setattr("conformance.known.failures.KNOWN_FAILURES", tmp_path)
    result = start().run(case(add_one()), "array")
    assert "unexpected pass" in result.surprise
    assert not result.fails_run


def test_a_known_fault_cannot_harm_later_cases(start, case, add_one, listed):
    session = start(known_failures=[listed(ENTRY % "outcomes: crash, unstable: true")])
    assert session.run(case(add_one(111)), "array").unstable
    assert session.run(case(add_one(), id="t/later"), "array").outcome == "pass"
    assert session.incidents == []


def test_incidents_fail_the_run_unless_known(cli, spec, fake, listed):
    run = "run", spec(culprit=111, victim=1), "--driver", fake()
    assert cli(*run).returncode == 1
    file = listed("version: 1\nfailures: [{reason: It corrupts the heap, incidents: true}]")
    assert cli(*run, "--known-failures", file).returncode == 0


def test_a_stale_entry_fails_the_run_but_a_deselected_one_does_not(cli, spec, fake, listed):
    file = listed(ENTRY % "outcomes: fail")
    run = "--driver", fake(), "--known-failures", file, "-k", "good"
    assert cli("run", spec(good=1, case=101), *run).returncode == 0
    stale = cli("run", spec(good=1), *run)
    assert stale.returncode == 1
    assert "no spec has a case t/case" in " ".join(stale.stdout.split())


def test_rewriting_touches_only_the_cases_that_ran(cli, spec, fake, listed):
    file = listed(
        "version: 1\n# My own comment.\nfailures:\n"
        "  - reason: Kept\n    outcomes: [fail]\n    cases:\n      - t/mended\n      - t/skipped\n"
        "  - reason: Emptied\n    outcomes: [fail]\n    cases: [t/worse]\n"
    )
    run = "run", spec(mended=1, skipped=101, worse=102, new=108), "--driver", fake()
    run += "--known-failures", file
    assert cli(*run, "-k", "not skipped", "--update-known-failures").returncode == 0
    text = file.read_text()
    assert all(part in text for part in ("# My own comment.", "Kept", "t/skipped", "t/new"))
    assert not any(part in text for part in ("t/mended", "Emptied"))
    assert cli(*run).returncode == 0


def test_rewriting_starts_a_file_that_outlives_the_run(cli, spec, fake):
    known = "--driver", fake(), "--known-failures", "new/known.yaml"
    assert cli("run", spec(bad=101), *known, "--update-known-failures").returncode == 0
    assert cli("run", *known, "-k", "smoke").returncode == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ENTRY % "outcome: fail", "3: unknown key 'outcome'; did you mean 'outcomes'?"),
        (ENTRY % "outcomes: [failed]", "did you mean 'fail'?"),
        (ENTRY % "unstable: true", "'outcomes' is missing"),
        (ENTRY % "outcomes: fail, versions: new", "Invalid specifier"),
        (ENTRY.replace("t/case", "t/case@arrays") % "outcomes: fail", "did you mean 'array'?"),
        (ENTRY % "outcomes: fail" + "  - {reason: x, outcomes: crash, cases: t/case}", "twice"),
        ("version: 2\nfailures: []", "newer release"),
        ("", "empty"),
    ],
)
def test_mistakes(listed, text, cause):
    with pytest.raises(FileError) as error:
        KnownFailures([listed(text)]).for_backend("driver", None, None)
    assert cause in str(error.value)
