"""Models with several inputs, outputs or signatures, and with awkward names."""

from conformance.core.models import Graph, Signature, build_model

from .parts import (
    ADD,
    GATHER,
    INPUT,
    OUTPUT,
    SUB,
    add_constant,
    binary,
    constant,
    identity,
    reshape,
)

NAMES = ("serving_default_x:0", "entrée/画像🙂", "x_long", "x", "X", " x y ", "0", "n" * 300)


def models() -> dict[str, bytes]:
    return {
        "subtract": binary("SUB", SUB, [4]),
        "identity": identity("float32", [4]),
        "three_outputs": build_model(three_outputs()),
        "mixed": build_model(mixed()),
        "two_lanes": two_lanes(),
        "twelve": twelve(),
        "repeated_output": repeated_output(),
        "no_inputs": no_inputs(),
        "names": names(),
        "unnamed": unnamed(),
        "unnamed_sizes": alike_in_name(None),
        "same_name_sizes": alike_in_name("value"),
        "signatures": signatures(),
        "signature_outputs": signature_outputs(),
        "signature_strings": build_model(_arithmetic("subtract", "SUB", "difference"), _pick()),
        "signature_large": signature_large(),
    }


def three_outputs() -> Graph:
    """x + 1, x + 2 and x + 3, whose orders by position, by index and by name all differ."""
    graph = Graph()
    x = graph.input(INPUT, "float32", [2])
    two, three, one = (graph.tensor(name, "float32", [2]) for name in ("zebra", "ant", "mole"))
    graph.outputs += [one, two, three]
    for addend, y in enumerate(graph.outputs, start=1):
        add_constant(graph, x, addend, y)
    return graph


def signature_outputs() -> bytes:
    """The same three outputs, under names in yet another order."""
    graph = three_outputs()
    one, two, three = graph.outputs
    outputs = {"c": two, "a": three, "b": one}
    graph.signature = Signature("serving_default", {"x": graph.inputs[0]}, outputs)
    return build_model(graph)


def mixed() -> Graph:
    """Three lanes of differing type and shape. The outputs are in another order than the inputs.

    `real` [2] gives real + 1, `whole` [2, 2] gives whole + 10, and `small` [3] is cast to int32.
    """
    graph = Graph()
    real = graph.input("real", "float32", [2])
    whole = graph.input("whole", "int32", [2, 2])
    small = graph.input("small", "uint8", [3])
    add_constant(graph, whole, 10, graph.output("whole_out", "int32", [2, 2]))
    graph.add("CAST", [small], [graph.output("small_out", "int32", [3])])
    add_constant(graph, real, 1, graph.output("real_out", "float32", [2]))
    return graph


def two_lanes() -> bytes:
    """a + 1 and b + 2, each [2] and resizable without the other."""
    graph = Graph()
    for addend, name in enumerate("ab", start=1):
        x = graph.input(name, "float32", [2], signature=[-1])
        add_constant(graph, x, addend, graph.output(f"{name}_out", "float32", [2], signature=[-1]))
    return build_model(graph)


def twelve() -> bytes:
    """Output n is input n plus 100n. As text, `in10` sorts before `in2`."""
    graph = Graph()
    for n in range(12):
        x = graph.input(f"in{n}", "float32", [1])
        add_constant(graph, x, 100 * n, graph.output(f"out{n}", "float32", [1]))
    return build_model(graph)


def repeated_output() -> bytes:
    """The outputs are x + 1, x itself, and the first output's tensor again."""
    graph = Graph()
    x = graph.input(INPUT, "int32", [2])
    y = graph.output(OUTPUT, "int32", [2])
    add_constant(graph, x, 1, y)
    graph.outputs += [x, y]
    return build_model(graph)


def no_inputs() -> bytes:
    """Gives [4, 5]."""
    graph = Graph()
    reshape(graph, constant(graph, "values", [4, 5]), graph.output(OUTPUT, "float32", [2]))
    return build_model(graph)


def names() -> bytes:
    """Adds 1 to each input of NAMES. The outputs have the same names, in reverse order."""
    graph = Graph()
    for source, result in zip(NAMES, reversed(NAMES), strict=True):
        x = graph.input(source, "float32", [1])
        add_constant(graph, x, 1, graph.output(result, "float32", [1]))
    return build_model(graph)


def unnamed() -> bytes:
    """a - b and a + b. The first input and output have no name, and the second an empty one."""
    graph = Graph()
    operands = [graph.input(name, "float32", [2]) for name in (None, "")]
    graph.add("SUB", operands, [graph.output(None, "float32", [2])], SUB)
    graph.add("ADD", operands, [graph.output("", "float32", [2])], ADD)
    return build_model(graph)


def alike_in_name(name: str | None) -> bytes:
    """Two inputs, of 2 and 3 elements, each plus 1. All inputs and outputs have this name."""
    graph = Graph()
    for size in (2, 3):
        x, y = graph.input(name, "float32", [size]), graph.output(name, "float32", [size])
        add_constant(graph, x, 1, y)
    return build_model(graph)


def signatures() -> bytes:
    """Four signatures, whose names are not those of their tensors. The first is the main graph."""
    return build_model(
        _arithmetic("subtract", "SUB", "difference"),
        _arithmetic("add", "ADD", "sum"),
        _stretchy(),
        _typed(),
    )


def signature_large() -> bytes:
    """The signature `add_one` gives y = x + 1, for just over 1 MiB of float32."""
    graph = Graph()
    x = graph.input(INPUT, "float32", [262147])
    y = graph.output(OUTPUT, "float32", [262147])
    add_constant(graph, x, 1, y)
    graph.signature = Signature("add_one", {"x": x}, {"y": y})
    return build_model(graph)


def _arithmetic(key: str, operator: str, result: str) -> Graph:
    """`minuend` and `another`, each [2], through the operator."""
    graph = Graph()
    first, second = (graph.input(f"{key}_arg{n}:0", "float32", [2]) for n in range(2))
    y = graph.output(f"{key}_call:0", "float32", [2])
    graph.add(operator, [first, second], [y], {"ADD": ADD, "SUB": SUB}[operator])
    graph.signature = Signature(key, {"another": second, "minuend": first}, {result: y})
    return graph


def _stretchy() -> Graph:
    """x + 1 for a vector of any length, under names that are not ASCII."""
    graph = Graph()
    x = graph.input("stretchy_arg:0", "float32", [1], signature=[-1])
    y = graph.output("stretchy_call:0", "float32", [1], signature=[-1])
    add_constant(graph, x, 1, y)
    graph.signature = Signature("加一", {"entrée": x}, {"résultat": y})
    return graph


def _typed() -> Graph:
    """The lanes of `mixed`."""
    graph = mixed()
    graph.signature = Signature(
        "mixed",
        dict(zip(("f", "i", "u"), graph.inputs, strict=True)),
        dict(zip(("i", "u", "f"), graph.outputs, strict=True)),
    )
    return graph


def _pick() -> Graph:
    """Two of three `words`, by int32 `indices`. A negative index fails the invoke."""
    graph = Graph()
    words = graph.input("pick_arg0:0", "string", [3])
    indices = graph.input("pick_arg1:0", "int32", [2])
    y = graph.output("pick_call:0", "string", [2])
    graph.add("GATHER", [words, indices], [y], GATHER)
    graph.signature = Signature("pick", {"words": words, "indices": indices}, {"picked": y})
    return graph
