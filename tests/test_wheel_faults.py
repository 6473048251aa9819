"""Each known failure of the stock wheels, shown by direct calls with nothing of the suite between.

A script runs in a child process and ends with an assertion of what a user may expect. It must fail
on just those versions for which the known-failures file lists its case.
"""

import importlib.metadata
import signal
import subprocess
import sys
from textwrap import dedent

import pytest

from conformance.backends.descriptions import DISTRIBUTIONS
from conformance.backends.environments import environment_with, python_in
from conformance.known import KnownFailures
from conformance.known.format import read_known_file
from conformance.paths import KNOWN_FAILURES, TESTDATA

PRELUDE = """
import pathlib, sys
import numpy as np
from {package}.interpreter import Interpreter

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
    "buffers/input-layout/big-endian": (
        WRONG,
        """
        it, x, y = load("add_one.bin")
        if not refuses(it.set_tensor, x, np.array([1, 2, 3, 4], ">f4")):
            it.invoke()
            assert it.get_tensor(y).tolist() == [2, 3, 4, 5]
        """,
    ),
    "resize/late-size-empty/first-run": (
        "Invalid tensor size",
        """
        it, x, y = load("where.bin")
        it.set_tensor(x, np.zeros((3, 4), bool))
        it.invoke()
        assert it.get_tensor(y).shape == (0, 2)
        """,
    ),
    "order/write-to-constant": (
        CRASH,
        """
        it, x, y = load("lookup.bin")
        refuses(it.set_tensor, 0, np.zeros(8, np.float32))
        """,
    ),
    "strings/unset/read-input": (
        CRASH,
        """
        it, x, y = load("string_reverse.bin")
        refuses(it.get_tensor, x)
        """,
    ),
    "strings/unset/invoke": (
        CRASH,
        """
        it, x, y = load("string_reverse.bin")
        refuses(it.invoke)
        """,
    ),
    "strings/scalar": (
        WRONG,
        """
        it, x, y = load("string_scalar.bin")
        it.set_tensor(x, np.array(b"a sentence", object))
        it.invoke()
        assert it.get_tensor(y).tolist() == [b"a sentence"]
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
    "metadata/sparse": (CRASH, 'load("dense_sparse.bin")[0].get_tensor_details()'),
    "resize/impossible-shape/zero-and-negative": (
        WRONG,
        """
        it, x, y = load("add.bin")
        assert refuses(resize, it, x, [0, -1])
        """,
    ),
    "resize/impossible-shape/wraps-to-2": (
        WRONG,
        """
        it, x, y = load("add.bin")
        assert refuses(resize, it, x, [2**32 + 2])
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
    "types/write/uint16@array": (
        "Got value of type NOTYPE",
        """
        it, x, y = load("from_uint16.bin")
        it.set_tensor(x, np.zeros(4, np.uint16))
        """,
    ),
    "types/reported-recent/float8e5m2": (
        WRONG,
        """
        if not refuses(load, "known_float8e5m2.bin"):
            assert load("known_float8e5m2.bin")[0].get_output_details()[0]["dtype"] != np.int8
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

WHEELS = [
    ("tflite-runtime", None),
    ("litert", None),
    *(pytest.param("litert", old, marks=pytest.mark.index) for old in ("1.0.1", "1.4.0", "2.1.0")),
]


def python_and_version(backend, version):
    distribution = DISTRIBUTIONS[backend]
    if version:
        return python_in(environment_with(distribution, version)), version
    try:
        return sys.executable, importlib.metadata.version(distribution)
    except importlib.metadata.PackageNotFoundError:
        pytest.skip(f"{distribution} is not installed")


def died_natively(status):
    # Windows reports an access violation as a large exit status.
    return status in (-signal.SIGSEGV, -signal.SIGABRT) or status > 255


@pytest.mark.parametrize("case", FAULTS)
@pytest.mark.parametrize(("backend", "version"), WHEELS)
def test_a_wheel_has_a_fault_just_where_it_is_listed(backend, version, case, tmp_path):
    python, version = python_and_version(backend, version)
    symptom, script = FAULTS[case]
    prelude = PRELUDE.format(package=DISTRIBUTIONS[backend].replace("-", "_"))
    child = subprocess.run(
        [python, "-c", prelude + dedent(script), tmp_path],
        cwd=TESTDATA,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=120,
    )
    assert child.stdout.startswith("ready"), child.stderr

    failures = KnownFailures.chosen(None, [backend]).for_backend(backend, version, None)
    known = failures.by_case.get(case)
    if not known or (known.entry.unstable and child.returncode == 0):
        assert child.returncode == 0, child.stderr
    elif symptom == CRASH:
        assert died_natively(child.returncode), child.stderr
    else:
        # A call that is wrongly accepted may corrupt the heap before the script can say so.
        died_first = "crash" in known.entry.outcomes and died_natively(child.returncode)
        assert symptom in child.stderr or died_first, child.stderr


@pytest.mark.parametrize("backend", ["tflite-runtime", "litert"])
def test_every_entry_has_a_script(backend):
    file, _ = read_known_file(KNOWN_FAILURES / f"{backend}.yaml")
    assert [entry.reason for entry in file.failures if not FAULTS.keys() & entry.cases] == []
