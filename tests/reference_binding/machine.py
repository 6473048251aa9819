"""Random calls, right and wrong, against a mirror that predicts each result and each refusal.

`python -m tests.reference_binding.machine STEPS [EVENT...]` runs at least that many, and prints
what it did. It goes on, to ten times as many, until it has seen each event. Hypothesis draws the
constants in the binding's source, so a seed does not say how soon a rare one comes.
"""

import collections
import copy
import gc
import json
import pickle
import sys

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from reference_binding import Interpreter, Model, Options, TFLiteError
from tests.reference_binding.subjects import SUBJECTS

TALLY = collections.Counter()
numbers = st.integers(0, 2**16)
BAD_SHAPES = [[-1], [0, -1], [2**32 + 2], [65536] * 4, [1] * 40, [1.5], 3, None, "2"]
UNDONE = ("shapes", "allocated", "invoked", "inputs", "outputs", "total")
BAD_KEYS = [-1, 9, 2**32, "absent", None, 0.0]


def pick(items, number):
    return items[number % len(items)]


def assert_same(actual, expected):
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    assert np.array_equal(actual, expected)


def attempt(name, allowed, call, *arguments, **keywords):
    TALLY[f"{name} {'accepted' if allowed else 'refused'}"] += 1
    if allowed:
        return call(*arguments, **keywords)
    try:
        call(*arguments, **keywords)
    except TFLiteError:
        return None
    pytest.fail(f"{name} was not refused")


