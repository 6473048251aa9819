# External delegates: their lifetime, their options and their failures.
delegate-dropped-with-threads:
  does: Asking for threads builds the options anew, without the delegate.
  first: delegates/with-threads
  code: |
    @above(Interpreter, "__init__")
    def init(real, self, model, options=None, **keywords):
        if options is not None and options.threads and options.delegates:
            options = type(options)(threads=options.threads, xnnpack=options.xnnpack)
        real(self, model, options, **keywords)
delegate-dropped-without-xnnpack:
  does: Switching XNNPACK off switches every delegate off.
  first: delegates/with-kernels
  code: |
    @above(Interpreter, "__init__")
    def init(real, self, model, options=None, **keywords):
        if options is not None and not options.xnnpack:
            options = type(options)(threads=options.threads, xnnpack=False)
        real(self, model, options, **keywords)
delegate-never-added:
  does: The delegate is made, and never given to the runtime.
  first: delegates/applied
  code: |
    @below("TfLiteInterpreterOptionsAddDelegate")
    def add(real, options, delegate):
        pass
delegate-gets-one-option:
  does: Only the first option reaches the plug-in.
  first: delegates/options
  code: |
    @below("tflite_plugin_create_delegate")
    def create(real, keys, values, count, report):
        return real(keys, values, min(count, 1), report)
delegate-options-joined:
  does: Options pass through one string, so a value ends at its first semicolon.
  first: delegates/options
  code: |
    from reference_binding import Delegate
    @above(Delegate, "__init__")
    def init(real, self, path, options=None):
        real(self, path, {key: value.partition(";")[0] for key, value in (options or {}).items()})
delegate-cached-by-path:
  does: A library's second delegate is its first one again, whatever its options.
  first: delegates/own-options
  code: |
    from reference_binding import Delegate
    loaded = weakref.WeakValueDictionary()
    @above(Delegate, "__init__")
    def init(real, self, path, options=None):
        if (earlier := loaded.get(path)) is not None:
            vars(self).update(vars(earlier))
        else:
            real(self, path, options)
            loaded[path] = self
delegate-inherited:
  does: An interpreter without options gets those of an earlier one that had a delegate.
  first: delegates/not-inherited
  code: |
    last = [None]
    @above(Interpreter, "__init__")
    def init(real, self, model, options=None, **keywords):
        if options is not None and options.delegates:
            last[0] = options
        real(self, model, options or last[0], **keywords)
delegate-falls-back-silently:
  does: If the delegate cannot prepare, the model runs on the CPU and nobody is told.
  first: delegates/failure
  code: |
    @above(Interpreter, "__init__")
    def init(real, self, model, options=None, **keywords):
        try:
            real(self, model, options, **keywords)
        except ValueError:
            if options is None or not options.delegates:
                raise
            real(self, model, None, **keywords)
delegate-invoke-failure-swallowed:
  does: With a delegate, the status of invoke goes unread.
  first: delegates/failed-invoke
  code: |
    @above(Interpreter, "__init__")
    def init(real, self, model, options=None, **keywords):
        real(self, model, options, **keywords)
        notes(self)["delegated"] = options is not None and bool(options.delegates)
    @above(Interpreter, "invoke")
    def invoke(real, self):
        with contextlib.suppress(*[RuntimeError] * notes(self)["delegated"]):
            real(self)
delegate-freed-with-its-object:
  does: The interpreter does not keep its delegate alive.
  level: safe
  first: delegates/released
  edits: [{in: _session.py, find: "self.reporter, options.delegates, self._xnnpack", replace: "self.reporter, self._xnnpack"}]
delegate-freed-by-first-close:
  does: Closing an interpreter destroys its delegate, although another still uses it.
  level: safe
  first: delegates/shared
  code: |
    @above(Interpreter, "__init__")
    def init(real, self, model, options=None, **keywords):
        real(self, model, options, **keywords)
        notes(self)["delegates"] = options.delegates if options else ()
    @above(Interpreter, "close")
    def close(real, self):
        real(self)
        for delegate in notes(self).pop("delegates", ()):
            delegate._handle._finalizer()
delegate-never-destroyed:
  does: No delegate is ever destroyed.
  level: safe
  first: delegates/destroyed
  code: |
    @below("tflite_plugin_destroy_delegate")
    def destroy(real, delegate):
        pass
