import pytest

from conformance.bindings.listing import update_list
from conformance.core.engine.suite import Suite
from conformance.core.errors import FileError
from conformance.core.known import KnownFailures
from conformance.core.known.format import read_known_file
from conformance.core.known.rewrite import left_over
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import load_specs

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
        ("outcomes: [fail], backend: DRIVER", 101, True, False),
    ],
)
def test_entries_are_strict(start, case, add_one, listed, keys, fault, known, fails_run):
    result = start(known_failures=[listed(ENTRY % keys)]).run(case(add_one(fault)), "array")
    assert (result.known, result.fails_run) == (known, fails_run)


@pytest.mark.parametrize(
    ("named", "applies"),
    [
        ("linux", True),
        ("ARM64", True),
        ("linux-aarch64", True),
        ("[windows, aarch64]", True),
        ("linux-x86_64", False),
        ("darwin", False),
    ],
)
def test_an_entry_applies_on_its_platforms(listed, named, applies):
    known = KnownFailures([listed(ENTRY % f"outcomes: fail, platform: {named}")])
    failures = known.for_backend("driver", None, None, platform="linux-aarch64")
    assert (failures.entry("t/case", "array") is not None) == applies


def test_the_platform_is_the_drivers(start, case, add_one, listed):
    file = listed(ENTRY % "outcomes: fail, platform: android")
    session = start(hello={"platform": "android-aarch64"}, known_failures=[file])
    assert session.run(case(add_one(101)), "array").known


def test_an_entry_for_a_case_that_was_corrected_only_warns(start, case, add_one, listed):
    session = start(known_failures=[listed(ENTRY % "outcomes: fail")])
    result = session.run(case(add_one(), corrected="it rested on rounding"), "array")
    assert "it rested on rounding" in result.surprise
    assert not result.fails_run


def test_an_unexpected_pass_in_a_bundled_list_only_warns(
    start, case, add_one, tmp_path, monkeypatch
):
    (tmp_path / "driver.yaml").write_text(ENTRY % "outcomes: fail")
    monkeypatch.setattr("conformance.core.known.failures.KNOWN_FAILURES", tmp_path)
    result = start().run(case(add_one()), "array")
    assert "unexpected pass" in result.surprise
    assert not result.fails_run


def test_a_known_fault_cannot_harm_later_cases(start, case, add_one, listed):
    session = start(known_failures=[listed(ENTRY % "outcomes: crash, unstable: true")])
    assert session.run(case(add_one(111)), "array").unstable
    assert session.run(case(add_one(), id="t/later"), "array").outcome == "pass"
    assert session.incidents == []


def test_incidents_fail_the_run_unless_known(cli, forked, spec, fake, listed):
    run = "run", spec(culprit=111, victim=1), "--driver", fake()
    assert cli(*run).exit_code == 1
    file = listed("version: 1\nfailures: [{reason: It corrupts the heap, incidents: true}]")
    assert cli(*run, "--known-failures", file, "--update-known-failures").exit_code == 0
    assert read_known_file(file)[0].failures[0].incidents == ("exit",)
    file.write_text(file.read_text().replace("exit", "values"))
    assert cli(*run, "--known-failures", file).exit_code == 1


def test_a_stale_entry_fails_the_run_but_a_deselected_one_does_not(cli, forked, spec, fake, listed):
    file = listed(ENTRY % "outcomes: fail")
    run = "--driver", fake(), "--known-failures", file, "-k", "good"
    assert cli("run", spec(good=1, case=101), *run).exit_code == 0
    stale = cli("run", spec(good=1), *run)
    assert stale.exit_code == 1
    assert "no spec has a case t/case" in " ".join(stale.stdout.split())


def test_rewriting_touches_only_the_cases_that_ran(cli, forked, spec, fake, listed):
    file = listed(
        "version: 1\n# My own comment.\nfailures:\n"
        "  - reason: Kept\n    outcomes: [fail]\n    cases:\n      - t/mended\n      - t/skipped\n"
        "  - reason: Emptied\n    outcomes: [fail]\n    cases: [t/worse]\n"
    )
    run = "run", spec(mended=1, skipped=101, worse=102, new=108), "--driver", fake()
    run += "--known-failures", file
    assert cli(*run, "-k", "not skipped", "--update-known-failures").exit_code == 0
    text = file.read_text()
    assert all(part in text for part in ("# My own comment.", "Kept", "t/skipped", "t/new"))
    assert not any(part in text for part in ("t/mended", "Emptied"))
    assert cli(*run).exit_code == 0


def test_rewriting_records_incidents(cli, forked, spec, fake):
    run = "run", spec(culprit=111, victim=1), "--driver", fake(), "--known-failures", "known.yaml"
    assert cli(*run, "--update-known-failures").exit_code == 0
    assert cli(*run).exit_code == 0


def rewritten(file, fake, specs):
    settings = Settings(backends=choose_backends(commands=[fake()]), known_failures=[file])
    cases = load_specs([specs])
    with Suite(settings) as suite:
        results = [suite.sessions[0].run(case, "array") for case in cases]
    report = suite.report(cases, results)
    update_list(file, report, settings, cases)
    return report


def test_rewriting_leaves_cases_that_never_ran_as_they_were(spec, fake, listed, monkeypatch):
    monkeypatch.setattr("conformance.backends.supervisor._PATIENCE", 1)
    file = listed(ENTRY % "outcomes: fail")
    report = rewritten(file, fake, spec(crash=102, case=101, skipped=1))
    assert [entry.cases for entry in read_known_file(file)[0].failures] == [
        ("t/case",),
        ("t/crash",),
    ]
    assert not left_over(report).conforms


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_rewriting_keeps_the_line_endings(spec, fake, listed, ending):
    file = listed("")
    file.write_bytes(b"# Mine.\nversion: 1 # Still.\nfailures: []\n".replace(b"\n", ending))
    rewritten(file, fake, spec(bad=101))
    lines = file.read_bytes().split(ending)
    assert lines[0] == b"# Mine."
    assert b"      - t/bad" in lines
    assert not any(b"\r" in line or b"\n" in line for line in lines)


def test_rewriting_starts_a_file_that_outlives_the_run(cli, forked, spec, fake):
    known = "--driver", fake(), "--known-failures", "new/known.yaml"
    assert cli("run", spec(bad=101), *known, "--update-known-failures").exit_code == 0
    assert cli("run", *known, "--case=smoke/add").exit_code == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ENTRY % "outcome: fail", "3: unknown key 'outcome'; did you mean 'outcomes'?"),
        (ENTRY % "outcomes: [failed]", "did you mean 'fail'?"),
        (ENTRY % "outcomes: fail, platform: linus-arm64", "did you mean 'linux'?"),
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
