# Right, but far slower than a copy. No case fails; the report has to call it slow.
written-one-by-one:
  does: A write copies the elements one by one.
  level: advisory
  first: cost/
  code: |
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, np.ndarray) and value.dtype == np.float32:
            copy = np.empty(value.shape, value.dtype)
            for at in range(value.size):
                copy.flat[at] = value.flat[at]
            value = copy
        real(tensor, value)
read-one-byte-at-a-time:
  does: A read of bytes appends them one by one.
  level: advisory
  first: cost/
  code: |
    @above(Tensor, "read_bytes")
    def read_bytes(real, tensor):
        return bytes([byte for byte in real(tensor)])
