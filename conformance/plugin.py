"""Lets `pytest -p conformance.plugin` load the plugin where entry points are switched off."""

pytest_plugins = ["pytest_tflite_conformance"]
