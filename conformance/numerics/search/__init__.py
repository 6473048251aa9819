"""Fuzzing a runtime's operators and graphs."""
