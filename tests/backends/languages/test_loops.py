"""One set of protocol tests for the loop of every language, each with a real binding."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from conformance.backends import BackendOptions, Launch
from conformance.backends.checkup import check_protocol
from conformance.backends.registry import launch_backend
from conformance.bindings.scaffold import LANGUAGES
from conformance.core.paths import TESTDATA
from conformance.core.protocol.files import FileOp
from conformance.core.protocol.framing import SCRATCH_VARIABLE
from tests.support.loops import END, HELLO, LANGUAGE_TESTS, dart, talk, tensor

pytestmark = pytest.mark.toolchain

BACKENDS = {"python": "ctypes", "csharp": "csharp-unity"}
EXTENSIONS = {"thread", "together", "reuse", "relative", "memory", "allocations", "plant", "watch"}
# The threads of these languages share no objects.
THREADLESS = ("node", "dart")
# Their compilers use the C heap as they run, too unsteadily for the finest leak cases.
JUST_IN_TIME = ("csharp", "java", "node")
OPEN = {"op": "open", "model": str(TESTDATA / "add_one.bin")}


@pytest.fixture(scope="module", params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture(scope="module")
def launch(language, request):
    if language == "dart":
        return dart()
    source = request.getfixturevalue("shared") / "bindings/unity" if language == "csharp" else None
    found = launch_backend(BACKENDS.get(language, language), BackendOptions(binding_source=source))
    return Launch(found.command, found.environment)


@pytest.fixture(scope="module")
def hello(launch, tmp_path_factory):
    return talk(launch, tmp_path_factory.mktemp("scratch"), HELLO).replies[0].hello


def one_run(hello, values):
    route, given = {"route": "array", "watch": True}, tensor(values)
    if "invoke" not in hello.ops:
        outputs = [{"position": 0, "dtype": "float32"}]
        return [{"op": "run", "inputs": [given], "outputs": outputs, **route}]
    return [
        {"op": "allocate"},
        {"op": "write", "target": {"input": 0}, "buffer": given, **route},
        {"op": "invoke"},
        {"op": "read", "target": {"output": 0}, "dtype": "float32", **route},
    ]


def test_it_keeps_the_protocol(launch):
    assert [check for check in check_protocol(launch) if check.problem] == []


def test_it_declares_every_extension_that_its_language_allows(language, hello):
    lacking = {"thread", "together"} if language in THREADLESS else set()
    lacking |= {"allocations"} if language in JUST_IN_TIME else set()
    assert EXTENSIONS - set(hello.extensions) == lacking


# The whole suite runs on each bundled binding beside the runner.
@pytest.mark.parametrize(
    "remote", [pytest.param(False, marks=pytest.mark.deep), True], ids=["local", "remote"]
)
def test_each_extension_works(language, launch, remote, tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    settings = dict(launch.environment)
    if remote:
        settings |= {SCRATCH_VARIABLE: tmp_path / "on another machine", "TMPDIR": temporary}
    driver = shlex.join(["env", *(f"{k}={v}" for k, v in settings.items()), *launch.command])

    spec = LANGUAGE_TESTS / "extensions.yaml"
    command = [sys.executable, "-m", "conformance", "run", spec, "-n1", "--driver", driver]
    run = subprocess.run(
        [*command, "--json=report.json"], cwd=tmp_path, capture_output=True, text=True, check=False
    )

    assert run.returncode == 0, run.stdout + run.stderr
    results = json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))["results"]
    lacking = {"loop/thread", "loop/together"} if language in THREADLESS else set()
    assert {result["id"] for result in results if result["outcome"] != "pass"} == lacking
    assert list(temporary.iterdir()) == []


def test_it_times_its_calls_and_sees_no_change_where_there_is_none(launch, hello, tmp_path):
    echo = {"op": "echo", "buffer": tensor([0] * 2**16), "timed": True}
    requests = [HELLO, OPEN, *one_run(hello, [1, 2, 3, float("nan")]), echo, END]
    replies = talk(launch, tmp_path, *requests).replies
    for request, reply in zip(requests, replies, strict=True):
        assert (reply.status, reply.changed) == ("ok", None), request["op"]
        if request["op"] in ("write", "invoke", "read", "run", "echo"):
            assert reply.seconds > 0, request["op"]


def test_it_counts_what_the_runtime_allocates_and_open_files(launch, hello, tmp_path):
    count, collect = 16, {"op": "collect"}
    large = {"op": "open", "model": str(TESTDATA / "heavy.bin"), "source": "bytes"}
    opens = [large | {"on": str(number)} for number in range(count)]
    plant = {"op": "plant", "what": "file"}
    requests = [HELLO, large, collect, collect, *opens, plant, collect]
    *_, before, after = (r.memory for r in talk(launch, tmp_path, *requests).replies if r.memory)
    assert after.allocated - before.allocated > count * (TESTDATA / "heavy.bin").stat().st_size / 2
    assert after.files == before.files + 1


@pytest.fixture(scope="module")
def mischief(tmp_path_factory):
    library = tmp_path_factory.mktemp("mischief") / "mischief.so"
    source = LANGUAGE_TESTS / "mischief.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-lm"], check=True)
    return str(library)


def test_it_sees_what_native_code_changes_in_the_process(language, launch, mischief, tmp_path):
    model = shutil.copy(TESTDATA / "add_one.bin", tmp_path / "mischief.bin")
    requests = [HELLO, OPEN | {"model": str(model)}, END, END]
    *_, first, second = talk(launch, tmp_path, *requests, LD_PRELOAD=mischief).replies
    expected = {"working folder": "", "floating-point mode": "", "environment": "MISCHIEF"}
    if language == "java":
        del expected["environment"]
    assert {each.what: each.detail for each in first.changed} == expected
    assert second.changed is None


def test_on_a_device_it_removes_its_own_folder_and_that_of_a_crashed_driver(launch, tmp_path):
    folder, write = tmp_path / "named", FileOp("write", "a/b", b"c").request()

    def away(*requests):
        named = HELLO | {"folder": folder.name}
        replies = talk(launch, tmp_path / "none", named, *requests, TMPDIR=str(tmp_path)).replies
        assert {reply.status for reply in replies} == {"ok"}
        return [path.name for path in tmp_path.iterdir()]

    assert away(write) == []
    Path(folder, "left").mkdir(parents=True)
    assert away() == ["named"]
    assert away(END) == []
