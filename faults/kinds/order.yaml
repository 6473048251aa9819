# Calls in the wrong order, dropped statuses, and the state that a refusal leaves.
write-before-allocate:
  does: A write before allocate goes through a null pointer.
  first: order/write-before-allocate
  edits:
    - in: _graph.py
      find: self.check_allocated("write", name)
      replace: self.state.allocated or ctypes.memset(8, 0, 1)
      append: import ctypes
write-after-resize:
  does: Only a write between a resize and the next allocate goes through a null pointer.
  first: resize/without-allocate
  edits:
    - {in: _graph.py, find: self.state.allocated = True, after: self.once_allocated = True}
    - in: _graph.py
      find: self.check_allocated("write", name)
      before: |
        if hasattr(self, "once_allocated") and not self.state.allocated:
            ctypes.memset(8, 0, 1)
      append: import ctypes
read-before-allocate:
  does: A read before allocate goes through a null pointer.
  first: order/before-allocate
  edits:
    - in: _graph.py
      find: self.check_allocated("read", name)
      replace: self.state.allocated or ctypes.string_at(8)
      append: import ctypes
constant-writable:
  does: A write to a constant changes the model under every interpreter that shares it.
  first: order/shared-constant
  edits: [{in: _state.py, find: "(Role.INPUT, Role.VARIABLE)", replace: "(Role.INPUT, Role.VARIABLE, Role.CONSTANT)"}]
invoke-status-dropped:
  does: A failed invoke reports success.
  first: order/failed-invoke
  edits:
    - {in: _session.py, find: "if status == Status.OK:", replace: 'if status == Status.OK or action == "invoke":'}
later-invoke-status-dropped:
  does: A failed invoke reports success if the one before it succeeded.
  first: order/failed-invoke
  edits: [{in: _interpreter.py, find: 'self._session.check(status, "invoke")', replace: self._messages.clear()}]
allocate-status-dropped:
  does: A failed allocate reports success.
  first: resize/failed-allocation
  edits:
    - in: _session.py
      find: "if status == Status.OK:"
      replace: 'if status == Status.OK or action in ("allocate", "applying XNNPACK"):'
only-status-one-fails:
  does: Statuses above 1, such as unresolved operators, count as success.
  first: order/unresolved-operator-status
  edits: [{in: _session.py, find: "if status == Status.OK:", replace: "if status != Status.ERROR:"}]
run-drops-write-errors:
  does: The one-call API ignores an input that it cannot write, and runs on the one before.
  first: buffers/one-call-wrong-length
  code: |
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        try:
            return real(self, *inputs, outputs=outputs)
        except (ArgumentValueError, ArgumentTypeError):
            if len(inputs) != len(self.inputs) or outputs:
                raise
            return real(self, *(tensor.read() for tensor in self.inputs))
run-takes-too-few-inputs:
  does: The one-call API reuses old values for inputs that are left out.
  first: multiple/one-call-count
  edits:
    - in: _interpreter.py
      find: _check_count(inputs, self._inputs, "inputs")
      before: inputs += tuple(tensor.read() for tensor in self._inputs[len(inputs) :])
run-takes-too-many-inputs:
  does: The one-call API ignores extra inputs.
  first: multiple/one-call-count
  edits:
    - in: _interpreter.py
      find: _check_count(inputs, self._inputs, "inputs")
      before: "inputs = inputs[: len(self._inputs)]"
error-is-sticky:
  does: After one failed invoke, every later one fails.
  first: order/failed-invoke
  edits:
    - in: _session.py
      find: "if status == Status.OK:"
      before: |
        if action == "invoke":
            status = self.failed = status or getattr(self, "failed", 0)
allocate-error-is-sticky:
  does: After one failed allocate, every later one fails.
  first: resize/failed-allocation
  edits:
    - in: _session.py
      find: "if status == Status.OK:"
      before: |
        if action == "allocate":
            status = self.failed = status or getattr(self, "failed", 0)
failed-allocate-counts:
  does: A second allocate after a failed one reports success.
  first: order/failed-allocation-twice
  edits: [{in: _graph.py, find: self.session.apply_xnnpack(), before: self.state.allocated = True}]
refused-write-clears-the-input:
  does: A write of the wrong size zeroes the tensor before it is refused.
  first: order/input-survives-refusal
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, memoryview) and value.nbytes != tensor.nbytes:
            real(tensor, bytes(tensor.nbytes))
        real(tensor, value)
second-allocate-clears-inputs:
  does: A repeated allocate zeroes what was written.
  first: order/input-survives
  edits:
    - in: _interpreter.py
      find: self._graph.allocate()
      after: |
        for tensor in self._inputs:
            if tensor._slot.array is not None:
                tensor._slot.array[...] = 0
invoke-clears-inputs:
  does: An input that is not written again is zero in the next run.
  first: order/last-input-kept
  edits:
    - in: _graph.py
      find: self.state.fill_outputs()
      after: |
        for index in set(self.native.outline.inputs[1:]) - set(self.native.outline.outputs):
            tensor = self.native.tensor(index)
            if tensor.type != TensorType.STRING:
                ctypes.memset(tensor.data, 0, tensor.bytes)
      append: import ctypes
read-consumes-the-output:
  does: A second raw read of an output gives zeros.
  first: order/read-twice
  edits:
    - in: _tensor.py
      find: return data.raw().tobytes()
      replace: |
        result = data.raw().tobytes()
        if self._slot.role.name == "OUTPUT":
            data.raw().fill(0)
        return result
refused-read-spoils-the-result:
  does: A read that is refused for a short buffer zeroes the output.
  first: order/result-survives-refusal
  code: |
    @above(Tensor, "read")
    def read(real, tensor, out=None):
        target, values = filling(real, tensor, out)
        if target is not None and target.size < values.size:
            native(tensor).fill(0)
        return real(tensor, out)
run-drops-invoke-errors:
  does: The one-call API returns the earlier result when invoke fails.
  first: order/failed-one-call
  edits:
    - in: _run.py
      find: graph.invoke()
      replace: |
        try:
            graph.invoke()
        except RuntimeError:
            graph.state.fill_outputs()
    - {in: _run.py, find: 'self._session.check(status, "invoke")', replace: self._session.reporter.take()}
late-output-unchecked:
  does: Reading an output that invoke has yet to size goes through a null pointer.
  first: order/late-output-before-invoke
  edits:
    - in: _data.py
      find: data = self.raw()
      before: self._tensor.allocation_type == 4 and not self._tensor.data and self._tensor.bytes and ctypes.string_at(8)
      append: import ctypes
second-failure-dropped:
  does: A failure with the same message as the one before is not reported again.
  first: order/failed-invoke
  edits:
    - in: _session.py
      find: "if status == Status.OK:"
      before: |
        status, self.last = 0 if message == getattr(self, "last", "") else status, message
refused-resize-closes:
  does: A refused resize closes the interpreter.
  first: resize/impossible-shape
  code: |
    @above(Interpreter, "resize_input")
    def resize(real, self, key, shape, strict=False):
        if min(shape, default=0) < 0:
            self.close()
        real(self, key, shape, strict)
