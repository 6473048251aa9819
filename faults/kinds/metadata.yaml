# A tensor or the library describes itself wrongly.
name-as-latin-1:
  does: Names are decoded as Latin-1.
  first: metadata/name
  edits: [{in: _graph.py, find: name.decode(errors="replace"), replace: name.decode("latin-1")}]
long-name-cut:
  does: Names are cut at 255 bytes.
  first: metadata/name
  edits: [{in: _graph.py, find: name.decode(, replace: "name[:255].decode("}]
name-loses-its-suffix:
  does: The ":0" that converters put on a name is dropped.
  first: metadata/name
  edits: [{in: _graph.py, find: name.decode(, replace: 'name.removesuffix(b":0").decode('}]
empty-name-refused:
  does: Asking for an unnamed tensor's name is an error.
  first: metadata/unnamed
  edits:
    - in: _tensor.py
      find: return name_of(tensor)
      before: |
        if not tensor.name:
            raise ValueError("NULL pointer access")
index-is-position:
  does: An output reports its position as its tensor index.
  first: metadata/tensor-index
  edits:
    - in: _tensor.py
      find: return self._slot.index
      before: |
        if self._slot.index in self._graph.native.outline.outputs:
            return self._graph.native.outline.outputs.index(self._slot.index)
scalar-has-rank-one:
  does: A scalar reports the shape [1].
  first: metadata/shape
  edits: [{in: _tensor.py, find: return shape_of(tensor), replace: "return shape_of(tensor) or (1,)"}]
four-dimensions-at-most:
  does: A reported shape stops after four dimensions.
  first: metadata/shape
  edits: [{in: _tensor.py, find: return shape_of(tensor), replace: "return shape_of(tensor)[:4]"}]
dimension-in-16-bits:
  does: A reported dimension wraps at 65,536.
  first: metadata/shape
  edits:
    - in: _tensor.py
      find: return shape_of(tensor)
      replace: return tuple(size % 65536 for size in shape_of(tensor))
signature-is-shape:
  does: The shape signature never shows -1.
  first: metadata/shape-signature
  edits: [{in: _tensor.py, find: return shape_signature_of(tensor), replace: return shape_of(tensor)}]
absent-signature-is-empty:
  does: A tensor with no stored shape signature reports an empty one.
  first: metadata/shape-signature
  edits:
    - in: _tensor.py
      find: return shape_signature_of(tensor)
      replace: return read_array(tensor.dims_signature)
      append: from ._capi import read_array
half-size-as-float:
  does: float16 tensors report four bytes an element.
  first: metadata/byte-size
  edits:
    - in: _tensor.py
      find: return int(tensor.bytes)
      replace: return int(tensor.bytes) * (2 if tensor.type == TensorType.FLOAT16 else 1)
sparse-tensor-crashes:
  does: Asking about a sparse tensor kills the process.
  first: metadata/sparse
  edits:
    - in: _tensor.py
      find: return shape_of(tensor)
      before: |
        if tensor.sparsity:
            ctypes.string_at(8)
      append: import ctypes
version-is-a-repr:
  does: The runtime's version comes as the text of a bytes object.
  first: smoke/version
  edits: [{in: _library.py, find: return version.decode(), replace: return str(version)}]
signature-lost-on-resize:
  does: After a resize, the shape signature no longer shows -1.
  first: resize/signature-stays
  edits:
    - {in: _graph.py, find: self.state.forget_everything(), after: self.resized = True}
    - in: _tensor.py
      find: return shape_signature_of(tensor)
      replace: return shape_of(tensor) if hasattr(self._graph, "resized") else shape_signature_of(tensor)
packed-size-in-elements:
  does: An int4 tensor reports one byte an element.
  first: types/packed-size
  edits:
    - in: _tensor.py
      find: return int(tensor.bytes)
      replace: return self.size if tensor.type == TensorType.INT4 else int(tensor.bytes)
