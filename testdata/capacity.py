"""Models with more of each thing than a table of fixed size would hold, and their spec.

The spec is written here because a case has to name each input, signature and interpreter.
"""

import textwrap
from collections.abc import Iterable

from conformance.core.models import Graph, Options, Signature, build_model
from conformance.core.paths import SPECS

from .parts import INPUT, OUTPUT, add_constant

SPEC = SPECS / "capacity" / "tables.yaml"

MANY = 300
OUTPUTS = 1100
# Each side of every size that a table is likely to have.
EDGES = [edge + side for edge in (16, 32, 64, 128, 256, 512, 1024) for side in (-1, 0)]

_TEMPLATE = """\
# Written by `python -m testdata.build`: edit testdata/capacity.py, not this file.
version: 1

fragments:
  - &f {{dtype: float32, shape: [1]}}
  - &model {{model: add_one_single.bin, from: bytes}}
  - &one {{x: {{<<: *f, fill: 1}}}}

cases:
  - id: capacity/inputs
    title: Each of {many} inputs reaches its own position
    why: "schema.fbs: a subgraph may list any number of inputs."
    routes: first
    steps:
      - [open: many_inputs.bin, allocate]
{writes}
      - invoke
      - {{read: {{output: 0}}, expect: {{shape: [{many}], ramp: {{}}}}}}

  - id: capacity/outputs
    title: Each of {outputs} outputs comes from its own position
    why: "schema.fbs: a subgraph may list any number of outputs."
    routes: first
    steps:
      - [open: many_outputs.bin, allocate]
      - write: {{input: 0, dtype: float32, shape: [{outputs}, 1], ramp: {{}}}}
      - invoke
{reads}

  - id: capacity/described
    title: The last of many ${{side}}s is counted and described
    why: "c_api.h: a count and a position are int32."
    params:
      inputs:
        side: input
        model: many_inputs.bin
        counts: {{inputs: {many}, outputs: 1}}
        last: {{input: {last_input}}}
        name: x{last_input}
      outputs:
        side: output
        model: many_outputs.bin
        counts: {{inputs: 1, outputs: {outputs}}}
        last: {{output: {last_output}}}
        name: y{last_output}
    steps:
      - [open: $model, allocate]
      - {{counts: {{}}, expect: $counts}}
      - {{info: $last, expect: {{name: $name}}}}

  - id: capacity/found
    title: The last of {outputs} outputs is found by its name
    why: A look-up covers every tensor on its side.
    steps:
      - [open: many_outputs.bin, allocate]
      - {{find: {{output: y{last_output}}}, expect: {{position: {last_output}}}}}

  - id: capacity/tensor-index
    title: The last of more than {outputs} tensors is described by its index
    why: "c_api.h: TfLiteInterpreterGetTensor reaches every tensor of the model."
    steps:
      - [open: many_outputs.bin, allocate]
      - {{info: {{index: {outputs}}}, expect: {{name: y{last_output}}}}}

  - id: capacity/signature-list
    title: All of {many} signatures are listed
    why: "schema.fbs: a model may have any number of signatures."
    steps:
      - [open: many_signatures.bin, allocate]
      - signatures:
        expect:
          signatures:
            s0: &names {{inputs: [x], outputs: [y]}}
{keys}

  - id: capacity/signature-calls
    title: Each of {many} signatures runs its own graph, and then the first ones again
    why: "c_api.h: each key has a runner of its own."
    routes: first
    steps:
      - [open: many_signatures.bin, allocate]
{calls}

  - id: capacity/interpreters
    title: Each of {many} interpreters that are open at once keeps its own tensors
    why: Only memory limits the number of interpreters, and a server keeps one for each client.
    routes: first
    steps:
{opens}
{runs}
{results}
"""


def models() -> dict[str, bytes]:
    return {
        "many_inputs": many_inputs(),
        "many_outputs": many_outputs(),
        "many_signatures": build_model(*map(_adding, range(MANY))),
    }


def many_inputs() -> bytes:
    """Joins its inputs, each of one value."""
    graph = Graph()
    parts = [graph.input(f"x{n}", "float32", [1]) for n in range(MANY)]
    joined = graph.output(OUTPUT, "float32", [MANY])
    graph.add("CONCATENATION", parts, [joined], Options.of("CONCATENATION"))
    return build_model(graph)


def many_outputs() -> bytes:
    """Output n, which is tensor n + 1, is row n of the input."""
    graph = Graph()
    rows = graph.input(INPUT, "float32", [OUTPUTS, 1])
    parts = [graph.output(f"y{n}", "float32", [1]) for n in range(OUTPUTS)]
    graph.add("UNPACK", [rows], parts, Options.of("UNPACK", num=OUTPUTS))
    return build_model(graph)


def _adding(n: int) -> Graph:
    """The signature `s{n}` gives y = x + n."""
    graph = Graph()
    x, y = graph.input("x", "float32", [1]), graph.output("y", "float32", [1])
    add_constant(graph, x, n, y)
    graph.signature = Signature(f"s{n}", {"x": x}, {"y": y})
    return graph


def spec() -> str:
    each = range(MANY)
    some = _sample(MANY)
    return _TEMPLATE.format(
        many=MANY,
        outputs=OUTPUTS,
        last_input=MANY - 1,
        last_output=OUTPUTS - 1,
        writes=_steps(f"write: {{<<: *f, input: {n}, fill: {n}}}" for n in each),
        reads=_steps(
            f"{{read: {{output: {n}}}, expect: {{values: [{n}]}}}}" for n in _sample(OUTPUTS)
        ),
        keys=textwrap.indent("\n".join(f"s{n}: *names" for n in each[1:]), " " * 12),
        calls=_steps(_call(n) for n in (*each, 0, 1)),
        opens=_steps(f"[open: {{<<: *model, as: i{n}}}, allocate: {{on: i{n}}}]" for n in each),
        runs=_steps(
            f"[write: {{<<: *f, on: i{n}, input: 0, fill: {n}}}, invoke: {{on: i{n}}}]"
            for n in some
        ),
        results=_steps(
            f"{{read: {{on: i{n}, output: 0}}, expect: {{values: [{n + 1}]}}}}" for n in some
        ),
    )


def _call(n: int) -> str:
    outputs = f"{{y: {{values: [{n + 1}]}}}}"
    return f"{{call: {{key: s{n}, inputs: *one}}, expect: {{outputs: {outputs}}}}}"


def _sample(count: int) -> list[int]:
    return [0, *(edge for edge in EDGES if edge < count), count - 1]


def _steps(steps: Iterable[str]) -> str:
    return "\n".join(f"      - {step}" for step in steps)
