"""Writers of the project's generated files. They are not installed."""
