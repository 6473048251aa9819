"""YAML to immutable cases, with file and line; docs/writing-specs.md is the format's reference."""

from conformance.spec.builder import CaseBuilder
from conformance.spec.case import Case, Step
from conformance.spec.loader import load_spec, load_specs, parse_case, spec_files
from conformance.spec.text import spec_text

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
