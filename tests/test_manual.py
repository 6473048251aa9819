"""The manual's links lead somewhere, and its examples and commands work."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from conformance.backends.library import choose_library
from conformance.known import KnownFailures
from conformance.paths import TESTDATA
from conformance.project import Project

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def text_of(name):
    return PAGES[name].read_text(encoding="utf-8")


def blocks(name, language):
    return [body for kind, body in FENCE.findall(text_of(name)) if kind == language]


def examples(language, containing):
    return [body for name in PAGES for body in blocks(name, language) if containing in body]


def commands(name):
    """The page's own commands, and its changes of folder, each as a list of words."""
    for kind, body in FENCE.findall(text_of(name)):
        lines = body.replace("\\\n", " ").splitlines() if kind in ("sh", "console") else []
        for line in lines:
            if re.match(r"(\$ )?(tflite-conformance|pytest|cd) ", line):
                yield shlex.split(line.removeprefix("$ "), comments=True)


def run(words, folder, allowed=(0,)):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path}
    done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode in allowed, f"{words}\n{done.stdout}\n{done.stderr}"
    assert "Traceback" not in done.stderr
    return done


@pytest.mark.parametrize("name", PAGES)
def test_links(name):
    for target in re.findall(r"\]\((?!https:)([^)]+)\)", FENCE.sub("", text_of(name))):
        file, _, anchor = target.partition("#")
        path = PAGES[name].parent / file if file else PAGES[name]
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [name for name in PAGES if f"(docs/{name})" not in text_of("README.md")] == ["README.md"]


def test_ci_calls_the_readmes_test_command():
    (command,) = re.findall(r"(?m)^python3 .*bin/nox$", text_of("README.md"))
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()


def test_specs(tmp_path):
    for number, text in enumerate(examples("yaml", "version: 1\ncases:")):
        (tmp_path / f"{number}.yaml").write_text(text)
    run(["tflite-conformance", "run", ".", "--backend=ctypes"], tmp_path)


@pytest.mark.parametrize("text", examples("yaml", "\nfailures:"))
def test_known_failures(tmp_path, text):
    (tmp_path / "known.yaml").write_text(text)
    assert KnownFailures([tmp_path / "known.yaml"]).stale(()) == []


@pytest.mark.parametrize("text", examples("toml", "[tool.tflite-conformance]"))
def test_settings(tmp_path, monkeypatch, text):
    (tmp_path / "pyproject.toml").write_text(text)
    (tmp_path / "tests" / "specs").mkdir(parents=True)
    (tmp_path / "build").mkdir()
    (tmp_path / "build" / "libtensorflowlite_c.so").touch()
    monkeypatch.chdir(tmp_path)
    assert list(Project().settings.drivers) == ["mine"]


def test_the_reference_bindings_examples():
    run([sys.executable, "-c", "\n".join(blocks("reference-binding.md", "python"))], TESTDATA)


def test_the_fixtures_example(tmp_path):
    (tmp_path / "test_example.py").write_text(*examples("python", "tflite_backend"))
    assert "2 passed" in run(["pytest", ".", "--tflite-backend=ctypes"], tmp_path).stdout


@pytest.mark.manual
@pytest.mark.parametrize("name", ["running.md", "reports.md"])
def test_commands(tmp_path, name):
    for words in commands(name):
        run(words, tmp_path)


@pytest.mark.manual
@pytest.mark.parametrize("name", ["upgrading.md", "operators.md"])
def test_commands_that_may_find_a_change(tmp_path, name):
    shutil.copy(TESTDATA / "dense.bin", tmp_path / "my.tflite")
    for side in ("old", "new"):
        (tmp_path / side).mkdir()
        shutil.copy(choose_library(None), tmp_path / side / "libtensorflowlite_c.so")
    for words in commands(name):
        assert run(words, tmp_path, allowed=(0, 1)).stdout


@pytest.mark.manual
def test_the_guide_leads_from_nothing_to_a_green_run(tmp_path):
    guide, folder = "testing-your-binding.md", tmp_path
    for words in commands(guide):
        if words[0] == "cd":
            folder /= words[1]
            (folder / "adapter.py").write_text(blocks(guide, "python")[0])
            continue
        if "--update-known-failures" in words:
            (folder / "pyproject.toml").write_text(blocks(guide, "toml")[0])
        # The guide's binding has faults, until they are listed.
        run(words, folder, allowed=(0, 1) if "run" in words and "--driver" in words else (0,))
    assert "buffers/input-layout/big-endian" in (folder / "known-failures.yaml").read_text()
    run(["tflite-conformance", "run"], folder)
