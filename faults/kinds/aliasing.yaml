# A result or an input shares memory that the caller takes to be its own.
result-is-native-memory:
  does: A result changes with the next run.
  first: reuse/held-result
  edits: [{in: _tensor.py, find: return data.values().copy(), replace: return data.values()}]
later-results-are-native-memory:
  does: The first result is a copy, and later ones are not.
  first: reuse/held-later-result
  edits: [{in: _tensor.py, find: return array.copy(), replace: return array}]
large-results-are-native-memory:
  does: Results of 256 KiB or more are not copied.
  first: reuse/held-result-by-kind
  edits:
    - in: _tensor.py
      find: return data.values().copy()
      replace: return data.values() if data.raw().size >= 1 << 18 else data.values().copy()
raw-result-is-native-memory:
  does: A raw result changes with the next run.
  first: reuse/held-result
  edits: [{in: _tensor.py, find: return data.raw().tobytes(), replace: return data.raw().data}]
results-come-from-a-pool:
  does: Each result array is used again four reads later.
  first: reuse/settled-results-held
  edits:
    - in: _tensor.py
      find: return array.copy()
      replace: |
        pool = POOLS.setdefault((id(self._slot), array.shape, array.dtype), [])
        pool.append(pool.pop(0) if len(pool) == 4 else array.copy())
        pool[-1][...] = array
        return pool[-1]
      append: POOLS = {}
run-results-are-native-memory:
  does: Only the results of the one-call API change with the next run.
  first: reuse/held-one-call
  code: |
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        results = real(self, *inputs, outputs=outputs)
        return results if outputs else [native(tensor) for tensor in self.outputs]
signature-results-are-native-memory:
  does: Only a signature's results change with the next call.
  first: signatures/held
  code: |
    @above(SignatureRunner, "__call__")
    def call(real, runner, /, **inputs):
        results = real(runner, **inputs)
        kept = notes(runner)
        for name, result in results.items():
            if name in kept and kept[name].shape == result.shape:
                kept[name][...] = result
            else:
                kept[name] = result
        return {name: kept[name] for name in results}
input-copied-at-invoke:
  does: The caller's array is copied again at invoke, after the caller may have changed it.
  first: reuse/changed-input
  edits:
    - in: _data.py
      find: array[...] = value
      after: self._graph.state.pending = self._slot, value
    - in: _graph.py
      find: self.check_allocated("invoke")
      after: |
        slot, value = vars(self.state).pop("pending", (None, None))
        if slot and slot.array is not None:
            slot.array[...] = value
output-buffer-stays-bound:
  does: An output buffer goes on receiving later results.
  first: reuse/fresh-output-buffers
  edits:
    - in: _data.py
      find: target[...] = values
      after: self._graph.session.bound = self._slot, target
    - in: _tensor.py
      find: array = self._slot.array
      after: |
        slot, bound = getattr(self._graph.session, "bound", (None, None))
        if slot is self._slot and slot.matches(bound):
            bound[...] = array
model-bytes-borrowed:
  does: The runtime reads the caller's model bytes, which the caller may reuse.
  level: advisory
  first: lifetime/bytes-changed
  edits: [{in: _model.py, find: data = _aligned_buffer(content.size), before: return content}]
dequantized-result-reused:
  does: Dequantized results share one array.
  first: quantization/dequantize-again
  edits:
    - in: _tensor.py
      find: return dequantize(data.values(), self.quantization, self.type, self.name)
      replace: |
        real = dequantize(data.values(), self.quantization, self.type, self.name)
        kept = vars(self._graph).setdefault(f"real {self.index} {real.shape}", real)
        kept[...] = real
        return kept
input-used-for-the-result:
  does: The one-call API puts the result in the caller's input array where it fits.
  first: buffers/one-call-input-untouched
  code: |
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        results = real(self, *inputs, outputs=outputs)
        first = inputs[0] if inputs else None
        if isinstance(first, np.ndarray) and not outputs and first.flags.writeable:
            if (first.dtype, first.shape) == (results[0].dtype, results[0].shape):
                first[...] = results[0]
                results[0] = first
        return results
scalar-results-are-native-memory:
  does: A result of one element is not copied.
  first: reuse/held-result-by-kind
  edits:
    - in: _tensor.py
      find: return data.values().copy()
      replace: return data.values() if data.values().size == 1 else data.values().copy()
input-read-back-is-native-memory:
  does: What is read from an input changes with the next write.
  first: reuse/settled-input-held
  edits: [{in: _tensor.py, find: return array.copy(), replace: return array if self._slot.writable else array.copy()}]
second-output-is-native-memory:
  does: Only the first output is copied.
  first: reuse/held-last
  edits:
    - in: _tensor.py
      find: return data.values().copy()
      before: |
        if self.index in self._graph.native.outline.outputs[1:]:
            return data.values()
late-results-are-native-memory:
  does: An output that invoke sizes is not copied.
  first: reuse/held-late-
  edits:
    - in: _tensor.py
      find: return data.values().copy()
      replace: return data.values() if data._tensor.allocation_type == 4 else data.values().copy()
one-buffer-for-all-outputs:
  does: Outputs of one shape and type share a result array.
  first: multiple/results-are-separate
  edits:
    - in: _tensor.py
      find: return data.values().copy()
      replace: |
        values = data.values()
        if len(self._graph.native.outline.outputs) == 1:
            return values.copy()
        kept = vars(self._graph).setdefault(f"{values.dtype} {values.shape}", values.copy())
        kept[...] = values
        return kept
