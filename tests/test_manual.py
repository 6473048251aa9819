"""The manual's links lead somewhere, and its examples and commands work."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np
import pytest

from conformance.cli import main
from conformance.core.known import KnownFailures
from conformance.core.models import summarize
from conformance.core.paths import TESTDATA
from conformance.core.project import Project
from tests.support.paths import ROOT

FILES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PAGES = {page.relative_to(ROOT).as_posix(): page for page in FILES}
GUIDE = "docs/testing-your-binding.md"
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def text_of(name):
    return PAGES[name].read_text(encoding="utf-8")


def blocks(name, language):
    return [body for kind, body in FENCE.findall(text_of(name)) if kind == language]


def examples(language, containing):
    return [body for name in PAGES for body in blocks(name, language) if containing in body]


@dataclass(frozen=True)
class Session:
    """A block of commands, each with the status that it ends in, and the output shown after it."""

    commands: list[tuple[str, int]]
    shown: str


def sessions(name):
    found = list(FENCE.finditer(text_of(name)))
    for block, following in zip(found, [*found[1:], None], strict=False):
        if block[1] == "sh":
            lines = block[2].replace("\\\n", " ").splitlines()
            ours = [line for line in lines if re.match(r"(tflite-conformance|pytest) ", line)]
            gap = text_of(name)[block.end() : following.start()] if following else "none"
            shown = following[2] if not gap.strip() and following[1] == "text" else ""
            if ours:
                yield Session([(line, int(line.endswith("# exit 1"))) for line in ours], shown)


def missing_lines(shown, output):
    """`...` stands for any text, and any white space for any other."""
    output = " ".join(output.split())
    patterns = {line: re.escape(" ".join(line.split())) for line in shown.splitlines()}
    return [
        line
        for line, pattern in patterns.items()
        if not re.search(pattern.replace(re.escape("..."), ".*"), output)
    ]


def run(words, folder, status=0):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "COLUMNS": "100"}
    done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == status, f"{words}\n{done.stdout}\n{done.stderr}"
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


@pytest.mark.parametrize(
    ("index", "pages"), [("README.md", "docs/*.md"), ("docs/appendix/README.md", "*.md")]
)
def test_every_page_is_listed(index, pages):
    folder = PAGES[index].parent
    names = {page.relative_to(folder).as_posix() for page in folder.glob(pages)} - {"README.md"}
    assert names
    assert {name for name in names if f"({name})" not in text_of(index)} == set()


def test_the_reference_names_every_command_and_flag():
    page, context = text_of("docs/commands.md"), click.Context(main)
    commands = {name: main.get_command(context, name) for name in main.list_commands(context)}
    flags = {
        re.sub(r"^--(old|new)-", "--", flag)
        for command in commands.values()
        for option in command.params
        for flag in (*option.opts, *option.secondary_opts)
        if flag.startswith("-")
    }
    assert "--kernels" in flags
    assert {*commands, *flags} - set(re.findall(r"[\w-]+", page)) == set()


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
    pages = "docs/reference-binding.md", "docs/appendix/reference-api.md"
    program = "\n".join(block for page in pages for block in blocks(page, "python"))
    run([sys.executable, "-c", program], TESTDATA)


def test_the_fixtures_example(tmp_path):
    (tmp_path / "test_example.py").write_text(*examples("python", "tflite_backend"))
    assert "2 passed" in run(["pytest", ".", "--tflite-backend=ctypes"], tmp_path).stdout


def test_shown_output_is_compared_line_by_line():
    shown = "a   b\n...\nc ... e\nf"
    assert missing_lines(shown, "x a b\nc d e\n") == ["f"]


@pytest.fixture
def users_folder(tmp_path):
    """With the files that the manual's commands name."""
    shutil.copy(TESTDATA / "dense.bin", tmp_path / "my.tflite")
    (tmp_path / "testdata").mkdir()
    shutil.copy(TESTDATA / "op_transpose_then_square.bin", tmp_path / "testdata")
    (tmp_path / "samples").mkdir()
    (tensor,) = summarize(tmp_path / "my.tflite").inputs
    for number in range(3):
        sample = np.random.default_rng(number).normal(size=tensor.shape).astype(tensor.dtype)
        np.save(tmp_path / "samples" / f"{number}.npy", sample)
    return tmp_path


# test_new_driver.py follows the guide, which needs its adapter filled in on the way.
@pytest.mark.manual
@pytest.mark.parametrize("name", [name for name in PAGES if any(sessions(name)) and name != GUIDE])
def test_commands_end_and_print_as_the_page_says(users_folder, name):
    for session in sessions(name):
        done = [run(["sh", "-c", line], users_folder, status) for line, status in session.commands]
        output = "".join(each.stdout + each.stderr for each in done)
        assert output
        assert missing_lines(session.shown, output) == [], output
