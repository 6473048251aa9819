"""A step in plain words, for a reader who has never seen a spec."""

from typing_extensions import assert_never

from conformance.core.elements import type_name
from conformance.core.programs.subject import Subject
from conformance.core.spec import Step, actions
from conformance.core.spec import expectations as expect
from conformance.core.spec.data import Buffer, Elements, ExpectedTensor
from conformance.core.spec.text import flow_text
from conformance.core.vocabulary import Layout
from conformance.core.wording import counted

_SHOWN = 8
_LAYOUTS: dict[Layout, str] = {
    "fortran": "in column-major order",
    "strided": "as every second element of a larger buffer",
    "reversed": "with negative strides",
    "big-endian": "in big-endian order",
    "unaligned": "at an odd address",
    "readonly": "in a read-only buffer",
    "ragged": "in rows of unequal length",
    "window": "as a part of a larger buffer",
    "unrewound": "in a buffer that has not been rewound",
}
_PATHS: dict[actions.Through, str] = {
    "link": "through a symbolic link",
    "link-chain": "through a chain of symbolic links",
    "hard-link": "through a hard link",
    "linked-folder": "through a link to its folder",
    "link-then-parent": "by a path with .. after a link",
    "readonly": "from a read-only file",
    "long-path": "by a long path",
    "relative": "by a relative path",
}
_RELEASED = {
    "model": "Release the model object",
    "options": "Release the options object",
    "bytes": "Drop the model's bytes",
    "interpreter": "Drop the interpreter without closing it",
    "delegate": "Drop the delegate",
    "delegate-list": "Empty the list in which the delegate was given",
}


def step_in_words(step: Step, subject: Subject) -> str:
    action = step.action
    name = action.on if isinstance(action, actions.OnInterpreter) else "main"
    on = "" if name == "main" else f" (interpreter {name})"
    if isinstance(action, actions.OnInterpreter | actions.Open) and action.thread:
        on += f", on another thread, {action.thread}"
    return " ".join(filter(None, [f"{_action(action, subject)}{on}.", _expectation(step)]))


def _action(action: actions.Action, subject: Subject) -> str:
    match action:
        case actions.Version():
            return "Ask for the version"
        case actions.Open():
            return _opening(action, subject)
        case actions.Overwrite():
            return (
                "Empty the model's file" if action.truncate else "Fill the model's file with junk"
            )
        case actions.Release():
            return _RELEASED[action.what]
        case actions.Collect():
            return "Collect garbage, and overwrite free memory"
        case actions.Close():
            return "Close the interpreter"
        case actions.Dispose():
            return "Close the interpreter if there is a call for that, and drop it"
        case actions.Allocate():
            return "Allocate the tensors"
        case actions.Renew():
            return f"Make new {action.side} buffers"
        case actions.Invoke():
            return "Invoke"
        case actions.Reset():
            return "Reset the variable tensors"
        case actions.Race():
            return "Close the interpreter while another thread invokes it"
        case actions.Counts():
            return "Count the inputs and outputs"
        case actions.Find():
            side, name = (
                ("output", action.output) if action.input is None else ("input", action.input)
            )
            return f"Look up the {side} named {flow_text(name, brief=True)}"
        case actions.Handle():
            return f"Keep a handle, {action.name}, to {_target(action)}"
        case actions.Info():
            return f"Describe {_target(action)}"
        case actions.Resize():
            strictly = ", strictly," if action.strict else ""
            return f"Resize input {action.input}{strictly} to {list(action.shape)}"
        case actions.Write():
            return f"Write to {_target(action)}: {_buffer(action)}"
        case actions.Read():
            into = f" into a buffer of {_buffer(action.into)}" if action.into else ""
            kept = f", and keep the result as {action.hold}" if action.hold else ""
            form = f" as {action.dtype}" if action.dtype else ", dequantized" * action.dequantize
            return f"Read {_target(action)}{form}{into}{kept}"
        case actions.Recall():
            return f"Look again at what was kept as {action.name}"
        case actions.Scribble():
            return f"Overwrite what was kept as {action.name}"
        case actions.Run():
            inputs = "; ".join(map(_buffer, action.inputs)) or "no inputs"
            into = (
                f", into buffers of {'; '.join(map(_buffer, action.into))}" if action.into else ""
            )
            kept = f", and keep the results as {', '.join(action.hold)}" if action.hold else ""
            only = f", for the outputs {list(action.only)} alone" if action.only else ""
            return f"Run the model in one call on {inputs}{only}{into}{kept}"
        case actions.Signatures():
            return "List the signatures"
        case actions.Call():
            inputs = "; ".join(f"{name} = {_buffer(each)}" for name, each in action.inputs.items())
            kept = "".join(f", and keep {key} as {name}" for key, name in action.hold.items())
            return f"Call the signature {action.key} with {inputs or 'no inputs'}{kept}"
        case actions.Attempt():
            return "Try the following, as far as the first call that is refused"
        case actions.Repeat():
            return f"Do the following {action.times:,} times"
        case actions.Together():
            return (
                f"Do the following {action.times:,} times, with each interpreter on a thread of "
                "its own, all at once"
            )
        case actions.Overlap():
            return "Start each of the following runs without waiting, and then wait for them all"
        case actions.Threads():
            return (
                "Do the following several times, keeping every interpreter. Each must work on "
                f"{counted(action.count, 'thread')}, counting the caller's"
            )
        case actions.Cost():
            return "Time the following"
        case actions.Leak():
            kept = ", keeping every interpreter object" * action.keep
            return (
                f"Do the following in rounds of {action.cycles:,}{kept}. Each time must "
                f"leave behind less than {action.bytes / 2:,.0f} bytes, and no open file or thread"
            )
        case _:
            assert_never(action)


