"""What both halves stand on: specs, the protocol, models, the engine, results and reports."""
