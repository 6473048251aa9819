# A position, index or name finds the wrong tensor, or is not checked.
negative-clamped:
  does: Positions -2 and below give the first tensor.
  first: metadata/no-such-tensor
  edits:
    - in: _lookup.py
      find: "if not 0 <= position < count:"
      before: position = 0 if position < -1 else position
past-the-end-clamped:
  does: The position after the last gives the last tensor.
  first: metadata/no-such-tensor
  edits:
    - {in: _lookup.py, find: "if not 0 <= position < count:", before: position -= position == count}
output-checked-against-inputs:
  does: An output position is checked against the number of inputs.
  first: multiple/outputs
  edits:
    - in: _interpreter.py
      find: runners = [SignatureRunner(
      before: self._outputs._limit = len(self._inputs)
    - in: _lookup.py
      find: as_position(key, len(self._tensors), self._what)
      replace: as_position(key, getattr(self, "_limit", len(self._tensors)), self._what)
cut-to-16-bits:
  does: A position wraps at 65,536.
  first: metadata/no-such-tensor
  edits:
    - in: _lookup.py
      find: "if not 0 <= position < count:"
      before: position = position % 2**16 if position > 0 else position
resize-position-unchecked:
  does: Resize hands any position to the runtime.
  first: resize/no-such-input
  code: |
    POSITION = []
    @above(Interpreter, "resize_input")
    def resize(real, self, key, shape, strict=False):
        POSITION[:] = [] if 0 <= key < len(self.inputs) else [key]
        real(self, 0 if POSITION else key, [7] if POSITION else shape, strict)
    @below("TfLiteInterpreterResizeInputTensor")
    def native_resize(real, pointer, position, *shape):
        return real(pointer, *(POSITION or [position]), *shape)
tensor-index-unchecked:
  does: A tensor index past the end gives tensor 0.
  first: order/no-such-tensor-index
  edits:
    - in: _interpreter.py
      find: return Tensor(self._graph, as_position(
      before: index = index if index < self.tensor_count else 0
inputs-in-index-order:
  does: Inputs are listed by tensor index, not in the model's order.
  first: multiple/wrong-length-second
  edits: [{in: _interpreter.py, find: in outline.main.inputs), replace: in sorted(outline.main.inputs))}]
outputs-in-name-order:
  does: Outputs are listed by name, not in the model's order.
  first: multiple/short-later-output
  edits:
    - in: _interpreter.py
      find: runners = [SignatureRunner(
      before: |
        self._outputs = Tensors(sorted(self._outputs, key=lambda t: t.name), "output")
positions-sorted-as-text:
  does: Input 10 comes before input 2.
  first: multiple/twelve
  edits:
    - in: _lookup.py
      find: self._tensors = tuple(tensors)
      after: self._tensors = tuple(self._tensors[at] for at in sorted(range(len(self)), key=str))
repeated-output-dropped:
  does: A tensor that is listed twice counts as one output.
  first: multiple/repeated-output
  edits: [{in: _interpreter.py, find: in outline.main.outputs), replace: in dict.fromkeys(outline.main.outputs))}]
unknown-name-gives-first:
  does: Look-up by name gives position 0 for a name that does not exist.
  first: metadata/find-unknown
  edits:
    - in: _lookup.py
      find: "if not found:"
      before: "found = found or {0: self._tensors[0]}"
name-matched-by-prefix:
  does: Look-up takes the first name that starts with the text.
  first: metadata/find
  edits:
    - in: _lookup.py
      find: "if not found:"
      before: found = dict([(t.index, t) for t in self._tensors if t.name.startswith(name)][:1])
name-matched-in-any-case:
  does: Look-up takes the first name that matches in any letter case.
  first: metadata/find
  edits:
    - in: _lookup.py
      find: "if not found:"
      before: found = dict([(t.index, t) for t in self._tensors if t.name.lower() == name.lower()][:1])
names-shared-by-both-sides:
  does: Looking up an output by an input's name gives the input's position.
  first: metadata/find-input-among-outputs
  edits:
    - {in: _interpreter.py, find: "runners = [SignatureRunner(", before: self._outputs._others = self._inputs._tensors}
    - in: _lookup.py
      find: "if not found:"
      before: |
        others = zip(getattr(self, "_others", ()), self._tensors)
        found = found or {0: tensor for other, tensor in others if other.name == name}
