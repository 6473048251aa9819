"""Random calls on the drop-in and on Google's wheel, which must give the same values.

The drop-in may refuse only what its manual says. A second wheel that preserves all tensors gives
the intermediates. `python -m tests.reference_binding.wheel_machine STEPS` prints what it did.
"""

import contextlib
import sys

import numpy as np
from ai_edge_litert import interpreter as wheel
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from reference_binding import TFLiteError
from reference_binding.tflite_runtime import interpreter as drop_in
from tests.reference_binding import models
from tests.reference_binding.machine import TALLY, assert_same, main, numbers, pick

# Each with whether its main graph reaches state.
MODELS = {
    "three inputs": (models.lanes("float32", "int32", "float32"), False),
    "strings": (models.lanes("string", "int32"), False),
    "a variable": (models.lanes("float32", state=True), True),
    "a variable and strings": (models.lanes("string", state=True), True),
    "state in other signatures": (models.affine_beside_state(), False),
    "a shared resource": (models.shared_counter(), True),
    "a resource in a branch": (models.counter_in_a_branch(), True),
    "folded weights": (models.half_weights(), False),
}
# 40 elements make the runtime move the tensors that come after.
LENGTHS = [1, 2, 3, 40]


def drawn(dtype, shape, number):
    """Small whole numbers, which every kernel computes exactly."""
    values = (np.arange(int(np.prod(shape))) + number) % 9 + 1
    if dtype is np.bytes_:
        return np.array([b"ab" * value for value in values], object).reshape(shape)
    return values.astype(dtype).reshape(shape)


