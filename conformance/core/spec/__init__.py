"""YAML to immutable cases, with file and line; docs/specs.md is the format's reference."""

from conformance.core.spec.builder import CaseBuilder
from conformance.core.spec.case import Case, Step
from conformance.core.spec.loader import load_spec, load_specs, parse_case, spec_files
from conformance.core.spec.text import spec_text

__all__ = [
    "Case",
    "CaseBuilder",
    "Step",
    "load_spec",
    "load_specs",
    "parse_case",
    "spec_files",
    "spec_text",
]
