"""The pytest plugin's working parts, loaded only when a backend is asked for."""
