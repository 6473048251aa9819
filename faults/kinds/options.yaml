# An option is accepted, and the results are right, but it does not reach the runtime.
threads-dropped:
  does: The thread count is checked, and then not passed on.
  first: options/threads-start
  code: |
    @above(Options, "__post_init__")
    def options(real, self):
        real(self)
        object.__setattr__(self, "threads", None)
threads-not-for-xnnpack:
  does: The interpreter gets the thread count, but XNNPACK does not.
  first: options/threads-start
  code: |
    @below("TfLiteXNNPackDelegateCreate")
    def create(real, options):
        options.num_threads = 1
        return real(options)
threads-only-for-xnnpack:
  does: XNNPACK gets the thread count, but the builtin kernels do not.
  first: options/threads-start
  code: |
    @below("TfLiteInterpreterOptionsSetNumThreads")
    def set_threads(real, options, count):
        real(options, 1)
one-thread-means-default:
  does: A count of one is taken for no count, and the runtime's four threads are used.
  first: options/threads-start
  code: |
    @below("TfLiteInterpreterOptionsSetNumThreads")
    def set_threads(real, options, count):
        real(options, 4 if count == 1 else count)
threads-dropped-for-bytes:
  does: A model from bytes runs on one thread, whatever was asked.
  first: options/threads-start-by-source
  code: |
    @above(Model, "__init__")
    def load(real, self, source, **keywords):
        real(self, source, **keywords)
        notes(self)["bytes"] = isinstance(source, bytearray)
    @above(Interpreter, "__init__")
    def create(real, self, model, *arguments, **keywords):
        real(self, model, *arguments, **keywords | ({"threads": 1} if notes(model)["bytes"] else {}))
xnnpack-always:
  does: XNNPACK cannot be turned off.
  first: options/builtin-runs
  code: |
    @above(Options, "__post_init__")
    def options(real, self):
        real(self)
        object.__setattr__(self, "xnnpack", True)
xnnpack-never-applied:
  does: The delegate is made, and never applied.
  first: options/xnnpack-runs
  code: |
    @below("TfLiteInterpreterModifyGraphWithDelegate")
    def modify(real, interpreter, delegate):
        return 0
threads-bring-xnnpack:
  does: Several threads turn XNNPACK on again.
  first: options/builtin-runs
  code: |
    @above(Options, "__post_init__")
    def options(real, self):
        real(self)
        if (self.threads or 1) > 1:
            object.__setattr__(self, "xnnpack", True)
kernels-choice-sticks:
  does: Once XNNPACK has been turned off, it stays off for later interpreters.
  first: options/kernels-by-turns
  code: |
    turned_off = []
    @above(Options, "__post_init__")
    def options(real, self):
        real(self)
        turned_off.extend([] if self.xnnpack else [True])
        object.__setattr__(self, "xnnpack", not turned_off)
