"""What a run found, as data. `conformance.core.report` renders it."""
