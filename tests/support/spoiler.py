"""A sound Python driver, of which one reply may be spoiled: `python spoiler.py MODULE PLAN`.

PLAN is a JSON file. Without a `reply` in it, each reply is listed in the file `PLAN.replies`.
A reply goes by the requests of its case so far, so it has one name in every process.
"""

import hashlib
import json
import os
import signal
import sys
from pathlib import Path

import numpy as np

from conformance.core.protocol.tensors import from_base64, to_base64
from conformance.driver import loop, start

PLAN_FILE = Path(sys.argv[2])
PLAN = json.loads(PLAN_FILE.read_text())
SOUND_OUTCOME = loop._Loop.outcome
history, statuses = [], set()


def content(value):
    """Without what differs between runs: numbers of requests, and paths."""
    if isinstance(value, list):
        return list(map(content, value))
    if not isinstance(value, dict):
        return value
    return {
        key: digest(Path(item).read_bytes()) if key in ("model", "file") else content(item)
        for key, item in value.items()
        if key != "n"
    }


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def first_tensor(reply):
    tensors = [reply.get("tensor"), *reply.get("tensors", ()), *reply.get("named", {}).values()]
    return next((tensor for tensor in tensors if tensor and tensor.get("data")), None)


def spoil_values(tensor):
    """Far from the right value in every type, since a small error may lie within a bound."""
    data = np.frombuffer(from_base64(tensor["data"]), np.uint8).copy()
    if tensor.get("dtype") == "float32":
        values = data.view(np.float32)
        values[:] = np.where(np.abs(values) < 1e3, 1e6, 0.5)
    else:
        data ^= 1 if tensor.get("dtype") == "bool" else 0x55
    tensor["data"] = to_base64(data.tobytes())


def is_due(name):
    if name != PLAN["reply"]:
        return False
    spoiled = PLAN_FILE.with_suffix(".spoiled")
    if PLAN["once"] and spoiled.exists():
        return False
    spoiled.touch()
    return True


def outcome(self, request):
    if request["op"] == "hello":
        return SOUND_OUTCOME(self, request)
    history.append(content(request))
    name, position = digest(json.dumps(history).encode()), len(history)
    reply = SOUND_OUTCOME(self, request)
    statuses.add(reply["status"])
    if "reply" not in PLAN:
        listed = {"name": name, "position": position, "op": request["op"]}
        listed |= {"ok_so_far": statuses == {"ok"}, "has_values": bool(first_tensor(reply))}
        with PLAN_FILE.with_suffix(".replies").open("a") as replies:
            replies.write(json.dumps(listed) + "\n")
    elif is_due(name):
        if PLAN["how"] == "crash":
            os.kill(os.getpid(), signal.SIGKILL)
        if PLAN["how"] == "refusal":
            return {"status": "refused", "message": "not today"}
        spoil_values(first_tensor(reply))
    if request["op"] == "end":
        history.clear()
        statuses.clear()
    return reply


if __name__ == "__main__":
    loop._Loop.outcome = outcome
    start.main(sys.argv[1])
