"""The Python loop and the bundled adapters never answer for the binding."""

import json
import subprocess
import sys

import numpy as np
import pytest

from conformance.driver import Adapter, Opened, Typed
from conformance.driver.loop import _Loop
from conformance.driver.reference import ReferenceAdapter
from conformance.driver.wheel import WheelAdapter
from conformance.paths import TESTDATA
from conformance.protocol.replies import Reply

OPEN = {"op": "open", "model": str(TESTDATA / "add_one.bin")}
READ = {"op": "read", "route": "array", "dtype": "float32"}


def last_reply(adapter, *requests):
    loop = _Loop(lambda: adapter)
    replies = [loop.answer({"n": 1, "on": "main", **request}) for request in requests]
    return Reply.model_validate_json(replies[-1])


class Plain(Adapter):
    binding = "plain"

    def open(self, request, shared):
        return Opened(None)

    def tensor(self, interpreter, kind, number):
        return None

    def info(self, tensor, field):
        return np.dtype("float32")

    def read(self, tensor, route, into, dequantize):
        return Typed(lambda dtype: np.zeros(2, dtype))

    def run(self, interpreter, inputs, into):
        return [np.zeros(1, np.float32)]

    def invoke(self, interpreter):
        raise KeyError("a bug in the adapter")

    def close(self, interpreter):
        pass


@pytest.mark.parametrize(
    "asked",
    [
        {**READ, "target": {"output": 1}},
        {**READ, "target": {"output": -1}},
        {"op": "resize", "input": 1, "shape": [2], "strict": False},
        {"op": "info", "target": {"index": 99}, "fields": ["shape"]},
    ],
)
def test_a_position_beyond_the_wheels_list_is_no_refusal_of_the_wheel(asked):
    adapter = WheelAdapter("reference_binding.tflite_runtime")
    assert last_reply(adapter, OPEN, {"op": "allocate"}, asked).status == "unsupported"


def test_an_index_does_reach_the_wheel():
    adapter = WheelAdapter("reference_binding.tflite_runtime")
    assert last_reply(adapter, OPEN, {**READ, "target": {"index": 99}}).status == "refused"


@pytest.mark.parametrize("position", [1, -1])
def test_an_output_that_run_did_not_give_is_left_out(position):
    outputs = [{"position": each, "dtype": "float32"} for each in (0, position)]
    run = {"op": "run", "route": "array", "inputs": [], "outputs": outputs}
    reply = last_reply(Plain(), OPEN, run)
    assert (reply.status, len(reply.tensors)) == ("ok", 1)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"op": "info", "target": {"input": 0}, "fields": ["dtype"]}, "dtype('float32')"),
        ({"op": "race"}, "a bug in the adapter"),
    ],
)
def test_a_mistake_of_the_adapter_is_an_error(asked, cause):
    reply = last_reply(Plain(), OPEN, asked)
    assert reply.status == "error"
    assert cause in reply.message


def test_a_typed_read_is_given_the_callers_type():
    reply = last_reply(Plain(), OPEN, {**READ, "target": {"output": 0}, "dtype": "int16"})
    assert reply.tensor.dtype == "int16"


def test_what_an_adapter_declares_reaches_the_runner():
    adapter = Plain()
    adapter.limits = [{"what": "no-inputs", "source": "README"}]
    (limit,) = last_reply(adapter, {"op": "hello"}).hello.limits
    assert (limit.what, limit.source) == ("no-inputs", "README")


WRAPPING_BINDING = """
import sys
from conformance.driver import Adapter, binding_call, serve

class Wrapping(Adapter):
    def version(self):
        with binding_call():
            try:
                raise OSError(sys.argv[1])
            except OSError as error:
                raise RuntimeError("the call failed") from error

serve(Wrapping)
"""


@pytest.mark.parametrize(
    ("text", "crashes"),
    [("exception: access violation reading 0x0000000000000000", True), ("no such file", False)],
)
def test_an_access_violation_as_ctypes_words_it_on_windows_is_a_crash(text, crashes):
    request = json.dumps({"n": 1, "op": "version"})
    command = [sys.executable, "-c", WRAPPING_BINDING, text]
    done = subprocess.run(command, input=request, capture_output=True, text=True)
    assert (done.returncode != 0, "refused" not in done.stdout) == (crashes, crashes)
    assert (text in done.stderr) == crashes


def test_a_string_write_is_unsupported_where_the_library_lacks_realloc(monkeypatch):
    adapter = ReferenceAdapter()
    monkeypatch.delitem(adapter._library._functions, "TfLiteTensorRealloc")
    buffer = {"dtype": "string", "shape": [4], "strings": ["YQ=="] * 4}
    write = {"op": "write", "target": {"input": 0}, "route": "array", "buffer": buffer}
    opening = {**OPEN, "model": str(TESTDATA / "string_copy.bin")}
    reply = last_reply(adapter, opening, {"op": "allocate"}, write)
    assert reply.status == "unsupported"
    assert "TfLiteTensorRealloc" in reply.message
