"""What a run found, as data. `conformance.report` renders it."""
