"""Writing, reading and merging reports, and the flags that ask for them."""

import json
from pathlib import Path

import numpy as np
import pytest

from conformance.core.errors import ConformanceError
from conformance.core.report.merge import merge_reports
from conformance.core.report.storage import read_report, write_report
from conformance.core.results.model import Incident, Observation, ObservedTensor
from conformance.core.results.tensors import observed_array
from tests.core.report.samples import CRASH, case, everything, green, report, result

FORMATS = {
    "--json": "r.json",
    "--html": "r.html",
    "--junit": "r.xml",
    "--markdown": "r.md",
    "--badge": "r.svg",
}
EVERY_FORMAT = [word for pair in FORMATS.items() for word in pair]

LARGE_SPEC = """
version: 1
cases:
  - id: own/large
    title: A large output is kept
    routes: first
    steps:
      - open: add_one_large.bin
      - allocate
      - write: {input: 0, dtype: float32, shape: [262147], fill: 2}
      - invoke
      - read: {output: 0}
        expect: observe
"""


def first_tensor(shown):
    return shown.results[0].observations[0].tensors[0]


def with_tensor_file(file):
    tensor = ObservedTensor(name="", dtype="uint8", shape=[1], sha256="0", file=str(file))
    return report([result("a/b", observations=[Observation(step=1, tensors=[tensor])])])


def test_a_report_is_read_as_it_was_written(tmp_path):
    write_report(everything(), tmp_path / "r.json")
    assert read_report(tmp_path / "r.json") == everything()
    assert [path.name for path in tmp_path.iterdir()] == ["r.json"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_report_may_have_a_bom_and_keys_from_a_later_release(tmp_path, encoding):
    (tmp_path / "r.json").write_text(json.dumps({**green().model_dump(), "new": 1}), encoding)
    assert read_report(tmp_path / "r.json") == green()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not JSON"),
        (green().model_dump_json()[:-9], "not JSON"),
        ("[" * 100_000, "not JSON"),
        ('{"name": "a package"}', "not a report"),
        ('{"version": 2}', "version 2 needs a newer release"),
        (green().model_dump_json().replace('"pass"', '"fine"'), "results.0.outcome"),
        (green().model_copy(update={"cases": {}}).model_dump_json(), "smoke/a on mine"),
    ],
    ids=range(7),
)
def test_what_is_no_report_is_refused(tmp_path, content, cause):
    (tmp_path / "r.json").write_text(content)
    with pytest.raises(ConformanceError, match=f"r.json: .*{cause}"):
        read_report(tmp_path / "r.json")


def test_large_tensors_go_beside_the_report_and_move_with_it(cli):
    Path("spec.yaml").write_text(LARGE_SPEC)
    assert cli("run", "spec.yaml", "--backend=ctypes", "--json=a/r.json").exit_code == 0
    Path("a").rename("b")
    assert cli("report", "b/r.json", "--json=c/copy.json").exit_code == 0
    write_report(green(), Path("b/r.json"))
    assert not list(Path("b").rglob("*.bin"))

    assert '"file":"copy.json.tensors/' in Path("c/copy.json").read_text()
    array = observed_array(first_tensor(read_report(Path("c/copy.json"))), Path("c"))
    assert np.array_equal(array.ravel(), np.full(262147, 3))


def test_a_report_cannot_name_a_file_outside_its_folder(tmp_path):
    outside = tmp_path / f"{'0' * 64}.bin"
    outside.write_bytes(b"x")
    saved = tmp_path / "inner" / "r.json"
    saved.parent.mkdir()
    for name in (outside, f"../{outside.name}", "r.json"):
        saved.write_text(with_tensor_file(name).model_dump_json())
        assert first_tensor(read_report(saved)).file is None


def test_a_failed_write_leaves_the_old_report(tmp_path):
    write_report(green(), tmp_path / "r.json")
    with pytest.raises(FileNotFoundError):
        write_report(with_tensor_file(tmp_path / "gone.bin"), tmp_path / "r.json")
    assert read_report(tmp_path / "r.json") == green()


