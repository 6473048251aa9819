"""Judging numbers: whether a runtime computes a model rightly."""
