# An element type goes unchecked, or is missing or mislabelled.
unchecked:
  does: An array of another type with the same width has its bits reinterpreted.
  first: types/wrong-input
  edits:
    - in: _values.py
      find: array = np.asarray(value)
      after: |
        if array.itemsize == numpy_dtype(kind).itemsize and array.dtype.isnative:
            array = array.view(numpy_dtype(kind))
sign-unchecked:
  does: Signed and unsigned integers of one width pass for each other.
  first: types/wrong-sign
  edits:
    - in: _values.py
      find: 'if not np.can_cast(array.dtype, dtype, "equiv"):'
      before: |
        if {array.dtype.kind, dtype.kind} == {"i", "u"} and array.itemsize == dtype.itemsize:
            return
wide-unchecked:
  does: Only 8-byte types are reinterpreted as each other.
  first: types/wrong-input
  edits:
    - in: _values.py
      find: array = np.asarray(value)
      after: |
        if array.itemsize == numpy_dtype(kind).itemsize == 8 and array.dtype.isnative:
            array = array.view(numpy_dtype(kind))
unchecked-after-a-good-write:
  does: The first write checks the type, and later ones only the width.
  first: reuse/settled-wrong-input
  edits:
    - in: _tensor.py
      find: converted = self._convert(value)
      before: |
        if slot.array is not None and type(value) is ndarray and value.dtype.isnative:
            if value.itemsize == slot.array.itemsize:
                value = value.view(slot.dtype)
output-unchecked:
  does: An output buffer of another type with the same width gets the raw bits.
  first: types/wrong-output
  edits:
    - in: _data.py
      find: check_dtype(target, self._kind, self._name)
      before: |
        if target.itemsize == numpy_dtype(self._kind).itemsize and target.dtype.isnative:
            target = target.view(numpy_dtype(self._kind))
floats-cast-into-quantized:
  does: Real numbers written to an 8-bit input are cut to integers, with no scaling.
  level: advisory
  first: quantization/fractions-for-stored
  edits:
    - in: _values.py
      find: array = np.asarray(value)
      after: |
        if array.dtype.kind == "f" and kind in (TensorType.UINT8, TensorType.INT8):
            array = array.astype(numpy_dtype(kind))
bool-missing:
  does: The binding does not know bool.
  first: types/reported
  edits: [{in: _types.py, find: BOOL = 6, replace: BOOL = 106}]
uint16-missing:
  does: The binding does not know uint16.
  first: types/reported
  edits: [{in: _types.py, find: UINT16 = 17, replace: UINT16 = 117}]
complex128-missing:
  does: The binding does not know complex128.
  first: types/reported
  edits: [{in: _types.py, find: COMPLEX128 = 12, replace: COMPLEX128 = 112}]
float64-has-no-name:
  does: float64 tensors work, but report an unknown type.
  first: types/reported
  edits:
    - in: _tensor.py
      find: return TensorType(tensor.type)
      replace: return TensorType(-1 if tensor.type == 11 else tensor.type)
uint32-named-int32:
  does: uint32 tensors work, but report int32.
  first: types/reported
  edits:
    - in: _tensor.py
      find: return TensorType(tensor.type)
      replace: return TensorType(2 if tensor.type == 16 else tensor.type)
bfloat16-as-float16:
  does: bfloat16 data is taken and given as float16.
  first: types/read-recent
  edits:
    - {in: _types.py, find: 'TensorType.BFLOAT16: "bfloat16",', replace: ""}
    - {in: _types.py, find: 'TensorType.STRING: "object",', after: 'TensorType.BFLOAT16: "float16",'}
float8-kinds-swapped:
  does: One 8-bit float is decoded as the other.
  first: types/read-recent
  edits: [{in: _types.py, find: '"float8_e5m2"', replace: '"float8_e4m3fn"'}]
unchecked-in-one-call:
  does: Only the one-call API reinterprets an array of another type.
  first: types/wrong-one-call
  edits:
    - in: _interpreter.py
      find: _check_count(inputs, self._inputs, "inputs")
      after: |
        inputs = [
            v.view(t.dtype) if isinstance(v, np.ndarray) and v.itemsize == t.dtype.itemsize else v
            for t, v in zip(self._inputs, inputs)
        ]
      append: import numpy as np
output-unchecked-on-repeat:
  does: Only the quick path for a repeated read fills a buffer of another type with raw bits.
  first: reuse/settled-output-type
  code: |
    @above(Tensor, "read")
    def read(real, tensor, out=None):
        if notes(tensor) and isinstance(out, np.ndarray) and out.dtype.isnative:
            if out.itemsize == tensor.dtype.itemsize:
                real(tensor, out.view(tensor.dtype))
                return out
        result = real(tensor, out)
        notes(tensor)["read"] = True
        return result
unchecked-after-resize:
  does: After a resize, an array of another type has its bits reinterpreted.
  first: types/wrong-after
  code: |
    @above(Interpreter, "resize_input")
    def resize(real, self, key, shape, strict=False):
        real(self, key, shape, strict)
        notes(self.inputs[key])["resized"] = True
    @above(Tensor, "write")
    def write(real, tensor, value):
        if notes(tensor) and getattr(value, "dtype", None) == np.int32:
            value = value.view(np.float32) if tensor.type is TensorType.FLOAT32 else value
        real(tensor, value)
bytes-pass-for-bool:
  does: A uint8 array is copied into a bool tensor as it is.
  first: types/bytes-for
  edits:
    - in: _values.py
      find: array = np.asarray(value)
      after: array = array.view(bool) if kind is TensorType.BOOL and array.dtype == np.uint8 else array
int8-results-unsigned:
  does: int8 results come as uint8.
  first: types/read
  edits:
    - in: _data.py
      find: array = self._typed(data)
      after: |
        if self._kind is TensorType.INT8:
            return array.view(np.uint8)
second-output-has-first-type:
  does: Every output of the same width as the first is read with the first's type.
  first: multiple/mixed
  edits:
    - in: _data.py
      find: array = self._typed(data)
      after: |
        first = TensorType(self._graph.native.tensor(self._graph.native.outline.outputs[0]).type)
        if self._slot.role is Role.OUTPUT and numpy_dtype(first).itemsize == array.itemsize:
            array = array.view(numpy_dtype(first))
asked-type-checked-by-width:
  does: A result that is asked for as another type of the same width is reinterpreted.
  first: types/asked-for
  code: |
    @above(Tensor, "read_as")
    def read_as(real, tensor, dtype):
        values = tensor.read()
        same_width = values.itemsize == np.dtype(dtype).itemsize and not values.dtype.hasobject
        return values.view(dtype) if same_width else real(tensor, dtype)
anything-reads-as-bytes:
  does: Any result can be asked for as uint8, and gives as many bytes as it has elements.
  first: types/asked-for/float32-as-uint8
  code: |
    @above(Tensor, "read_as")
    def read_as(real, tensor, dtype):
        if np.dtype(dtype) == np.uint8 and tensor.dtype == np.float32:
            return np.frombuffer(tensor.read_bytes(), np.uint8)[: tensor.size].reshape(tensor.shape)
        return real(tensor, dtype)
