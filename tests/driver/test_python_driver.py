"""The Python loop and the bundled adapters never answer for the binding."""

import json
import subprocess
import sys
import threading
import tracemalloc
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from conformance.backends import BackendOptions, registry
from conformance.backends.supervisor import Supervisor
from conformance.core.paths import TESTDATA
from conformance.core.protocol.replies import Reply
from conformance.core.protocol.tensors import encode_tensor
from conformance.driver import Adapter, Opened, RefusedError, Typed, memory
from conformance.driver.adapter import Shaped
from conformance.driver.loop import _Loop
from conformance.driver.reference import ReferenceAdapter
from conformance.driver.wheel import WheelAdapter

OPEN = {"op": "open", "model": str(TESTDATA / "add_one.bin")}
READ = {"op": "read", "route": "array", "dtype": "float32"}


def replies(adapter, *requests):
    loop = _Loop(lambda: adapter)
    answers = [loop.answer({"n": 1, "on": "main", **each}) for each in (*requests, {"op": "end"})]
    return list(map(Reply.model_validate_json, answers[:-1]))


def last_reply(adapter, *requests):
    return replies(adapter, *requests)[-1]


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
    adapter = WheelAdapter("reference_binding.tflite_runtime.interpreter")
    assert last_reply(adapter, OPEN, {"op": "allocate"}, asked).status == "unsupported"


def test_a_wheels_inputs_are_listed_once_for_each_pass_through_them(monkeypatch):
    adapter = WheelAdapter("reference_binding.tflite_runtime.interpreter")
    interpreter, listings = adapter.module.Interpreter, []
    listed = interpreter.get_input_details
    monkeypatch.setattr(
        interpreter, "get_input_details", lambda self: listings.append(1) or listed(self)
    )
    opening = {"op": "open", "model": str(TESTDATA / "many_inputs.bin")}, {"op": "allocate"}
    handles = [{"op": "handle", "name": "h", "target": {"input": each}} for each in range(4)]
    info = {"op": "info", "target": {"input": 3}, "fields": ["shape"]}
    answers = replies(adapter, *opening, *handles[:3] * 2, info, *opening, handles[3])
    assert {answer.status for answer in answers} == {"ok"}
    # Details may have changed, and another model has other indices.
    assert len(listings) == 4


def test_an_index_does_reach_the_wheel():
    adapter = WheelAdapter("reference_binding.tflite_runtime.interpreter")
    assert last_reply(adapter, OPEN, {**READ, "target": {"index": 99}}).status == "refused"


@pytest.mark.parametrize("position", [1, -1])
def test_an_output_that_run_did_not_give_is_left_out(position):
    outputs = [{"position": each, "dtype": "float32"} for each in (0, position)]
    run = {"op": "run", "route": "array", "inputs": [], "outputs": outputs}
    reply = last_reply(Plain(), OPEN, run)
    assert (reply.status, len(reply.tensors)) == ("ok", 1)


def test_strings_that_the_binding_left_out_are_left_for_the_runner_to_miss():
    class Gappy(Plain):
        def read(self, tensor, route, into, dequantize):
            return np.array([b"a", None, None], object)

    reply = last_reply(Gappy(), OPEN, {**READ, "dtype": "string", "target": {"output": 0}})
    assert (reply.status, reply.tensor.shape, len(reply.tensor.strings)) == ("ok", [3], 1)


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


def test_a_shape_that_no_array_can_have_is_passed_on_for_the_runner_to_judge():
    adapter, shape = Plain(), [0, 2**40, 2**40]
    adapter.read = lambda *_: Shaped(np.zeros(0, np.float32), shape)
    assert last_reply(adapter, OPEN, {**READ, "target": {"output": 0}}).tensor.shape == shape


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


class Recording(Plain):
    """Notes what it is given, and on which thread."""

    def __init__(self):
        self.seen = []
        self.both = threading.Barrier(2, timeout=20)

    def open(self, request, shared):
        self.seen.append(request["model"])
        return Opened(None)

    def version(self):
        self.seen.append(threading.current_thread())
        return "1"

    def invoke(self, interpreter):
        self.both.wait()

    def reset(self, interpreter):
        raise RefusedError("no")

    def write(self, tensor, route, buffer):
        self.seen.append((buffer, np.array(buffer).tobytes()))


def test_a_named_thread_lasts_until_the_end_of_the_case():
    adapter = Recording()
    replies(adapter, *({"op": "version", "thread": name} for name in "aba"), {"op": "version"})
    first, second, again, main = adapter.seen
    assert (again, main) == (first, threading.current_thread())
    assert len({first, second, main}) == 3
    assert not any(thread.is_alive() for thread in (first, second))


def test_lanes_run_at_once_and_each_stops_at_its_first_refusal():
    invoke, reset = ({"op": op, "on": "main"} for op in ("invoke", "reset"))
    together = {"op": "together", "lanes": [[invoke], [invoke, reset, invoke]]}
    lanes = last_reply(Recording(), OPEN, together).lanes
    assert [[reply.status for reply in lane] for lane in lanes] == [["ok"], ["ok", "refused"]]


@pytest.mark.parametrize("route", ["array", "nested", "bytes"])
def test_a_reused_buffer_is_the_same_object_with_new_elements(route):
    def write(values, **keys):
        buffer = encode_tensor(values, None) | keys
        return {"op": "write", "target": {"input": 0}, "route": route, "buffer": buffer}

    adapter, values = Recording(), np.array([[1.0, 2.0], [3.0, 4.0]])
    replies(adapter, OPEN, write(values, hold="frame"), write(values * 2, reuse="frame"))
    _, (first, _), (second, content) = adapter.seen
    assert (second is first, content) == (True, (values * 2).tobytes())


def test_a_relative_path_names_the_same_file():
    replies(adapter := Recording(), {**OPEN, "relative": True})
    (path,) = map(Path, adapter.seen)
    assert (path.is_absolute(), path.samefile(OPEN["model"])) == (False, True)


@pytest.mark.skipif("allocations" not in memory.extensions(), reason="needs glibc 2.33")
@pytest.mark.parametrize("size", [200, 2000])
def test_allocations_count_small_objects_and_large(size):
    tracemalloc.start()
    try:
        before = memory.usage()["allocated"]
        kept = [bytes(size) for _ in range(10_000)]
        grown = memory.usage()["allocated"] - before
    finally:
        tracemalloc.stop()
    assert size <= grown / len(kept) < size + 100


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux reports its memory")
def test_a_count_is_declared_only_if_it_moves_under_the_checking_allocator():
    launch = registry.with_heap_checks(registry.launch_backend("ctypes", BackendOptions()))
    with closing(Supervisor(launch, 20)) as supervisor:
        before, _, after = (
            supervisor.process().ask({"on": "main", **request}, 20).memory
            for request in ({"op": "collect"}, OPEN, {"op": "collect"})
        )
        declared = "allocations" in supervisor.handshake.extensions
    assert declared == ((after.allocated or 0) > (before.allocated or 0))
