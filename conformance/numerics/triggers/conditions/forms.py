"""Conditions on blockwise weights, on NaN, and on the options of custom operators."""

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.custom_options import flex_map
from conformance.numerics.triggers.site import Site


def _scales_of_plain_blocks(site: Site) -> list[Array]:
    """Those with a `block_shape` have kernels of their own."""
    tables = (each.tensor.details for each in site.inputs if each.tensor.details)
    plain = (each for each in tables if not each.fields.get("block_shape"))
    return [
        np.asarray(t.tensors["scales"].data, np.float64) for t in plain if "scales" in t.tensors
    ]


def blockwise_weights(site: Site) -> bool:
    return bool(_scales_of_plain_blocks(site))


def blockwise_with_activation_or_few_channels(site: Site) -> bool:
    is_clamped = site.option("fused_activation_function") != "NONE"
    return blockwise_weights(site) and (is_clamped or site[1].shape[0] < 4)


def blockwise_int8_weights(site: Site) -> bool:
    return blockwise_weights(site) and site[1].dtype == "int8"


def weight_scale_of_zero(site: Site) -> bool:
    return any((scales == 0).any() for scales in (site[1].scales, *_scales_of_plain_blocks(site)))


def nan_operand(site: Site) -> bool:
    given = (each.data for each in site.inputs if not each.tensor.variable)
    return any(bool((data != data).any()) for data in given)


def nan_in_an_extreme(site: Site) -> bool:
    """StableHLO's operators name their function in a subgraph."""
    bodies = (each for at in site.operator.subgraphs for each in site.subgraphs[at].operators)
    is_extreme = not site.operator.subgraphs or any(each.name.endswith("IMUM") for each in bodies)
    return is_extreme and nan_operand(site)


def nan_before_a_limit(site: Site) -> bool:
    has_nan = nan_bias_of_integer_weights if site.name == "FULLY_CONNECTED" else nan_operand
    clips = site.name.endswith("LSTM") and (site.option("cell_clip") or site.option("proj_clip"))
    rectifies = site.option("fused_activation_function").startswith("RELU")
    return bool(clips or rectifies) and has_nan(site)


def nan_bias_of_integer_weights(site: Site) -> bool:
    at = 3 if site.name == "TRANSPOSE_CONV" else 2
    return "int" in site[1].dtype and site.has(at) and bool(np.isnan(site[at].data).any())


def nan_in_the_result(site: Site) -> bool:
    return bool(np.isnan(site.unclamped_steps()).any())


def regular_suppression_of_three_classes(site: Site) -> bool:
    options = flex_map(site.operator.custom_options) or {}
    return bool(options.get("use_regular_nms")) and options.get("num_classes", 0) > 2


def more_detections_than_for_each_class(site: Site) -> bool:
    options = flex_map(site.operator.custom_options) or {}
    is_more = options.get("max_detections", 0) > options.get("detections_per_class", 100)
    return regular_suppression_of_three_classes(site) and bool(is_more)


def box_of_no_area(site: Site) -> bool:
    corners = site[0].data
    return bool(((corners[:, :2] - corners[:, 2:]).prod(-1) == 0).any())


def rotation_past_three_axes(site: Site) -> bool:
    return site[0].rank > 3


def branch_returns_a_constant(site: Site) -> bool:
    for branch in (site.subgraphs[index] for index in site.operator.subgraphs):
        pairs = zip(branch.inputs, site.inputs[1:], strict=False)
        passed = {tensor for tensor, operand in pairs if operand.constant}
        if any(tensor in passed or tensor.data is not None for tensor in branch.outputs):
            return True
    return False