def _opening(action: actions.Open, subject: Subject) -> str:
    model = subject.model_names[action.model]
    if action.share:
        model = f"the model object of {action.share}"
    elif action.replace_with:
        model = "a folder" if action.replace_with == "folder" else "a file that does not exist"
    elif action.copy_as:
        model = f"a copy of {model} named {action.copy_as}"
    particulars = [_PATHS[action.through]] if action.through else []
    if (length := action.truncate) is not None:
        particulars += [f"cut to {length:,} bytes" if length >= 0 else f"{-length:,} bytes short"]
    if action.source == "bytes":
        particulars += ["from bytes in memory" + (f" kept as {action.hold}" if action.hold else "")]
    if action.threads is not None:
        particulars += [f"with the number of threads set to {action.threads}"]
    if (options := subject.options(action)).kernels:
        only = "" if options.fallback else "only the "
        particulars += [f"with {only}{options.kernel_set.title}"]
    if options.delegate:
        given = "".join(f", {key}={value}" for key, value in options.delegate.options)
        own = options.delegate.title if options.on_delegate else "the probe delegate"
        shared = f"the delegate of {action.share_delegate}"
        particulars += [f"with {shared if action.share_delegate else own + given}"]
    name = "an interpreter" if action.name == "main" else f"the interpreter {action.name}"
    return ", ".join([f"Make {name} for {model}", *particulars])


def _target(action: actions.OnTensor) -> str:
    kind, which = action.target
    return {"index": f"tensor {which}", "handle": f"the handle {which}"}.get(
        kind, f"{kind} {which}"
    )


def _buffer(buffer: Buffer) -> str:
    layout = _LAYOUTS[buffer.layout] if buffer.layout else None
    kept = f"kept as {buffer.hold}" if buffer.hold else None
    reused = f"put in the very buffer that was kept as {buffer.reuse}" if buffer.reuse else None
    return ", ".join(filter(None, [_elements(buffer), layout, kept, reused]))


def _elements(elements: Elements) -> str:
    if elements.fill is not None:
        filling = flow_text(elements.fill, brief=True)
        return (
            f"{elements.dtype or 'a tensor'} of shape {list(elements.shape or ())}, all {filling}"
        )
    if elements.dtype or elements.file:
        array = elements.array()
        first = [
            repr(each)[:40] if isinstance(each, bytes) else str(each)
            for each in array.flat[:_SHOWN]
        ]
        listed = f"{type_name(array.dtype)} [{', '.join(first + ['...'] * (array.size > _SHOWN))}]"
        is_evident = array.ndim == 1 and array.size <= _SHOWN
        return listed if is_evident else f"{listed} of shape {list(array.shape)}"
    shaped = "" if elements.shape is None else f" of shape {list(elements.shape)}"
    if ramp := elements.ramp:
        again = f", starting again after {ramp.period}" if ramp.period else ""
        return f"[{ramp.start}, {ramp.start + ramp.step}, ...{again}]{shaped}"
    return flow_text(elements.values, brief=True) + shaped


def _expectation(step: Step) -> str:
    if step.expect == expect.SUCCEEDS:
        return ""
    subject = "One of them" if step.steps else "It"
    return f"{subject} must {', or '.join(map(_alternative, step.expect))}."


def _alternative(option: expect.Alternative) -> str:
    if isinstance(option, expect.Accepted | expect.Keep):
        return "succeed"
    if isinstance(option, expect.Observe):
        return "not crash"
    if isinstance(option, expect.Refused):
        texts = " and ".join(" or ".join(map(repr, each)) for each in option.mentions)
        return "be refused with an error" + (f" that mentions {texts}" if texts else "")
    if isinstance(option, ExpectedTensor):
        return f"give {_tensor(option)}"
    if isinstance(option, expect.Outputs):
        return f"give {'; '.join(map(_tensor, option.outputs))}"
    if isinstance(option, expect.NamedOutputs):
        return "give " + "; ".join(
            f"{key} = {_tensor(each)}" for key, each in option.outputs.items()
        )
    if isinstance(option, expect.ExpectedVersion):
        return f"match {option.matches}"
    fields = option.model_dump(exclude_unset=True).items()
    return "give " + ", ".join(f"{key} {flow_text(value, brief=True)}" for key, value in fields)


def _tensor(tensor: ExpectedTensor) -> str:
    text = _elements(tensor) + " once dequantized" * tensor.dequantized
    if tolerance := tensor.tolerance:
        own = " plus each element's own bound" if tolerance.each else ""
        return f"{text}, within {tolerance.abs:g} plus {tolerance.rel:g} of its size{own}"
    return text
