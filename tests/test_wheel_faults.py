"""The faults that only older releases of ai-edge-litert have, shown by direct calls.

A script runs in a child process and ends with an assertion of what a user may expect. It must fail
on just those versions for which the known-failures file lists its case. For the installed versions,
tests/bindings/reproduce runs a program for each entry.
"""

import signal
import subprocess
from textwrap import dedent

import pytest
from packaging.specifiers import SpecifierSet

from conformance.backends.environments import environment_with, python_in
from conformance.core.known import KnownFailures
from conformance.core.known.format import read_known_file
from conformance.core.paths import KNOWN_FAILURES, TESTDATA

PRELUDE = """
import pathlib, sys
import numpy as np
from ai_edge_litert.interpreter import Interpreter

def load(model):
    it = Interpreter(model)
    it.allocate_tensors()
    return it, it.get_input_details()[0]["index"], it.get_output_details()[0]["index"]

def refuses(call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except (ValueError, RuntimeError, OverflowError):
        return True
    return False

def resize(it, index, shape):
    it.resize_tensor_input(index, shape)
    it.allocate_tensors()

print("ready", flush=True)
"""

CRASH = "crash"
WRONG = "AssertionError"

# A case of each entry: how the fault shows, and the script.
FAULTS = {
    "strings/unset/invoke": (
        CRASH,
        """
        it, x, y = load("string_reverse.bin")
        refuses(it.invoke)
        """,
    ),
    "buffers/tiny/scalar@view": (
        "does not support item assignment",
        """
        it, x, y = load("add_one_scalar.bin")
        it.tensor(x)()[...] = 2.5
        """,
    ),
    "loading/not-a-model/root-path": (CRASH, 'assert refuses(load, "bad_root_offset.bin")'),
    "loading/truncated-weights/inline-path": (
        WRONG,
        """
        cut = pathlib.Path(sys.argv[1], "cut.bin")
        cut.write_bytes(pathlib.Path("dense.bin").read_bytes()[:-20])
        assert refuses(load, str(cut))
        """,
    ),
    "resize/impossible-shape/zero-and-negative": (
        WRONG,
        """
        it, x, y = load("add.bin")
        assert refuses(resize, it, x, [0, -1])
        """,
    ),
    "resize/negative-bytes": (
        WRONG,
        """
        it, x, y = load("add_quantized.bin")
        assert refuses(resize, it, x, [-1])
        """,
    ),
    "resize/high-rank": (
        CRASH,
        """
        it, x, y = load("add.bin")
        refuses(resize, it, x, [1, 2, 1, 1, 2, 1, 1, 3])
        """,
    ),
    "resize/run/scalar": (
        CRASH,
        """
        it, x, y = load("add.bin")
        resize(it, x, [])
        """,
    ),
    "leaks/small/signature": (
        WRONG,
        """
        import tracemalloc
        it = Interpreter("signatures.bin")
        key = next(iter(it.get_signature_list()))
        tracemalloc.start()
        for _ in range(1000):
            it.get_signature_runner(key)
        kept, _ = tracemalloc.get_traced_memory()
        assert kept < 100 * 1000, kept
        """,
    ),
    "types/reported-recent/bfloat16": (
        WRONG,
        """
        if not refuses(load, "copy_bfloat16.bin"):
            assert load("copy_bfloat16.bin")[0].get_input_details()[0]["dtype"] != np.float16
        """,
    ),
}

OLD_RELEASES, NEWEST = ("1.0.1", "1.4.0", "2.1.0"), "2.4.1"


def died_natively(status):
    # Windows reports an access violation as a large exit status.
    return status in (-signal.SIGSEGV, -signal.SIGABRT) or status > 255


@pytest.mark.index
@pytest.mark.parametrize("case", FAULTS)
@pytest.mark.parametrize("version", [*OLD_RELEASES, NEWEST])
def test_a_release_has_a_fault_just_where_it_is_listed(version, case, tmp_path):
    python = python_in(environment_with("ai-edge-litert", version))
    symptom, script = FAULTS[case]
    child = subprocess.run(
        [python, "-c", PRELUDE + dedent(script), tmp_path],
        cwd=TESTDATA,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=120,
    )
    assert child.stdout.startswith("ready"), child.stderr

    failures = KnownFailures.chosen(None, ["litert"]).for_backend("litert", version, None)
    known = failures.by_case.get(case)
    if not known:
        assert child.returncode == 0, child.stderr
    elif symptom == CRASH:
        assert died_natively(child.returncode), child.stderr
    else:
        # A call that is wrongly accepted may corrupt the heap before the script can say so.
        died_first = "crash" in known.entry.outcomes and died_natively(child.returncode)
        assert symptom in child.stderr or died_first, child.stderr


def test_every_entry_of_an_older_release_has_a_script():
    file, _ = read_known_file(KNOWN_FAILURES / "litert.yaml")
    cured = [each for each in file.failures if NEWEST not in SpecifierSet(each.versions or "")]
    assert cured
    assert [entry.reason for entry in cured if not FAULTS.keys() & entry.cases] == []
