"""Conditions on an operator's elements, scales and zero points."""

from collections.abc import Callable

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.normalizations import TABLE_SHARE
from conformance.numerics.triggers.site import Site


def right_zero_point(site: Site) -> bool:
    return site[1].zero_point != 0


def huge_input(site: Site) -> bool:
    return bool(np.any(np.abs(site[0].data) > 1e9))


def infinite_input(site: Site) -> bool:
    return bool(np.isposinf(site[0].data).any())


def sum_past_32_bits_without_bias(site: Site) -> bool:
    return not site.has(2) and bool(np.any(np.abs(_dense_sums(site)) >= 2**31))


def int4_sum_past_27_bits(site: Site) -> bool:
    if site[1].dtype != "int4":
        return False
    bias = site[2].steps if site.has(2) else 0
    return bool(np.any(np.abs(_dense_sums(site) + bias) >= 2**27))


def _dense_sums(site: Site) -> Array:
    weights = site[1].steps
    return np.asarray(site[0].steps.reshape(-1, weights.shape[-1]) @ weights.T)


def _sums_in_steps(site: Site) -> Array:
    axes = {int(axis) % site[0].rank for axis in site[1].data.flat} if site[0].rank else set()
    return np.asarray(site[0].real.sum(tuple(axes)) / site.output.scale)


def saturating_sum(site: Site) -> bool:
    steps = _sums_in_steps(site) + site.output.zero_point
    limits = np.iinfo(site.output.dtype)
    return bool(np.any((steps < limits.min) | (steps > limits.max)))


def saturating_or_negative(site: Site) -> bool:
    stored = site[0].data, _sums_in_steps(site) + site.output.zero_point
    negative = site[0].dtype == "int8" and any(np.any(each < 0) for each in stored)
    return negative or saturating_sum(site)


def stored_sum_past_32_bits(site: Site) -> bool:
    sums = _sums_in_steps(site) * site.output.scale / site[0].scale
    return bool(np.any(np.abs(sums) >= 2**31 - 2**10))


def transposed_sum_past_32_bits_without_bias(site: Site) -> bool:
    """With a scale for each channel, this takes the smallest."""
    if site.has(3):
        return False
    sums = site.unclamped_steps() * site.output.scale / site[2].scale / site[1].scales.min()
    return bool(np.any(np.abs(sums) >= 2**31 - 2**10))


def power_of_two_rounds_to_128(site: Site) -> bool:
    """The kernel splits off the nearest power of two, and 2^128 is infinite in float32."""
    exponents = site[0].data.astype(np.float64) / np.log(2)
    return bool(np.any((exponents > 127.49) & (exponents < 128)))


def smallest_int32(site: Site) -> bool:
    return bool(np.any(site[0].data == -(2**31)))


def image_sums_to_nan(site: Site) -> bool:
    return site[0].rank == 4 and bool(np.isnan(_sums_in_steps(site)).any())


def input_near_largest(site: Site) -> bool:
    return bool(np.any(np.isfinite(site[0].data) & (site[0].data >= 2.0**125)))


def depthwise_input_not_finite(site: Site) -> bool:
    one_channel_each = site.name == "DEPTHWISE_CONV_2D" or site[1].shape[3] == 1
    return one_channel_each and not np.isfinite(site[0].data).all()


def _largest_sum_of_exponentials(rows: Array) -> float:
    if not rows.size:
        return 0
    return float(np.exp(rows - rows.max(-1, keepdims=True)).sum(-1).max())


def exponentials_past_9_bits(site: Site) -> bool:
    return _largest_sum_of_exponentials(site[0].real * site.option("beta")) > 510


def _powers_lost(site: Site, lost: Callable[[Array], Array]) -> bool:
    """Whether so much of each power of a SOFTMAX is more than a row's sum may lose."""
    rows = site[0].real * site.option("beta")
    powers = np.exp(rows - rows.max(-1, keepdims=True, initial=-np.inf))
    return bool(np.any(lost(powers).sum(-1) > TABLE_SHARE * powers.sum(-1)))


def many_powers_below_14_bits(site: Site) -> bool:
    return _powers_lost(site, lambda powers: np.full(powers.shape, 2.0**-14))


def many_powers_below_17_bits(site: Site) -> bool:
    return _powers_lost(site, lambda powers: np.minimum(powers, 2.0**-17))


def many_powers_below_20_bits(site: Site) -> bool:
    return _powers_lost(site, lambda powers: np.minimum(powers, 2.0**-20))


def root_nearer_the_step_above(site: Site) -> bool:
    return bool(np.any(np.sqrt(np.abs(site[0].real)) / site.output.scale % 1 > 0.5))


def right_per_channel(site: Site) -> bool:
    return site[1].scales.size > 1


def zero_or_infinite_input(site: Site) -> bool:
    return bool(np.any(np.abs(site[0].data) < 2.0**-126)) or infinite_input(site)


def nan_input(site: Site) -> bool:
    return bool(np.isnan(site[0].data).any())


def exponentials_past_12_bits(site: Site) -> bool:
    return _largest_sum_of_exponentials(site[0].real) > 4090


def nan_or_top_binade(site: Site) -> bool:
    return nan_input(site) or bool(np.any(site[0].data >= 2.0**127))


def weights_past_eight_lanes_of_16_bits(site: Site) -> bool:
    rows = site[1].data
    if site.name == "CONV_2D":
        # A scale for each channel chooses its asymmetric kernel.
        asymmetric, rows = site[1].scales.size > 1, rows.reshape(len(rows), -1)
    else:
        asymmetric = site.option("asymmetric_quantize_inputs")
    if not (site[1].quantized and asymmetric):
        return False
    if site.name == "BATCH_MATMUL" and not site.option("adj_y"):
        rows = rows.swapaxes(-1, -2)
    lanes = (rows[..., lane::8].sum(-1, np.int64) for lane in range(8))
    return any(np.any(np.abs(sums) > 30000) for sums in lanes)


def just_above_lowest_logarithm(site: Site) -> bool:
    if not site[0].size:
        return False
    below = site[0].real.max(-1, keepdims=True) - site[0].real
    return bool(np.any((below > 15.4 - site[0].scale) & (below < 16)))


def terms_past_16_bits(site: Site) -> bool:
    return site[0].size >= 2**16 * max(site.output.size, 1)
