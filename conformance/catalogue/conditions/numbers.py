"""Conditions on an operator's elements, scales and zero points."""

import numpy as np

from conformance.catalogue.site import Site


def right_zero_point(site: Site) -> bool:
    return site[1].zero_point != 0


def product_past_16_bits(site: Site) -> bool:
    steps = site[0].real * site[1].real / site.output.scale
    return bool(np.any(np.abs(steps) + abs(site.output.zero_point) >= 2**15 - 1))


def output_far_finer(site: Site) -> bool:
    """The kernel shifts its operands up, and the factor that undoes this must be below 1."""
    shifted = 2.0**15 if site.output.dtype == "int16" else 2.0**20
    return 2 * max(site[0].scale, site[1].scale) >= shifted * site.output.scale


def huge_input(site: Site) -> bool:
    data = np.abs(site[0].data)
    return bool(np.any(data > 1e9))


def infinite_input(site: Site) -> bool:
    return bool(np.isposinf(site[0].data).any())


def sum_past_32_bits_without_bias(site: Site) -> bool:
    if site.has(2):
        return False
    weights = site[1].steps
    sums = site[0].steps.reshape(-1, weights.shape[-1]) @ weights.T
    return bool(np.any(np.abs(sums) >= 2**31))


def saturating_sum(site: Site) -> bool:
    axes = {int(axis) % site[0].rank for axis in site[1].data.flat} if site[0].rank else set()
    steps = site[0].real.sum(tuple(axes)) / site.output.scale + site.output.zero_point
    limits = np.iinfo(site.output.dtype)
    return bool(np.any((steps < limits.min) | (steps > limits.max)))
