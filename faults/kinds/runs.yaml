# A one-call run that is asked for only some outputs, or that is asynchronous.
every-output-needs-a-buffer:
  does: A run with buffers for only some outputs is refused.
  first: multiple/some-outputs
  code: |
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        if outputs is not None and any(each is None for each in outputs):
            raise TypeError("null check on a null value")
        return real(self, *inputs, outputs=outputs)
buffers-close-ranks:
  does: The buffers that are given are filled from the first outputs, whichever they are for.
  first: multiple/some-outputs
  code: |
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        ranked = outputs and sorted(outputs, key=lambda each: each is None)
        return real(self, *inputs, outputs=ranked)
earlier-buffer-refilled:
  does: An output without a buffer goes into the one that an earlier run had for it.
  first: multiple/some-outputs
  code: |
    @above(Interpreter, "run")
    def run(real, self, *inputs, outputs=None):
        if outputs is not None:
            notes(self).update({at: each for at, each in enumerate(outputs) if each is not None})
            outputs = [notes(self).get(at) for at in range(len(outputs))]
        return real(self, *inputs, outputs=outputs)
overlapping-run-skipped:
  does: A run that is started during another completes at once, with its buffers untouched.
  first: threads/async-overlap
  code: |
    import concurrent.futures
    @above(Interpreter, "run_async")
    def run_async(real, self, *inputs, outputs=None):
        if outputs is None or not notes(self).get("busy"):
            notes(self)["busy"] = True
            return real(self, *inputs, outputs=outputs)
        done = concurrent.futures.Future()
        done.set_result(outputs)
        return done
overlapping-run-shares-result:
  does: A run that is started during another gets that one's future.
  first: threads/async-overlap
  code: |
    @above(Interpreter, "run_async")
    def run_async(real, self, *inputs, outputs=None):
        if "last" not in notes(self) or notes(self)["last"].done():
            notes(self)["last"] = real(self, *inputs, outputs=outputs)
        return notes(self)["last"]
failure-swallowed:
  does: An asynchronous run that fails completes as if it had not.
  first: threads/async-fails
  code: |
    import concurrent.futures
    @above(Interpreter, "run_async")
    def run_async(real, self, *inputs, outputs=None):
        done = concurrent.futures.Future()
        real(self, *inputs, outputs=outputs).add_done_callback(
            lambda run: done.set_result([] if run.exception() else run.result()))
        return done
failure-never-completes:
  does: An asynchronous run that fails never completes.
  first: threads/async-fails
  timeout: 5
  code: |
    import concurrent.futures
    @above(Interpreter, "run_async")
    def run_async(real, self, *inputs, outputs=None):
        done = concurrent.futures.Future()
        real(self, *inputs, outputs=outputs).add_done_callback(
            lambda run: run.exception() or done.set_result(run.result()))
        return done
busy-after-failure:
  does: After an asynchronous run has failed, every later one is refused as overlapping.
  first: threads/async-fails
  code: |
    @above(Interpreter, "run_async")
    def run_async(real, self, *inputs, outputs=None):
        last = notes(self).get("last")
        if last and last.done() and last.exception():
            raise StateError("the interpreter is busy")
        notes(self)["last"] = real(self, *inputs, outputs=outputs)
        return notes(self)["last"]
