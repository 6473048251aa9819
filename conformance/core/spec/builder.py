"""Cases made straight from a model file and arrays, for programs that need the results back."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from conformance.core.elements import Array, type_name
from conformance.core.run_options import UNCHOSEN, RunOptions
from conformance.core.spec import actions
from conformance.core.spec.case import Case, Heading, Step
from conformance.core.spec.data import Buffer
from conformance.core.spec.expectations import SUCCEEDS, Expectation, Keep
from conformance.core.vocabulary import Route


class CaseBuilder:
    """Each method adds a step that must succeed, and returns it. Nothing is checked or copied."""

    def __init__(self) -> None:
        self._steps: list[Step] = []
        self._count = 0

    def open(self, model: Path, options: RunOptions = UNCHOSEN) -> Step:
        """What `options` leave open is as it was chosen for the backend."""
        action = actions.BuiltOpen.model_construct(
            model=model.absolute(), chosen=options, **options.given
        )
        return self._add(action, {"model": model.name, **options.given})

    def resize(self, position: int, shape: Sequence[int]) -> Step:
        action = actions.Resize.model_construct(input=position, shape=tuple(shape))
        return self._add(action, {"input": position, "shape": action.shape})

    def allocate(self) -> Step:
        return self._add(_ALLOCATE)

    def reset(self) -> Step:
        return self._add(_RESET)

    def write(self, position: int, array: Array) -> Step:
        described = _described(array)
        action = actions.Write.model_construct(input=position, values=array, **described)
        return self._add(action, {"input": position, **described})

    def invoke(self, *, timed: bool = False) -> Step:
        """A timed step is sent alone, which costs a wait for the driver on each side of it."""
        return self._add(_INVOKE, timed=timed)

    def read(
        self,
        position: int,
        dtype: str | None = None,
        shape: Sequence[int] | None = None,
        route: Route | None = None,
    ) -> Step:
        """`dtype` spares a look into the model. `shape` is for a binding that gives none."""
        keep = Keep(dtype, None if shape is None else tuple(shape), route)
        action = actions.Read.model_construct(output=position)
        return self._add(action, {"output": position}, (keep,))

    def call(self, key: str, inputs: Mapping[str, Array], *, timed: bool = False) -> Step:
        described = {name: _described(array) for name, array in inputs.items()}
        buffers = {
            name: Buffer.model_construct(values=array, **described[name])
            for name, array in inputs.items()
        }
        action = actions.Call.model_construct(key=key, inputs=buffers)
        return self._add(action, {"key": key, "inputs": described}, (Keep(),), timed=timed)

    def case(self, case_id: str = "built") -> Case:
        """Takes the steps added since the last call. `Session.stream` runs such parts as one."""
        heading = (
            _HEADING if case_id == _HEADING.id else _HEADING.model_copy(update={"id": case_id})
        )
        steps, self._steps = tuple(self._steps), []
        return Case(heading, steps, _NO_FILE, 1, built=True)

    def _add(
        self,
        action: actions.Action,
        arguments: dict[str, Any] | None = None,
        expect: Expectation = SUCCEEDS,
        *,
        timed: bool = False,
    ) -> Step:
        self._count += 1
        step = Step(action, expect, self._count, 1, 0, {action.verb: arguments}, timed=timed)
        self._steps.append(step)
        return step


def _described(array: Array) -> dict[str, Any]:
    return {"dtype": type_name(array.dtype), "shape": array.shape}


_ALLOCATE = actions.Allocate.model_construct()
_INVOKE = actions.Invoke.model_construct()
_RESET = actions.Reset.model_construct()
_HEADING = Heading.model_construct(id="built", title="A case built from arrays", routes=("first",))
_NO_FILE = Path("built")
