import shlex
import shutil
import subprocess
import sys

import numpy as np
import pytest

from conformance.core.models import build_model
from conformance.core.paths import TESTDATA
from conformance.numerics.audit import AuditReport, runner
from tests.numerics.audit.graphs import chain

RIGHT, WRONG = TESTDATA / "conv.bin", TESTDATA / "op_add_rank.bin"


def test_a_right_model_exits_0_and_leaves_no_folder(audit_cli, tmp_path):
    result = audit_cli(RIGHT)

    (audit,) = result.report["audits"]
    assert (result.exit_code, result.report["version"]) == (0, 1)
    assert (audit["model"], audit["backend"], audit["findings"]) == (str(RIGHT), "litert", [])
    assert audit["checked"] == audit["operators"] > 0
    assert result.stdout.startswith("RIGHT ")
    assert not (tmp_path / "audit-findings").exists()


def test_a_finding_exits_1_and_every_view_names_it(audit_cli, tmp_path):
    model = shutil.copy(WRONG, tmp_path / "<b>*my* [red]model.tflite")

    result = audit_cli(model, "--xnnpack", "--html", "a.html", "--markdown", "a.md")

    (finding,) = AuditReport.model_validate(result.report).audits[0].findings
    assert (result.exit_code, finding.operators) == (1, ["ADD"])
    assert finding.spec == "audit-findings/b-my-red-model-0.yaml"
    assert (tmp_path / finding.spec).is_file()
    page, markdown = ((tmp_path / name).read_text("utf-8") for name in ("a.html", "a.md"))
    for text in (result.stdout, page, markdown):
        assert "wrong shape in ADD" in text
        assert "add-constant-rank" in text
    assert "<b>*my* [red]model" in result.stdout
    assert "<b>" not in page + markdown


def test_the_kernels_are_the_users_choice(audit_cli):
    assert audit_cli(WRONG, "--no-xnnpack").exit_code == 0


def test_a_finding_that_was_edited_is_not_overwritten(audit_cli, tmp_path):
    def spec():
        return tmp_path / audit_cli(WRONG, "--xnnpack").report["audits"][0]["findings"][0]["spec"]

    first = spec()
    assert spec() == first
    first.write_text("mine")

    assert spec() != first
    assert first.read_text() == "mine"


def test_nothing_checked_exits_3(audit_cli, tmp_path):
    (tmp_path / "custom.tflite").write_bytes(build_model(chain("Mine")))

    result = audit_cli("custom.tflite")

    assert (result.exit_code, result.report["audits"][0]["checked"]) == (3, 0)
    assert "UNCHECKED Mine #0" in result.stdout


def test_bad_models_exit_2_and_the_others_are_still_reported(audit_cli, tmp_path):
    (tmp_path / "cut.tflite").write_bytes(RIGHT.read_bytes()[:200])
    (tmp_path / "empty.tflite").touch()
    (tmp_path / "folder").mkdir()
    damaged = [TESTDATA / f"bad_{name}.bin" for name in ("text", "tensor_index", "schema_version")]
    bad = ["cut.tflite", "empty.tflite", "folder", "missing.tflite", *map(str, damaged)]

    result = audit_cli(*bad, RIGHT)

    assert result.exit_code == 2
    assert [audit["verdict"] for audit in result.report["audits"]] == ["right"]
    assert [error["model"] for error in result.report["errors"]] == bad
    assert all(name in result.stderr for name in bad)


def test_a_model_too_large_for_the_memory_exits_2_and_the_next_is_audited(
    audit_cli, tmp_path, monkeypatch
):
    def digest_without_memory(array):
        monkeypatch.setattr(runner, "_digest", digest)
        raise MemoryError

    digest = runner._digest
    monkeypatch.setattr(runner, "_digest", digest_without_memory)
    shutil.copy(RIGHT, tmp_path / "large.tflite")

    result = audit_cli("large.tflite", RIGHT)

    assert result.exit_code == 2
    assert "not enough memory to audit large.tflite" in result.stderr
    assert [audit["verdict"] for audit in result.report["audits"]] == ["right"]


def test_running_out_of_memory_elsewhere_exits_2(audit_cli, monkeypatch):
    def samples_without_memory(*_):
        raise MemoryError

    monkeypatch.setattr("conformance.cli.audit.Samples", samples_without_memory)

    result = audit_cli(RIGHT)

    assert (result.exit_code, result.stderr) == (2, "error: there is not enough memory\n")


def test_a_sample_of_the_wrong_shape_exits_2_and_the_model_it_suits_is_reported(
    audit_cli, tmp_path
):
    (tmp_path / "suits.tflite").write_bytes(build_model(chain("SIN", shape=(2, 5))))
    np.save(tmp_path / "x.npy", np.ones((2, 5), "f4"))

    result = audit_cli(RIGHT, "suits.tflite", "--input", "x.npy")

    assert result.exit_code == 2
    assert [audit["model"] for audit in result.report["audits"]] == ["suits.tflite"]
    assert "[2, 5]" in result.stderr


def test_a_report_never_replaces_a_model(audit_cli, tmp_path):
    model = shutil.copy(RIGHT, tmp_path)

    assert audit_cli(model, "--html", model).exit_code == 2
    assert (tmp_path / RIGHT.name).read_bytes() == RIGHT.read_bytes()


@pytest.mark.parametrize("count", [40, pytest.param(600, marks=pytest.mark.deep)])
def test_a_model_with_a_changed_byte_never_ends_in_a_traceback(audit_cli, tmp_path, count):
    content, random = RIGHT.read_bytes(), np.random.default_rng(count)
    for number in range(count):
        changed = bytearray(content)
        changed[random.integers(len(content))] ^= 1 << random.integers(8)
        (tmp_path / f"{number}.tflite").write_bytes(changed)

    report = audit_cli(*(f"{number}.tflite" for number in range(count)), "--steps", "1").report

    assert len(report["audits"]) + len(report["errors"]) == count


def test_run_replays_a_finding(audit_cli, tmp_path):
    (finding,) = audit_cli(WRONG, "--xnnpack").report["audits"][0]["findings"]
    _, *arguments = shlex.split(finding["rerun"])

    replay = subprocess.run(
        [sys.executable, "-m", "conformance", *arguments], capture_output=True, text=True
    )

    assert replay.returncode == 1
    assert "the shape differs" in replay.stdout


@pytest.mark.browser
def test_the_page_has_a_bar_for_each_operator_and_fits_a_phone(audit_cli, tmp_path):
    from playwright.sync_api import sync_playwright

    (tmp_path / "part.tflite").write_bytes(build_model(chain("SIN", "<script>Mine", "NEG")))
    audit_cli("part.tflite", WRONG, "--xnnpack", "--html", "a.html")

    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("google-chrome")
        browser = playwright.chromium.launch(executable_path=chromium)
        page, complaints = browser.new_page(viewport={"width": 360, "height": 700}), []
        page.on("console", lambda message: complaints.append(message.text))
        page.goto((tmp_path / "a.html").as_uri())
        bars = page.locator(".plot rect").all()

        statuses = [bar.get_attribute("class") for bar in bars]
        assert statuses == ["wrong", "right", "unchecked", "right"]
        assert "<script>Mine #1" in bars[2].text_content()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert not complaints
