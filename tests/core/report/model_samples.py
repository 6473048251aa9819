"""An audit and a comparison of models, with one text wherever a model has a say."""

from conformance.numerics.audit.results import AuditReport
from conformance.upgrade.results import Comparison

VERSIONS = {"version": 1, "tool_version": "0"}


def audit_of(text):
    tensor = {"name": text, "dtype": "float32", "shape": [1], "role": "input"}
    finding = {"kind": "crash", "operators": [text], "places": [(0, 0)], "tensors": [tensor]}
    audit = {"model": text, "sha256": "0", "backend": text, "samples": 1, "verdict": "wrong"}
    audit |= {"operators": 1, "checked": 0, "warnings": [text]}
    audit["findings"] = [{**finding, "message": text, "rerun": text}]
    audit["results"] = [{"name": text, "place": (0, 0), "status": "unchecked", "reason": text}]
    errors = [{"model": text, "message": text}]
    return AuditReport.model_validate({**VERSIONS, "audits": [audit], "errors": errors})


def models_compared(text, **keys):
    backend = {"name": "one", "binding": "binding", "capabilities": {}}
    output = {"id": "a", "name": text, "samples": 1, "moved_samples": 1}
    model = {"model": text, "verdict": "drift", "summary": text, "outputs": [output], **keys}
    pairs = [{"old": backend, "new": backend, "compared": 0}]
    return Comparison.model_validate(
        {**VERSIONS, "pairs": pairs, "groups": [], "models": [model, {**model, "notes": [text]}]}
    )
