import json
import shutil
from pathlib import Path

import pytest

from conformance.backends import BackendOptions
from conformance.backends.checkup import check_protocol
from conformance.backends.node import node
from conformance.core.errors import SetupError

# Each fault of the binding, a general case that it fails, the outcome, and its kind.
FAULTS = {
    "failed invoke not reported": ("order/failed-one-call", "fail", "wrongly accepted"),
    "input not copied to output": ("multiple/no-operators", "fail", "wrong value"),
    "output sized in advance": ("resize/late-size", "fail", "wrong value"),
    "refused model not freed": ("leaks/failed-open/truncated", "fail", "leak"),
    "variable tensor not loaded": ("state/accumulates", "fail", "wrongly refused"),
    "abort on a model with no graph": ("loading/no-graph", "crash", None),
}
# Each case that is neither a pass nor a failure, and why.
UNSUPPORTED = {
    "types/reported/int8": "limit",
    "signatures/strings": "limit",
    "multiple/no-such-output/count": "no-call",
    "lifetime/release-twice/model": "no-call",
}


@pytest.fixture(scope="module")
def results(run_cases, tmp_path_factory):
    cases = [*UNSUPPORTED, *(case for case, _, _ in FAULTS.values())]
    report = run_cases(tmp_path_factory.mktemp("node"), "node", cases)
    return {result["id"]: result for result in report["results"]}


@pytest.mark.toolchain
@pytest.mark.parametrize("fault", FAULTS)
def test_a_general_case_catches_the_fault(results, fault):
    case, outcome, kind = FAULTS[fault]
    assert (results[case]["outcome"], results[case]["kind"]) == (outcome, kind)


@pytest.mark.toolchain
@pytest.mark.parametrize("case", UNSUPPORTED)
def test_limits_and_missing_calls_are_unsupported(results, case):
    assert (results[case]["outcome"], results[case]["code"]) == ("unsupported", UNSUPPORTED[case])


@pytest.mark.toolchain
def test_the_driver_keeps_the_protocol():
    assert [check for check in check_protocol(node(BackendOptions())) if check.problem] == []


@pytest.mark.toolchain
def test_a_version_picks_the_package(run_cases, tmp_path):
    report = run_cases(tmp_path, "node==2.0.0", ["smoke/add"])
    assert report["backends"][0]["binding_version"] == "2.0.0"
    assert report["results"][0]["outcome"] == "pass"


@pytest.mark.toolchain
def test_a_checkout_is_tested_in_place_of_the_release(run_cases, tmp_path, monkeypatch):
    installed = Path(node(BackendOptions()).command[-1]).with_name("node_modules")
    checkout = shutil.copytree(installed / "@litertjs" / "core", tmp_path / "my checkout")
    manifest = json.loads((checkout / "package.json").read_text(encoding="utf-8"))
    (checkout / "package.json").write_text(json.dumps({**manifest, "version": "3.0.0-mine"}))
    monkeypatch.setenv("TFLITE_CONFORMANCE_CACHE", str(tmp_path / "cache"))

    report = run_cases(tmp_path, "node", ["smoke/add"], "--binding-source", checkout)

    assert report["backends"][0]["binding_version"] == "3.0.0-mine"
    assert report["results"][0]["outcome"] == "pass"


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"library": Path("libtensorflowlite_c.so")}, "takes no --library"),
        ({"binding_source": Path(__file__).parent}, "is not a built @litertjs/core"),
        ({"binding_source": Path(), "version": "2.5.3"}, "but not both"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_refused(options, says):
    with pytest.raises(SetupError, match=says):
        node(BackendOptions(**options))


def test_a_missing_toolchain_says_what_to_install(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(SetupError, match="Install Node"):
        node(BackendOptions())
