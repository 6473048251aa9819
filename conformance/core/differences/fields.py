"""The metadata in which two observations differ."""

from collections.abc import Iterable

from conformance.core.results.model import Observation
from conformance.core.spec.text import flow_text


def differing_fields(
    old: Observation, new: Observation, among: Iterable[str]
) -> tuple[str, str, str] | None:
    """Their names, and their old and new values, as text."""
    # A field that one side lacks is a call that its binding lacks, not a change of value.
    shared = [key for key in among if key in old.fields and key in new.fields]
    if not (keys := [key for key in shared if old.fields[key] != new.fields[key]]):
        return None
    was, now = (flow_text({key: o.fields[key] for key in keys}, brief=True) for o in (old, new))
    return ", ".join(keys), was, now
