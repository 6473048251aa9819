"""A fault as one Python file that needs only a wheel, for a report to its makers."""

import base64
import zlib
from collections.abc import Iterator
from dataclasses import replace

from conformance.core.catalogue.runtimes import LINE_NAMES, MEASURED
from conformance.core.engine.session import Session
from conformance.core.models import Graph, Tensor
from conformance.core.programs.compiled import CompiledWriter
from conformance.core.programs.micro import MicroWriter
from conformance.core.programs.program import Lines
from conformance.core.programs.python import PythonWriter
from conformance.core.programs.subject import Subject
from conformance.core.programs.wheel import WheelWriter
from conformance.core.results.model import Result
from conformance.core.spec import Case, Step, actions
from conformance.core.spec.expectations import expected_tensors
from conformance.numerics.audit.faults import Fault

_WIDTH = 88
_MOST_SHOWN = 12


def script_of(fault: Fault, case: Case, result: Result, session: Session) -> str:
    """Of the fault's saved case. A C library's fault is tried on the newest wheel."""
    runtime = session.runtime
    wheel = runtime.line if runtime.line in ("tflite-runtime", "micro") else "litert"
    version = runtime.version if runtime.line == wheel else MEASURED[wheel][-1]
    is_old = wheel == "tflite-runtime" or (wheel == "litert" and str(version) < "1.1")
    numpy = '"numpy<2"' if is_old else "numpy"
    heading = [
        f"{fault.kind.capitalize()} in {LINE_NAMES[runtime.line]} {runtime.version or ''}",
        f"pip install {LINE_NAMES[wheel]}=={version} {numpy}",
        *([f"Seen {session.device.in_words}."] if session.device else []),
        *_described(fault.graphs[0]),
    ]
    # The wheels cannot return some empty tensors.
    steps = tuple(step for step in case.steps if fault.deviation or not _expects_empty(step))
    module = LINE_NAMES[wheel].replace("-", "_")
    seen_compiled = session.driver.binding == f"{module}.compiled_model"
    is_compiled = seen_compiled or fault.options.needs_compiled_model
    module += ".compiled_model" if is_compiled else ".interpreter"
    subject = Subject(
        replace(case, steps=steps),
        result.model_copy(update={"route": "array", "kind": None}),
        session.describe().model_copy(update={"binding": module}),
        session.choice,
        session.settings,
    )
    usual = _MicroScript if runtime.is_micro else _WheelScript
    writer = _CompiledScript if is_compiled else usual
    return writer(subject, heading).source_files()[writer.file_name]


class _OneFileWriter(PythonWriter):
    start = "main()"

    def __init__(self, subject: Subject, heading: Lines) -> None:
        super().__init__(subject)
        self._heading = heading

    def heading(self) -> Lines:
        return [line for text in self._heading for line in self.comment(text)]

    def stored(self, suffix: str, content: bytes) -> str:
        text = base64.b64encode(zlib.compress(content, 9)).decode()
        lines = (f'    "{text[at : at + _WIDTH]}"\n' for at in range(0, len(text), _WIDTH))
        return f"unpacked(\n{''.join(lines)})"

    def model_bytes(self, action: actions.Open, before: Lines) -> str:
        before.append(f"content = {self.stored('.tflite', action.model.read_bytes())}")
        return "bytes(content)"


class _WheelScript(_OneFileWriter, WheelWriter):
    def model_argument(self, action: actions.Open, before: Lines) -> str:
        return f"model_content={self.model_bytes(action, before)}"


class _CompiledScript(_OneFileWriter, CompiledWriter):
    def loading(self, action: actions.Open, before: Lines) -> str:
        return f"from_buffer({self.model_bytes(action, before)}"


class _MicroScript(_WheelScript, MicroWriter):
    pass


def _expects_empty(step: Step) -> bool:
    return any(not each.array(None).size for each in expected_tensors(step.expect))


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
    if tensor.data.size <= _MOST_SHOWN:
        text += f" = [{', '.join(map(str, tensor.data.flat))}]"
    return f"constant {text}"
