"""Conditions of the GPU's faults. Its kernels take a tensor's first axis for the batch."""

import numpy as np

from conformance.numerics.triggers.site import Site, Slot

_EXACT_IN_FLOAT32 = 2**24
_DECIMALS = 6
_WORK_GROUP = 256
_POOL_FLOOR = -10_000
_SLICE = 4
"""The elements of the last axis are held in groups of so many."""


def _constants(site: Site) -> list[Slot]:
    """The GPU dequantizes constants as it loads them."""
    dequantized = {
        tensor
        for each in site.graph.operators
        if each.name == "DEQUANTIZE" and each.inputs[0] and each.inputs[0].data is not None
        for tensor in each.outputs
    }
    return [each for each in site.inputs if each.constant or each.tensor in dequantized]


def _is_computed(site: Site, position: int) -> bool:
    return site.has(position) and site[position] not in _constants(site)


def constant_along_first_axis(site: Site) -> bool:
    rank = site.output.rank
    return rank > 0 and any(c.rank == rank and c.shape[0] > 1 for c in _constants(site))


def computed_operand_of_lower_rank(site: Site) -> bool:
    computed = (site[at] for at in (0, 1) if _is_computed(site, at) and not site[at].quantized)
    return any(0 < each.rank < site.output.rank and each.shape[0] > 1 for each in computed)


def constant_past_24_bits(site: Site) -> bool:
    scalars = (each.data for each in site.inputs if each.constant and each.size == 1)
    return any(abs(int(each.item())) > _EXACT_IN_FLOAT32 for each in scalars)


def constant_of_several_elements(site: Site) -> bool:
    return any(each.constant and each.size > 1 for each in site.inputs)


def unquantized_constant(site: Site) -> bool:
    return any(each.constant and not each.quantized for each in site.inputs)


def base_not_positive(site: Site) -> bool:
    is_spelt_out = site[1].constant and site[1].size == 1 and site[1].real.item() in (2, 3)
    return not is_spelt_out and bool((site[0].real <= 0).any())


def slope_outside_0_to_1(site: Site) -> bool:
    return not 0 <= site.option("alpha") <= 1


def operand_not_finite(site: Site) -> bool:
    floats = (each for each in site.inputs if each.dtype.startswith("float"))
    return any(not np.isfinite(each.data).all() for each in floats)


def empty_operand_or_result(site: Site) -> bool:
    ends = (*site.inputs[:2], *(Slot(each, site.values) for each in site.operator.outputs))
    return any(not each.size and not (each.constant and each.dtype == "int32") for each in ends)


def in_16_bit_floats(site: Site) -> bool:
    if site.name == "DENSIFY" or (site.has(0) and site.made_by(0, "DENSIFY")):
        return False
    ends = *site.inputs, site.output
    return any(each.dtype in ("float16", "bfloat16") and not each.constant for each in ends)


def resized_with_others(site: Site) -> bool:
    """No graph says what the GPU will decline of it."""
    return len(site.graph.operators) > 1 and any(
        each.shape != tuple(each.tensor.shape) for each in site.inputs
    )


def one_axis(site: Site) -> bool:
    return site[0].rank == 1


def exclusive_or_reversed(site: Site) -> bool:
    return bool(site.option("exclusive") or site.option("reverse"))


def bool_input(site: Site) -> bool:
    return site[0].dtype == "bool"


def short_rows(site: Site) -> bool:
    return site[0].shape[-1] < _SLICE


def rows_with_a_rest(site: Site) -> bool:
    return site[0].shape[-1] % _SLICE != 0


def reversed_rows_with_a_rest(site: Site) -> bool:
    is_reversed = site[0].rank > 1 and (site[1].data % site[0].rank == site[0].rank - 1).any()
    return bool(is_reversed) and rows_with_a_rest(site)


def computed_bias(site: Site) -> bool:
    """Only float16 is dequantized in time."""
    sources = (
        each.inputs[0]
        for each in site.graph.operators
        if site.has(2) and site[2].tensor in each.outputs
    )
    is_quantized = any(each and each.quantization for each in sources)
    return (_is_computed(site, 2) or is_quantized) and not _is_computed(site, 1)


def groups_without_plain_weights(site: Site) -> bool:
    is_grouped = site[0].shape[-1] != site[1].shape[-1]
    is_dynamic_range = site[1].quantized and not site[0].quantized
    return is_grouped and (_is_computed(site, 1) or is_dynamic_range)


def _is_multiplied(site: Site) -> bool:
    return site[1].shape[-1] > site[0].shape[-1]


def multiplier_of_one_pixel(site: Site) -> bool:
    return _is_multiplied(site) and site[1].shape[1:3] == (1, 1) and site[0].shape[-1] > 1


def multiplier_with_computed_weights(site: Site) -> bool:
    return _is_multiplied(site) and _is_computed(site, 1)


