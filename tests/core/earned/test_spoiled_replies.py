"""No command exits with 0 once a reply that it relies on is spoiled, always or just once."""

import json
import random
import shlex
import sys
from functools import partial
from itertools import product, takewhile

import pytest

from conformance.core.paths import KNOWN_FAILURES, TESTDATA
from tests.support.paths import SUPPORT

SPOILER = SUPPORT / "spoiler.py"
WHEEL, REFERENCE = "ai_edge_litert.interpreter", "reference_binding"
CALLS = ("open", "resize", "allocate", "write", "invoke", "read", "run", "call")
MODEL = TESTDATA / "conv_chain.bin"

CASES = {
    "plain": "smoke/add",
    "catalogued-wrong": "operators/transpose-then-square",
    "catalogued-crash": "operators/softmax-reference-long",
    "listed-wrong": "buffers/input-layout/big-endian",
    "listed-refusal": "resize/late-size-empty/later-run",
}
LISTS = "--known-failures=known.yaml"
CALLS_OF = {
    **{f"run-{kind}": (WHEEL, ["run", LISTS, f"--case={case}"]) for kind, case in CASES.items()},
    **{
        f"compare-{kind}": (WHEEL, ["compare", "sound", "spoiled", LISTS, f"--case={case}"])
        for kind, case in CASES.items()
    },
    "compare-model": (REFERENCE, ["compare", "sound", "spoiled", "--rounds=0", f"--model={MODEL}"]),
    "audit": (REFERENCE, ["audit", str(MODEL), "--steps=2"]),
    "fuzz": (REFERENCE, ["fuzz", "--only=shapes", "--examples=2", "--seed=1"]),
    "fuzz-ops": (REFERENCE, ["fuzz", "--ops", "--only=NEG", "--examples=1", "--seed=1"]),
}
# A comparison starts many drivers, so one stands for the rest.
SAMPLE = [name for name in CALLS_OF if "compare" not in name or name == "compare-listed-wrong"]
SPOILS = list(product(["value", "refusal", "crash"], [False, True]))

pytestmark = pytest.mark.usefixtures("few_runs")


@pytest.fixture(autouse=True)
def no_trial_of_forms(monkeypatch):
    """No green relies on its replies: they can only turn a failure into the driver's error."""
    monkeypatch.setattr("conformance.core.engine.forms.Forms.laid_on_driver", lambda *_: None)


class Subject:
    """One command, in a project whose driver `spoiled` can be spoiled."""

    def __init__(self, cli, folder, module, arguments):
        self.folder, self.call = folder, partial(cli, *arguments)
        drivers = {"spoiled": "plan.json", "sound": "sound.json"}
        settings = "[tool.tflite-conformance]\nbackends = 'spoiled'\n"
        for name, plan in drivers.items():
            (folder / plan).write_text("{}")
            command = shlex.join([sys.executable, str(SPOILER), module, str(folder / plan)])
            settings += f"drivers.{name}.command = {json.dumps(command)}\n"
        (folder / "pyproject.toml").write_text(settings)
        listed = (KNOWN_FAILURES / "litert.yaml").read_text().replace("backend: litert\n", "")
        (folder / "known.yaml").write_text(listed)
        sound = self.call()
        assert sound.exit_code == 0, sound.output
        lines = (folder / "plan.replies").read_text().splitlines()
        self.replies = list(map(json.loads, lines))

    def call_spoiled(self, reply, how, once):
        mark = self.folder / "plan.spoiled"
        mark.unlink(missing_ok=True)
        plan = {"reply": reply["name"], "how": how, "once": once}
        (self.folder / "plan.json").write_text(json.dumps(plan))
        done = self.call()
        assert mark.exists(), "the reply was never asked for"
        return done


def relied_on(subject, name, how):
    """The runner sends a case's requests ahead, but judges none after one that was refused."""
    replies = [each for each in subject.replies if each["op"] in CALLS and each["ok_so_far"]]
    if how != "value":
        return replies
    # In these, the last reply of the case is wrong already.
    first_case = takewhile(lambda pair: pair[0] == pair[1]["position"], enumerate(replies, 1))
    already_wrong = list(first_case)[-1][1]["name"] if name.endswith("-wrong") else None
    return [each for each in replies if each["has_values"] and each["name"] != already_wrong]


def check(name, cli, folder, chance, spoils, at_most):
    subject = Subject(cli, folder, *CALLS_OF[name])
    tried = 0
    for how, once in spoils:
        if tried < at_most and (replies := relied_on(subject, name, how)):
            reply = chance.choice(replies)
            done = subject.call_spoiled(reply, how, once)
            assert done.exit_code in (1, 3), (reply, how, once, done.output)
            tried += 1
    assert tried


@pytest.mark.parametrize("name", SAMPLE)
def test_a_spoiled_reply_is_never_green(name, cli, forked, tmp_path):
    chance = random.Random(name)
    check(name, cli, tmp_path, chance, chance.sample(SPOILS, len(SPOILS)), at_most=2)


@pytest.mark.deep
@pytest.mark.parametrize("name", CALLS_OF)
def test_no_spoiled_reply_of_many_is_green(name, cli, tmp_path):
    check(name, cli, tmp_path, random.Random(name), SPOILS * 5, at_most=30)
