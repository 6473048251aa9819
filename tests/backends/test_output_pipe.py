import os
import sys

import pytest

from conformance.backends import output_pipe
from conformance.backends.launch import Launch
from conformance.backends.process import DriverProcess
from conformance.core.protocol.framing import MARKER


@pytest.fixture(params=[True, False], ids=["at once", "by a thread"], autouse=True)
def way_to_read(request, monkeypatch):
    monkeypatch.setattr(output_pipe, "_READS_AT_ONCE", request.param and sys.platform != "win32")


def received(*chunks, due=2, limit=100):
    ours, theirs = os.pipe()
    kept = []
    pipe = output_pipe.OutputPipe(os.fdopen(ours, "rb"), kept.append)
    pipe.due, pipe.reply_limit = due, limit
    for chunk in chunks:
        os.write(theirs, chunk)
        pipe.read(10)
    os.close(theirs)
    pipe.read_to_end(10, 10)
    assert pipe.has_ended
    return list(pipe.replies), b"".join(kept)


def test_replies_are_told_from_chatter_however_they_are_cut():
    text = b"hello\n" + MARKER + b"{1}\n\r\n" + MARKER + b"{2}\nbye"
    for cut in range(1, len(text)):
        assert received(text[:cut], text[cut:]) == ([b"{1}", b"{2}"], b"hello\nbye")


def test_half_a_reply_is_none():
    assert received(MARKER + b'{"n": 1') == ([], b"")


@pytest.mark.parametrize("end", [b"", b"\n"])
def test_a_reply_past_the_limit_is_garbage_and_chatter_is_not(end):
    (error,), _ = received(MARKER + b"x" * 100 + end)

    assert "past the limit" in str(error)
    assert received(b"x" * 100 + end) == ([], b"x" * 100 + end)


def test_a_driver_may_print_more_than_a_pipe_holds_as_it_ends(tmp_path):
    code = "import sys; sys.stdin.read(); print('x' * 500_000); print('the end')"
    process = DriverProcess(Launch([sys.executable, "-c", code]), tmp_path)

    assert process.stop(30) is None
    assert process.take_output().endswith("the end")
