# Resizing, and shapes that change.
does-nothing:
  does: Resize succeeds and changes nothing.
  first: resize/open-dimensions
  code: |
    @above(Interpreter, "resize_input")
    def resize(real, self, key, shape, strict=False):
        self.inputs[key]
skipped-at-equal-size:
  does: A new shape with as many elements as the old one is ignored.
  first: resize/implicit
  edits: [{in: _graph.py, find: "if shape == current:", replace: "if math.prod(shape) == math.prod(current):", append: import math}]
skipped-on-return:
  does: Resizing back to the model's own shape is ignored.
  first: resize/run-after-failed-allocation
  edits:
    - in: _graph.py
      find: "if shape == current:"
      replace: 'if shape in (current, vars(self).setdefault(f"declared {slot.index}", current)):'
always-the-first-input:
  does: Resize acts on input 0, whichever is named.
  first: resize/one-of-two
  edits: [{in: _subgraph.py, find: "position = self._input_positions[index]", replace: position = 0}]
dimension-wraps:
  does: A dimension of 2^32 + 2 becomes 2.
  first: resize/impossible-shape
  edits:
    - in: _shapes.py
      find: "if len(shape) > MAX_RANK:"
      before: shape = tuple(size % 2**32 if size > 0 else size for size in shape)
negative-becomes-one:
  does: A negative dimension becomes 1, and other shapes follow from that silently.
  first: resize/impossible-shape
  edits:
    - in: _shapes.py
      find: "if len(shape) > MAX_RANK:"
      before: shape = tuple(1 if size < 0 else size for size in shape)
zero-becomes-one:
  does: A dimension of 0 becomes 1.
  first: resize/empty
  edits: [{in: _shapes.py, find: "if len(shape) > MAX_RANK:", before: shape = tuple(size or 1 for size in shape)}]
scalar-becomes-vector:
  does: Resizing to [] gives [1].
  first: resize/run
  edits: [{in: _shapes.py, find: "if len(shape) > MAX_RANK:", before: "shape = shape or (1,)"}]
strict-ignored:
  does: A strict resize changes fixed dimensions too.
  first: resize/strict
  edits: [{in: _interpreter.py, find: "shape, strict=strict)", replace: "shape, strict=False)"}]
strict-ignores-rank:
  does: A strict resize may add dimensions.
  first: resize/strict
  edits:
    - {in: _shapes.py, find: "if len(shape) != len(signature) or any(", before: "shape = shape[: len(signature)]"}
empty-result-refused:
  does: Reading an output with no elements is an error.
  first: resize/late-size-empty
  edits: [{in: _data.py, find: "if size and not address:", replace: "if not size or not address:"}]
output-sized-before-invoke:
  does: The one-call API cuts each result to the size that the output had before invoke.
  first: resize/late-size-one-call
  code: |
    SIZES = []
    @below("TfLiteInterpreterInvoke")
    def invoke(real, pointer):
        SIZES[:] = [RUNNING[0].outputs[0].size] if RUNNING else []
        return real(pointer)
    RUNNING = []
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        RUNNING[:] = [self]
        try:
            results = real(self, *inputs, outputs=outputs)
        finally:
            RUNNING.clear()
        if not outputs and results[0].size > SIZES[0]:
            results[0] = results[0].ravel()[: SIZES[0]]
        return results
flat-input-flattens-the-tensor:
  does: A flat array of the right size resizes the input to rank 1, and a write reports success.
  first: buffers/flat-for-shaped
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, np.ndarray) and value.shape == (tensor.size,) and tensor.ndim > 3:
            interpreter_of(tensor).resize_input(0, value.shape)
            interpreter_of(tensor).allocate()
        real(tensor, value)
run-only-grows:
  does: The one-call API pads a smaller input to the tensor's size.
  first: resize/implicit
  code: |
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        inputs = [
            np.resize(v, t.shape) if isinstance(v, np.ndarray) and v.size < t.size else v
            for t, v in zip(self.inputs, inputs)
        ] + list(inputs[len(self.inputs) :])
        return real(self, *inputs, outputs=outputs)
lower-rank-padded:
  does: A resize to a lower rank keeps the old rank, with leading ones.
  first: resize/impossible-shape
  edits: [{in: _graph.py, find: "if shape == current:", before: "shape = (1,) * (len(current) - len(shape)) + shape"}]
stuck-at-empty:
  does: A tensor that was resized to no elements ignores later resizes.
  first: resize/empty
  edits: [{in: _graph.py, find: "if shape == current:", replace: "if shape == current or 0 in current:"}]
run-ignores-equal-size:
  does: The one-call API keeps the old shape for an input with as many elements.
  first: resize/implicit
  code: |
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        if len(inputs) == 1 and getattr(inputs[0], "size", -1) == self.inputs[0].size:
            inputs = [inputs[0].reshape(self.inputs[0].shape)]
        return real(self, *inputs, outputs=outputs)
strict-refuses-growth-twice:
  does: A strict resize works only once, because it checks against the new shape.
  first: resize/open-dimensions
  edits:
    - in: _graph.py
      find: check_signature(shape, shape_signature_of(tensor), name)
      after: check_signature(shape, vars(self).setdefault(f"strict {slot.index}", shape), name)
third-resize-ignored:
  does: An interpreter takes two resizes, and ignores the rest.
  first: resize/back-and-forth
  edits:
    - in: _graph.py
      find: self.state.forget_everything()
      before: |
        self.resizes = getattr(self, "resizes", 0) + 1
        if self.resizes > 2:
            return
refused-resize-applied:
  does: A strict resize is made, and then refused.
  first: resize/strict
  edits:
    - in: _graph.py
      find: check_signature(shape, shape_signature_of(tensor), name)
      before: self.resize(slot, shape, strict=False)
run-resizes-only-the-first:
  does: The one-call API repeats or cuts later inputs to their old shapes.
  first: resize/implicit-second-input
  code: |
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        if len(inputs) == len(self.inputs) == 2 and isinstance(inputs[1], np.ndarray):
            inputs = inputs[0], np.resize(inputs[1], self.inputs[1].shape)
        return real(self, *inputs, outputs=outputs)
