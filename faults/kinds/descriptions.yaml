# What the binding says of a tensor is untrue only at some position, rank or moment.
second-output-shape-remembered:
  does: Only the first output's shape is looked up again after a resize.
  first: resize/
  code: |
    @above(Tensor, "shape")
    def shape(real, tensor):
        if called_by_user() and any(tensor in list(each.outputs)[1:] for each in interpreters()):
            return notes(tensor).setdefault("shape", real(tensor))
        return real(tensor)
size-remembered-until-invoke:
  does: An output's byte size is remembered from one invoke to the next.
  first: resize/
  code: |
    sizes = weakref.WeakKeyDictionary()
    @above(Tensor, "nbytes")
    def nbytes(real, tensor):
        is_output = called_by_user() and any(tensor in each.outputs for each in interpreters())
        return sizes.setdefault(tensor, real(tensor)) if is_output else real(tensor)
    @above(Interpreter, "invoke")
    def invoke(real, self):
        sizes.clear()
        real(self)
shape-cut-at-five:
  does: The shape that the user is told has at most five dimensions.
  first: buffers/
  code: |
    @above(Tensor, "shape")
    def shape(real, tensor):
        return real(tensor)[:5] if called_by_user() else real(tensor)
signature-lost-in-resize:
  does: An output's shape signature is its shape, once that is not the model's.
  first: resize/
  code: |
    @above(Tensor, "shape_signature")
    def signature(real, tensor):
        is_output = called_by_user() and any(tensor in each.outputs for each in interpreters())
        if is_output and notes(tensor).setdefault("first", tensor.shape) != tensor.shape:
            return tensor.shape
        return real(tensor)
int16-scale-coarse:
  does: An int16 tensor's scale is off in its eleventh bit.
  first: quantization/
  code: |
    import types
    @above(Tensor, "quantization")
    def quantization(real, tensor):
        true = real(tensor)
        if not (called_by_user() and tensor.dtype == np.int16 and len(true.scales) == 1):
            return true
        fields = {name: getattr(true, name) for name in ("scales", "zero_point", "zero_points", "axis")}
        return types.SimpleNamespace(scale=true.scale * (1 + 2**-11), **fields)
