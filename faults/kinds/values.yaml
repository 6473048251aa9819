# Elements are encoded wrongly, or lose their sign, width or precision on the way.
int64-big-endian:
  does: int64 is swapped in both directions, which a pass-through model hides.
  first: types/write
  edits:
    - in: _data.py
      find: dtype = numpy_dtype(self._kind)
      after: |
        if self._kind is TensorType.INT64:
            dtype = dtype.newbyteorder(">")
int16-big-endian:
  does: int16 is swapped in both directions.
  first: types/write
  edits:
    - in: _data.py
      find: dtype = numpy_dtype(self._kind)
      after: |
        if self._kind is TensorType.INT16:
            dtype = dtype.newbyteorder(">")
int64-through-double:
  does: Nested int64 values lose their low bits above 2^53.
  first: types/extremes
  edits:
    - in: _values.py
      find: return objects.astype(dtype)
      before: |
        if dtype == np.int64:
            objects.flat = [min(int(float(number)), 2**63 - 1) for number in objects.flat]
uint64-clamped:
  does: uint64 results stop at the largest int64.
  first: types/read-constant
  edits:
    - in: _data.py
      find: array = self._typed(data)
      after: |
        if self._kind is TensorType.UINT64:
            return np.minimum(array, np.uint64(2**63 - 1))
float64-through-float32:
  does: Nested float64 values keep only single precision.
  first: types/extremes
  edits:
    - in: _values.py
      find: else np.float64)
      replace: else np.float32)
negative-zero-lost:
  does: A written float32 -0.0 arrives as 0.0.
  first: types/zeros-and-subnormals
  edits:
    - in: _data.py
      find: array[...] = value
      after: |
        if self._kind is TensorType.FLOAT32:
            array[array == 0] = 0
half-subnormals-flushed:
  does: Written float16 subnormals arrive as zero.
  first: types/zeros-and-subnormals
  edits:
    - in: _data.py
      find: array[...] = value
      after: |
        if self._kind is TensorType.FLOAT16:
            array[(array != 0) & (abs(array) < 2**-14)] = 0
nan-read-as-zero:
  does: A float32 NaN is read as zero.
  first: types/not-finite
  edits:
    - in: _data.py
      find: array = self._typed(data)
      after: |
        if self._kind is TensorType.FLOAT32 and np.isnan(array).any():
            return np.where(np.isnan(array), np.float32(0), array)
nested-infinity-refused:
  does: The overflow check on nested values refuses infinity itself.
  first: types/not-finite
  edits: [{in: _values.py, find: np.isfinite(wide) & ~np.isfinite(array), replace: np.isinf(array)}]
largest-integer-refused:
  does: The range check on nested values is one too tight.
  first: types/extremes
  edits: [{in: _values.py, find: lowest <= extreme <= highest, replace: lowest <= extreme < highest}]
out-of-range-wraps:
  does: A nested integer that the type cannot hold wraps around.
  level: advisory
  first: types/lossy-conversion
  edits:
    - in: _values.py
      find: _check_range(objects, kind, name)
      replace: objects = objects.astype(np.int64) if dtype.itemsize < 8 else objects
complex-conjugated:
  does: Written complex values have the sign of their imaginary part flipped.
  first: types/write-complex
  edits:
    - in: _data.py
      find: array[...] = value
      replace: array[...] = value.conj() if self._kind is TensorType.COMPLEX128 else value
int4-not-sign-extended:
  does: Negative int4 values are read as 8 to 15.
  first: types/read-packed
  edits:
    - in: _encoding.py
      find: raised.view(dtype) >> dtype.type(8 - bits)
      replace: (raised >> np.uint8(8 - bits)).view(dtype)
int4-nibbles-swapped:
  does: Packed values are written from the high bits down.
  first: types/write-recent
  edits: [{in: _encoding.py, find: np.uint8(place * bits), replace: np.uint8(8 - bits - place * bits)}]
int32-through-float:
  does: Nested int32 values lose their low bits above 2^24.
  first: types/extremes
  edits:
    - in: _values.py
      find: return objects.astype(dtype)
      before: |
        if dtype == np.int32:
            objects = np.clip(objects.astype(np.float32).astype(np.int64), -(2**31), 2**31 - 1)
scalar-zero-taken-for-nothing:
  does: Writing a plain 0 to a scalar leaves the old value.
  first: reuse/settled-change
  edits:
    - in: _tensor.py
      find: converted = self._convert(value)
      before: |
        if isinstance(value, int | float) and not value and slot.filled:
            return
half-loses-a-bit:
  does: Written float16 values lose their lowest bit.
  first: types/write
  edits:
    - in: _data.py
      find: array[...] = value
      after: |
        if self._kind is TensorType.FLOAT16:
            array.view(np.uint16)[...] &= 0xFFFE
uint32-loses-top-bit:
  does: uint32 results lose their top bit.
  first: types/read
  edits:
    - in: _data.py
      find: array = self._typed(data)
      after: |
        if self._kind is TensorType.UINT32:
            return array & np.uint32(2**31 - 1)
true-written-as-255:
  does: True is stored as 0xFF.
  first: types/bool
  edits:
    - in: _data.py
      find: array[...] = value
      after: |
        if self._kind is TensorType.BOOL:
            array.view(np.uint8)[...] *= 255
complex-parts-swapped-on-read:
  does: A complex64 result has its two parts swapped.
  first: types/read-constant
  edits:
    - in: _data.py
      find: array = self._typed(data)
      after: |
        if self._kind is TensorType.COMPLEX64:
            return (array.imag + 1j * array.real).astype(np.complex64)
