"""`write`, `invoke` and `read` for a binding that has only `run`.

A good write waits for the invoke that follows it, and that invoke takes in the good reads that
follow it. A write or read that may be refused gets a run to itself, so that the refusal is its own.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from typing_extensions import assert_never

from conformance.core.elements import buffer_type, numpy_type
from conformance.core.engine.plan import Check, Exchange
from conformance.core.engine.requests import Translator
from conformance.core.engine.verdict import InexpressibleError
from conformance.core.protocol.requests import Message
from conformance.core.protocol.tensors import encode_tensor
from conformance.core.spec import Step, actions
from conformance.core.spec.expectations import must_succeed

Inputs = dict[int, Message]
_Read = tuple[Step, actions.Read]


class RunLowering:
    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        self._written: defaultdict[str, Inputs] = defaultdict(dict)
        self._invoked: set[str] = set()
        self._taken_in: set[Step] = set()

    def lower(
        self,
        step: Step,
        action: actions.Write | actions.Invoke | actions.Read,
        later: Iterator[Step],
        in_attempt: bool,
    ) -> list[Exchange]:
        """`later` is the rest of the step's block."""
        if step in self._taken_in:
            self._taken_in.remove(step)
            return []
        following = (other for other in later if _bears_on(other, action.on))
        match action:
            case actions.Write():
                return self._write(step, action, following, in_attempt)
            case actions.Invoke():
                return [self._invoke(step, action.on, following)]
            case actions.Read():
                return [self._read(step, action)]
            case _:
                assert_never(action)

    def forget(self, name: str) -> None:
        """After an open or a resize, nothing is written and nothing can be read."""
        self._written[name] = {}
        self._invoked.discard(name)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """What an attempt wrote may have been refused, so nothing after it may rest on that."""
        before = {name: dict(inputs) for name, inputs in self._written.items()}
        yield
        for name, inputs in self._written.items():
            for position in list(inputs):
                if inputs[position] is not before.get(name, {}).get(position):
                    del inputs[position]
                    self._invoked.discard(name)

    def _write(
        self, step: Step, action: actions.Write, following: Iterator[Step], in_attempt: bool
    ) -> list[Exchange]:
        name, position = action.on, action.input
        if position is None or position not in range(self._input_count(name)):
            raise InexpressibleError("run writes only the model's inputs, by position", step)
        if action.reuse and self._still_needs(action.reuse, name, position):
            raise InexpressibleError("run cannot change a buffer between its writes", step)
        buffer = self._translator.buffer(action)
        next_verb = next((s.verb for s in following if s.verb not in ("write", "allocate")), None)
        if must_succeed(step.expect) and next_verb == "invoke":
            self._written[name][position] = buffer
            self._invoked.discard(name)
            return []
        if must_succeed(step.expect) and not in_attempt:
            raise InexpressibleError("run cannot write without invoking", step)
        self._require_stateless(step, name)
        inputs = {**self._zeros(name), **self._written[name], position: buffer}
        return [self._run(step, name, inputs, [], (Check(step),))]

    def _invoke(self, step: Step, name: str, following: Iterator[Step]) -> Exchange:
        reads: dict[int, _Read] = {}
        if must_succeed(step.expect):
            self._invoked.add(name)
            for later in following:
                read = later.action
                if not (isinstance(read, actions.Read) and must_succeed(later.expect)):
                    break
                if read.output is None or read.dequantize:
                    break
                reads.setdefault(read.output, (later, read))
        self._taken_in.update(later for later, _ in reads.values())
        return self._run(step, name, self._written[name], list(reads.values()), (Check(step),))

    def _read(self, step: Step, action: actions.Read) -> Exchange:
        name = action.on
        if action.output is None or action.dequantize or name not in self._invoked:
            raise InexpressibleError("run reads only outputs, and only as it invokes", step)
        self._require_stateless(step, name)
        return self._run(step, name, self._written[name], [(step, action)], ())

    def _run(
        self, step: Step, name: str, inputs: Inputs, reads: list[_Read], checks: tuple[Check, ...]
    ) -> Exchange:
        translator = self._translator
        if len(inputs) < self._input_count(name):
            raise InexpressibleError("run cannot invoke without every input", step)
        outputs = []
        for part, (read, action) in enumerate(reads):
            wanted, reading = translator.wanted_by(read, action)
            outputs.append({"position": action.output, **wanted})
            checks += (Check(read, {"": reading}, part),)
        if not reads:
            for position, tensor in enumerate(translator.model(name).outputs or [None]):
                outputs.append({"position": position, **translator.wanted(tensor)[0]})
        ordered = [inputs[position] for position in sorted(inputs)]
        request = {"op": "run", "on": name, "route": translator.route}
        return Exchange(request | {"inputs": ordered, "outputs": outputs}, checks)

    def _still_needs(self, held: str, name: str, position: int) -> bool:
        """Whether a write of this buffer has yet to be sent, or is to be sent again."""
        return any(
            (other, at) != (name, position) or other not in self._invoked
            for other, inputs in self._written.items()
            for at, buffer in inputs.items()
            if held in (buffer.get("hold"), buffer.get("reuse"))
        )

    def _input_count(self, name: str) -> int:
        model = self._translator.model(name)
        return len(model.inputs) if model.tensors else 1

    def _zeros(self, name: str) -> Inputs:
        zeros = {}
        for position, tensor in enumerate(self._translator.model(name).inputs):
            dtype = numpy_type(buffer_type(tensor.dtype))
            array = np.full(tensor.shape, b"" if dtype.hasobject else 0, dtype)
            zeros[position] = encode_tensor(array, self._translator.scratch)
        return zeros

    def _require_stateless(self, step: Step, name: str) -> None:
        if self._translator.model(name).stateful:
            raise InexpressibleError("another run would change the model's state", step)


def _bears_on(step: Step, name: str) -> bool:
    """Steps on no interpreter, such as `scribble`, and blocks may bear on any."""
    return not isinstance(step.action, actions.OnInterpreter) or step.action.on == name
