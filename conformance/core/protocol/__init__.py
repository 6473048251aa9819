"""The JSON-lines protocol between the runner and a driver; docs/protocol.md is its reference."""
