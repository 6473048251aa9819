# The binding leaves the process otherwise than it found it.
folder-of-model:
  does: Loading moves to the model's folder, to find files beside it, and stays there.
  first: smoke/
  code: |
    import os
    @above(Model, "__init__")
    def load(real, self, source, **keywords):
        real(self, source, **keywords)
        if isinstance(source, os.PathLike):
            os.chdir(os.path.dirname(os.path.abspath(source)))
threads-by-environment:
  does: A thread count is also put in the C library's environment.
  first: options/threads
  code: |
    import os
    @above(Options, "__post_init__")
    def options(real, self):
        real(self)
        if self.threads:
            os.putenv("TFLITE_NUM_THREADS", str(self.threads))
rounding-mode-left:
  does: Closing leaves the processor rounding in another direction.
  first: smoke/
  code: |
    import ctypes.util
    @above(Interpreter, "close")
    def close(real, self):
        real(self)
        maths = ctypes.CDLL(ctypes.util.find_library("m"))
        # The constant differs from one processor to another.
        any(maths.fesetround(mode) == 0 for mode in (0xC00, 0xC00000, 0x300))
numpy-errors-silenced:
  does: Dequantizing turns off numpy's warnings of overflow for good.
  first: quantization/dequantize-again
  code: |
    @above(Tensor, "dequantize")
    def dequantize(real, tensor):
        np.seterr(all="ignore")
        return real(tensor)
bytes-through-temporary-file:
  does: A model from bytes goes through a temporary file, which stays.
  first: loading/
  code: |
    import tempfile
    @above(Model, "__init__")
    def load(real, self, source, **keywords):
        if isinstance(source, bytearray):
            with tempfile.NamedTemporaryFile(delete=False) as file:
                file.write(source)
        real(self, source, **keywords)
log-after-failure:
  does: A failed invoke leaves a log, always of one name, among the temporary files.
  first: order/
  code: |
    import pathlib, tempfile
    @above(Interpreter, "invoke")
    def invoke(real, self):
        try:
            real(self)
        except StatusError as error:
            pathlib.Path(tempfile.gettempdir(), "tflite-error.log").write_text(str(error))
            raise
interrupt-handler-left:
  does: A reset installs a handler for Ctrl-C, and leaves it.
  first: state/
  code: |
    import signal, threading
    @above(Interpreter, "reset_variables")
    def reset(real, self):
        real(self)
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGINT, lambda *_: None)
