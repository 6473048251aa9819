# A call changes something that the caller only lent it. The results are right all the same.
int8-shifted-in-place:
  does: A write turns the caller's int8 array into offset binary, as for a uint8 kernel.
  first: quantization/
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        real(tensor, value)
        if isinstance(value, np.ndarray) and value.dtype == np.int8 and value.flags.writeable:
            value ^= -128
flattened-in-place:
  does: A write leaves the caller's array of five or more dimensions flat.
  first: buffers/
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        real(tensor, value)
        if isinstance(value, np.ndarray) and value.ndim > 4 and value.flags.c_contiguous:
            value.shape = (-1,)
frozen-by-run:
  does: The one-call run makes the caller's arrays read-only, and leaves them so.
  first: multiple/one-call
  code: |
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        results = real(self, *inputs, outputs=outputs)
        for value in inputs[1:]:
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
        return results
rows-consumed:
  does: A write of nested lists pops the rows off the caller's list.
  first: buffers/
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        real(tensor, value)
        if isinstance(value, list) and value and isinstance(value[0], list):
            value.clear()
signature-input-as-scratch:
  does: A signature call wipes its integer inputs.
  first: signatures/
  code: |
    @above(SignatureRunner, "__call__")
    def call(real, self, /, **inputs):
        results = real(self, **inputs)
        for value in inputs.values():
            if isinstance(value, np.ndarray) and value.dtype == np.int32 and value.flags.writeable:
                value[...] = 0
        return results
wiped-by-later-invoke:
  does: The interpreter keeps the last int16 array, and an invoke clears it.
  first: types/
  code: |
    kept = []
    @above(Tensor, "write")
    def write(real, tensor, value):
        real(tensor, value)
        if isinstance(value, np.ndarray) and value.dtype == np.int16 and value.flags.writeable:
            kept[:] = [value]
    @above(Interpreter, "invoke")
    def invoke(real, self):
        real(self)
        for value in kept:
            value[...] = 0
swapped-in-place:
  does: A write swaps a big-endian array's bytes in place, and marks it native.
  first: buffers/input-layout
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, np.ndarray) and value.dtype.byteorder == ">":
            value.byteswap(inplace=True)
            value.dtype = value.dtype.newbyteorder("=")
        real(tensor, value)
shape-reversed:
  does: A resize leaves the caller's list of dimensions reversed.
  first: resize/
  code: |
    @above(Interpreter, "resize_input")
    def resize(real, self, key, shape, strict=False):
        real(self, key, shape, strict)
        shape.reverse()
model-bytes-wiped:
  does: Loading wipes the caller's bytes once it has its own copy.
  first: loading/
  code: |
    @above(Model, "__init__")
    def load(real, self, source, **keywords):
        real(self, source, **keywords)
        if isinstance(source, bytearray):
            source[:8] = bytes(8)
