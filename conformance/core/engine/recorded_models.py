"""Whether a case ran on the model that it was made for. On another, a failure is nobody's."""

from pathlib import Path

from conformance.core.engine.model_files import file_hash
from conformance.core.results.model import Result
from conformance.core.spec import Case
from conformance.core.spec.case import opens


def other_model(case: Case) -> Path | None:
    """A model of the case whose digest is not one that its spec states."""
    for action in opens(case.steps):
        stated = case.digests.get(action.model)
        if stated and file_hash(action.model) not in stated:
            return action.model
    return None


def on_other_model(result: Result, model: Path) -> Result:
    message = f"{model.name} is not the model that was recorded; {result.message}"
    return result.model_copy(update={"code": "other-model", "message": message, "blame": None})


def may_be_other_model(case: Case) -> bool:
    """A recording without a digest cannot tell a changed model from a changed runtime."""
    return case.is_recorded and any(each.model not in case.digests for each in opens(case.steps))
