"""Programs of the last release, and files of every release, work with this code.

A release is taken from git, and run to make them. A clone that lacks it skips these tests.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from conformance.core.known.format import read_known_file
from conformance.core.paths import TESTDATA
from conformance.core.results.model import Report
from conformance.numerics.audit.results import AuditReport
from conformance.upgrade.results import Comparison
from tests.support.paths import ROOT

RELEASES = ("1fa6d45", "037f42d")
latest_only = pytest.mark.parametrize("release", RELEASES[-1:], indirect=True)
SOME_CASES = ("-k", "smoke or layout or quantization or probes", "--level=advisory")

SURFACE = """
import importlib, inspect, json, click
from conformance.cli import main

def parameters(function):
    try:
        return list(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return []

surface = {}
for name in main.list_commands(None):
    options = [each for each in main.get_command(None, name).params if type(each) is click.Option]
    surface[name] = [flag for each in options for flag in each.opts + each.secondary_opts]
bindings = ["reference_binding", "reference_binding.tflite_runtime.interpreter"]
for name in [*bindings, "conformance.backends", "conformance.driver"]:
    module = importlib.import_module(name)
    for public in module.__all__:
        value = getattr(module, public)
        surface[f"{name}.{public}"] = parameters(value)
        for member in dir(value) if inspect.isclass(value) else ():
            if member[0] != "_":
                surface[f"{name}.{public}.{member}"] = parameters(getattr(value, member))
print(json.dumps(surface))
"""


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    archive = folder / "release.tar"
    command = ["git", "archive", f"--output={archive}", request.param]
    if not shutil.which("git") or subprocess.run(command, cwd=ROOT).returncode:
        pytest.skip(f"this clone lacks the released commit {request.param}")
    subprocess.run(["tar", "-xf", archive], cwd=folder, check=True)
    return folder


@pytest.fixture
def python(tmp_path):
    def run(source, *arguments, status=0):
        environment = os.environ | {"PYTHONPATH": str(source)}
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture
def then(python, release):
    return lambda *arguments, **status: python(release, "-m", "conformance", *arguments, **status)


@pytest.fixture
def now(python):
    return lambda *arguments, **status: python(ROOT, "-m", "conformance", *arguments, **status)


@pytest.fixture
def litert():
    pytest.importorskip("ai_edge_litert")
    return "--backend=litert"


def lost(stored, opened, path=""):
    """The places in a JSON value that another lacks, or has differently."""
    if isinstance(stored, dict) and isinstance(opened, dict):
        pairs = [(key, value, opened.get(key)) for key, value in stored.items()]
    elif isinstance(stored, list) and isinstance(opened, list) and len(stored) == len(opened):
        pairs = list(zip(range(len(stored)), stored, opened, strict=True))
    else:
        return [] if stored == opened else [path]
    return [place for key, one, other in pairs for place in lost(one, other, f"{path}/{key}")]


def lost_on_opening(file, kind):
    text = file.read_text("utf-8")
    return lost(json.loads(text), json.loads(kind.model_validate_json(text).model_dump_json()))


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)[1]


@latest_only
def test_every_flag_name_and_parameter_is_still_there(python, release):
    old, new = (json.loads(python(source, "-c", SURFACE)) for source in (release, ROOT))
    assert "run" in old
    assert sorted(old.keys() - new.keys()) == []
    # Only `get_signature_runner` makes one, so no program calls its constructor.
    del old["reference_binding.tflite_runtime.interpreter.SignatureRunner"]
    for name, words in old.items():
        if "." in name:
            assert new[name][: len(words)] == words, name
        else:
            assert set(words) <= set(new[name]), name


@latest_only
@pytest.mark.released
def test_every_case_id_is_still_there(then, now):
    old, new = (set(tool("list", "--ids").split()) for tool in (then, now))
    assert len(old) > 900
    assert sorted(old - new) == []


@latest_only
@pytest.mark.released
def test_the_released_driver_passes_the_released_specs(now, release):
    start = release / "conformance" / "driver" / "start.py"
    driver = shlex.join([sys.executable, str(start), "reference_binding"])
    now("doctor", "--driver", driver)
    # The catalogue knows only today's cases of runtime faults.
    chosen = "-k", "not operators/ and (not leaks/ or leaks/models)"
    passed = now("run", release / "specs", "--driver", driver, *chosen)
    assert re.search(r"\b1,\d{3} passed", passed)


@latest_only
@pytest.mark.released
def test_the_released_guides_adapter_and_settings(now, release, tmp_path, litert):
    guide = release / "docs" / "testing-your-binding.md"
    (tmp_path / "adapter.py").write_text(example(guide, "python"))
    settings = example(guide, "toml").replace("python adapter.py", f"{sys.executable} adapter.py")
    (tmp_path / "pyproject.toml").write_text(settings)
    (tmp_path / "known-failures.yaml").write_text("version: 1\nfailures: []\n")
    assert "Conforms" in now("run", "-k", "smoke")


@pytest.mark.released
def test_a_released_list_of_known_failures(now, release, litert):
    listed = release / "known-failures" / "litert.yaml"
    cases = {case for entry in read_known_file(listed)[0].failures for case in entry.cases}
    chosen = sorted({f"--case={case.partition('@')[0]}" for case in cases})
    assert "Nothing new" in now("run", litert, "--known-failures", listed, *chosen)


@pytest.mark.released
def test_released_specs(then, now, release):
    assert now("list", "--ids", release / "specs") == then("list", "--ids")


@latest_only
@pytest.mark.released
def test_a_released_audit(then, now, tmp_path):
    audit = "audit", TESTDATA / "conv_chain.bin", "--backend=ctypes", "--json=audit.json"
    then(*audit)
    assert lost_on_opening(tmp_path / "audit.json", AuditReport) == []
    now(*audit)


@pytest.mark.released
def test_a_released_report_and_comparison(then, now, tmp_path, litert):
    then("run", litert, *SOME_CASES, "--json=old.json")
    then("run", "--backend=ctypes", *SOME_CASES, "--json=ctypes.json")
    then("compare", "ctypes.json", "old.json", "--json=comparison.json", status=1)
    assert lost_on_opening(tmp_path / "old.json", Report) == []
    assert lost_on_opening(tmp_path / "comparison.json", Comparison) == []

    now("report", "old.json", "--html=old.html", "--markdown=old.md", "--junit=old.xml")
    for name in ("old.html", "old.xml"):
        assert "buffers/input-layout/big-endian" in (tmp_path / name).read_text("utf-8")
    assert "big-endian" in now("compare", "ctypes.json", "old.json", status=1)
    assert "No changes" in now("compare", "old.json", "old.json")


@pytest.mark.parametrize("model", ["dense.bin", "rnn.bin", "signatures.bin", "image.bin"])
@pytest.mark.released
def test_a_released_recording(then, now, model):
    then("record", TESTDATA / model, "--backend=ctypes", "-o", "recorded.yaml")
    assert "Conforms" in now("run", "recorded.yaml", "--backend=ctypes")


@pytest.mark.released
def test_released_reports_are_replaced(then, now, tmp_path):
    run = "run", "--backend=ctypes", "-k", "smoke"
    run += "--json=r.json", "--html=r.html", "--markdown=r.md", "--junit=r.xml", "--badge=r.svg"
    compare = "compare", "r.json", "r.json", "--json=c.json", "--html=c.html", "--markdown=c.md"
    for tool in (then, now):
        tool(*run)
        tool(*compare)
    assert len([file for file in tmp_path.glob("[rc].*") if file.is_file()]) == 8
