# Variable state, and what interpreters wrongly share.
reset-does-nothing:
  does: Reset leaves the variables as they are.
  first: state/reset
  edits: [{in: _subgraph.py, find: int(self._call("TfLiteInterpreterResetVariableTensors")), replace: "0"}]
reset-works-once:
  does: Only the first reset has an effect.
  first: state/reset
  edits:
    - in: _subgraph.py
      find: return int(self._call("TfLiteInterpreterResetVariableTensors"))
      before: |
        if hasattr(self, "_was_reset"):
            return 0
        self._was_reset = True
run-resets:
  does: The one-call API clears the variables before each run.
  first: state/one-call
  code: |
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        with contextlib.suppress(StateError):
            self.reset_variables()
        return real(self, *inputs, outputs=outputs)
allocate-resets:
  does: A repeated allocate clears the variables.
  first: order/state-survives
  edits: [{in: _interpreter.py, find: self._graph.allocate(), after: self._native.reset_variables()}]
first-invoke-runs-twice:
  does: The first invoke also makes a warm-up run, which advances the state.
  first: state/accumulates
  edits:
    - in: _graph.py
      find: self.session.check(self.native.invoke(), "invoke")
      before: self.state.static is None and self.native.invoke()
reset-clears-inputs:
  does: Reset zeroes the inputs too.
  first: order/input-survives
  edits:
    - in: _interpreter.py
      find: self._graph.check_allocated("reset the variables")
      after: |
        for tensor in self._inputs:
            if tensor._slot.array is not None:
                tensor._slot.array[...] = 0
one-interpreter-per-model:
  does: Interpreters made from one model object are the same native interpreter.
  first: reuse/two-interpreters
  edits:
    - in: _interpreter.py
      find: self._session = Session(model, options)
      replace: self._session = vars(model).setdefault("session", Session(model, options))
invoke-goes-to-the-newest:
  does: A repeated invoke runs whichever interpreter was first invoked last.
  first: state/per-interpreter
  edits:
    - {in: _subgraph.py, find: 'vars(call)["handle"] = handle', after: "MainSubgraph.newest = weakref.ref(call)", append: import weakref}
    - {in: _interpreter.py, find: status = invoke(), replace: status = (MainSubgraph.newest() or invoke)()}
staging-buffer-shared:
  does: Raw inputs wait for invoke in one buffer that all interpreters share.
  first: reuse/two-interpreters
  edits:
    - in: _data.py
      find: self._write_bytes(as_bytes(value))
      after: |
        self._graph.staged = self._slot.index
        Graph.staging = bytes(value)
    - in: _graph.py
      find: self.check_allocated("invoke")
      after: |
        if hasattr(self, "staged"):
            tensor = self.native.tensor(vars(self).pop("staged"))
            if tensor.bytes == len(Graph.staging):
                ctypes.memmove(tensor.data, Graph.staging, tensor.bytes)
      append: import ctypes
failed-write-resets:
  does: A refused write clears the variables.
  first: state/survives-refusal
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        try:
            real(tensor, value)
        except ArgumentValueError:
            interpreter_of(tensor).reset_variables()
            raise
same-shape-resize-resets:
  does: A resize to the shape that the input already has clears the variables.
  first: order/state-survives
  code: |
    @above(Interpreter, "resize_input")
    def resize(real, self, key, shape, strict=False):
        same = self.inputs[key].shape == tuple(shape)
        real(self, key, shape, strict)
        if same:
            with contextlib.suppress(StateError):
                self.reset_variables()
