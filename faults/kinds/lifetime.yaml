# Memory is freed while in use, or used after it is freed.
model-bytes-freed:
  does: The model's bytes are freed when the model object is, while an interpreter reads them.
  first: lifetime/release
  edits:
    - {in: _model.py, find: '"TfLiteModelDelete"), data)', replace: '"TfLiteModelDelete"))'}
    - {in: _model.py, find: self._outline = read_outline(, before: self._data = data}
model-close-wipes-bytes:
  does: Closing a model that came from a path frees the bytes that an interpreter reads.
  first: lifetime/release-twice
  edits:
    - in: _model.py
      find: self._outline = read_outline(
      before: "self._data = data if isinstance(source, os.PathLike) else data[:0]"
    - {in: _model.py, find: self._owner.close(), after: self._data.fill(0xDD)}
close-frees-the-shared-model:
  does: Closing one interpreter frees the model that another still uses.
  first: lifetime/other-goes
  edits:
    - {in: _model.py, find: self._outline = read_outline(, before: self._data = data}
    - {in: _interpreter.py, find: outline = model._outline, before: "self._data = model._data\nmodel.users = getattr(model, 'users', 0) + 1\nself._model = model"}
    - in: _interpreter.py
      find: self._session.close()
      after: |
        if self._model.users > 1:
            self._data.fill(0xDD)
model-file-mapped:
  does: The model file is mapped, so changing it later changes the interpreter.
  level: advisory
  first: lifetime/file-changed
  edits:
    - in: _model.py
      find: data = _aligned_buffer(os.fstat(
      before: return np.asarray(np.memmap(file, mode="r"))
error-callback-collected:
  does: The error callback is collected while the runtime can still call it.
  first: lifetime/error-after-collection
  edits:
    - in: _session.py
      find: delete = self.library._function("TfLiteInterpreterDelete")
      before: self.reporter.callback = None
double-close-crashes:
  does: A second close frees the interpreter again.
  first: lifetime/close-twice
  edits:
    - in: _interpreter.py
      find: self._session.close()
      before: self._session.owner.closed and ctypes.string_at(8)
      append: import ctypes
invoke-after-close:
  does: An interpreter that has run before reports success for an invoke after close.
  first: lifetime/use-after-close
  edits:
    - in: _session.py
      find: self.main_state.forget_everything()
      replace: |
        again = self.main_state.invoke_again
        self.main_state.forget_everything()
        self.main_state.invoke_again = again and (lambda: 0)
allocate-after-close:
  does: Only allocate reaches the freed interpreter.
  first: lifetime/use-after-close
  code: |
    @above(Interpreter, "allocate")
    def allocate(real, self):
        return crash() if is_closed(self) else real(self)
reset-after-close:
  does: Only resetting the variables reaches the freed interpreter.
  first: lifetime/use-after-close
  code: |
    @above(Interpreter, "reset_variables")
    def reset_variables(real, self):
        return crash() if is_closed(self) else real(self)
signature-after-close:
  does: Only a signature call reaches the freed interpreter.
  first: lifetime/signature-after-close
  code: |
    @above(Interpreter, "signatures")
    def signatures(real, self):
        return crash() if is_closed(self) else real(self)
handle-reads-freed-memory:
  does: A tensor handle reads junk after its interpreter is closed.
  first: lifetime/handle-outlives
  edits:
    - in: _tensor.py
      find: array = self._slot.array
      after: |
        if self._graph.session.owner.closed and self._slot.shape is not None:
            return np.full(self._slot.shape, 77, self._slot.dtype)
handle-metadata-after-close:
  does: Asking a handle for its name after close reaches freed memory.
  first: lifetime/handle-description-outlives
  code: |
    @above(Tensor, "name")
    def name(real, self):
        try:
            return real(self)
        except StateError:
            crash()
handle-outlives-collected-owner:
  does: Dropping the interpreter frees the memory that a handle still reads.
  first: lifetime/handle-outlives
  edits:
    - in: _interpreter.py
      find: "def __enter__(self)"
      before: |
        def __del__(self):
            for tensor in getattr(self, "_outputs", ()):
                if tensor._slot.array is not None:
                    tensor._slot.array[...] = 77
view-outlives-close:
  does: A view does not keep the interpreter's memory alive.
  level: advisory
  first: lifetime/view-outlives-close
  edits:
    - in: _session.py
      find: self.main_state.forget_everything()
      before: |
        for memory in self.main_state.views:
            address, _ = memory.__array_interface__["data"]
            ctypes.memset(address, 0xDD, memory.array().size)
view-survives-resize:
  does: A resize moves the memory under a live view.
  level: advisory
  first: lifetime/small-view
  edits:
    - in: _graph.py
      find: self._check_no_views("resize")
      replace: |
        for memory in self.state.views:
            address, _ = memory.__array_interface__["data"]
            ctypes.memset(address, 0xDD, memory.array().size)
      append: import ctypes
close-during-invoke:
  does: Close frees the interpreter while another thread runs it.
  first: lifetime/close-while-running
  code: |
    @above(Interpreter, "invoke")
    def invoke(real, self):
        notes(self)["running"] = True
        try:
            real(self)
        finally:
            notes(self).clear()
    @above(Interpreter, "close")
    def close(real, self):
        crash() if notes(self) else real(self)
close-before-allocate:
  does: Closing an interpreter that was never allocated kills the process.
  first: lifetime/close
  edits:
    - in: _interpreter.py
      find: self._session.close()
      before: self._state.allocated or self._session.owner.closed or ctypes.string_at(8)
      append: import ctypes
close-after-failure:
  does: Closing straight after a failed invoke kills the process.
  first: order/failure-spares-others
  edits:
    - {in: _session.py, find: "if status == Status.OK:", before: 'self.failed = status and action == "invoke"'}
    - {in: _session.py, find: self.runners.clear(), before: 'getattr(self, "failed", False) and ctypes.string_at(8)'}
resize-after-close:
  does: Only resize reaches the freed interpreter.
  first: lifetime/use-after-close
  code: |
    @above(Interpreter, "resize_input")
    def resize(real, self, key, shape, strict=False):
        crash() if is_closed(self) else real(self, key, shape, strict)
run-after-close:
  does: Only the one-call API reaches the freed interpreter.
  first: lifetime/use-after-close
  code: |
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        if is_closed(self):
            crash()
        return real(self, *inputs, outputs=outputs)
handle-quantization-after-close:
  does: Asking a handle for its scale after close reaches freed memory.
  first: lifetime/handle-field-outlives
  code: |
    @above(Tensor, "quantization")
    def quantization(real, self):
        try:
            return real(self)
        except StateError:
            crash()
close-closes-the-newest:
  does: A second close frees whichever interpreter was made last.
  first: lifetime/close-twice-spares-others
  edits:
    - {in: _session.py, find: self.main_state = GraphState(), after: Session.newest = weakref.ref(self), append: import weakref}
    - in: _interpreter.py
      find: self._session.close()
      before: self._session.owner.closed and Session.newest() and Session.newest().close()
close-closes-the-model:
  does: Closing an interpreter closes its model object, so no other can be made from it.
  first: lifetime/model-outlives-interpreter
  edits:
    - {in: _interpreter.py, find: outline = model._outline, before: self._model = model}
    - {in: _interpreter.py, find: self._session.close(), after: self._model.close()}
signatures-read-the-closed-model:
  does: A signature call fails once the model object is closed.
  first: lifetime/signature-after-release
  edits:
    - {in: _session.py, find: self.library = model.library, after: self.model = model._owner}
    - {in: _signature.py, find: self._check_names(inputs), before: self._graph.session.model.get()}
resize-reads-the-closed-model:
  does: A resize fails once the model object is closed.
  first: lifetime/resize-after-release
  edits:
    - {in: _session.py, find: self.library = model.library, after: self.model = model._owner}
    - {in: _graph.py, find: self.state.forget_everything(), before: self.session.model.get()}
