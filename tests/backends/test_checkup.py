import json
import sys

import pytest
from click.testing import CliRunner

from conformance.backends import BackendOptions, Launch, checkup
from conformance.backends.registry import launch_backend
from conformance.cli import main
from conformance.core.settings import command_line

# A driver that is right but for the one flaw that its argument names.
FLAWED_DRIVER = r"""
import array, base64, json, sys

flaw, skipping = sys.argv[1], False

def answer(request):
    op = request["op"]
    if op == "hello":
        if flaw == "cannot-load":
            return {"status": "error", "message": "no libfoo"}
        ops = [] if flaw == "no-ops" else ["open", "run"]
        protocol = 2 if flaw == "protocol" else 1
        routes = ["array", "view"]
        return {"hello": {"protocol": protocol, "binding": "b", "ops": ops, "routes": routes}}
    if op == "echo":
        buffer = request["buffer"]
        if flaw == "few-types" and buffer["dtype"] not in ("float32", "uint8"):
            return {"status": "unsupported"}
        if flaw == "int16" and buffer["dtype"] == "int16":
            buffer["data"] = base64.b64encode(base64.b64decode(buffer["data"])[::-1]).decode()
        if flaw == "text" and "strings" in buffer:
            texts = [base64.b64decode(text).split(b"\0")[0] for text in buffer["strings"]]
            buffer["strings"] = [base64.b64encode(text).decode() for text in texts]
        if flaw == "stray-file" and "file" in buffer:
            buffer["file"] = sys.argv[0]
        return {"tensor": buffer}
    if op == "run":
        values = array.array("f", base64.b64decode(request["inputs"][0]["data"]))
        factor = 2 if flaw == "doubles" else 3
        # The model of four floats adds one.
        result = array.array("f", [x + 1 if len(values) == 4 else x * factor for x in values])
        tensor = {"data": base64.b64encode(result).decode()}
        if request["route"] == "view" and flaw.startswith("{"):
            said = json.loads(flaw)
            return said if "status" in said else {"tensors": [tensor | said]}
        return {"tensors": [tensor]}
    if op in ("open", "collect", "end"):
        return {}
    return {"status": "error" if flaw == "unknown-op" else "unsupported"}

if flaw == "dies":
    sys.exit("cannot find the main class")
for line in sys.stdin:
    request = json.loads(line)
    if skipping and request["op"] != "end" and flaw != "never-skips":
        reply = {"status": "unsupported"}
    else:
        reply = {"status": "ok", **answer(request)}
    skipping = reply["status"] != "ok"
    number = 1 if flaw == "numbers" else request["n"]
    marker = "" if flaw == "no-marker" else "@@tflc "
    print("noise\n" + marker + json.dumps({"n": number, **reply}), flush=True)
sys.exit(3 if flaw == "exit" else 0)
"""


@pytest.fixture
def flawed(tmp_path):
    script = tmp_path / "driver.py"
    script.write_text(FLAWED_DRIVER, encoding="utf-8")
    return lambda flaw: Launch([sys.executable, "-S", str(script), flaw])


def problems(launch):
    return {check.name: check.problem for check in checkup.check_protocol(launch) if check.problem}


def test_the_python_driver_passes_every_step():
    checks = list(checkup.check_protocol(launch_backend("ctypes", BackendOptions())))
    assert [check for check in checks if check.problem] == []
    assert (checks[0].name, checks[-1].name) == ("start", "clean exit")


def test_a_language_may_lack_element_types(flawed):
    assert problems(flawed("few-types")) == {}


@pytest.mark.parametrize(
    ("flaw", "step", "says"),
    [
        ("dies", "hello", "cannot find the main class"),
        ("cannot-load", "hello", "no libfoo"),
        ("protocol", "hello", "speaks protocol 2"),
        ("int16", "element types", "int16 buffer came back changed"),
        ("text", "strings", "strings are bytes"),
        ("stray-file", "tensors in files", "TFLITE_CONFORMANCE_SCRATCH"),
        ("unknown-op", "unknown op", "gave error, not unsupported"),
        ("never-skips", "unsupported until end", "run nothing up to `end`"),
        ("no-ops", "smoke run", "Fill in the adapter"),
        ("doubles", "smoke run", "did not triple"),
        ("exit", "clean exit", "status 3"),
    ],
)
def test_a_flaw_is_reported_at_its_own_step_alone(flawed, flaw, step, says):
    found = problems(flawed(flaw))
    assert list(found) == [step]
    assert says in found[step]


def test_wrong_numbers_are_named(flawed):
    assert "numbered 1, but request 2" in problems(flawed("numbers"))["numbering"]


def test_unmarked_replies_are_shown_with_the_framing(flawed, monkeypatch):
    monkeypatch.setattr(checkup, "TIMEOUT_SECONDS", 1)
    assert "`@@tflc `" in problems(flawed("no-marker"))["hello"]


def test_a_missing_program_ends_the_checks(tmp_path):
    (check,) = checkup.check_protocol(Launch([str(tmp_path / "absent")]))
    assert check.name == "start"
    assert "Build the driver" in check.problem


@pytest.mark.parametrize(("flaw", "status"), [("none", 0), ("exit", 1)])
def test_doctor_fails_only_for_a_problem(flawed, flaw, status):
    command = command_line(*flawed(flaw).command).removeprefix("tflite-conformance ")
    result = CliRunner().invoke(main, ["doctor", "--driver", command])
    assert result.exit_code == status
    assert ("Exit with status 0" in result.output) == bool(status)


def with_view(flawed, said, *words):
    """The driver says this in each reply on its second route."""
    command = command_line(*flawed(json.dumps(said)).command).removeprefix("tflite-conformance ")
    return CliRunner().invoke(main, [*words, "--driver", command])


@pytest.mark.parametrize(
    ("said", "says"),
    [
        ({"dtype": "uint8"}, "gives floats as bytes"),
        ({"dtype": "Float32"}, "names of types"),
        ({"shape": [16]}, "counts bytes"),
        ({"status": "unsupported"}, "do not declare it"),
        ({"status": "refused", "message": "not a Uint8List"}, "not a Uint8List"),
    ],
)
def test_doctor_tries_every_route(flawed, said, says):
    result = with_view(flawed, said, "doctor")
    failed = [line for line in result.output.splitlines() if line.startswith("FAILED")]
    assert (result.exit_code, failed) == (1, ["FAILED  driver: route view"])
    assert says in result.output


@pytest.mark.parametrize(
    ("said", "outcome", "code", "blame"),
    [
        ({"dtype": "uint8"}, "error", "garbage", "driver"),
        ({"dtype": "int32"}, "fail", "element-type", "binding"),
        ({"status": "refused", "message": "no"}, "fail", "refused", "binding"),
        ({"status": "refused", "message": "panic: no", "panic": True}, "crash", "panic", "binding"),
    ],
)
def test_a_run_tells_whose_a_bad_reply_is(flawed, tmp_path, add_one, said, outcome, code, blame):
    spec, report = tmp_path / "spec.yaml", tmp_path / "report.json"
    cases = [{"id": "t/case", "title": "A case", "steps": add_one(5)}]
    spec.write_text(json.dumps({"version": 1, "cases": cases}))
    assert with_view(flawed, said, "run", str(spec), "-n1", f"--json={report}").exit_code == 1
    array, view = json.loads(report.read_text("utf-8"))["results"]
    assert array["outcome"] == "pass"
    assert (view["outcome"], view["code"], view["blame"]) == (outcome, code, blame)
