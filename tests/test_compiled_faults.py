"""Each known failure of CompiledModel, shown by direct calls with nothing of the suite between."""

import subprocess
import sys
from textwrap import dedent

import pytest

from conformance.known.format import read_known_file
from conformance.paths import KNOWN_FAILURES, TESTDATA

PRELUDE = """
import numpy as np
from ai_edge_litert.compiled_model import CompiledModel, TensorBuffer

def load(file):
    model = CompiledModel.from_file(file)
    return model, model.create_input_buffers(0), model.create_output_buffers(0)

def refuses(call, *arguments):
    try:
        call(*arguments)
    except (ValueError, RuntimeError):
        return True
    return False
"""

# A case of each entry: how the fault shows, and a script that ends with what a user may expect.
FAULTS = {
    "buffers/wrong-length/short": (
        "AssertionError",
        """
        model, (x,), _ = load("add_one.bin")
        assert refuses(x.write, np.ones(3, np.float32))
        """,
    ),
    "types/wrong-input/int32-for-float32": (
        "AssertionError",
        """
        model, (x,), _ = load("add_one.bin")
        assert refuses(x.write, np.ones(4, np.int32)) or x.read(4, np.float32)[0] == 1
        """,
    ),
    "signatures/bad-call/missing-input": (
        "AssertionError",
        """
        model, (x, _), (y,) = load("signatures.bin")
        assert refuses(model.run_by_name, "subtract", {"minuend": x}, {"difference": y})
        """,
    ),
    "resize/kept-output/fixed": (
        "AssertionError: 64 elements past the end",
        """
        model, _, _ = load("add.bin")
        room = np.zeros(1000, np.float32)
        room = room[-room.ctypes.data % 64 // 4 :]
        output = TensorBuffer.create_from_host_memory(room[:192])
        model.resize_input_tensor(0, [1, 8, 8, 4], strict=False)
        inputs = model.create_input_buffers(0)
        inputs[0].write(np.ones(256, np.float32))
        refuses(model.run_by_index, 0, inputs, [output])
        assert not room[192:].any(), f"{np.count_nonzero(room[192:])} elements past the end"
        """,
    ),
    "resize/kept-input/dynamic": (
        "AssertionError: [1, 3, 1, 1]",
        """
        model, inputs, _ = load("add_one_dynamic.bin")
        model.resize_input_tensor(0, [2, 3, 4, 4], strict=False)
        refuses(model.run_by_index, 0, inputs, model.create_output_buffers(0))
        shape = model.create_input_buffers(0)[0].get_tensor_details()["shape"]
        assert shape == [2, 3, 4, 4], shape
        """,
    ),
    "buffers/one-call-unaligned-output": (
        "AssertionError: [0. 0. 0. 0.]",
        """
        model, inputs, _ = load("add_one.bin")
        room = np.zeros(5, np.float32)
        result = room[:4] if room.ctypes.data % 64 else room[1:]
        inputs[0].write(np.ones(4, np.float32))
        model.run_by_index(0, inputs, [TensorBuffer.create_from_host_memory(result)])
        assert result.all(), result
        """,
    ),
    "multiple/no-operators": (
        "AssertionError: [0. 0. 0. 0.]",
        """
        model, (x,), (y,) = load("identity.bin")
        x.write(np.ones(4, np.float32))
        model.run_by_index(0, [x], [y])
        assert y.read(4, np.float32).all(), y.read(4, np.float32)
        """,
    ),
    "resize/late-size": (
        "Failed to set custom allocation for output",
        """
        model, inputs, outputs = load("where.bin")
        inputs[0].write(np.arange(12) == 5)
        model.run_by_index(0, inputs, outputs)
        """,
    ),
    "state/accumulates": ("Variable tensors not yet supported", 'load("rnn.bin")'),
    "resize/run/scalar": (
        "New shape must not be empty",
        'load("add.bin")[0].resize_input_tensor(0, [], strict=False)',
    ),
}


@pytest.mark.parametrize("case", FAULTS)
def test_the_fault_shows_without_the_suite(case):
    pytest.importorskip("ai_edge_litert")
    symptom, script = FAULTS[case]
    command = [sys.executable, "-c", PRELUDE + dedent(script)]
    child = subprocess.run(command, cwd=TESTDATA, capture_output=True, encoding="utf-8")
    assert child.returncode != 0
    assert symptom in child.stderr


def test_every_entry_has_a_script():
    file, _ = read_known_file(KNOWN_FAILURES / "litert-compiled.yaml")
    assert [entry.reason for entry in file.failures if not FAULTS.keys() & entry.cases] == []
