# Signatures: their names, and calls through them.
always-the-first:
  does: Every key runs the first signature.
  first: signatures/call
  edits:
    - {in: _lookup.py, find: "return self._items[name]", before: 'name = next(iter(self._items)) if self._what == "signature" else name'}
unknown-key-runs-the-only-one:
  does: A model with one signature runs it for any key.
  first: signatures/wrong-key-of-one
  edits:
    - in: _lookup.py
      find: "if name not in self._items:"
      before: name = next(iter(self._items)) if len(self._items) == 1 else name
inputs-bound-by-position:
  does: Inputs are bound in the order given, not by name.
  first: signatures/call
  edits:
    - {in: _signature.py, find: self._check_names(inputs), after: "inputs = dict(zip(self._inputs, inputs.values()))"}
outputs-named-by-position:
  does: Output names are paired with the tensors in index order.
  first: signatures/mixed
  edits:
    - in: _signature.py
      find: self._outputs = _decode(outline.outputs)
      after: self._outputs = dict(zip(self._outputs, sorted(self._outputs.values())))
tensor-names-listed:
  does: A signature lists its tensors' names in place of its own.
  first: signatures/list
  edits: [{in: _signature.py, find: return tuple(self._outputs), replace: return tuple(t.name for t in self.outputs.values())}]
unknown-input-ignored:
  does: An extra input is ignored.
  first: signatures/bad-call
  edits: [{in: _signature.py, find: "if name not in self._inputs:", replace: "if False:"}]
missing-input-reused:
  does: An input that is left out keeps its value from the last call.
  first: signatures/bad-call
  edits:
    - {in: _signature.py, find: self._check_names(inputs), before: 'inputs = self._last = getattr(self, "_last", {}) | inputs'}
type-unchecked:
  does: Only signature calls reinterpret an array of another type.
  first: signatures/wrong-type
  edits:
    - in: _signature.py
      find: sources, results = self.inputs, self.outputs
      after: |
        for name, value in inputs.items():
            if hasattr(value, "dtype") and value.itemsize == sources[name].dtype.itemsize:
                inputs[name] = value.view(sources[name].dtype)
runner-shared-between-keys:
  does: All secondary signatures share the first native runner that was made.
  first: signatures/two-secondary
  edits:
    - in: _subgraph.py
      find: "if self._key not in session.runners:"
      before: |
        if session.runners:
            return next(iter(session.runners.values()))
allocated-only-once:
  does: A secondary signature is not allocated again after a resize.
  first: signatures/declared-size-again
  edits:
    - in: _subgraph.py
      find: return int(self._call("TfLiteSignatureRunnerAllocateTensors"))
      before: |
        if hasattr(self, "_allocated"):
            return 0
        self._allocated = True
invoke-status-dropped:
  does: A secondary signature that fails returns whatever its outputs hold.
  first: signatures/failed-invoke
  edits: [{in: _subgraph.py, find: int(self._call("TfLiteSignatureRunnerInvoke")), replace: 0 * self._call("TfLiteSignatureRunnerInvoke")}]
names-as-ascii:
  does: Signature keys that are not ASCII are garbled.
  first: signatures/non-ascii
  edits: [{in: _signature.py, find: outline.key.decode(, replace: 'outline.key.decode("ascii", '}]
unusable-after-a-bad-call:
  does: An unknown input name is remembered, and spoils later calls.
  first: signatures/bad-call
  code: |
    @above(SignatureRunner, "__call__")
    def call(real, runner, /, **inputs):
        notes(runner).update(dict.fromkeys(inputs.keys() - runner.input_names, 0))
        return real(runner, **(notes(runner) | inputs))
short-input-padded:
  does: Only a signature call pads an input that is too short.
  first: signatures/fixed-dimension
  edits:
    - in: _signature.py
      find: sources, results = self.inputs, self.outputs
      after: |
        for name, value in inputs.items():
            if isinstance(value, np.ndarray) and value.size < sources[name].size:
                if -1 not in sources[name].shape_signature:
                    inputs[name] = np.resize(value, sources[name].shape)
      append: import numpy as np
listed-from-the-first-model:
  does: Interpreters list the signatures of the first one with any.
  first: signatures/two-models
  edits:
    - in: _interpreter.py
      find: return self._signatures
      before: |
        if self._signatures and list(self._signatures) != list(SEEN.setdefault(0, self._signatures)):
            return SEEN[0]
      append: SEEN = {}
shapes-lost:
  does: A secondary signature's results are flat.
  first: signatures/mixed
  code: |
    @above(SignatureRunner, "__call__")
    def call(real, runner, /, **inputs):
        results = real(runner, **inputs)
        if not any(tensor.subgraph for tensor in runner.outputs.values()):
            return results
        return {name: result.ravel() for name, result in results.items()}
extra-run-after-invoke:
  does: A signature call on the main graph makes an extra run when it follows a plain invoke.
  first: signatures/after-invoke
  level: advisory
  code: |
    INVOKED = []
    @above(Interpreter, "invoke")
    def invoke(real, self):
        real(self)
        INVOKED[:] = [weakref.ref(self)]
    @above(SignatureRunner, "__call__")
    def call(real, runner, /, **inputs):
        if INVOKED and (interpreter := INVOKED.pop()()) and not is_closed(interpreter):
            if runner in interpreter.signatures.values():
                interpreter.invoke()
                INVOKED.clear()
        return real(runner, **inputs)
key-in-any-case:
  does: A key matches in any letter case.
  first: signatures/key-case
  edits: [{in: _lookup.py, find: "if name not in self._items:", before: name = name if name in self._items else name.lower()}]
