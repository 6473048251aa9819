# Something is remembered after it has stopped being true.
first-input-remembered:
  does: Arrays after the first are ignored.
  first: reuse/fresh-arrays
  edits: [{in: _tensor.py, find: "small[WHOLE] = content", replace: pass}]
write-skipped-on-same-start:
  does: A write is skipped if its first element is the one already there.
  first: reuse/settled-change
  edits:
    - in: _tensor.py
      find: content = value.tobytes()
      before: |
        if value.size and slot.array.flat[0] == value.flat[0]:
            return
zero-write-skipped:
  does: Writing all zeros over earlier values does nothing.
  first: reuse/settled-change
  edits:
    - in: _tensor.py
      find: content = value.tobytes()
      before: |
        if not value.any():
            return
invoke-skipped-without-a-write:
  does: Invoke does nothing unless an input was written since the last one.
  first: order/runs-without-writing
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        notes(interpreter_of(tensor)).clear()
        real(tensor, value)
    @above(Interpreter, "invoke")
    def invoke(real, self):
        if not notes(self):
            real(self)
            notes(self)["clean"] = True
    @above(Interpreter, "resize_input")
    def resize(real, self, key, shape, strict=False):
        notes(self).clear()
        real(self, key, shape, strict)
hundredth-invoke-skipped:
  does: The hundredth invoke of an interpreter does nothing.
  first: reuse/many-runs
  code: |
    @above(Interpreter, "invoke")
    def invoke(real, self):
        notes(self)["invokes"] = count = notes(self).get("invokes", 0) + 1
        if count != 100:
            real(self)
counter-wraps-at-256:
  does: From its 257th invoke on, an interpreter keeps its last result.
  first: reuse/many-runs
  code: |
    @above(Interpreter, "invoke")
    def invoke(real, self):
        notes(self)["invokes"] = count = notes(self).get("invokes", 0) + 1
        if count <= 256:
            real(self)
shape-cached:
  does: A tensor reports the shape that it had when first asked.
  first: resize/late-size-reported
  edits:
    - in: _tensor.py
      find: return shape_of(tensor)
      replace: return vars(self._graph).setdefault(f"shape {self.index}", shape_of(tensor))
byte-size-cached:
  does: A tensor reports the byte size that it had when first asked.
  first: resize/late-size-reported
  edits:
    - in: _tensor.py
      find: return int(tensor.bytes)
      replace: return vars(self._graph).setdefault(f"size {self.index}", int(tensor.bytes))
output-address-kept-over-resize:
  does: An output is read from its old address, with its old shape, after a resize.
  first: resize/back-and-forth
  edits:
    - in: _graph.py
      find: self.state.forget_everything()
      replace: |
        kept = {s: s.array for s in self.state.slots.values() if s.role is Role.OUTPUT}
        self.state.forget_everything()
        for output, array in kept.items():
            output.array = array
    - {in: _graph.py, find: self.state.forget_addresses(), replace: self.state.static is None or self.state.forget_addresses()}
dynamic-output-address-kept:
  does: An output that invoke sizes keeps its first address and shape.
  first: resize/late-size
  edits: [{in: _graph.py, find: self.state.forget_addresses(), replace: pass}]
model-cached-by-name:
  does: A file with the name of one that was loaded before is not read.
  first: loading/same-name
  edits:
    - in: _model.py
      find: "return data[: file.readinto(data.data)]"
      replace: "return SEEN.setdefault(Path(path).name, data[: file.readinto(data.data)])"
      append: SEEN = {}
model-cached-by-size:
  does: Model bytes of a size seen before are taken to be the same model.
  first: loading/same-size
  edits:
    - {in: _model.py, find: "data[:] = content", after: "data = SEEN.setdefault(data.size, data)", append: "SEEN = {}"}
raw-write-missed-by-reads:
  does: A raw result is cached until the next typed write, so raw writes do not refresh it.
  first: reuse/fresh-arrays
  edits:
    - {in: _data.py, find: "array[...] = value", after: self._graph.state.raw.clear()}
    - {in: _state.py, find: "self.slots: dict[int, Slot] = {}", after: "self.raw = {}"}
    - in: _tensor.py
      find: return data.raw().tobytes()
      replace: return self._graph.state.raw.setdefault((self.index, data.shape), data.raw().tobytes())
