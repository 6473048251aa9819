"""Users' own meanings. The runtime's Hadamard rotation stands in for their operator."""

import json

import numpy as np
import pytest
from flatbuffers import flexbuffers

from conformance.core.errors import SetupError
from conformance.core.models import Graph, Quantization, build_model
from conformance.numerics.evaluator import Uncovered, evaluate
from conformance.numerics.meanings import meanings_from

ROTATION = "aeq.hadamard_rotation"
HEADING = "import numpy as np\nfrom conformance.numerics.meanings import Within, meaning\n"
PAIRS = f"""
@meaning("{ROTATION}")
def rotate(x, options):
    return x @ np.array([[1, 1], [1, SIGN]]) / np.sqrt(options["hadamard_size"])
"""


@pytest.fixture
def stated(tmp_path):
    def write(text):
        (file := tmp_path / "meanings.py").write_text(HEADING + text)
        return file

    return write


@pytest.fixture
def model(tmp_path):
    graph, options = Graph(), {"hadamard_size": 2, "random_binary_vector": [1, 1]}
    ends = [graph.input("x", "float32", [3, 2])], [graph.output("y", "float32", [3, 2])]
    graph.add(ROTATION, *ends, custom=True, custom_options=bytes(flexbuffers.Dumps(options)))
    (file := tmp_path / "model.tflite").write_bytes(build_model(graph))
    return file


def truths(file, x, outputs=(("float32", None),), quantization=None, options=b""):
    graph = Graph()
    results = [graph.output(None, dtype, [], quantization=each) for dtype, each in outputs]
    operand = graph.constant(None, x, quantization=quantization)
    with meanings_from([file]):
        return evaluate(
            graph.add("Mine", [operand], results, custom=True, custom_options=options), []
        )


@pytest.mark.parametrize(("sign", "status"), [("-1", 0), ("1", 1)])
def test_the_audit_judges_by_a_stated_meaning(cli, stated, model, tmp_path, sign, status):
    flags = "--meanings", stated(PAIRS.replace("SIGN", sign)), "--remedies=none"

    done = cli("audit", model, "--backend=litert", *flags, "--json", tmp_path / "audit.json")

    (audit,) = json.loads((tmp_path / "audit.json").read_text())["audits"]
    assert done.exit_code == status
    assert [each["operators"] for each in audit["findings"]] == [[ROTATION]] * status


def test_a_comparison_takes_the_projects_meanings(cli, stated, model, tmp_path):
    stated(f'@meaning("{ROTATION}")\ndef rotate(x):\n    return 1 / 0\n')
    (tmp_path / "pyproject.toml").write_text('[tool.tflite-conformance]\nmeanings = "meanings.py"')

    done = cli("compare", "litert", "litert", "--model", model)

    assert done.exit_code == 2
    assert "meanings.py:5: ZeroDivisionError" in done.output


def test_quantized_tensors_are_the_numbers_that_they_stand_for(stated):
    file = stated('@meaning("Mine")\ndef mine(x):\n    x *= 2\n    return x, x > 2')
    outputs = ("int8", Quantization.per_tensor(0.25, 1)), ("bool", None)

    doubled, large = truths(file, np.int8([2, 5]), outputs, Quantization.per_tensor(0.5, 1))

    assert (doubled.value.tolist(), large.value.tolist()) == ([5, 17], [False, True])


@pytest.mark.parametrize(("result", "passes"), [("x", False), ("Within(x, 0.01)", True)])
def test_a_meaning_may_state_its_bound(stated, result, passes):
    (truth,) = truths(stated(f'meaning("Mine")(lambda x: {result})'), np.float32([1, 2]))

    assert (truth.worst(np.float32([1.001, 2])) <= 1) == passes
    assert truth.worst(np.float32([1.1, 2])) > 1


def test_options_that_are_a_struct_come_as_bytes(stated):
    file = stated('meaning("Mine")(lambda x, options: x + options[0])')

    assert truths(file, np.float32([1]), options=b"\7\0\0\0")[0].value.tolist() == [8]


def test_a_form_may_be_left_unchecked(stated):
    file = stated('@meaning("Mine")\ndef mine(x):\n    raise NotImplementedError("no vectors")')

    with pytest.raises(Uncovered, match="no vectors"):
        truths(file, np.float32([1]))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "states no meaning"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(0)", "meanings.py:3: SystemExit"),
        ("@meaning\ndef mine(x): ...", "takes the name"),
        ('meaning("ADD")', "builtin operator"),
        ('meaning("Mine")(lambda x: None)', "returned None"),
        ('meaning("Mine")(lambda x: (x, x))', "tuple of 2 for 1"),
        ('meaning("Mine")(lambda x, y: x)', "missing 1 required"),
        ('meaning("Mine")(lambda x: Within(x, -1))', "negative"),
    ],
)
def test_a_mistake_is_named(stated, text, cause):
    with pytest.raises(SetupError, match=cause):
        truths(stated(text), np.float32([1]))


def test_a_meaning_ends_with_its_command(stated):
    truths(stated('meaning("Mine")(np.sinh)'), np.float32([1]))
    graph = Graph()

    with pytest.raises(Uncovered, match="--meanings"):
        evaluate(graph.add("Mine", [], [], custom=True), [])
