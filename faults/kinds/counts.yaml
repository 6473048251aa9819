# A table or an integer of fixed size holds too few tensors, signatures or interpreters.
inputs-past-256-wrap:
  does: An input's position is kept in a byte, once it has been checked.
  first: capacity/inputs
  code: |
    @above(Interpreter, "inputs")
    def inputs(real, interpreter):
        found = real(interpreter)
        return [found[at % 256] for at in range(len(found))] if len(found) > 256 else found
outputs-stop-at-1024:
  does: Only the first 1,024 outputs are listed.
  first: capacity/outputs
  code: |
    @above(Interpreter, "outputs")
    def outputs(real, interpreter):
        found = real(interpreter)
        return type(found)(found[:1024], "output") if len(found) > 1024 else found
tensors-stop-at-1024:
  does: A tensor index past 1,023 is refused.
  first: capacity/tensor-index
  code: |
    @above(Interpreter, "tensor_count")
    def tensor_count(real, interpreter):
        return min(real(interpreter), 1024)
signatures-stop-at-256:
  does: Only the first 256 signatures are listed.
  first: capacity/signature-list
  code: |
    @above(Interpreter, "signatures")
    def signatures(real, interpreter):
        found = real(interpreter)
        return dict(list(found.items())[:256]) if len(found) > 256 else found
runners-share-64-slots:
  does: Signatures share 64 slots for their runners, so a later one runs an earlier one's graph.
  first: capacity/signature-calls
  code: |
    @above(Interpreter, "signatures")
    def signatures(real, interpreter):
        found = real(interpreter)
        runners = list(found.values())
        return {key: runners[at % 64] for at, key in enumerate(found)} if len(found) > 64 else found
interpreters-stop-at-256:
  does: No more than 256 interpreters can be open at once.
  first: capacity/interpreters
  code: |
    OPEN = set()

    @below("TfLiteInterpreterCreate")
    def create(real, *arguments):
        pointer = real(*arguments) if len(OPEN) < 256 else None
        OPEN.update([pointer] if pointer else [])
        return pointer

    @below("TfLiteInterpreterDelete")
    def delete(real, pointer):
        OPEN.discard(getattr(pointer, "value", pointer))
        real(pointer)
position-cut-to-32-bits:
  does: The position of a resize wraps at 2^32, as it does when it is cast to a C int.
  first: resize/no-such-input
  code: |
    @above(Interpreter, "resize_input")
    def resize_input(real, interpreter, position, *arguments, **keywords):
        real(interpreter, ctypes.c_int32(position).value, *arguments, **keywords)
