"""The Go loop by itself: whose panic it is, and what it passes on."""

import json
import os
import subprocess

import pytest

from conformance.backends import go
from conformance.core.protocol.framing import SCRATCH_VARIABLE
from conformance.core.protocol.replies import Reply

pytestmark = pytest.mark.toolchain

# The standard library's `strings` stands in for a binding.
MAIN = """
package main

import (
	"driver/protocol"
	"os"
	"strings"
)

func main() {
	protocol.Serve(protocol.Adapter{
		Module: os.Args[1],
		Hello: protocol.Hello{
			Binding: "strings", Ops: []string{"open", "allocate"}, Routes: []string{"array"},
			Limits:        []protocol.Limit{{What: "scalars", Source: "README"}},
			Preconditions: []protocol.Misuse{{Misuse: "wrong-size", Source: "Set"}},
			Impossible:    []protocol.Misuse{{Misuse: "second-close", Source: "Close"}},
		},
		Open: func(r *protocol.Request) (protocol.Subject, error) {
			var none []rune
			switch r.Model {
			case "binding":
				_ = strings.Repeat("a", -1)
			case "callback":
				_ = strings.Map(func(rune) rune { return none[0] }, "a")
			case "driver":
				_ = none[0]
			}
			return nil, nil
		},
	})
}
"""


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    folder = tmp_path_factory.mktemp("driver")
    go.write_template(folder)
    (folder / "main.go").write_text(MAIN)
    subprocess.run(["go", "build", "-o", "driver.exe"], cwd=folder, check=True)

    def ask(*requests, module="strings"):
        lines = "".join(f"{json.dumps({'n': n, **each})}\n" for n, each in enumerate(requests))
        command = [folder / "driver.exe", module]
        local = os.environ | {SCRATCH_VARIABLE: str(folder)}
        output = subprocess.run(
            command, input=lines, env=local, text=True, capture_output=True, check=True
        )
        return [
            json.loads(line.removeprefix("@@tflc ")) for line in output.stdout.splitlines() if line
        ]

    return ask


def opening(model):
    return {"op": "open", "on": "main", "model": model}


@pytest.mark.parametrize(
    ("where", "status"), [("binding", "refused"), ("callback", "error"), ("driver", "error")]
)
def test_only_a_panic_of_the_binding_is_a_refusal(ask, where, status):
    assert ask(opening(where))[0]["status"] == status


@pytest.mark.parametrize("module", ["", "str"])
def test_the_start_of_a_modules_path_is_not_the_module(ask, module):
    assert ask(opening("binding"), module=module)[0]["status"] == "error"


def test_a_refusal_that_is_not_the_bindings_says_so(ask):
    opened, allocated = ask(opening("binding"), {"op": "allocate", "on": "main"})
    assert "no_interpreter" not in opened
    assert (allocated["status"], allocated["no_interpreter"]) == ("refused", True)


def test_the_handshake_carries_what_the_binding_documents(ask):
    hello = Reply.model_validate(ask({"op": "hello", "protocol": 1})[0]).hello
    assert [(limit.what, limit.source) for limit in hello.limits] == [("scalars", "README")]
    assert [each.misuse for each in hello.preconditions] == ["wrong-size"]
    assert [each.misuse for each in hello.impossible] == ["second-close"]
