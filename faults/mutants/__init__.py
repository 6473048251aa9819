"""Faults that nobody chose, by cosmic-ray's operators: see docs/appendix/seeded-faults.md."""
