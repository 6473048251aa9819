"""The inputs that a model is run on: the user's files, or seeded values that suit it."""

from conformance.numerics.samples.request import SampleRequest, Shape
from conformance.numerics.samples.sequence import Sample, Samples

__all__ = ["Sample", "SampleRequest", "Samples", "Shape"]
