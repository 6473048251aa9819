"""Deliberately faulty bindings, which measure the suite's power: see docs/faults.md."""
