"""Conditions on what Micro's kernels accept, and then do not heed."""

from conformance.numerics.evaluator.custom_options import flex_map
from conformance.numerics.triggers.site import Site


def fused_activation(site: Site) -> bool:
    return bool(site.option("fused_activation_function") != "NONE")


def activation_other_than_tanh(site: Site) -> bool:
    return bool(site.option("fused_activation_function") != "TANH")


def output_quantized_otherwise(site: Site) -> bool:
    return (site[0].scale, site[0].zero_point) != (site.output.scale, site.output.zero_point)


def input_per_channel(site: Site) -> bool:
    return site[0].scales.size > 1


def padding_unlike_stored_zero(site: Site) -> bool:
    return site.output.zero_point != 0 and site.output.size > site[0].size


def int8_weights(site: Site) -> bool:
    return site[2].dtype == "int8"


def no_fourth_input(site: Site) -> bool:
    return not site.has(3)


def more_than_four_axes(site: Site) -> bool:
    return site.output.rank > 4


def more_than_five_axes(site: Site) -> bool:
    return site.output.rank > 5


def several_classes_for_each_box(site: Site) -> bool:
    options = flex_map(site.operator.custom_options) or {}
    return bool(
        options.get("max_classes_per_detection", 0) > 1 and not options.get("use_regular_nms")
    )


def blocks_of_any_shape(site: Site) -> bool:
    return any(
        each.tensor.details and "scales" in each.tensor.details.tensors for each in site.inputs
    )


def string_input(site: Site) -> bool:
    return site[0].dtype == "string"


def squares_past_31_bits(site: Site) -> bool:
    return bool(((site[0].steps ** 2).sum(axis=-1) >= 2**31).any())


def zero_in_coarse_steps(site: Site) -> bool:
    """The kernel saturates all beyond a radius, which is then less than one step."""
    return site[0].scale >= 8 and not site[0].steps.all()
