# An error does not say what is wrong.
no-sizes:
  does: Errors leave out the expected and actual values.
  level: advisory
  first: messages/wrong-size
  edits: [{in: _errors.py, find: "if self.expected is not None:", replace: "if False:"}]
no-actual:
  does: Errors give the expected value alone.
  level: advisory
  first: messages/wrong-size
  edits: [{in: _errors.py, find: ", got {self.actual}", replace: ""}]
no-tensor-name:
  does: Errors do not name the tensor.
  level: advisory
  first: messages/wrong-size
  edits: [{in: _errors.py, find: "if self.tensor is not None:", replace: "if False:"}]
no-runtime-text:
  does: The runtime's own explanation is dropped.
  level: advisory
  first: messages/model
  edits: [{in: _errors.py, find: "if self.runtime_message is not None:", replace: "if False:"}]
format-not-expanded:
  does: The runtime's messages keep their %s and %d.
  level: advisory
  first: messages/model
  edits: [{in: _reporter.py, find: text.value.decode(, replace: ctypes.string_at(template).decode(}]
missing-step-not-named:
  does: The error for a missing allocate does not say so.
  level: advisory
  first: messages/not-allocated
  edits: [{in: _graph.py, find: "if not self.state.allocated:", replace: "if not self.state.allocated:\n    raise StateError('bad state')"}]
unknown-name-not-given:
  does: The error for an unknown name does not repeat it.
  level: advisory
  first: messages/unknown-name
  edits: [{in: _lookup.py, find: "no {what} is named {name!r}: the names are {list(known)}", replace: not found}]
missing-path-not-given:
  does: The error for a missing file does not name it.
  level: advisory
  first: messages/model
  edits: [{in: _model.py, find: " {os.fspath(path)!r}: {error}", replace: ""}]