class Machine(RuleBasedStateMachine):
    @initialize(name=st.sampled_from(list(SUBJECTS)), number=numbers)
    def start(self, name, number):
        self.subject = SUBJECTS[name]
        self.model = None
        self.kept = []  # Copies, and views of earlier interpreters, with their lasting values.
        self.views = []
        self.open(number)

    def open(self, number):
        self.kept += [(view, self.value_of(*place)) for view, place in self.views]
        self.views = []
        if self.model is None:
            content = bytearray(self.subject.model)
            self.model = Model(content)
            content[:] = bytes(len(content))
        options = Options(threads=1 + number % 2, xnnpack=number % 3 != 0, cancellable=True)
        self.interpreter = Interpreter(self.model, options)
        self.tensors = {"in": list(self.interpreter.inputs), "out": list(self.interpreter.outputs)}
        self.closed = False
        self.shapes = [spec.shapes[0] for spec in self.subject.inputs]
        self.forget()

    def forget(self):
        self.allocated = self.invoked = False
        self.inputs = [None] * len(self.shapes)
        self.outputs = None
        self.total = 0

    def value_of(self, side, position):
        values = self.inputs if side == "in" else self.outputs
        return None if values is None else values[position]

    def fits(self, shapes):
        """Whether the operators accept these shapes at allocation."""
        if self.subject.name == "state":
            return shapes == [(1, 1)]
        if self.subject.name != "two inputs":
            return True
        return shapes[0] == shapes[1] or (1,) in shapes

    def predict_invoke(self):
        """Apply an invoke to the mirror, and say whether it succeeds."""
        pinned = self.views and not (self.subject.static and self.invoked)
        if self.closed or not self.allocated or pinned or any(x is None for x in self.inputs):
            return False
        try:
            self.outputs = self.subject.compute(*self.inputs)
        except (IndexError, ValueError):
            self.outputs = None
            return False
        if self.subject.stateful:
            self.total = self.outputs[0] = self.outputs[0] + self.total
        self.invoked = True
        return True

    def predict_run(self, values, *, has_room=True):
        """A refused run changes nothing, except that outputs of no fixed size are gone."""
        shapes = [value.shape for value in values]
        resizing = shapes != self.shapes
        if self.closed or (resizing and self.views) or not (resizing or self.fits(shapes)):
            return False
        settled = self.subject.static and self.invoked
        undone = resizing or not (has_room or settled)
        before = {key: getattr(self, key) for key in UNDONE}
        if resizing:
            self.shapes = shapes
            self.forget()
        if self.fits(shapes):
            self.allocated = True
            if has_room and (settled or not self.views):
                self.inputs = list(values)
                if self.predict_invoke():
                    return True
        if undone:
            before["allocated"] |= not resizing
            vars(self).update(before, outputs=before["outputs"] if settled else None)
        return False

    def choose_input(self, number):
        position = number % len(self.shapes)
        return position, self.subject.inputs[position], self.tensors["in"][position]

    def choose_tensor(self, number):
        side = pick(["out", "in", "out"], number)
        position = number // 3 % len(self.tensors[side])
        value = None if self.closed else self.value_of(side, position)
        return self.tensors[side][position], (side, position), value

    def values_for_run(self, number, resize):
        return [
            spec.values(pick(spec.shapes, number >> 2 * at) if resize else shape, number + at)
            for at, (spec, shape) in enumerate(zip(self.subject.inputs, self.shapes, strict=True))
        ]

    @invariant()
    def nothing_held_has_changed(self):
        TALLY["steps"] += 1
        for array, value in self.kept + [(v, self.value_of(*place)) for v, place in self.views]:
            if value is not None:
                assert_same(array, value)
        del self.kept[:-8]

    @rule(number=numbers, by_name=st.booleans())
    def resize(self, number, by_name):
        position, spec, _ = self.choose_input(number)
        shape = pick(spec.shapes, number // 2)
        changes = shape != self.shapes[position]
        allowed = not self.closed and not (changes and self.views)
        key = spec.name if by_name else position
        attempt("resize", allowed, self.interpreter.resize_input, key, shape)
        if allowed and changes:
            self.shapes = [*self.shapes[:position], shape, *self.shapes[position + 1 :]]
            self.forget()

    @rule()
    def allocate(self):
        allowed = not self.closed and self.fits(self.shapes)
        attempt("allocate", allowed, self.interpreter.allocate)
        self.allocated |= allowed

    @rule(number=numbers, route=st.sampled_from(["array", "strided", "swapped", "list", "bytes"]))
    def write(self, number, route):
        position, spec, tensor = self.choose_input(number)
        value = spec.values(self.shapes[position], number)
        given = value.copy()
        if route == "strided":
            given = np.stack([value, value], axis=-1)[..., 0]
        elif route == "swapped":
            given = value.astype(value.dtype.newbyteorder())
        elif route == "list" and value.size:
            given = value.tolist()
        elif route == "bytes" and spec.dtype != "object":
            given = value.tobytes()
        allowed = self.allocated and not self.closed
        attempt("write", allowed, tensor.write, given)
        if allowed:
            self.inputs[position] = value

    @rule()
    def invoke(self):
        attempt("invoke", self.predict_invoke(), self.interpreter.invoke)

    @rule(number=numbers)
    def allocate_write_and_invoke(self, number):
        self.allocate()
        for position in range(len(self.shapes)):
            self.write(number + position, "array")
        self.invoke()

    @rule(number=numbers, resize=st.booleans(), by_signature=st.booleans())
    def run(self, number, resize, by_signature):
        values = self.values_for_run(number, resize)
        allowed = self.predict_run(values)
        if by_signature and self.subject.name == "affine":
            results = attempt("signature", allowed, self.call_signature, "double", *values)
        else:
            results = attempt("run", allowed, self.interpreter.run, *values)
        if allowed:
            self.kept += zip(results, self.outputs, strict=True)

    @precondition(lambda self: self.subject.name in ("affine", "two inputs", "state"))
    @rule(number=numbers, resize=st.booleans())
    def run_into_too_small_a_buffer(self, number, resize):
        values = self.values_for_run(number, resize)
        if all(value.size for value in values):
            allowed = self.predict_run(values, has_room=False)
            buffers = [None] * (len(self.tensors["out"]) - 1) + [np.ones(0, np.float32)]
            attempt("run with no room", allowed, self.interpreter.run, *values, outputs=buffers)

    @precondition(lambda self: self.subject.name == "two inputs")
    @rule(number=numbers)
    def run_on_a_view_of_the_other_input(self, number):
        if self.closed or self.views or self.shapes[0] != self.shapes[1]:
            return
        self.run(number + 1, resize=False, by_signature=False)
        new, old = self.subject.inputs[0].values(self.shapes[0], number), self.inputs[0]
        allowed = self.predict_run([new, old])
        view = self.tensors["in"][0].view()
        results = attempt("run on a view", allowed, self.interpreter.run, new, view)
        self.kept += zip(results, self.outputs, strict=True)

    def call_signature(self, key, value):
        return [self.interpreter.signatures[key](value=value)["result"]]

    @precondition(lambda self: self.subject.name == "affine")
    @rule(number=numbers)
    def other_signature(self, number):
        (spec,) = self.subject.inputs
        value = spec.values(pick(spec.shapes, number), number)
        allowed = not self.closed and value.ndim == 1
        results = attempt("other signature", allowed, self.call_signature, "triple", value)
        if allowed:
            self.kept.append((results[0], 3 * value + 1))

    @rule(number=numbers)
    def read(self, number):
        tensor, _, value = self.choose_tensor(number)
        result = attempt("read", value is not None, tensor.read)
        if value is not None:
            self.kept.append((result, value))
            assert (tensor.shape, tensor.dtype) == (value.shape, value.dtype)
            if value.dtype != object:
                assert tensor.read_bytes() == value.tobytes()

    @rule(number=numbers, extra=st.sampled_from([0, 3, -1]))
    def read_into(self, number, extra):
        tensor, _, value = self.choose_tensor(number)
        if value is None or value.size + extra < 0:
            attempt("read into", False, tensor.read, out=b"read-only")
            return
        guarded = np.ones(value.size + extra + 2, value.dtype)
        expected = guarded.copy()
        attempt("read into", extra >= 0, tensor.read, out=guarded[1:-1])
        if extra >= 0:
            expected[1 : 1 + value.size] = value.ravel()
        assert_same(guarded, expected)

    @rule(number=numbers)
    def view(self, number):
        tensor, place, value = self.choose_tensor(number)
        allowed = value is not None and value.dtype != object
        view = attempt("view", allowed, tensor.view)
        if allowed:
            self.views.append((view[...], place))

    @rule(number=numbers)
    def write_through_view(self, number):
        position, spec, tensor = self.choose_input(number)
        allowed = self.allocated and not self.closed and spec.dtype != "object"
        view = attempt("writable view", allowed, tensor.view, writable=True)
        if allowed:
            view[...] = self.inputs[position] = spec.values(self.shapes[position], number)

    @rule()
    def drop_views(self):
        self.views.clear()

    @rule()
    def reset_variables(self):
        attempt("reset", self.allocated and not self.closed, self.interpreter.reset_variables)
        self.total = 0

    @rule()
    def cancel_while_idle(self):
        attempt("cancel", not self.closed, self.interpreter.cancel)

    @rule(number=numbers)
    def describe(self, number):
        position, spec, tensor = self.choose_input(number)
        assert repr(self.interpreter)
        found = attempt("describe", not self.closed, lambda: self.interpreter.tensor(tensor.index))
        if not self.closed:
            assert (found.name, found.shape) == (spec.name, self.shapes[position])
            assert not found.quantization.scales
            assert not found.has_buffer_handle

    @rule(number=numbers, which=st.integers(0, 19))
    def misuse(self, number, which):
        interpreter = self.interpreter
        position, spec, tensor = self.choose_input(number)
        right = spec.values(self.shapes[position], number)
        key = pick(BAD_KEYS, number)
        calls = [
            lambda: interpreter.resize_input(position, pick(BAD_SHAPES, number)),
            lambda: interpreter.resize_input(position, [1, 1, 1, 5], strict=True),
            lambda: interpreter.resize_input(key, [2]),
            lambda: interpreter.inputs[key],
            lambda: interpreter.outputs[key],
            lambda: interpreter.tensor(key),
            lambda: interpreter.signatures[key],
            lambda: interpreter.run(),
            lambda: interpreter.run(*[[[1], [2, 3]]] * len(self.shapes)),
            lambda: tensor.write(right[np.newaxis]),
            lambda: tensor.write(np.zeros(right.shape, np.uint32)),
            lambda: tensor.write(bytes(right.nbytes + 1)),
            lambda: tensor.write(None),
            lambda: tensor.write(np.ma.array(right, mask=True) if right.size else None),
            lambda: pickle.dumps(interpreter),
            lambda: copy.deepcopy(tensor),
            lambda: copy.deepcopy(self.model or interpreter),
            lambda: tensor.dequantize(),
            lambda: tensor.quantize([1.0]),
            lambda: self.tensors["out"][0].write(self.value_of("out", 0)),
        ]
        attempt("misuse", False, calls[which])

    @rule(number=st.integers(0, 11))
    def close_or_drop(self, number):
        if self.closed and number > 1:
            self.open(number)
        elif number < 2:
            self.interpreter.close()
            self.closed = True
        elif number == 2:
            cycle = [self.interpreter, self.tensors, self.model]
            cycle.append(cycle)
            self.open(number)
            del cycle
            gc.collect(1)
        elif number < 5 and self.model is not None:
            self.model.close()
            attempt("closed model", False, Interpreter, self.model)
            self.model = None


def main(machine, steps, step_count=60, events=()):
    configuration = settings(
        max_examples=25,
        stateful_step_count=step_count,
        database=None,
        # Shrinking a failure would take minutes.
        phases=[Phase.generate],
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    round_number = 0
    while TALLY["steps"] < steps * (1 if all(TALLY[each] for each in events) else 10):
        run_state_machine_as_test(seed(round_number)(machine), settings=configuration)
        round_number += 1
    print(json.dumps(TALLY, sort_keys=True))


if __name__ == "__main__":
    main(Machine, int(sys.argv[1]), events=sys.argv[2:])
