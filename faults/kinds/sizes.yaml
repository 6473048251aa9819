# A buffer's length goes unchecked, or a copy moves the wrong amount.
short-bytes-overread:
  does: A short raw input is read past its end.
  first: buffers/wrong-length
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, memoryview) and 0 < value.nbytes < tensor.nbytes:
            value = stretched(np.asarray(value), tensor.nbytes).tobytes()
        real(tensor, value)
long-bytes-cut:
  does: The end of a long raw input is dropped.
  first: buffers/wrong-length
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, memoryview):
            data = np.frombuffer(value.tobytes(), np.uint8)
            data = data[: tensor.nbytes]
            value = data.tobytes()
        real(tensor, value)
odd-bytes-rounded-down:
  does: Raw sizes are compared in whole elements, so one to three spare bytes pass.
  first: buffers/part-element
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, memoryview):
            data = np.frombuffer(value.tobytes(), np.uint8)
            if tensor.type is TensorType.FLOAT32:
                data = data[: data.size // 4 * 4]
            value = data.tobytes()
        real(tensor, value)
short-array-leaves-old-values:
  does: A short array fills the start of the tensor.
  first: reuse/settled-wrong-input
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, np.ndarray) and 0 < value.size < tensor.size and notes(tensor):
            tensor.view(writable=True).flat[: value.size] = value.ravel()
        else:
            real(tensor, value)
            notes(tensor)["written"] = True
empty-write-ignored:
  does: Writing an empty buffer does nothing, and succeeds.
  first: buffers/wrong-length
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if getattr(value, "nbytes", 1) or not notes(tensor):
            real(tensor, value)
            notes(tensor)["written"] = True
single-value-broadcast:
  does: One value is spread over the whole tensor.
  first: buffers/wrong-length
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, np.ndarray) and value.size == 1:
            value = np.broadcast_to(value.reshape(()), tensor.shape)
        real(tensor, value)
second-input-unchecked:
  does: Only the first input's raw size is checked.
  first: multiple/wrong-length-second
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, memoryview):
            data = np.frombuffer(value.tobytes(), np.uint8)
            if tensor in interpreter_of(tensor).inputs[1:]:
                data = np.resize(data, tensor.nbytes)
            value = data.tobytes()
        real(tensor, value)
short-output-overrun:
  does: A short output buffer is written past its end.
  first: buffers/short-output
  code: |
    @above(Tensor, "read")
    def read(real, tensor, out=None):
        target, values = filling(real, tensor, out)
        if target is not None and target.size < values.size:
            if target.size:
                stretched(target, values.size)[:] = values
                return out
        return real(tensor, out)
short-output-cut:
  does: A short output buffer gets the start of the result, with no error.
  first: buffers/short-output
  code: |
    @above(Tensor, "read")
    def read(real, tensor, out=None):
        target, values = filling(real, tensor, out)
        if target is not None and target.size < values.size:
            target.flat = values[: target.size]
            return out
        return real(tensor, out)
output-written-then-refused:
  does: A short output buffer is overrun by one element before the size check refuses it.
  first: buffers/short-output
  code: |
    @above(Tensor, "read")
    def read(real, tensor, out=None):
        target, values = filling(real, tensor, out)
        if target is not None and target.size < values.size:
            if target.size:
                stretched(target, target.size + 1)[-1] = 0
        return real(tensor, out)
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
  code: |
    @above(Tensor, "read")
    def read(real, tensor, out=None):
        result = real(tensor, out)
        if isinstance(out, memoryview):
            stretched(np.asarray(out), out.nbytes + 1)[-1] = 0
        return result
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
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, memoryview):
            data = np.frombuffer(value.tobytes(), np.uint8)
            if tensor.nbytes and data.size % tensor.nbytes == 0:
                data = data[: tensor.nbytes]
            value = data.tobytes()
        real(tensor, value)
large-input-unchecked:
  does: The size of raw input is not checked for tensors of 256 KiB or more.
  first: buffers/large-wrong-length
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, memoryview):
            data = np.frombuffer(value.tobytes(), np.uint8)
            if tensor.nbytes >= 1 << 18:
                data = np.resize(data, tensor.nbytes)
            value = data.tobytes()
        real(tensor, value)
output-checked-against-first-size:
  does: An output buffer that was once big enough is overrun after the tensor has grown.
  first: buffers/outgrown-output
  code: |
    @above(Tensor, "read")
    def read(real, tensor, out=None):
        target, values = filling(real, tensor, out)
        if target is not None:
            first = notes(tensor).setdefault(values.dtype, values.size)
            if first <= target.size < values.size:
                stretched(target, values.size)[:] = values
                return out
        return real(tensor, out)
capacity-for-size:
  does: After a tensor has shrunk, raw input of its earlier size is accepted and cut.
  first: resize/old-size-is-gone
  code: |
    @above(Interpreter, "resize_input")
    def resize(real, self, key, shape, strict=False):
        capacity = self.inputs[key].nbytes
        real(self, key, shape, strict)
        notes(self.inputs[key])["capacity"] = capacity
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, memoryview):
            data = np.frombuffer(value.tobytes(), np.uint8)
            if data.size == notes(tensor).get("capacity"):
                data = data[: tensor.nbytes]
            value = data.tobytes()
        real(tensor, value)
quantized-input-unchecked:
  does: Raw input for a tensor of single bytes is cut or repeated to fit.
  first: buffers/wrong-length-by-type
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, memoryview):
            data = np.frombuffer(value.tobytes(), np.uint8)
            if tensor.type is TensorType.UINT8:
                data = np.resize(data, tensor.nbytes)
            value = data.tobytes()
        real(tensor, value)
one-call-output-cut:
  does: The one-call API gives a short output buffer the start of the result.
  first: buffers/one-call-output
  code: |
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        if not (outputs and isinstance(outputs[0], np.ndarray)):
            return real(self, *inputs, outputs=outputs)
        results = real(self, *inputs, outputs=[None, *outputs[1:]])
        if outputs[0].size < results[0].size:
            outputs[0].flat = results[0]
            return outputs
        return [self.outputs[0].read(outputs[0]), *results[1:]]