large-write-skipped-by-sample:
  does: A large write is skipped if its first and last 64 elements are unchanged.
  first: reuse/settled-change
  edits:
    - in: _tensor.py
      find: array[...] = value
      before: |
        ends = np.r_[:64, -64:0]
        if array.size > 4096 and (array.flat[ends] == value.flat[ends]).all():
            return
equal-write-skipped:
  does: A write is skipped if it compares equal, which -0.0 does to 0.0.
  first: reuse/settled-change
  edits:
    - in: _tensor.py
      find: content = value.tobytes()
      before: |
        if np.array_equal(slot.array, value):
            return
signature-result-memoized:
  does: A signature call with the same inputs as the last gives the last result.
  first: signatures/same-inputs
  code: |
    @above(SignatureRunner, "__call__")
    def call(real, runner, /, **inputs):
        last = notes(runner)
        if last.get("inputs") != repr(inputs):
            last.update(results=real(runner, **inputs), inputs=repr(inputs))
        return {name: result.copy() for name, result in last["results"].items()}
dequantized-result-cached:
  does: Dequantizing gives the first result for ever.
  first: quantization/dequantize-again
  edits:
    - in: _tensor.py
      find: dequantize(data.values(), self.quantization, self.type, self.name)
      replace: |
        vars(self._graph).setdefault(
            f"real {self.index}", dequantize(data.values(), self.quantization, self.type, self.name)
        )
strings-cached-by-size:
  does: A string result is unpacked again only if its byte size has changed.
  first: strings/replaced
  edits:
    - in: _data.py
      find: return unpack_strings(data, self.shape, self._name)
      replace: |
        strings = unpack_strings(data, self.shape, self._name)
        return vars(self._graph).setdefault(f"{self._slot.index} {self.shape} {data.size}", strings)
other-input-address-kept:
  does: A resize forgets only the resized input's address, though the others move too.
  first: reuse/settled-resize
  edits:
    - in: _graph.py
      find: self.state.forget_everything()
      replace: |
        others = [s for s in self.state.slots.values() if s.writable and s is not slot]
        kept = [(other, other.array, other.filled) for other in others]
        self.state.forget_everything()
        for other, array, filled in kept:
            other.array, other.filled = array, filled
write-lost-after-a-refusal:
  does: The first write after a refused one is lost.
  first: buffers/wrong-length
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if notes(tensor).pop("refused", False):
            return
        try:
            real(tensor, value)
        except ArgumentValueError:
            notes(tensor)["refused"] = True
            raise
name-cached-by-index:
  does: Names are cached by tensor index, for all interpreters.
  first: reuse/two-look-ups
  edits:
    - {in: _tensor.py, find: return name_of(tensor), replace: "return NAMES.setdefault(self.index, name_of(tensor))", append: "NAMES = {}"}
model-cached-by-path:
  does: A path that was loaded once is never read again.
  first: loading/same-name
  edits: [{in: _model.py, append: "import functools\n_read_file = functools.cache(_read_file)"}]
same-array-not-copied:
  does: A write is skipped if it is given the very array that the last one was.
  first: reuse/same-input
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if notes(tensor).get("last") is not value:
            real(tensor, value)
            notes(tensor)["last"] = value
same-output-not-filled:
  does: A read is skipped if it is given the very buffer that the last one filled.
  first: reuse/same-output
  code: |
    @above(Tensor, "read")
    def read(real, tensor, out=None):
        if out is not None and notes(tensor).get("last") is out:
            return out
        notes(tensor)["last"] = out
        return real(tensor, out)
lists-converted-once:
  does: Nested lists are converted once, and the array is remembered by the list's identity.
  first: reuse/same-input
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, list) and notes(tensor).get("list") is value:
            return real(tensor, notes(tensor)["array"])
        real(tensor, value)
        notes(tensor).update(list=value, array=tensor.read() if isinstance(value, list) else None)
one-call-remembers-its-inputs:
  does: The one-call API gives its last result for the very arrays that it last had.
  first: reuse/same-buffer-in-one-call
  code: |
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        last = notes(self)
        if outputs or not inputs or list(map(id, last.get("inputs", ()))) != list(map(id, inputs)):
            last.update(results=real(self, *inputs, outputs=outputs), inputs=inputs)
        return last["results"]
