"""`record`: a model's outputs on one backend, as a spec."""
