# Memory, descriptors or threads are left behind, on success or on an error path.
interpreter-never-deleted:
  does: Close does not delete the native interpreter, though it frees the model.
  first: leaks/interpreters
  edits:
    - {in: _session.py, find: delete = self.library._function("TfLiteInterpreterDelete"), replace: delete = id}
model-bytes-kept:
  does: A model's bytes stay pinned.
  first: leaks/models/bytes
  edits: [{in: _model.py, find: "data[:] = content", after: KEPT.append(data), append: "KEPT = []"}]
model-file-kept:
  does: A model that was read from a path is never freed.
  first: leaks/models/path
  edits: [{in: _model.py, find: data = _aligned_buffer(os.fstat(, after: KEPT.append(data), append: "KEPT = []"}]
file-left-open:
  does: The model file is never closed.
  first: leaks/models/path
  edits: [{in: _model.py, find: data = _aligned_buffer(os.fstat(, after: os.dup(file.fileno())}]
file-left-open-on-error:
  does: A file that is not a model is never closed.
  first: leaks/failed-open/truncated
  edits:
    - {in: _model.py, find: "if not pointer:", before: "pointer or os.open(os.devnull, os.O_RDONLY)"}
bad-model-kept:
  does: Bytes that are not a model are never freed.
  first: leaks/failed-open/truncated
  edits: [{in: _model.py, find: "if not pointer:", before: pointer or KEPT.append(data), append: "KEPT = []"}]
inputs-stay-pinned:
  does: Every input array is kept until the interpreter closes.
  first: leaks/runs
  edits:
    - {in: _tensor.py, find: "slot = self._slot", after: 'vars(self._graph.session).setdefault("pinned", []).append(value)'}
output-buffers-stay-pinned:
  does: Every output buffer is kept for ever.
  first: leaks/output-buffers
  edits: [{in: _tensor.py, find: array = self._slot.array, after: out is None or KEPT.append(out), append: "KEPT = []"}]
raw-results-kept:
  does: Every raw read leaves a copy behind.
  first: leaks/runs
  edits: [{in: _tensor.py, find: return data.raw().tobytes(), before: KEPT.append(data.raw().copy()), append: "KEPT = []"}]
refused-input-kept:
  does: An input of the wrong shape stays pinned.
  first: leaks/refused-input
  code: |
    KEPT = []
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, np.ndarray) and value.shape != tensor.shape:
            KEPT.append(value)
        real(tensor, value)
wrong-type-kept:
  does: An input of the wrong type stays pinned.
  first: leaks/calls/wrong-type
  edits:
    - in: _values.py
      find: 'if not np.can_cast(array.dtype, dtype, "equiv"):'
      before: np.can_cast(array.dtype, dtype, "equiv") or KEPT.append(array)
      append: KEPT = []
packed-strings-kept:
  does: The packed copy of each string input is never freed.
  first: leaks/strings
  code: |
    KEPT = []
    @below("TfLiteTensorRealloc")
    def realloc(real, size, tensor):
        KEPT.append(b"x" * size)
        return real(size, tensor)
resize-keeps-the-old-buffer:
  does: Each resize leaves a buffer of the old size behind.
  first: leaks/resizes
  edits: [{in: _graph.py, find: self.state.forget_everything(), before: KEPT.append(b"x" * tensor.bytes), append: "KEPT = []"}]
signature-inputs-kept:
  does: A signature call keeps its inputs for ever.
  first: leaks/signatures
  edits: [{in: _signature.py, find: self._check_names(inputs), after: KEPT.append(inputs), append: "KEPT = []"}]
signature-runner-kept:
  does: A signature runner is never deleted, and keeps its interpreter alive.
  first: leaks/closed-after/signature
  edits: [{in: _session.py, find: self.runners.clear(), before: KEPT.extend(self.runners.values()), append: "KEPT = []"}]
threads-left-running:
  does: The XNNPACK delegate of a multi-threaded interpreter is never deleted.
  first: leaks/interpreters
  edits:
    - in: _delegate.py
      find: return Handle(pointer, library._function("TfLiteXNNPackDelegateDelete"))
      before: |
        if options.num_threads > 1:
            return Handle(pointer, id)
kept-after-a-failed-invoke:
  does: An interpreter whose invoke has failed is never freed.
  first: leaks/closed-after/failed-invoke
  edits:
    - in: _session.py
      find: raise StatusError(
      before: action == "invoke" and KEPT.append(self.owner.get())
      append: KEPT = []
kept-after-a-failed-allocate:
  does: An interpreter whose allocate has failed is never freed.
  first: leaks/closed-after/failed-allocate
  edits:
    - in: _session.py
      find: raise StatusError(
      before: action != "invoke" and KEPT.append(self.owner.get())
      append: KEPT = []
refused-output-kept:
  does: An output buffer that is too short stays pinned.
  first: leaks/calls/short-output
  code: |
    KEPT = []
    @above(Tensor, "read")
    def read(real, tensor, out=None):
        target, values = filling(real, tensor, out)
        if target is not None and target.size < values.size:
            KEPT.append(out)
        return real(tensor, out)
one-call-inputs-kept:
  does: The one-call API keeps its inputs for ever.
  first: leaks/calls/one-call
  edits: [{in: _interpreter.py, find: '_check_count(inputs, self._inputs, "inputs")', after: KEPT.append(inputs), append: "KEPT = []"}]
refused-signature-inputs-kept:
  does: A signature call with a wrong name keeps its inputs for ever.
  first: leaks/calls/wrong-signature-input
  edits:
    - in: _signature.py
      find: self._check_names(inputs)
      before: set(inputs) == set(self._inputs) or KEPT.append(inputs)
      append: KEPT = []
string-results-kept:
  does: Each string result is kept for ever.
  first: leaks/strings
  edits: [{in: _encoding.py, find: "return np.array(strings, object)", before: KEPT.append(strings), append: "KEPT = []"}]
dequantized-results-kept:
  does: Dequantizing leaves a copy behind.
  first: leaks/dequantized
  edits: [{in: _quantization.py, find: return np.asarray(scales * (, before: KEPT.append(values.astype(np.float32)), append: "KEPT = []"}]
nested-copy-kept:
  does: The flat copy of nested input is never freed.
  first: leaks/nested
  edits: [{in: _values.py, find: array = wide.astype(dtype), after: KEPT.append(array), append: "KEPT = []"}]
kept-if-never-allocated:
  does: An interpreter that is closed before allocate is never freed.
  first: leaks/closed-after/nothing
  edits:
    - in: _session.py
      find: self.main_state.forget_everything()
      before: self.main_state.allocated or KEPT.append(self.owner._handle)
      append: KEPT = []
late-output-copy-kept:
  does: An output that invoke sizes is copied each run, and the copy is never freed.
  first: leaks/calls/late-size
  edits:
    - in: _data.py
      find: array = self._typed(data)
      after: self._tensor.allocation_type == DYNAMIC and KEPT.append(array.copy())
      append: "from ._capi import DYNAMIC\nKEPT = []"
file-left-open-with-options:
  does: Each interpreter that is given a thread count leaves a descriptor open.
  first: leaks/interpreters
  edits: [{in: _options.py, find: 'function("TfLiteInterpreterOptionsSetNumThreads")', before: "os.open(os.devnull, os.O_RDONLY)"}]
kept-after-a-view:
  does: An interpreter is never freed once a view has been taken.
  first: leaks/views
  edits: [{in: _data.py, find: self._graph.state.views.add(memory), after: KEPT.append(memory._handle), append: "KEPT = []"}]
kept-after-resize:
  does: An interpreter that was resized is never freed.
  first: leaks/closed-after/failed-allocate
  edits: [{in: _graph.py, find: self.state.forget_everything(), after: KEPT.append(self.session.owner.get()), append: "KEPT = []"}]
shared-model-kept:
  does: A model that two interpreters have shared is never freed.
  first: leaks/closed-after/sharing
  edits:
    - in: _session.py
      find: self.library = model.library
      after: |
        model.users = getattr(model, "users", 0) + 1
        model.users > 1 and KEPT.append(model._owner.get())
      append: KEPT = []
signature-results-kept:
  does: A signature's results are kept for ever.
  first: leaks/signatures
  code: |
    KEPT = []
    @above(SignatureRunner, "__call__")
    def call(real, runner, /, **inputs):
        KEPT.append(real(runner, **inputs))
        return KEPT[-1]
model-kept-when-build-fails:
  does: A valid model is never freed if no interpreter can be built from it.
  first: leaks/failed-open/no-interpreter
  edits: [{in: _session.py, find: "if not pointer:", before: pointer or KEPT.append(model), append: "KEPT = []"}]
close-waits-for-the-collector:
  does: Close only marks the interpreter, whose memory is freed when the object is collected.
  first: leaks/kept-after-close
  code: |
    @above(Interpreter, "close")
    def close(real, self):
        with contextlib.suppress(TFLiteError, LookupError):
            self.kept = self.inputs[0].view()
        real(self)
few-bytes-each-invoke:
  does: Each invoke leaves 256 bytes of the C heap behind.
  first: leaks/small
  code: |
    @below("TfLiteInterpreterInvoke")
    def invoke(real, pointer):
        ctypes.pythonapi.PyMem_RawMalloc(256)
        return real(pointer)
shapes-kept:
  does: Each shape that is asked for is appended to a list for ever.
  first: leaks/small/describe
  code: |
    KEPT = []
    @above(Tensor, "shape")
    def shape(real, tensor):
        KEPT.append(np.array(real(tensor)))
        return real(tensor)
dimensions-never-freed:
  does: The native copy of each resize's dimensions is never freed.
  first: leaks/small/resize
  code: |
    @below("TfLiteInterpreterResizeInputTensor")
    def resize(real, *arguments):
        ctypes.pythonapi.PyMem_RawMalloc(128)
        return real(*arguments)
