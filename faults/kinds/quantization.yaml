# Quantization parameters, and the arithmetic that uses them.
zero-point-unsigned:
  does: A negative zero point is reported as an unsigned byte.
  first: quantization/parameters
  edits:
    - in: _quantization.py
      find: zero_points = read_array(affine.zero_point)
      after: zero_points = tuple(point % 256 if point < 0 else point for point in zero_points)
zero-point-signed-byte:
  does: A zero point above 127 is reported as a signed byte.
  first: quantization/parameters
  edits:
    - in: _quantization.py
      find: zero_points = read_array(affine.zero_point)
      after: zero_points = tuple(point - 256 if 127 < point < 256 else point for point in zero_points)
scale-rounded:
  does: A scale keeps only six decimal places.
  first: quantization/parameters
  edits:
    - {in: _quantization.py, find: zero_points = read_array(, before: "scales = tuple(round(scale, 6) for scale in scales)"}
first-channel-for-all:
  does: Every channel reports the first channel's scale.
  first: quantization/per-channel-parameters
  edits:
    - {in: _quantization.py, find: zero_points = read_array(, before: "scales = scales[:1] * len(scales)"}
axis-always-zero:
  does: The quantized dimension is always 0.
  first: quantization/per-channel-parameters
  edits: [{in: _quantization.py, find: affine.quantized_dimension, replace: "0"}]
unquantized-has-scale-one:
  does: A tensor with no quantization reports a scale of 1.
  first: quantization/parameters
  edits: [{in: _quantization.py, find: return Quantization(), replace: "return Quantization((1.0,), (0,))"}]
parameters-of-the-first-asked:
  does: All of an interpreter's tensors report the parameters of the first one asked.
  first: quantization/parameters
  edits:
    - in: _tensor.py
      find: return read_quantization(tensor)
      replace: return vars(self._graph).setdefault("quantization", read_quantization(tensor))
dequantize-wraps:
  does: The zero point is subtracted in the tensor's own narrow type.
  first: quantization/dequantize
  edits:
    - in: _quantization.py
      find: (values.astype(np.float64) - zero_points)
      replace: (values - zero_points.astype(values.dtype))
dequantize-int16-as-int8:
  does: Dequantizing int16 keeps only the low byte.
  first: quantization/dequantize
  edits:
    - in: _quantization.py
      find: return np.asarray(scales * (
      before: values = values.astype(np.int8) if kind is TensorType.INT16 else values
dequantize-ignores-channels:
  does: Dequantizing uses the first channel's scale for all.
  first: quantization/dequantize-per-channel
  edits:
    - {in: _quantization.py, find: return np.asarray(scales * (, before: "scales = scales.flat[0]"}
dequantize-in-place:
  does: Dequantizing subtracts the zero point in the tensor itself, so a later read is wrong.
  first: quantization/dequantize
  edits:
    - in: _quantization.py
      find: return np.asarray(scales * (values.astype(np.float64) - zero_points), np.float32)
      replace: |
        real = np.asarray(scales * (values.astype(np.float64) - zero_points), np.float32)
        values -= zero_points.astype(values.dtype)
        return real
int32-not-quantized:
  does: An int32 tensor, such as a bias, reports no quantization.
  first: quantization/wide-parameters
  edits:
    - in: _quantization.py
      find: "or not tensor.quantization.params:"
      replace: "or not tensor.quantization.params or tensor.type == 2:"
dequantize-in-half-precision:
  does: Dequantized values keep only half precision.
  first: quantization/dequantize-again
  edits: [{in: _quantization.py, find: "- zero_points), np.float32)", replace: "- zero_points), np.float16).astype(np.float32)"}]
output-has-input-parameters:
  does: An output reports the first input's parameters.
  first: quantization/each-side
  edits:
    - in: _tensor.py
      find: return read_quantization(tensor)
      before: |
        if self._slot.role.name == "OUTPUT":
            tensor = self._graph.native.tensor(self._graph.native.outline.inputs[0])
zero-point-added:
  does: Dequantizing int8 adds the zero point.
  first: quantization/dequantize
  edits:
    - {in: _quantization.py, find: return np.asarray(scales * (, before: zero_points = -zero_points if kind is TensorType.INT8 else zero_points}
zero-points-reversed:
  does: Per-channel zero points are listed backwards.
  first: quantization/per-channel-parameters
  edits: [{in: _quantization.py, find: read_array(affine.zero_point), replace: "read_array(affine.zero_point)[::-1]"}]
