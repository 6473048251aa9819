"""Programs for the `Interpreter` of tflite-micro."""

from conformance.core.programs.program import Lines, NoProgramError, Value, Values
from conformance.core.programs.wheel import FIELDS, WheelWriter
from conformance.core.spec import Step, actions
from conformance.driver.micro import ARENA_BYTES


class MicroWriter(WheelWriter):
    def imports(self) -> dict[str, str]:
        return {"runtime": "from tflite_micro import runtime"}

    def binding_call(self, step: Step, before: Lines) -> str | Values:
        action = step.action
        if isinstance(action, actions.Open):
            # The argument is the other wheels', whose name this one spells otherwise.
            keyword, _, model = self.model_argument(action, before).partition("=")
            maker = "from_file" if keyword == "model_path" else "from_bytes"
            opened = f"runtime.Interpreter.{maker}({model}, arena_size={ARENA_BYTES})"
            return f"{self.variable('interpreter', action.name)} = {opened}"
        if isinstance(action, actions.Release | actions.Dispose | actions.Invoke):
            return super().binding_call(step, before)
        assert isinstance(action, actions.OnInterpreter)
        interpreter = self.variable("interpreter", action.on)
        match action:
            case actions.Allocate():
                return "# Opening a model allocates its tensors."
            case actions.Reset():
                return f"{interpreter}.reset()"
            case actions.Write(input=int()):
                return f"{interpreter}.set_input({self.buffer(action, before)}, {action.input})"
            case actions.Read(output=int()):
                code = f"{interpreter}.get_output({action.output})"
                return {"": Value(code, self.tensor_type(action), hold=action.hold)}
            case actions.Info():
                side, position = action.target
                before.append(f"details = {interpreter}.get_{side}_details({position})")
                asked = [each for each in self.asked_fields(step) if each in _GIVEN]
                return {each: Value(FIELDS.get(each, f'details["{each}"]')) for each in asked}
        raise NoProgramError(f"the binding has no {step.verb} call")


_GIVEN = ("dtype", "shape", "scales", "zero_points", "axis")
