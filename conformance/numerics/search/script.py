"""A fault as a short Python program that needs only a wheel, for a report to its makers."""

import base64
import io
import textwrap
import zlib
from collections.abc import Iterator

import numpy as np

from conformance.core.catalogue import Runtime
from conformance.core.catalogue.runtimes import LINE_NAMES, MEASURED
from conformance.core.elements import Array
from conformance.core.models import Graph, Tensor
from conformance.numerics.audit import Fault
from conformance.numerics.audit.runner import resizes
from conformance.numerics.evaluator import Truth
from conformance.numerics.recipes import Drawn
from conformance.numerics.search.screening import Solved, allowed_error

_LISTED = 48
_WIDTH = 96

_PREAMBLE = """
import base64, io, zlib

import numpy as np
from numpy import inf, nan
from {module}.interpreter import Interpreter, OpResolverType


def unpacked(text):
    return zlib.decompress(base64.b64decode(text))


def check(position, right, allowed):
    got = interpreter.get_tensor(interpreter.get_output_details()[position]["index"])
    print("got  ", got.shape, got, "\\nright", right.shape, right)
    assert got.shape == right.shape, "wrong shape"
    near = (got == right) | ((got != got) & (right != right)) | np.isinf(allowed)
    if np.any(allowed):
        near |= abs(got.astype(complex) - right) <= allowed
    assert np.all(near), "wrong values"

"""


def script_of(fault: Fault, runtime: Runtime) -> str:
    """It ends well on a wheel that is right. A C library's fault is tried on the newest wheel."""
    wheel = runtime.line if runtime.line == "tflite-runtime" else "litert"
    version = runtime.version if runtime.line == wheel else MEASURED[wheel][-1]
    numpy = '"numpy<2"' if wheel == "tflite-runtime" or str(version) < "1.1" else "numpy"
    comment = [
        f"{fault.kind.capitalize()} in {LINE_NAMES[runtime.line]} {runtime.version or ''}",
        f"pip install {LINE_NAMES[wheel]}=={version} {numpy}",
        *_described(fault.graphs[0]),
    ]
    module = "tflite_runtime" if wheel == "tflite-runtime" else "ai_edge_litert"
    lines = [
        *(f"# {line}" for text in comment for line in textwrap.wrap(text, _WIDTH)),
        _PREAMBLE.format(module=module),
        *_statements(fault),
    ]
    return "\n".join(lines) + "\n"


def _described(graph: Graph) -> Iterator[str]:
    for operator in graph.operators:
        fields = operator.options.fields if operator.options else {}
        arguments = [*map(_tensor, operator.inputs), *(f"{k}={v}" for k, v in fields.items())]
        results = ", ".join(map(_tensor, operator.outputs))
        yield f"{operator.name}({', '.join(arguments)}) gives {results}"


def _tensor(tensor: Tensor | None) -> str:
    if tensor is None:
        return "none"
    text = f"t{tensor.index} {tensor.dtype}{list(tensor.shape)}"
    if (quantization := tensor.quantization) and len(quantization.scales) > 1:
        text += f" with scales along axis {quantization.axis}"
    elif quantization:
        text += f" with scale {quantization.scales[0]:.6g}"
        text += f" and zero point {quantization.zero_points[0]}"
    if tensor.data is None:
        return text
    return f"constant {text}" + (f" = {_listed(tensor.data)}" if tensor.data.size <= 12 else "")


def _statements(fault: Fault) -> Iterator[str]:
    solved = Solved(Drawn(fault.graphs, fault.steps))
    resolver = fault.options.kernel_set.resolver
    yield f"model = {_packed(fault.subject.content)}"
    yield "interpreter = Interpreter("
    yield "    model_content=model,"
    yield f"    experimental_op_resolver_type=OpResolverType.{resolver},"
    if fault.options.threads:
        yield f"    num_threads={fault.options.threads},"
    yield ")"
    inputs = solved.graph.inputs
    for number, changed in enumerate(resizes(inputs, fault.steps)):
        for position, shape in changed.items():
            yield f"interpreter.resize_tensor_input({inputs[position].index}, {list(shape)})"
        if changed or not number:
            yield "interpreter.allocate_tensors()"
        for tensor, array in zip(inputs, fault.steps[number], strict=True):
            yield f"interpreter.set_tensor({tensor.index}, {_array(array)})"
        yield "interpreter.invoke()"
        for position, tensor in enumerate(solved.graph.outputs):
            # The wheels cannot return some empty tensors.
            if (truth := solved.truths[number][tensor]).value.size or fault.deviation:
                yield f"check({position}, {_array(truth.nearest())}, {_allowed(truth)})"


def _allowed(truth: Truth) -> str:
    with np.errstate(over="ignore"):
        # Made a little wider, so that its shorter digits allow no less.
        allowed = np.asarray(allowed_error(truth) * 1.001, np.float32)
    return str(allowed.max(initial=0)) if np.unique(allowed).size <= 1 else _array(allowed)


def _array(array: Array) -> str:
    if array.dtype.hasobject:
        return f"np.array({array.reshape(-1).tolist()}, object).reshape({array.shape})"
    if array.size > _LISTED or array.dtype.kind == "c":
        content = io.BytesIO()
        np.save(content, array)
        return f"np.load(io.BytesIO({_packed(content.getvalue())}))"
    return f'np.array({_listed(array)}, "{array.dtype}").reshape({array.shape})'


def _listed(array: Array) -> str:
    return f"[{', '.join(map(str, array.flat))}]"


def _packed(content: bytes) -> str:
    text = base64.b64encode(zlib.compress(content, 9)).decode()
    lines = (text[start : start + _WIDTH - 4] for start in range(0, len(text), _WIDTH - 4))
    return "unpacked(\n" + "".join(f'    "{line}"\n' for line in lines) + ")"
