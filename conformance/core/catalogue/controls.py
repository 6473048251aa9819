"""The control of each catalogued case: the same calls, without the fault's trigger."""

from functools import cache

from conformance.core.paths import TESTDATA
from conformance.core.spec import Case, load_spec

CONTROLS_SPEC = TESTDATA / "controls" / "controls.yaml"


def control_of(case: Case) -> Case:
    return _controls()[case.id]


@cache
def _controls() -> dict[str, Case]:
    return {control.id: control for control in load_spec(CONTROLS_SPEC)}
