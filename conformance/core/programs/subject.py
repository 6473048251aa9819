"""What a folder is about: one result of one case, and the backend that gave it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from conformance.backends import Launch
from conformance.core.engine.connection import launch_for
from conformance.core.engine.session import Session
from conformance.core.errors import ConformanceError
from conformance.core.results.model import BackendInfo, Result
from conformance.core.run_options import RunOptions
from conformance.core.settings import BackendChoice, Settings
from conformance.core.spec import Case, Step, actions
from conformance.core.spec.case import walk

COPIES = "copies"
"""The subfolder in which a program renames, cuts or overwrites its models."""


@dataclass(frozen=True)
class Subject:
    case: Case
    result: Result
    backend: BackendInfo
    choice: BackendChoice
    settings: Settings

    @cached_property
    def model_names(self) -> dict[Path, str]:
        """Each model's name in the folder, where its suffix keeps it apart from the other files."""
        names: dict[Path, str] = {}
        for step in walk(self.case.steps):
            if isinstance(step.action, actions.Open) and step.action.model not in names:
                model = step.action.model
                name = model.name + ("" if model.suffix in (".bin", ".tflite") else ".tflite")
                while name.casefold() in map(str.casefold, names.values()):
                    name = f"other-{name}"
                names[model] = name
        return names

    def opened_path(self, action: actions.Open) -> str:
        name = self.model_names[action.model]
        return f"{COPIES}/{action.copy_as or name}" if is_copy(action) else name

    @cached_property
    def driver(self) -> Launch:
        return launch_for(self.choice, self.settings.heap_check)

    @property
    def overran_buffer(self) -> bool:
        """Then the program needs guard bytes round its buffers, which otherwise only clutter it."""
        return self.result.kind == "corruption"

    def options(self, action: actions.Open) -> RunOptions:
        return action.options.over(self.settings.options_of(self.choice))

    def is_after_fault(self, step: Step) -> bool:
        shown_at = self.result.seen_at or self.result.step
        return self.result.failed and shown_at is not None and step.number > shown_at


def is_copy(action: actions.Open) -> bool:
    return bool(action.copy_as or action.replace_with) or action.truncate is not None


def run_case(session: Session, case: Case, route: str | None) -> Subject:
    """Without a route: the first that fails, or else the first that passes."""
    offered = session.routes(case)
    if route not in (None, *offered):
        raise ConformanceError(f"{case.id} has no route {route} here, only {', '.join(offered)}")
    results = [session.run(case, each) for each in offered if route in (None, each)]
    result = min(results, key=lambda result: (not result.failed, result.outcome != "pass"))
    if result.outcome == "unsupported":
        raise ConformanceError(f"{case.id} is unsupported on {result.backend}: {result.message}")
    return Subject(case, result, session.describe(), session.choice, session.settings)
