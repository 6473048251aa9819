# A buffer's length goes unchecked, or a copy moves the wrong amount.
short-bytes-overread:
  does: A short raw input is read past its end.
  first: buffers/wrong-length
  edits:
    - in: _data.py
      find: "if data.size != self._tensor.bytes:"
      before: |
        if 0 < data.size < self._tensor.bytes:
            data = np.lib.stride_tricks.as_strided(data, (self._tensor.bytes,))
long-bytes-cut:
  does: The end of a long raw input is dropped.
  first: buffers/wrong-length
  edits:
    - {in: _data.py, find: "if data.size != self._tensor.bytes:", before: "data = data[: self._tensor.bytes]"}
odd-bytes-rounded-down:
  does: Raw sizes are compared in whole elements, so one to three spare bytes pass.
  first: buffers/part-element
  edits:
    - in: _data.py
      find: "if data.size != self._tensor.bytes:"
      before: |
        if self._kind is TensorType.FLOAT32:
            data = data[: data.size // 4 * 4]
short-array-leaves-old-values:
  does: A short array fills the start of the tensor.
  first: reuse/settled-wrong-input
  edits:
    - in: _data.py
      find: "if isinstance(value, memoryview):"
      before: |
        if isinstance(value, np.ndarray) and self._slot.array is not None:
            if 0 < value.size < self._slot.array.size:
                self._slot.array.flat[: value.size] = value.ravel()
                return
empty-write-ignored:
  does: Writing an empty buffer does nothing, and succeeds.
  first: buffers/wrong-length
  edits:
    - in: _data.py
      find: "if isinstance(value, memoryview):"
      before: |
        if value.nbytes == 0 and self._slot.filled:
            return
single-value-broadcast:
  does: One value is spread over the whole tensor.
  first: buffers/wrong-length
  edits:
    - in: _data.py
      find: "if isinstance(value, memoryview):"
      before: |
        if isinstance(value, np.ndarray) and value.size == 1:
            value = np.broadcast_to(value.reshape(()), self.shape)
second-input-unchecked:
  does: Only the first input's raw size is checked.
  first: multiple/wrong-length-second
  edits:
    - in: _data.py
      find: "if data.size != self._tensor.bytes:"
      before: |
        if self._slot.index in self._graph.native.outline.inputs[1:]:
            data = np.resize(data, self._tensor.bytes)
short-output-overrun:
  does: A short output buffer is written past its end.
  first: buffers/short-output
  edits:
    - in: _data.py
      find: "if target.size < values.size:"
      before: |
        if 0 < target.size < values.size:
            target = np.lib.stride_tricks.as_strided(target, (values.size,), (target.itemsize,))
short-output-cut:
  does: A short output buffer gets the start of the result, with no error.
  first: buffers/short-output
  edits:
    - in: _data.py
      find: "if target.size < values.size:"
      before: |
        if target.size < values.size:
            values = values.reshape(-1)[: target.size]
output-written-then-refused:
  does: A short output buffer is overrun by one element before the size check refuses it.
  first: buffers/short-output
  edits:
    - in: _data.py
      find: "if target.size < values.size:"
      before: |
        if 0 < target.size < values.size and target.flags.c_contiguous:
            np.lib.stride_tricks.as_strided(target, (target.size + 1,), (target.itemsize,))[-1] = 0
long-output-overread:
  does: A long output buffer is filled to its end.
  first: buffers/long-output
  edits:
    - in: _data.py
      find: "target.reshape(-1)[: values.size] = values.reshape(-1)"
      replace: target.reshape(-1)[:] = np.resize(values, target.size)
terminator-after-output:
  does: A zero byte is written just past a raw output buffer.
  first: buffers/into
  edits:
    - in: _data.py
      find: self._fill(target.view(np.uint8), self.raw(), "bytes")
      after: np.lib.stride_tricks.as_strided(target, (target.size + 1,))[-1] = 0
elements-for-bytes:
  does: A raw write of an 8-byte type copies four bytes an element.
  first: types/write
  edits:
    - in: _data.py
      find: self._memory().array()[:] = data
      replace: |
        size = 4 * math.prod(self.shape) if self._kind is TensorType.FLOAT64 else data.size
        self._memory().array()[:size] = data[:size]
last-chunk-lost:
  does: Raw inputs above 64 KiB are copied in whole chunks, and the remainder is lost.
  first: buffers/large
  edits:
    - in: _data.py
      find: self._memory().array()[:] = data
      replace: |
        size = data.size // 65536 * 65536 or data.size
        self._memory().array()[:size] = data[:size]
chunk-offset-forgotten:
  does: Raw results above 1 MiB repeat their first MiB.
  first: buffers/large
  edits:
    - in: _tensor.py
      find: return data.raw().tobytes()
      replace: "return np.resize(data.raw()[: 1 << 20], data.raw().size).tobytes()"
tail-of-unrolled-copy:
  does: Arrays of 32 elements or more are copied eight at a time, without the remainder.
  first: buffers/large
  edits:
    - in: _data.py
      find: array[...] = value
      replace: |
        size = array.size // 8 * 8 if array.size >= 32 else array.size
        array.reshape(-1)[:size] = value.reshape(-1)[:size]
whole-multiple-accepted:
  does: Raw input of two or more times the size passes for a batch, and is cut.
  first: buffers/wrong-length
  edits:
    - in: _data.py
      find: "if data.size != self._tensor.bytes:"
      before: |
        if self._tensor.bytes and data.size % self._tensor.bytes == 0:
            data = data[: self._tensor.bytes]
large-input-unchecked:
  does: The size of raw input is not checked for tensors of 256 KiB or more.
  first: buffers/large-wrong-length
  edits:
    - in: _data.py
      find: "if data.size != self._tensor.bytes:"
      before: data = np.resize(data, self._tensor.bytes) if self._tensor.bytes >= 1 << 18 else data
output-checked-against-first-size:
  does: An output buffer that was once big enough is overrun after the tensor has grown.
  first: buffers/outgrown-output
  edits:
    - in: _data.py
      find: "if target.size < values.size:"
      before: |
        first = vars(self._graph).setdefault(f"{unit} {self._slot.index}", values.size)
        if first <= target.size < values.size:
            target = np.lib.stride_tricks.as_strided(target, (values.size,), (target.itemsize,))
capacity-for-size:
  does: After a tensor has shrunk, raw input of its earlier size is accepted and cut.
  first: resize/old-size-is-gone
  edits:
    - {in: _graph.py, find: self.state.forget_everything(), before: self.capacity = tensor.bytes}
    - in: _data.py
      find: "if data.size != self._tensor.bytes:"
      before: 'data = data[: self._tensor.bytes] if data.size == getattr(self._graph, "capacity", 0) else data'
quantized-input-unchecked:
  does: Raw input for a tensor of single bytes is cut or repeated to fit.
  first: buffers/wrong-length-by-type
  edits:
    - in: _data.py
      find: "if data.size != self._tensor.bytes:"
      before: data = np.resize(data, self._tensor.bytes) if self._kind is TensorType.UINT8 else data
one-call-output-cut:
  does: The one-call API gives a short output buffer the start of the result.
  first: buffers/one-call-output
  edits:
    - in: _interpreter.py
      find: return [tensor.read(out) for
      before: |
        if outputs and hasattr(outputs[0], "flat") and outputs[0].size < self._outputs[0].size:
            outputs[0].flat = self._outputs[0].read()
            return outputs
