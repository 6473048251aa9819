"""A conformance suite for TensorFlow Lite (LiteRT) bindings."""
