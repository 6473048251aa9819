# Reading a model, and the options that go with it.
path-as-ascii:
  does: A path that is not ASCII cannot be opened.
  first: loading/file-name
  edits: [{in: _model.py, find: Path(os.fsdecode(path)), replace: 'Path(os.fsdecode(path).encode("ascii", "replace").decode())'}]
path-loses-astral-characters:
  does: A path is handled as UCS-2, which has no emoji.
  first: loading/file-name
  edits: [{in: _model.py, find: Path(os.fsdecode(path)), replace: 'Path("".join(chr(ord(c) % 65536) for c in os.fsdecode(path)))'}]
path-taken-for-a-url:
  does: Percent signs in a path are decoded.
  first: loading/file-name
  edits: [{in: _model.py, find: Path(os.fsdecode(path)), replace: Path(unquote(os.fsdecode(path))), append: from urllib.parse import unquote}]
trailing-zeros-stripped:
  does: Model bytes lose the zeros at their end.
  first: loading/source
  edits:
    - in: _model.py
      find: data = _aligned_buffer(content.size)
      before: 'content = content[: len(content.tobytes().rstrip(b"\0"))]'
large-file-read-in-part:
  does: One read of at most 1 MiB is taken for the whole file.
  first: loading/large
  edits:
    - {in: _model.py, find: "return data[: file.readinto(data.data)]", replace: "file.readinto(data[: 1 << 20].data)\nreturn data"}
truncated-file-padded:
  does: A file is padded to whole pages, so one that was cut short may load.
  first: loading/truncated-weights
  edits:
    - in: _model.py
      find: "return data[: file.readinto(data.data)]"
      replace: |
        data = _aligned_buffer(data.size + -data.size % 4096)
        file.readinto(data.data)
        return data
null-model-used:
  does: A model that the runtime rejects kills the process.
  first: loading/not-a-model
  edits: [{in: _model.py, find: "if not pointer:", before: pointer or ctypes.string_at(8), append: import ctypes}]
empty-bytes-crash:
  does: Only an empty byte array kills the process.
  first: loading/truncated
  edits: [{in: _model.py, find: "data[:] = content", before: content.size or ctypes.string_at(8), append: import ctypes}]
null-interpreter-used:
  does: A model that is newer than the runtime kills the process.
  first: loading/truncated-weights
  edits: [{in: _session.py, find: "if not pointer:", before: pointer or ctypes.string_at(8)}]
external-weights-lost:
  does: From bytes, weights that are stored after the flatbuffer are not copied.
  first: loading/external-weights
  edits:
    - in: _model.py
      find: data[:] = content
      after: |
        with contextlib.suppress(Exception):
            for buffer in Table("Model", data.data)["buffers"]:
                if data[4:8].tobytes() == b"TFL3" and buffer["offset"] > 1:
                    data[buffer["offset"] :] = 0
      append: |
        import contextlib
        from conformance.core.models.tables import Table
threads-crash-without-xnnpack:
  does: Several threads work only with XNNPACK.
  first: options/kernels-dense
  edits:
    - in: _options.py
      find: function = library._function
      after: options.xnnpack or (options.threads or 1) == 1 or ctypes.string_at(8)
      append: import ctypes
zero-threads-crash:
  does: A thread count of zero kills the process.
  first: options/odd-threads
  edits: [{in: _options.py, find: "if not 1 <= threads <= _MAX_THREADS:", before: threads or ctypes.string_at(8), append: import ctypes}]
extension-decides:
  does: A path must end in .tflite or .bin.
  first: loading/file-name
  edits:
    - in: _model.py
      find: data = _aligned_buffer(os.fstat(
      before: |
        if Path(path).suffix not in (".tflite", ".bin"):
            raise ValueError("unknown format")
path-normalized:
  does: A path is put in Unicode's composed form, which may name another file.
  first: loading/decomposed-name
  edits: [{in: _model.py, find: Path(os.fsdecode(path)), replace: 'Path(normalize("NFC", os.fsdecode(path)))', append: from unicodedata import normalize}]
folder-crashes:
  does: The path of a folder kills the process.
  first: loading/no-file
  edits: [{in: _model.py, find: "raise ModelError(f\"cannot read", before: Path(path).is_dir() and ctypes.string_at(8), append: import ctypes}]
missing-file-gives-the-last-model:
  does: A path that cannot be read gives the model that was read last.
  first: loading/missing-after
  edits:
    - {in: _model.py, find: data = _aligned_buffer(os.fstat(, after: "LAST[:] = [data]", append: "LAST = []"}
    - in: _model.py
      find: raise ModelError(f"cannot read
      before: |
        if LAST:
            return LAST[0]
link-measured-for-its-file:
  does: The size of a symbolic link is taken for that of the model.
  first: loading/deployed
  code: |
    import pathlib
    @above(Model, "__init__")
    def load(real, self, source, **keywords):
        if isinstance(source, pathlib.Path) and source.is_file():
            source = source.read_bytes()[: source.lstat().st_size]
        real(self, source, **keywords)
path-tidied-as-text:
  does: A path is normalised before it is opened, which is wrong for .. after a link.
  first: loading/deployed/link-then-parent
  code: |
    import os
    @above(Model, "__init__")
    def load(real, self, source, **keywords):
        is_path = isinstance(source, os.PathLike)
        real(self, os.path.normpath(source) if is_path else source, **keywords)
path-in-a-fixed-buffer:
  does: A path is cut to 512 bytes.
  first: loading/deployed/long-path
  code: |
    import os
    @above(Model, "__init__")
    def load(real, self, source, **keywords):
        real(self, str(source)[:511] if isinstance(source, os.PathLike) else source, **keywords)
