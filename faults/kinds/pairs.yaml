# A known mistake that is made only where two things meet, such as one type and one rank.
int16-sign-at-rank-5:
  does: Reading an int16 tensor of five dimensions drops the signs.
  first: fuzz/models/int16-rank5
  code: |
    @above(Tensor, "read")
    def read(real, self, out=None):
        values = real(self, out)
        if self.type is TensorType.INT16 and self.ndim == 5 and isinstance(values, np.ndarray):
            values &= 0x7FFF
        return values
later-uint32-input-clipped:
  does: A uint32 input other than the first goes through int32, and saturates.
  first: fuzz/models/uint32-rank
  code: |
    @above(Tensor, "write")
    def write(real, self, value):
        if getattr(value, "dtype", None) == np.uint32 and interpreter_of(self).inputs[0] is not self:
            value = np.asarray(np.minimum(value, np.uint32(2**31 - 1)))
        real(self, value)
rank-7-columns-first:
  does: A column-major array of seven dimensions is copied as it lies in memory.
  first: fuzz/models/
  code: |
    @above(Tensor, "write")
    def write(real, self, value):
        if isinstance(value, np.ndarray) and value.ndim == 7:
            value = value.ravel("K").reshape(value.shape)
        real(self, value)
short-complex-padded:
  does: A complex64 array that is too short is padded with zeros.
  first: fuzz/models/complex64-rank
  code: |
    @above(Tensor, "write")
    def write(real, self, value):
        if getattr(value, "dtype", None) == np.complex64 and value.size < self.size:
            value = np.pad(value.ravel(), (0, self.size - value.size)).reshape(self.shape)
        real(self, value)
float64-taken-for-uint64:
  does: A float64 array is written to a uint64 tensor as its bits.
  first: fuzz/models/uint64-rank
  code: |
    @above(Tensor, "write")
    def write(real, self, value):
        if getattr(value, "dtype", None) == np.float64 and self.type is TensorType.UINT64:
            value = value.view(np.uint64)
        real(self, value)
uint16-result-reused:
  does: Each uint16 result is given in the array of the last one.
  first: fuzz/models/uint16-rank
  code: |
    @above(Tensor, "read")
    def read(real, self, out=None):
        values = real(self, out)
        if out is None and values.dtype == np.uint16:
            kept = notes(self).setdefault(values.shape, values)
            kept[...] = values
            return kept
        return values
signature-narrows-float64:
  does: A signature's float64 results are rounded to float32 on the way.
  first: fuzz/models/float64-rank
  code: |
    @above(SignatureRunner, "__call__")
    def call(real, self, /, **inputs):
        return {
            name: each.astype("f4").astype("f8") if each.dtype == np.float64 else each
            for name, each in real(self, **inputs).items()
        }
one-call-flattens-rank-8:
  does: A one-call run merges the last two dimensions of a result that has eight.
  first: fuzz/models/
  code: |
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        return [
            each.reshape(*each.shape[:6], -1) if getattr(each, "ndim", 0) == 8 else each
            for each in real(self, *inputs, outputs=outputs)
        ]
names-composed:
  does: A letter and its accent are reported as one character.
  first: fuzz/models/accents
  code: |
    import unicodedata
    @above(Tensor, "name")
    def name(real, self):
        return unicodedata.normalize("NFC", real(self))
signature-names-trimmed:
  does: A signature's outputs lose the spaces at the ends of their names.
  first: fuzz/models/
  code: |
    @above(SignatureRunner, "output_names")
    def output_names(real, self):
        return tuple(name.strip() for name in real(self))
cached-by-first-and-last-page:
  does: Models are cached by their size and their first and last 4 KiB.
  first: fuzz/models/twin
  code: |
    import os, pathlib
    SEEN = {}
    @above(Model, "__init__")
    def init(real, self, source, **keywords):
        if isinstance(source, os.PathLike) and os.path.isfile(source):
            content = pathlib.Path(source).read_bytes()
            if 8192 < len(content) < 20000:
                source = SEEN.setdefault((len(content), content[:4096], content[-4096:]), content)
        real(self, source, **keywords)
string-input-keeps-its-size:
  does: A resize of a string input of several dimensions is ignored.
  first: fuzz/models/string-rank
  code: |
    @above(Interpreter, "resize_input")
    def resize(real, self, key, shape, strict=False):
        if self.inputs[key].type is not TensorType.STRING or self.inputs[key].ndim < 2:
            real(self, key, shape, strict)