def test_a_report_of_the_first_release_is_grouped_and_rendered(cli):
    """It has as text what later reports have as data."""
    texts = ["open: add.bin", "close: {on: main}", "invoke"]
    steps = [
        {"number": n, "depth": 0, "line": n, "verb": text.partition(":")[0], "text": text}
        for n, text in enumerate(texts, start=1)
    ]
    steps[-1]["expect"] = "refused"
    crash = {"outcome": "crash", "fails_run": True, "step": 3, "message": "killed by SIGSEGV"}
    saved = {
        "version": 1,
        "tool_version": "0.1.0",
        "backends": [{"name": "mine", "binding": "b", "capabilities": {}}],
        "cases": {"a/b": {"title": "A case", "file": "a.yaml", "line": 1, "steps": steps}},
        "results": [{"id": "a/b", "backend": "mine", "route": "array", "level": "safe", **crash}],
    }
    Path("old.json").write_text(json.dumps(saved))
    done = cli("report", "old.json", *EVERY_FORMAT)
    assert done.exit_code == 1
    for text in (done.stdout, Path("r.md").read_text("utf-8"), Path("r.html").read_text("utf-8")):
        assert "Use after close crashes" in text


def merged(**reports):
    return merge_reports({Path(f"{name}.json"): each for name, each in reports.items()})


def test_shards_of_one_backend_are_joined():
    whole = merged(one=report([result("a/1")]), two=report([result("a/2")], complete=False))
    assert [backend.name for backend in whole.backends] == ["mine"]
    assert list(whole.cases) == ["a/1", "a/2"]
    assert not whole.complete


def test_a_pass_in_one_report_never_hides_a_failure_in_another():
    whole = merged(linux=report([result("a/1", **CRASH)]), macos=report([result("a/1")]))
    found = [(each.backend, each.outcome) for each in whole.results]
    assert found == [("mine (linux)", "crash"), ("mine (macos)", "pass")]


def test_two_versions_stay_apart_even_in_files_of_one_name():
    newer = report([result("a/2")], backend={"binding_version": "2"})
    whole = merged(**{"old/r": report([result("a/1")]), "new/r": newer})
    assert [each.name for each in whole.backends] == ["mine (old/r.json)", "mine (new/r.json)"]


def test_a_case_that_was_edited_keeps_both_sets_of_steps():
    edited = report([result("a/1", backend="other")], {"a/1": case(["version"])})
    incident = Incident(backend="other", message="abort", case="a/1@array", ran_before=[])
    edited = edited.model_copy(update={"incidents": [incident]})
    whole = merged(before=report([result("a/1")]), after=edited)
    assert whole.incidents[0].case == f"{whole.results[1].id}@array"
    assert [len(whole.cases[each.id].steps) for each in whole.results] == [5, 1]


@pytest.mark.parametrize(("shown", "status"), [(green(), 0), (everything(), 1)])
def test_the_report_command_renders_every_format(cli, shown, status):
    write_report(shown, Path("saved.json"))
    done = cli("report", "saved.json", *EVERY_FORMAT)
    assert done.exit_code == status
    assert "passed/run" in done.stdout
    assert read_report(Path("r.json")) == shown
    starts = [Path(name).read_text("utf-8")[:4] for name in FORMATS.values()]
    assert starts == ['{"ve', "<!do", "<?xm", "## T", "<svg"]


@pytest.mark.parametrize("flag", FORMATS)
def test_an_unwritable_path_is_refused_before_any_driver_starts(cli, flag):
    Path("file").touch()
    done = cli("run", "--driver=no-such-program", flag, "file/out")
    assert done.exit_code == 2
    assert "cannot write" in done.stderr


def test_two_formats_cannot_share_a_path(cli):
    done = cli("run", "--driver=no-such-program", "--json=out", "--html=./out")
    assert (done.exit_code, done.stderr) == (2, "error: cannot write two reports to out\n")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_costs_no_other_output(cli):
    write_report(green(), Path("saved.json"))
    done = cli("report", "saved.json", "--json=/dev/full", "--badge=b.svg")
    assert done.exit_code == 2
    assert "cannot write /dev/full" in done.stderr
    assert "Nothing new" in done.stdout
    assert Path("b.svg").exists()


def test_only_githubs_step_summary_is_added_to(cli, monkeypatch):
    write_report(green(), Path("saved.json"))
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(Path("step.md").absolute()))
    Path("step.md").write_text("earlier")
    for name in ("step.md", "other.md", "other.md"):
        cli("report", "saved.json", "--markdown", name)
    assert Path("step.md").read_text().startswith("earlier\n## TFLite")
    assert Path("other.md").read_text().count("## TFLite") == 1
