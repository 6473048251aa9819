"""Conditions under which a quantized kernel's fixed-point arithmetic fails."""

import math
from dataclasses import replace

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.triggers.site import Site


def result_past_16_bits(site: Site) -> bool:
    steps = np.abs(site.unclamped_steps()) + abs(site.output.zero_point)
    return bool(np.any(steps >= 2**15 - 1))


def output_far_finer(site: Site) -> bool:
    """The kernel shifts its operands up, and the factor that undoes this must be below 1."""
    shifted = 2.0**15 if site.output.dtype == "int16" else 2.0**20
    coarser = max(site[0].scale, site[1].scale)
    return site.output.quantized and 2 * coarser >= shifted * site.output.scale


def scale_of_one(site: Site) -> bool:
    return any(each.quantized and each.scale == 1 for each in site.inputs)


def scale_above_one(site: Site) -> bool:
    return any(each.scale > 1 for each in site.inputs)


def operands_close(site: Site) -> bool:
    distances = np.abs(site[0].real - site[1].real)
    return bool(np.any((distances > 0) & (distances < 2**-7)))


def quotient_below_a_step(site: Site) -> bool:
    """The kernel then shifts by more than 31 bits."""
    _, factor_bits = math.frexp(site[0].scale / site[1].scale / site.output.scale)
    dividend = site[0].steps * np.sign(site[1].steps)
    _, dividend_bits = np.frexp(np.where(dividend < 0, -dividend - 1, dividend))
    _, divisor_bits = np.frexp(site[1].steps)
    return site.output.quantized and bool(np.any(factor_bits + dividend_bits < divisor_bits))


def result_past_30_bits(site: Site) -> bool:
    if not (site.output.quantized and all(each.dtype != "float32" for each in site.inputs)):
        return False
    if site.name.endswith("LSTM"):
        return _gate_past_30_bits(site)
    if site.name == "SOFTMAX":
        return _exponent_past_30_bits(site)
    if site.name == "CONCATENATION":
        return any(np.any(np.abs(each.real) >= 2**30 * site.output.scale) for each in site.inputs)
    # These rescale their input before they clamp it.
    rescales_first = site.name.startswith("RELU") or site.name == "QUANTIZE"
    steps = site[0].real / site.output.scale if rescales_first else site.unclamped_steps()
    # DIV works with a normalized quotient, which may be twice the true one.
    bits = 29 if site.name == "DIV" else 30
    return bool(np.any(np.abs(steps) >= 2**bits - 2**10))


def _gate_past_30_bits(site: Site) -> bool:
    """An LSTM rescales what its input adds to each gate, to steps of 2^-12."""
    weights = [site[position].real for position in range(1, 5) if site.has(position)]
    return any(np.any(np.abs(site[0].real @ each.T) * 2**12 >= 2**30) for each in weights)


def _exponent_past_30_bits(site: Site) -> bool:
    """SOFTMAX in int16 rescales each distance from the largest, so that 10 is 65,535 steps."""
    if site[0].dtype != "int16" or not site[0].size:
        return False
    widest = np.ptp(site[0].real, axis=-1).max()
    return bool(widest * site.option("beta") * 6553.5 >= 2**30)


def _factor(site: Site) -> float:
    """From a product's sum to the output's steps."""
    data = site[2] if site.name == "TRANSPOSE_CONV" else site[0]
    return data.scale * site[1].scale / site.output.scale if site.output.quantized else 0


def factor_past_14_bits(site: Site) -> bool:
    return _factor(site) >= 2**14


def factor_past_8_bits(site: Site) -> bool:
    return _factor(site) >= 2**8


def output_far_finer_than_square(site: Site) -> bool:
    return max(site[0].scale, site[1].scale) ** 2 >= 2**12 * site.output.scale


def input_past_31_bits(site: Site) -> bool:
    return bool(np.any(np.abs(site[0].real) >= (2**31 - 2**16) * site.output.scales.min()))


def table_position_past_31_bits(site: Site) -> bool:
    return bool(np.any(np.abs(site[0].real) * 3 * 4096 >= 2**31 - 2**16))


def exponential_past_float32(site: Site) -> bool:
    """The kernel interpolates between table entries that lie 128 steps apart."""
    return bool(np.any((site[0].steps + 128) * site[0].scale > 88))


def table_segment_steep(site: Site) -> bool:
    """The kernel holds the difference of two table entries, 128 steps apart, in 16 bits.

    The entries are shifted to fit the curve, which can move them apart by as much again.
    """

    def results_at(inputs: Array) -> Array:
        stored = np.minimum(inputs, 2**15 - 1).astype(np.int16)
        moved = replace(site, values={site[0].tensor: stored})
        return np.clip(np.nan_to_num(moved.unclamped_steps(), nan=-(2**15)), -(2**15), 2**15)

    starts = site[0].steps // 128 * 128
    climbs = np.abs(results_at(starts + 128) - results_at(starts))
    return bool(np.any((climbs >= 2**14) & (site[0].steps > starts)))


def empty_with_channel_scales(site: Site) -> bool:
    return site[0].size == 0 and max(site[0].scales.size, site.output.scales.size) > 1


def limit_past_31_bits(site: Site) -> bool:
    limit = 6 if site.name == "RELU6" else 1
    return limit / site.output.scale >= 2**31 - 2**10


def table_entry_past_31_bits(site: Site) -> bool:
    return bool(np.any(np.abs(site.unclamped_steps()) >= 2**31 - 2**10))


def equal_channel_scales(site: Site) -> bool:
    return site[1].scales.size > 1 and np.unique(site[1].scales).size == 1


def output_past_512_times_coarser(site: Site) -> bool:
    return site.output.scale > 512 * site[0].scale
