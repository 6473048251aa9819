import json
import shutil
from pathlib import Path

import pytest

import reference_binding
from conformance.paths import SPECS, TESTDATA
from conformance.report.storage import write_report
from tests.upgrade.reports import CRASH, WRONG, refusal, report, result

HOSTILE = "<img src=x> | [link](x) \x1b[2J [bold]@someone\n# heading"
# A binding whose float results are all a little too large.
SKEW = """
_read = Tensor.read
def _skewed(self, *arguments, **keywords):
    array = _read(self, *arguments, **keywords)
    return array * array.dtype.type({factor})
Tensor.read = _skewed
"""


@pytest.fixture
def saved(tmp_path):
    def save(old, new):
        write_report(old, tmp_path / "old.json")
        write_report(new, tmp_path / "new.json")

    return save


def test_saved_reports_give_every_format_and_the_status(saved, quick_tool, tmp_path):
    saved(report(result()), report(result(**CRASH)))
    outputs = ["--json", "c.json", "--markdown", "c.md", "--html", "c.html"]
    finished = quick_tool("compare", "old.json", "new.json", *outputs)
    assert finished.exit_code == 1
    assert json.loads((tmp_path / "c.json").read_text())["worse"] is True
    for text in (finished.output, *((tmp_path / n).read_text("utf-8") for n in ("c.md", "c.html"))):
        assert "killed by SIGSEGV" in text
    assert quick_tool("compare", "new.json", "old.json").exit_code == 0


def test_a_drivers_text_stays_text(saved, quick_tool, tmp_path):
    old = report(result(observations=[refusal(1, "no")]), result("a/b"))
    new = report(result(observations=[refusal(1, HOSTILE)]), result("a/b", **WRONG, reason=HOSTILE))
    saved(old, new)
    output = quick_tool("compare", "old.json", "new.json", "--markdown", "c.md").output
    assert "\x1b" not in output
    assert output.count("[bold]@someone") == 2
    markdown = (tmp_path / "c.md").read_text()
    assert markdown.count(r"\<img src=x\> \| \[link\](x)") == 2
    assert "\n# heading" not in markdown


def test_markdown_fits_a_comment(saved, quick_tool, tmp_path):
    ids = [f"area/case-{number}" for number in range(900)]
    saved(report(*map(result, ids)), report(*(result(each, **CRASH) for each in ids)))
    quick_tool("compare", "old.json", "new.json", "--markdown", "c.md")
    markdown = (tmp_path / "c.md").read_text()
    assert len(markdown) < 65_536
    assert "more causes" in markdown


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
def test_wrong_calls_are_refused(saved, quick_tool, new, arguments, cause):
    saved(report(result()), new)
    finished = quick_tool("compare", "old.json", "new.json", *arguments)
    assert finished.exit_code == 2
    assert cause in finished.output


def test_a_backend_is_no_different_from_itself_or_its_report(tool):
    specs = [SPECS / "probes" / "numbers.yaml", SPECS / "smoke"]
    finished = tool("compare", "ctypes", "ctypes", *specs)
    assert finished.returncode == 0
    assert finished.stdout.splitlines()[2].startswith("No changes")
    tool("run", specs[1], "--backend", "ctypes", "--json", "before.json")
    assert tool("compare", "before.json", "ctypes", *specs).stdout.splitlines()[2][:10] == (
        "No changes"
    )


@pytest.mark.parametrize(
    ("factor", "status", "category"), [(1.000001, 0, "moved"), (1.01, 1, "regression")]
)
def test_a_models_outputs_move_or_regress(tool, tmp_path, factor, status, category):
    package = tmp_path / "skewed" / "reference_binding"
    shutil.copytree(Path(reference_binding.__file__).parent, package)
    with (package / "__init__.py").open("a") as file:
        file.write(SKEW.format(factor=factor))
    model = ["--model", TESTDATA / "add_one_large.bin"]
    finished = tool(
        "compare", "ctypes", "ctypes", *model, "--new-binding-source=skewed", "--json=c.json"
    )
    assert finished.returncode == status, finished.stderr
    (group,) = json.loads((tmp_path / "c.json").read_text())["groups"]
    assert group["category"] == category
    # The outputs are x + 1, for x up to 1.
    error = group["changes"][0]["movement"]["max_abs_error"]
    assert error == pytest.approx(2 * (factor - 1), rel=0.2)
