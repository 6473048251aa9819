"""A real plug-in around XNNPACK, and faulty forms of it, through each command."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from conformance.backends.probe_delegate import SOURCE, probe_library
from conformance.core.models import Graph, build_model
from conformance.core.paths import TESTDATA
from reference_binding import find_library

pytestmark = pytest.mark.toolchain

ADD, MUL, NO_OPERATOR = 0, 18, 9999
REMOTE = f"env -u TFLITE_CONFORMANCE_SCRATCH {sys.executable} {{start}} reference_binding"


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    path = tmp_path_factory.mktemp("plugin") / "libnpu.so"
    source, library = Path(__file__).with_name("xnnpack_plugin.c"), f'-DLIBRARY="{find_library()}"'
    build = ["cc", "-shared", "-fPIC", f"-I{SOURCE}", library, "-o", path, source, "-ldl"]
    subprocess.run(build, check=True)
    return path


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """ADD, MUL, and a CUMSUM that XNNPACK lacks."""
    graph = Graph()
    x, axis = graph.input("x", "float32", [2, 4]), graph.constant("axis", np.array(1, np.int32))
    twice, square = (graph.tensor(name, "float32", [2, 4]) for name in ("twice", "square"))
    graph.add("ADD", [x, x], [twice])
    graph.add("MUL", [twice, x], [square])
    graph.add("CUMSUM", [square, axis], [graph.output("y", "float32", [2, 4])])
    path = tmp_path_factory.mktemp("model") / "model.tflite"
    path.write_bytes(build_model(graph))
    return path


def on(plugin, side="", **options):
    pairs = ((f"--{side}delegate-option", f"{key}={value}") for key, value in options.items())
    return [f"--{side}delegate", plugin, *(word for pair in pairs for word in pair)]


def audit(cli, model, *flags, backend=("--backend", "ctypes")):
    done = cli("audit", model, *backend, "--steps", 2, "--json", "report.json", *flags)
    [only] = done.report["audits"]
    return done.exit_code, only, [each["ran_on"] for each in only["results"]]


def test_an_audit_says_which_operators_the_delegate_took(cli, model, plugin):
    status, _, sides = audit(cli, model, *on(plugin))
    assert (status, sides) == (0, ["delegate", "delegate", "cpu"])
    status, _, sides = audit(cli, model, *on(plugin, takes=MUL))
    assert (status, sides) == (0, ["cpu", "delegate", "cpu"])


def test_a_delegate_that_takes_nothing_earns_no_green(cli, model, plugin):
    idle = ["--backend", "ctypes", *on(plugin, takes=NO_OPERATOR)]
    assert audit(cli, model, *idle, backend=())[0::2] == (3, ["cpu"] * 3)
    assert cli("run", "-n1", "-k", "smoke/", *idle).exit_code != 0
    searched = cli("fuzz", "-n1", "--ops", "--only=add-float32", "--examples=3", "--seed=1", *idle)
    assert (bool(searched.exit_code), "runs: 3 declined" in searched.stderr) == (True, True)
    compared = cli("compare", "--model", model, "--steps=1", *on(plugin, "new-", takes=NO_OPERATOR))
    assert compared.exit_code == 3, compared.output


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        ("wrong", "wrong values"),
        ("crash", "crash"),
        ("refuse", "delegate refusal"),
        ("reject", "delegate refusal"),
    ],
)
def test_a_fault_is_traced_to_its_operator_and_laid_on_the_delegate(
    cli, model, plugin, fault, kind
):
    status, result, _ = audit(cli, model, *on(plugin, takes=MUL, fault=fault))
    [finding] = result["findings"]
    assert (status, finding["kind"], finding["operators"]) == (1, kind, ["MUL"])
    assert (finding["blame"], finding["known"]) == ("delegate", None)

    replay = ["run", finding["spec"], "--backend", "ctypes"]
    assert "1 delegate fault" in cli(*replay, *on(plugin, takes=MUL, fault=fault)).output
    assert cli(*replay, *on(plugin)).exit_code == 0
    assert "needs --delegate" in cli(*replay).output
    assert str(plugin) not in Path(finding["spec"]).read_text()


def test_a_delegate_in_fp16_is_held_to_fp16s_bounds_unless_fp32_was_asked_for(cli, model, plugin):
    status, result, _ = audit(cli, model, *on(plugin, fault="fp16"))
    assert (status, [each["precision"] for each in result["results"]]) == (
        0,
        ["fp16"] * 2 + ["fp32"],
    )
    assert audit(cli, model, *on(plugin, fault="fp16"), "--precision=fp32")[0] == 1


def test_a_fault_of_the_cpus_share_stays_the_runtimes(cli, plugin):
    _, result, _ = audit(
        cli, TESTDATA / "op_matmul_per_channel.bin", *on(plugin, takes=MUL), "--no-xnnpack"
    )
    [finding] = result["findings"]
    assert (finding["blame"], finding["known"]["id"]) == ("runtime", "matmul-per-channel")


def test_the_fuzzer_finds_a_faulty_delegate_and_writes_a_script_that_loads_it(
    cli, plugin, tmp_path
):
    search = ["fuzz", "-n1", "--ops", "--backend=ctypes", "--seed=1", "--json=report.json"]
    search += ["--only=mul-float32", "--only=cumsum-float32", "--examples=4"]
    assert cli(*search, *on(plugin)).outcomes == {
        "fuzz/cumsum-float32/drawn": "unsupported",
        "fuzz/mul-float32/drawn": "pass",
    }
    done = cli(*search, *on(plugin, fault="wrong"))
    failed = [each for each in done.report["results"] if each["fails_run"]]
    assert done.exit_code == 1
    assert {(each["blame"], each["id"].split("/")[1]) for each in failed} == {
        ("delegate", "mul-float32")
    }
    script = next((tmp_path / "fuzz-failures").glob("*.py")).read_text()
    assert f"""load_delegate("{plugin}", {{'fault': 'wrong'}})""" in script


def test_a_delegate_need_not_take_a_model_with_dynamic_tensors(cli, plugin):
    search = ["fuzz", "-n1", "--ops", "--backend=ctypes", "--seed=1", "--only=pad-float32"]
    done = cli(*search, "--examples=12", *on(plugin, static=1))
    assert (done.exit_code, "unsupported" in done.stderr) == (0, True), done.output


def test_compare_names_the_operator_that_the_new_sides_delegate_gets_wrong(cli, model, plugin):
    sides = [*on(plugin, takes=ADD), "--new-delegate-option=fault=wrong", "ctypes", "ctypes"]
    done = cli("compare", "--model", model, "--steps=1", *sides)
    assert (done.exit_code, "wrong values in ADD" in " ".join(done.output.split())) == (1, True)


def test_a_remote_driver_loads_the_delegate(cli, model, plugin):
    driver = REMOTE.format(start=SOURCE.parents[1] / "conformance" / "driver" / "start.py")
    status, _, sides = audit(cli, model, *on(plugin), backend=("--driver", driver))
    assert (status, sides) == (0, ["delegate", "delegate", "cpu"])


@pytest.mark.parametrize("backend", ["litert", "tflite-runtime"])
def test_the_wheels_load_a_delegate(cli, backend):
    """XNNPACK reaches into its own build's C++ objects, so here the probe stands in for ADD."""
    chosen, add_one = ("--backend", backend), TESTDATA / "add_one.bin"
    assert audit(cli, add_one, *on(probe_library(), add=1), backend=chosen)[0::2] == (
        0,
        ["delegate"],
    )
    status, result, _ = audit(cli, add_one, *on(probe_library(), add=2), backend=chosen)
    assert (status, [each["blame"] for each in result["findings"]]) == (1, ["delegate"])


def test_a_run_lays_wrong_values_on_the_delegate(cli, plugin):
    run = ["run", "-n1", "--backend=ctypes", "--route=array", "-k", "smoke/", "--json=report.json"]
    assert cli(*run, *on(plugin)).exit_code == 0
    done = cli(*run, *on(plugin, fault="wrong"))
    assert {each["blame"] for each in done.report["results"] if each["fails_run"]} == {"delegate"}
    assert json.dumps(str(plugin)) in json.dumps(done.report["backends"])


def test_a_plug_in_that_declines_its_options_is_a_matter_of_set_up(cli, model, plugin):
    done = cli("audit", model, "--backend=ctypes", *on(plugin, speed="high"))
    assert (done.exit_code, "no such option" in done.stderr) == (2, True)
