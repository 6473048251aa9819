"""The JSON report, and all that derives from it."""
