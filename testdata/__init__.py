"""The models that the specs open, and the code that builds them: `python -m testdata.build`."""
