import json
import shlex

import pytest
from markdown_it import MarkdownIt

from conformance.core.paths import SPECS, TESTDATA
from conformance.core.report.storage import write_report
from tests.upgrade.reports import CRASH, WRONG, refusal, report, result

HOSTILE = "<img src=x> | [link](x) \x1b[2J [bold]@someone\n# heading"

SPEC = """
version: 1
cases:
  - id: a
    title: Adds one
    routes: first
    params:
      judged: {expect: {fill: 4, shape: [1]}}
      seen: {expect: observe}
    steps:
      - open: add_one_single.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [3]}
      - invoke
      - read: {output: 0}
        expect: $expect
"""


@pytest.fixture
def saved(tmp_path):
    def save(old, new):
        write_report(old, tmp_path / "old.json")
        write_report(new, tmp_path / "new.json")

    return save


def test_saved_reports_give_every_format_and_the_status(saved, cli, tmp_path):
    saved(report(result()), report(result(**CRASH)))
    outputs = ["--json", "c.json", "--markdown", "c.md", "--html", "c.html"]
    finished = cli("compare", "old.json", "new.json", *outputs)
    assert finished.exit_code == 1
    assert json.loads((tmp_path / "c.json").read_text())["worse"] is True
    for text in (finished.output, *((tmp_path / n).read_text("utf-8") for n in ("c.md", "c.html"))):
        assert "killed by SIGSEGV" in text
    assert cli("compare", "new.json", "old.json").exit_code == 0


def test_a_case_that_new_did_not_run_is_unchecked(saved, cli):
    saved(report(result(), result("a/gone")), report(result()))
    finished = cli("compare", "old.json", "new.json")
    assert finished.exit_code == 3
    assert "Unchecked: 1 case that only the old side ran: a/gone." in finished.output
    assert cli("compare", "old.json", "new.json", "--case=area/case").exit_code == 0


def test_a_drivers_text_stays_text(saved, cli, tmp_path):
    old = report(result(observations=[refusal(1, "no")]), result("a/b"))
    new = report(result(observations=[refusal(1, HOSTILE)]), result("a/b", **WRONG, reason=HOSTILE))
    saved(old, new)
    output = cli("compare", "old.json", "new.json", "--markdown", "c.md").output
    assert "\x1b" not in output
    assert output.count("[bold]@someone") == 2
    markdown = (tmp_path / "c.md").read_text()
    html = MarkdownIt().render(markdown)
    assert html.count("&lt;img src=x&gt; | [link](x)") == 2
    assert "<h1>" not in html


def test_markdown_fits_a_comment(saved, cli, tmp_path):
    ids = [f"area/case-{number}" for number in range(900)]
    saved(report(*map(result, ids)), report(*(result(each, **CRASH) for each in ids)))
    cli("compare", "old.json", "new.json", "--markdown", "c.md")
    markdown = (tmp_path / "c.md").read_text()
    assert len(markdown) < 65_536
    assert "more, which the HTML report lists" in markdown


@pytest.mark.parametrize(
    ("new", "arguments", "cause"),
    [
        (report(result("other/case")), [], "no case was judged on both sides"),
        (report(result()).model_copy(update={"complete": False}), [], "stopped early"),
        (report(result()), ["--json", "old.json"], "another use"),
        (report(result()), ["-k", "area"], "need a backend"),
        (report(result()), ["--seed", "1"], "need --model"),
        (report(result()), ["--model", TESTDATA / "add.bin"], "needs two backends"),
    ],
)
def test_wrong_calls_are_refused(saved, cli, new, arguments, cause):
    saved(report(result()), new)
    finished = cli("compare", "old.json", "new.json", *arguments)
    assert finished.exit_code == 2
    assert cause in finished.output


def test_a_backend_is_no_different_from_itself_or_its_report(cli):
    specs = [SPECS / "probes" / "numbers.yaml", SPECS / "smoke"]
    finished = cli("compare", "ctypes", "ctypes", *specs)
    assert finished.exit_code == 0
    assert finished.stdout.splitlines()[2].startswith("No changes")
    cli("run", specs[1], "--backend", "ctypes", "--json", "before.json")
    assert cli("compare", "before.json", "ctypes", *specs).stdout.splitlines()[2][:10] == (
        "No changes"
    )


def test_the_conclusion_says_how_many_of_the_results_got_worse(saved, cli):
    saved(report(result(), result("a/b")), report(result(**CRASH), result("a/b")))
    last_line = cli("compare", "old.json", "new.json").output.splitlines()[-1]
    assert last_line == "Something got worse. Of 2 results compared, regressions: 1."


def test_a_rerun_shows_the_same_change_and_its_values(cli, few_runs, tmp_path, skewed):
    (tmp_path / "spec.yaml").write_text(SPEC)
    flags = ["--new-binding-source", skewed(2), "--no-xnnpack", "--json", "c.json"]
    assert cli("compare", "ctypes", "ctypes", "spec.yaml", *flags).exit_code == 1
    groups = json.loads((tmp_path / "c.json").read_text())["groups"]
    failed, moved = (shlex.split(group["changes"][0]["rerun"])[1:] for group in groups)
    assert "--no-xnnpack" in failed
    assert cli(*failed).exit_code == 1
    again = cli(*moved)
    assert (again.exit_code, "old 4.0 new 8.0" in " ".join(again.output.split())) == (0, True)


@pytest.mark.parametrize("flags", [["-k", "seen and not zzz"], ["--case=a/seen", "-n4"]])
def test_cases_are_chosen_as_for_run(cli, tmp_path, flags):
    (tmp_path / "spec.yaml").write_text(SPEC)
    finished = cli("compare", "ctypes", "ctypes", "spec.yaml", *flags)
    assert finished.output.endswith("No changes in 1 result.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ctypes", "litert", "--new-library=old.json"], "--new-library has no effect on litert"),
        (["go", "ctypes", "--old-python=old.json"], "--old-python has no effect on go"),
        (["litert", "litert", "--library=old.json"], "--library has no effect on litert"),
        (["old.json", "ctypes", "--old-binding-source=."], "OLD is a saved report"),
        (["ctypes", "ctypes", "-k", "a and"], "cannot be parsed"),
    ],
)
def test_a_flag_that_its_side_would_ignore_is_refused(saved, cli, arguments, cause):
    saved(report(result()), report(result()))
    finished = cli("compare", *arguments)
    assert finished.exit_code == 2
    assert cause in finished.output


def test_the_page_leads_with_regressions_and_calls_no_refusal_a_pass(saved, cli, tmp_path):
    old = report(result("a/loads"), result("z/crashes"))
    new = report(result("a/loads", observations=[refusal(1, "no")]), result("z/crashes", **CRASH))
    saved(old, new)
    cli("compare", "old.json", "new.json", "--html", "c.html")
    page = (tmp_path / "c.html").read_text("utf-8")
    assert page.index('id="listing"') < page.index('id="matrix"')
    assert page.index("<span>z</span>") < page.index("<span>a</span>")
    data = json.loads(page.partition('id="data">')[2].partition("</script>")[0])
    (entry,) = data["groups"][1]["entries"]
    assert (entry["tag"]["text"], entry["views"][1]["tag"]["text"]) == ("changed", "refused")
