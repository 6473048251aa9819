# String tensors.
refused:
  does: String inputs are not supported.
  first: strings/too-few
  edits: [{in: _types.py, find: "OPAQUE = frozenset({", replace: "OPAQUE = frozenset({TensorType.STRING, "}]
cut-at-nul:
  does: A written string ends at its first NUL.
  first: strings/write
  edits:
    - {in: _encoding.py, find: items = strings.ravel().tolist(), after: 'items = [item.partition(b"\0")[0] for item in items]'}
trailing-nul-lost:
  does: A result loses the NULs at its end.
  first: strings/read
  edits: [{in: _encoding.py, find: "data[start:end].tobytes()", replace: 'data[start:end].tobytes().rstrip(b"\0")'}]
length-in-characters:
  does: Offsets count characters, not bytes.
  first: strings/write
  edits:
    - in: _encoding.py
      find: map(len, items)
      replace: (len(item.decode(errors="replace")) for item in items)
invalid-utf-8-replaced:
  does: Bytes that are not UTF-8 come back as replacement characters.
  first: strings/reverse
  edits: [{in: _encoding.py, find: "data[start:end].tobytes()", replace: 'data[start:end].tobytes().decode(errors="replace").encode()'}]
length-in-16-bits:
  does: A string's length wraps at 65,536.
  first: strings/reverse
  edits:
    - {in: _encoding.py, find: items = strings.ravel().tolist(), after: "items = [item[: len(item) % 65536] for item in items]"}
empty-becomes-previous:
  does: An empty string is read as the one before it.
  first: strings/reverse
  edits:
    - in: _encoding.py
      find: return np.array(strings, object)
      before: |
        strings = list(itertools.accumulate(strings, lambda last, text: text or last))
matrix-flattened:
  does: A string result is always a vector.
  first: strings/matrix
  edits: [{in: _encoding.py, find: "np.array(strings, object).reshape(shape)", replace: "np.array(strings, object)"}]
count-unchecked:
  does: Any number of strings can be written.
  first: strings/too-many
  edits: [{in: _data.py, find: "elif value.shape != self.shape:", replace: "elif value.shape != self.shape and self._kind is not TensorType.STRING:"}]
buffer-never-grows:
  does: Longer strings than the first ones written are refused.
  first: strings/changing-lengths
  edits:
    - in: _data.py
      find: self._graph.session.library._function("TfLiteTensorRealloc")
      before: |
        if 0 < self._tensor.bytes < data.size:
            raise StatusError("the copy failed")
column-major-strings:
  does: A column-major array of strings is packed in memory order.
  first: strings/column-major
  edits: [{in: _values.py, find: in texts.flat, replace: in texts.ravel("K")}]
unset-input-crashes:
  does: Reading a string input that was never written kills the process.
  first: strings/unset
  edits:
    - in: _data.py
      find: data = self.raw()
      before: |
        if self._kind is TensorType.STRING and not self._tensor.data and math.prod(self.shape):
            ctypes.string_at(8)
      append: import ctypes
whitespace-stripped:
  does: Results lose the white space at their ends.
  first: strings/reverse
  edits: [{in: _encoding.py, find: "data[start:end].tobytes()", replace: "data[start:end].tobytes().strip()"}]
byte-order-mark-dropped:
  does: A result loses a leading byte-order mark.
  first: strings/reverse
  edits: [{in: _encoding.py, find: "data[start:end].tobytes()", replace: 'data[start:end].tobytes().removeprefix(b"\xef\xbb\xbf")'}]
all-empty-skipped:
  does: Writing only empty strings leaves the old ones.
  first: strings/replaced
  edits:
    - in: _data.py
      find: self._write_strings(pack_strings(value, self._name))
      before: |
        if self._slot.filled and not any(value.flat):
            return
count-in-16-bits:
  does: Strings after the 65,535th are read as empty.
  first: strings/many
  edits:
    - {in: _encoding.py, find: "return np.array(strings, object)", before: 'strings[65535:] = [b""] * len(strings[65535:])'}
scalar-cut-to-a-byte:
  does: A scalar string keeps only its first byte.
  first: strings/scalar
  edits:
    - {in: _encoding.py, find: items = strings.ravel().tolist(), after: "items = items if strings.ndim else [items[0][:1]]"}
