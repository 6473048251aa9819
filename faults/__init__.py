"""Faulty bindings that measure the suite's power: see docs/appendix/seeded-faults.md."""