def same_padding_otherwise(site: Site) -> bool:
    """The GPU works out the margin as for a convolution, whatever the shape of the output."""
    if site.operator.custom:
        padding, *strides = np.frombuffer(site.operator.custom_options, "<i4", 3).tolist()
        is_same, strides, x = padding == 1, strides[::-1], site[0]
    else:
        is_same, x = site.option("padding") == "SAME", site[2]
        strides = [site.option("stride_h"), site.option("stride_w")]
    axes = zip(site[1].shape[1:3], x.shape[1:3], site.output.shape[1:3], strides, strict=True)
    return is_same and any(
        max(0, taps - (given - 1) % stride - 1) // 2
        != max(0, (given - 1) * stride + taps - made) // 2
        for taps, given, made, stride in axes
    )


def input_to_be_flattened(site: Site) -> bool:
    return site[0].rank == 1 or site[0].shape[-1] != site[1].shape[-1]


def three_axes(site: Site) -> bool:
    return site[0].rank == 3


def batch_padded(site: Site) -> bool:
    return site[0].rank == 4 and bool(site[1].data[0].any())


def int32_input(site: Site) -> bool:
    return site[0].dtype == "int32"


def strided_quantized_pixel(site: Site) -> bool:
    is_strided = max(site.option("stride_h"), site.option("stride_w")) > 1
    return is_strided and site[1].shape[1:3] == (1, 1) and site[1].quantized


def one_operand(site: Site) -> bool:
    return len(site.inputs) == 1


def negative_axis(site: Site) -> bool:
    return bool((site[1].data < 0).any())


def with_batch_dims(site: Site) -> bool:
    return bool(site.option("batch_dims"))


def start_outside(site: Site) -> bool:
    starts, room = site[2].data, np.subtract(site[0].shape, site[1].shape)
    return bool(((starts < 0) | (starts > room)).any())


def table_with_one_scale(site: Site) -> bool:
    return site[1].quantized and site[1].scales.size == 1


def table_of_more_axes(site: Site) -> bool:
    return site[1].rank > 2


def quantized_output(site: Site) -> bool:
    return site.output.quantized


def computed_on_or_off(site: Site) -> bool:
    return _is_computed(site, 2) or _is_computed(site, 3)


def quantized_operand_of_lower_rank(site: Site) -> bool:
    computed = (site[at] for at in (0, 1) if _is_computed(site, at))
    return any(each.quantized and each.rank < site.output.rank for each in computed)


def bool_operand_of_lower_rank(site: Site) -> bool:
    return any(each.dtype == "bool" and each.rank < site.output.rank for each in site.inputs)


def quantized_weights_on_several_axes(site: Site) -> bool:
    is_quantized = site[1].quantized or site[1].tensor.details is not None
    return is_quantized and site[0].rank > 2 and not site.option("keep_num_dims")


def bias_with_computed_weights(site: Site) -> bool:
    return site.has(2) and _is_computed(site, 1)


def computed_weights_with_scales(site: Site) -> bool:
    return _is_computed(site, 1) and site[1].scales.size > 1


def table_in_blocks_or_computed(site: Site) -> bool:
    return site[1].tensor.details is not None or (site[1].quantized and not site[1].constant)


def negative_row_with_a_rest(site: Site) -> bool:
    is_last = site[1].data.item() % site[0].rank == site[0].rank - 1
    return is_last and rows_with_a_rest(site) and bool((site[0].real.max(-1) < 0).any())


def tie_in_a_long_row(site: Site) -> bool:
    return site[0].shape[site[1].data.item()] > _WORK_GROUP and _largest_is_tied(site)


def tie_of_quantized_numbers(site: Site) -> bool:
    return site[0].quantized and _largest_is_tied(site)


def _largest_is_tied(site: Site) -> bool:
    x, axis = site[0].data, site[1].data.item()
    return bool(x.size and ((x == x.max(axis, keepdims=True)).sum(axis) > 1).any())


def first_of_fewer_than_four_axes(site: Site) -> bool:
    return site[0].rank < 4 and site[1].data.item() % site[0].rank == 0


def value_of_many_decimals(site: Site) -> bool:
    value = site[2].data.item()
    return site[2].constant and bool(np.float32(round(value, _DECIMALS)) != value)


def equal_quantized_operands(site: Site) -> bool:
    return site[0].quantized and bool(np.isclose(site[0].real, site[1].real, 1e-5, 0).any())


def start_on_another_axis(site: Site) -> bool:
    return three_axes(site) or (0 < site[0].rank < 3 and bool(site[2].data[0] > 0))


def short_condition_for_one_batch(site: Site) -> bool:
    return _has_short_condition(site) and site.output.shape[0] == 1


def short_condition_for_several_batches(site: Site) -> bool:
    return _has_short_condition(site) and site.output.shape[0] > 1


def _has_short_condition(site: Site) -> bool:
    return 0 < site[0].rank < site.output.rank and site[0].shape[0] > 1


def input_below_the_floor(site: Site) -> bool:
    return bool((site[0].real < _POOL_FLOOR).any())


def along_a_single_batch(site: Site) -> bool:
    return site[0].rank == 4 and site[0].shape[0] == 1 and site[1].data.item() == 0
