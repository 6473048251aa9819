# Something belongs to one thread that should not, or is shared by threads that should not share it.
made-on-thread-only:
  does: Invoke does nothing on another thread than made the interpreter.
  first: threads/handed-over
  code: |
    import threading
    @above(Interpreter, "__init__")
    def create(real, self, *arguments, **keywords):
        real(self, *arguments, **keywords)
        notes(self)["thread"] = threading.get_ident()
    @above(Interpreter, "invoke")
    def invoke(real, self):
        if notes(self)["thread"] == threading.get_ident() or not notes(self).get("ran"):
            real(self)
        notes(self)["ran"] = True
inputs-staged-per-thread:
  does: Inputs wait in a thread's own buffer, which only an invoke on that thread copies in.
  first: threads/each-call-elsewhere
  code: |
    import threading
    @above(Tensor, "write")
    def write(real, tensor, value):
        notes(tensor).setdefault("first", threading.get_ident())
        if notes(tensor)["first"] == threading.get_ident():
            real(tensor, value)
        else:
            notes(tensor)[threading.get_ident()] = real, value
    @above(Interpreter, "invoke")
    def invoke(real, self):
        for tensor in self.inputs:
            if staged := notes(tensor).pop(threading.get_ident(), None):
                staged[0](tensor, staged[1])
        real(self)
state-per-thread:
  does: The first invoke on each thread starts from cleared variables.
  first: threads/state-follows
  code: |
    import threading
    @above(Interpreter, "invoke")
    def invoke(real, self):
        if notes(self) and threading.get_ident() not in notes(self):
            self.reset_variables()
        notes(self)[threading.get_ident()] = True
        real(self)
one-staging-buffer:
  does: All interpreters copy their inputs through one buffer, with no lock.
  first: threads/at-once
  code: |
    import time
    STAGING = {}
    @above(Tensor, "write")
    def write(real, tensor, value):
        if isinstance(value, np.ndarray):
            staged = STAGING.setdefault((value.shape, value.dtype), value.copy())
            staged[...], value = value, staged
            time.sleep(0.0002)
        real(tensor, value)
current-interpreter:
  does: A global names the interpreter to invoke, and another thread can change it meanwhile.
  first: threads/small-at-once
  code: |
    import time
    CURRENT = [None]
    @below("TfLiteInterpreterInvoke")
    def invoke(real, pointer):
        CURRENT[0] = pointer
        time.sleep(0.0002)
        return real(pointer) if CURRENT[0] is pointer else 0
model-bound-to-its-thread:
  does: A model cannot be used on another thread than loaded it.
  first: threads/model-elsewhere
  code: |
    import threading
    @above(Model, "__init__")
    def load(real, self, *arguments, **keywords):
        real(self, *arguments, **keywords)
        notes(self)["thread"] = threading.get_ident()
    @above(Interpreter, "__init__")
    def create(real, self, model, *arguments, **keywords):
        if notes(model)["thread"] != threading.get_ident():
            crash()
        real(self, model, *arguments, **keywords)
