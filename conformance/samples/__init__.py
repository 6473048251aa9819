"""The inputs that a model is run on: the user's files, or seeded values that suit it."""

from conformance.samples.request import SampleRequest, Shape
from conformance.samples.sequence import Sample, Samples

__all__ = ["Sample", "SampleRequest", "Samples", "Shape"]