class Machine(RuleBasedStateMachine):
    @initialize(name=st.sampled_from(list(MODELS)), number=numbers)
    def start(self, name, number):
        content, self.has_state = MODELS[name]
        self.preserves = number % 5 == 4
        self.ours = drop_in.Interpreter(
            model_content=content, experimental_preserve_all_tensors=self.preserves
        )
        # With XNNPACK, even a wheel that preserves all tensors leaves folded weights unwritten.
        builtin = wheel.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
        self.wheels = [
            wheel.Interpreter(model_content=content),
            wheel.Interpreter(
                model_content=content,
                experimental_op_resolver_type=builtin,
                experimental_preserve_all_tensors=True,
            ),
        ]
        self.details = self.wheels[0].get_tensor_details()
        self.inputs = [each["index"] for each in self.wheels[0].get_input_details()]
        self.outputs = [each["index"] for each in self.wheels[0].get_output_details()]
        self.variables = [each["index"] for each in self.details if each["name"] == "state"]
        computed = {int(at) for each in self.ours._get_ops_details() for at in each["outputs"]}
        handles = {each["index"] for each in self.details if "handle" in each["name"]}
        self.intermediates = sorted(computed - set(self.outputs) - handles)
        self.shapes = {index: tuple(self.details[index]["shape"]) for index in self.inputs}
        self.takes_text = any(self.details[index]["dtype"] is np.bytes_ for index in self.inputs)
        self.held = {}  # The elements that each input was last given.
        self.views = []
        self.followed = set()
        self.allocated = self.invoked = self.just_invoked = False
        self.state_changes = 0
        self.allocate()

    def attempt(self, name, step, *, must):
        """Take a step on the drop-in and, unless it refuses, on the wheels."""
        try:
            ours = step(self.ours)
        except TFLiteError:
            if must:
                raise
            TALLY[f"{name} refused"] += 1
            return None
        TALLY[f"{name} accepted"] += 1
        return [ours, *map(step, self.wheels)]

    def settle_inputs(self, indices):
        """A wheel's input holds anything until it is written, or once the runtime has moved it."""
        for index in indices:
            is_text = self.details[index]["dtype"] is np.bytes_
            blank = np.full_like(self.value_for(index, 0).ravel(), b"" if is_text else 0)
            held = self.held.setdefault(index, blank)
            self.held[index] = np.concatenate([held, blank[len(held) :]])
            for each in self.wheels:
                each.set_tensor(index, self.held[index][: len(blank)].reshape(self.shapes[index]))

    def value_for(self, index, number):
        details = self.details[index]
        return drawn(details["dtype"], self.shapes.get(index, details["shape"]), number)

    def wheels_value(self, index):
        return self.wheels[index in self.intermediates].get_tensor(index)

    @invariant()
    def what_was_computed_stays_and_views_follow_it(self):
        TALLY["steps"] += 1
        for index in self.outputs if self.invoked else []:
            assert_same(self.ours.get_tensor(index), self.wheels_value(index))
        for index, view in self.views:
            assert_same(view, self.wheels_value(index))

    @rule(number=numbers, length=st.sampled_from(LENGTHS), then_allocate=st.booleans())
    def resize(self, number, length, then_allocate):
        index = pick(self.inputs, number)
        if -1 not in self.details[index]["shape_signature"]:
            return
        done = self.attempt(
            "resize", lambda each: each.resize_tensor_input(index, [length]), must=not self.views
        )
        if done and self.shapes[index] != (length,):
            self.shapes[index] = (length,)
            self.allocated = self.invoked = self.just_invoked = False
        # A wheel needs it even for the same shape, if a string input has no memory yet.
        if then_allocate or self.details[index]["dtype"] is np.bytes_:
            self.allocate()

    @rule()
    def allocate(self):
        self.attempt("allocate", lambda each: each.allocate_tensors(), must=True)
        self.settle_inputs(list(self.held))
        self.allocated = True
        if self.takes_text:
            # The wheels have planned their memory anew.
            self.invoked = self.just_invoked = False
            self.views.clear()

    @rule(number=numbers, by_view=st.booleans())
    def write(self, number, by_view):
        index = pick(self.inputs * 2 + self.variables, number)
        value = self.value_for(index, number)

        def write(each):
            if by_view and value.dtype != object:
                each.tensor(index)()[...] = value
            else:
                each.set_tensor(index, value)

        if self.attempt("write", write, must=self.allocated):
            self.note_write(index, value)

    @rule(number=numbers)
    def write_through_a_held_view(self, number):
        for index, view in self.views:
            if view.flags.writeable:
                view[...] = value = self.value_for(index, number)
                for each in self.wheels:
                    each.set_tensor(index, value)
                self.note_write(index, value)

    def note_write(self, index, value):
        self.just_invoked = False
        if index in self.variables:
            self.state_changes += 1
        else:
            self.held[index] = value.ravel()

    @rule(number=numbers, then_read=st.booleans())
    def invoke(self, number, then_read):
        if self.allocated:
            self.settle_inputs(set(self.inputs) - set(self.held))
        self.state_changes += 1
        if self.attempt("invoke", lambda x: x.invoke(), must=self.allocated and not self.views):
            self.invoked, self.just_invoked = True, not self.views
            if then_read:
                self.read_intermediate(number, by_view=False)

    @rule(number=numbers, length=st.sampled_from(LENGTHS))
    def call(self, number, length):
        if not (keys := list(self.ours.get_signature_list())):
            return
        key = pick(keys, number)
        details = self.ours.get_signature_runner(key).get_input_details()
        values = {}
        for name, each in details.items():
            is_dynamic = name.startswith(("x0", "x1", "x2", "value"))
            values[name] = drawn(each["dtype"], [length] if is_dynamic else each["shape"], number)
        self.state_changes += 1
        results = self.attempt(
            "call", lambda each: each.get_signature_runner(key)(**values), must=not self.views
        )
        if results:
            assert results[0].keys() == results[1].keys()
            for name, value in results[0].items():
                assert_same(value, results[1][name])
        if results and key in ("all", "double", "a"):
            for name, each in details.items():
                self.shapes[each["index"]] = values[name].shape
                self.held[each["index"]] = values[name].ravel()
            self.allocated = self.invoked = True
            self.just_invoked = not self.views

    @rule()
    def reset(self):
        def reset(each):
            # LiteRT's wheel gives up at a signature that has not run, and so has nothing to reset.
            with contextlib.suppress(*[] if each is self.ours else [RuntimeError]):
                each.reset_all_variables()

        self.state_changes += self.state_changes > 0
        self.attempt("reset", reset, must=self.allocated)

    def read(self, kind, index, by_view, *, must):
        by_view &= self.details[index]["dtype"] is not np.bytes_
        try:
            value = self.ours.tensor(index)() if by_view else self.ours.get_tensor(index)
        except ValueError:
            if must:
                raise
            TALLY[f"{kind} refused"] += 1
            return False
        TALLY[f"{kind} accepted"] += 1
        if kind == "input" and index not in self.held:
            self.settle_inputs([index])
        if self.invoked or kind in ("input", "variable") or not self.takes_text:
            assert_same(value, self.wheels_value(index))
            if by_view:
                self.views.append((index, value))
        if by_view and value.flags.writeable:
            self.note_write(index, value.copy())
        return True

    @rule(number=numbers, by_view=st.booleans())
    def read_an_end(self, number, by_view):
        index = pick(self.inputs + self.outputs + self.variables * 2, number)
        if index in self.outputs:
            self.read("output", index, by_view, must=self.invoked)
        elif index in self.variables:
            self.read("variable", index, by_view, must=self.allocated)
        else:
            self.read("input", index, by_view, must=self.allocated and index in self.held)

    @rule(number=numbers, by_view=st.booleans())
    def read_intermediate(self, number, by_view):
        index = pick(self.intermediates, number)
        repeatable = self.just_invoked and not self.views
        repeatable &= not self.has_state or self.state_changes == 1
        must = self.invoked and (self.preserves or index in self.followed or repeatable)
        if self.read("intermediate", index, by_view, must=must):
            self.followed.add(index)

    @rule()
    def drop_views(self):
        self.views.clear()


if __name__ == "__main__":
    main(Machine, int(sys.argv[1]), step_count=30)
