# The way that the caller's buffer lies in memory is misread.
byte-order-ignored:
  does: A big-endian array is copied as it is.
  first: buffers/input-layout
  edits:
    - in: _values.py
      find: array = np.asarray(value)
      after: array = array.view(array.dtype.newbyteorder("=")) if not array.dtype.isnative else array
input-swapped-in-place:
  does: A big-endian input is swapped in the caller's own array.
  first: buffers/input-layout-kept
  edits:
    - in: _values.py
      find: array = np.asarray(value)
      after: |
        if not array.dtype.isnative:
            array = array.byteswap(inplace=True).view(array.dtype.newbyteorder("="))
output-byte-order-ignored:
  does: A big-endian output buffer gets little-endian values.
  first: buffers/output-layout
  edits:
    - in: _data.py
      find: "if target.shape == values.shape:"
      before: target = target if target.dtype.isnative else target.view(values.dtype)
strides-ignored:
  does: A strided array is read as if it were contiguous.
  first: buffers/input-layout
  edits:
    - in: _values.py
      find: array = np.asarray(value)
      after: |
        if not array.flags.forc and min(array.strides) > 0:
            array = np.lib.stride_tricks.as_strided(array, strides=np.empty_like(array).strides)
column-major-copied-flat:
  does: A column-major array is copied in memory order.
  first: buffers/input-layout
  edits:
    - in: _data.py
      find: array[...] = value
      replace: array[...] = value.ravel("A").reshape(value.shape)
column-major-on-repeat:
  does: Only the quick path for a repeated write copies a column-major array in memory order.
  first: reuse/settled-input-layout
  edits:
    - in: _tensor.py
      find: value.tobytes()
      replace: value.tobytes("A")
negative-strides-ignored:
  does: A reversed array is copied from its lowest address.
  first: buffers/input-layout
  edits:
    - in: _values.py
      find: array = np.asarray(value)
      after: array = np.flip(array, [axis for axis, step in enumerate(array.strides) if step < 0] or ()) if array.ndim else array
strided-bytes-misread:
  does: A strided raw buffer is read as if it were contiguous.
  first: buffers/input-layout
  edits:
    - in: _values.py
      find: return np.frombuffer(buffer if buffer.c_contiguous
      before: |
        if buffer.strides == (2,):
            return np.lib.stride_tricks.as_strided(np.asarray(buffer), strides=(1,))
window-offset-ignored:
  does: A raw window is read from the start of the block that holds it.
  first: buffers/input-layout
  edits:
    - in: _values.py
      find: return np.frombuffer(buffer if buffer.c_contiguous
      before: |
        block = getattr(buffer.obj, "base", None)
        if isinstance(block, np.ndarray):
            return block[: buffer.nbytes]
unrewound-reruns-old-input:
  does: A buffer whose position is at its end writes nothing, and succeeds.
  first: buffers/input-layout
  edits:
    - in: _tensor.py
      find: converted = self._convert(value)
      before: |
        if hasattr(value, "tell") and value.tell() == len(value) and slot.filled:
            return
address-rounded-down:
  does: An unaligned array is read from the aligned address below it.
  first: buffers/input-layout
  edits:
    - in: _values.py
      find: array = np.asarray(value)
      after: |
        if not array.flags.aligned:
            memory = (ctypes.c_char * array.nbytes).from_address(array.ctypes.data - 1)
            array = np.frombuffer(memory, array.dtype).reshape(array.shape)
      append: import ctypes
read-only-input-refused:
  does: An input array must be writable.
  level: advisory
  first: buffers/readonly-input-taken
  edits:
    - in: _values.py
      find: array = np.asarray(value)
      after: |
        if not array.flags.writeable:
            raise ArgumentValueError("the buffer is read-only", tensor=name)
read-only-output-written:
  does: A read-only output buffer is written all the same.
  first: buffers/readonly-output
  edits:
    - in: _data.py
      find: "if not target.flags.writeable:"
      before: |
        if isinstance(out, np.ndarray):
            target = out.view()
            target.flags.writeable = True
strided-output-left-empty:
  does: The result goes into a contiguous copy of a strided output buffer.
  first: buffers/output-layout
  edits:
    - in: _data.py
      find: "if target.shape == values.shape:"
      before: target = target if target.flags.forc else target.copy()
column-major-output:
  does: A column-major output buffer is filled in memory order.
  first: buffers/first-output-layout
  edits:
    - in: _data.py
      find: target[...] = values
      replace: target[...] = values.ravel().reshape(values.shape, order="F" if np.isfortran(target) else "C")
ragged-rows-flattened:
  does: Ragged rows pass when their total is right.
  first: buffers/ragged
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, list) and tensor.ndim == 2 and all(type(r) is list for r in value):
            if sum(map(len, value)) == tensor.size:
                value = np.array(sum(value, []), object).reshape(tensor.shape).tolist()
        real(tensor, value)
byte-order-in-signatures:
  does: Only a signature call copies a big-endian array as it is.
  first: signatures/byte-order
  edits:
    - in: _signature.py
      find: self._check_names(inputs)
      after: |
        for name, value in inputs.items():
            if hasattr(value, "dtype") and not value.dtype.isnative:
                inputs[name] = value.view(value.dtype.newbyteorder("="))
column-major-in-one-call:
  does: Only the one-call API copies a column-major array in memory order.
  first: buffers/one-call-layout
  edits:
    - in: _interpreter.py
      find: _check_count(inputs, self._inputs, "inputs")
      after: inputs = [v.ravel("A").reshape(v.shape) if hasattr(v, "ravel") else v for v in inputs]
deep-nesting-transposed:
  does: Lists nested five deep have their last two axes mixed up.
  first: buffers/row-major
  edits:
    - in: _values.py
      find: for found in set(map(type, objects.ravel()))
      before: objects = objects.swapaxes(-1, -2).reshape(objects.shape) if objects.ndim > 4 else objects
column-major-above-rank-two:
  does: Only a column-major array of three or more dimensions is copied in memory order.
  first: buffers/input-layout-by-shape
  edits:
    - in: _values.py
      find: array = np.asarray(value)
      after: array = array.ravel("A").reshape(array.shape) if array.ndim > 2 else array
large-strided-misread:
  does: A strided array of 64 KiB or more is read as if it were contiguous.
  first: buffers/input-layout-by-shape
  edits:
    - in: _values.py
      find: array = np.asarray(value)
      after: |
        if array.nbytes >= 65536 and not array.flags.forc and min(array.strides) > 0:
            array = np.lib.stride_tricks.as_strided(array, strides=np.empty_like(array).strides)
