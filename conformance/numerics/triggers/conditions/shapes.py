"""Conditions on an operator's shapes, options and missing operands."""

from conformance.numerics.triggers.site import Site


def stride_skips_edge(site: Site) -> bool:
    if site.option("padding") != "SAME":
        return False
    for axis, side in ((1, "h"), (2, "w")):
        stride, dilation = site.option(f"stride_{side}"), site.option(f"dilation_{side}_factor")
        span = (site[1].shape[axis] - 1) * dilation + 1
        if (site[0].shape[axis] - 1) % stride >= span:
            return True
    return False


def output_below_stride(site: Site) -> bool:
    _, height, width, _ = site[0].data
    return bool(height < site.option("stride_h") or width < site.option("stride_w"))


def adjoint_with_shared_right(site: Site) -> bool:
    batches = site[1].shape[:-2]
    return bool(site.option("adj_x")) and site[0].rank > 2 and batches[-1:] in ((), (1,))


def single_slope(site: Site) -> bool:
    return site[1].size == 1 and site[0].shape[-1:] != (1,)


def constant_adds_rank(site: Site) -> bool:
    pairs = ((site[0], site[1]), (site[1], site[0]))
    return any(one.constant and one.size == 1 and one.rank > other.rank for one, other in pairs)


def constant_adds_rank_with_activation(site: Site) -> bool:
    return site.option("fused_activation_function") != "NONE" and constant_adds_rank(site)


def broadcast_over_five_axes(site: Site) -> bool:
    return site[0].shape != site[1].shape and max(site[0].rank, site[1].rank) >= 5


def five_axes(site: Site) -> bool:
    return site[1].size >= 5


def axis_twice(site: Site) -> bool:
    return len({int(axis) % max(site[0].rank, 1) for axis in site[1].data.flat}) < site[1].size


def no_axes(site: Site) -> bool:
    return site[1].size == 0


def no_bias(site: Site) -> bool:
    return not site.has(2)


def empty_with_int8_right(site: Site) -> bool:
    return site[1].dtype == "int8" and empty_input(site)


def computed_int8_right(site: Site) -> bool:
    return site[1].dtype == "int8" and not site[1].constant


def empty_input(site: Site) -> bool:
    return any(each.size == 0 for each in site.inputs)


def rounded_ratio_overruns(site: Site) -> bool:
    for length, stretched in zip(site[0].shape[1:3], site[1].data.tolist(), strict=True):
        corners = int(site.option("align_corners") and stretched > 1)
        ratio = (1024 * (length - corners) + (stretched - corners) // 2) // (stretched - corners)
        centring = ratio // 2 - 512 if site.option("half_pixel_centers") else 0
        if (stretched - 1) * ratio + centring >= 1024 * length:
            return True
    return False


def more_than_six_axes(site: Site) -> bool:
    outputs = (len(tensor.shape) for tensor in site.operator.outputs)
    return max([*outputs, *(each.rank for each in site.inputs)], default=0) > 6


def ellipsis_of_no_axes(site: Site) -> bool:
    ellipsis, indices = site.option("ellipsis_mask"), site[1].size
    new_axes = (site.option("new_axis_mask") & ~ellipsis).bit_count()
    return bool(ellipsis) and indices - new_axes - 1 == site[0].rank


def end_of_zero(site: Site) -> bool:
    open_ended = site.option("end_mask")
    return any(end == 0 and not open_ended >> at & 1 for at, end in enumerate(site[2].data.flat))


def body_moves_an_input(site: Site) -> bool:
    if not site.subgraphs:
        return False
    body = site.subgraphs[site.option("body_subgraph_index")]
    pairs = zip(body.inputs, body.outputs, strict=False)
    return any(after is not before and after in body.inputs for before, after in pairs)


def int8_right_and_two_batch_axes(site: Site) -> bool:
    longer = (sum(length > 1 for length in each.shape[:-2]) for each in site.inputs)
    # The sums of the weights' rows leave out the first of three batch axes.
    first_of_three = site[1].rank == 5 and site[1].shape[0] > 1
    unsummed = first_of_three and bool(site.option("asymmetric_quantize_inputs"))
    return site[1].dtype == "int8" and (max(longer) > 1 or unsummed)


def several_axes(site: Site) -> bool:
    return site[1].size > 1


def int4_weights(site: Site) -> bool:
    return site[1].dtype == "int4"


def per_channel_and_no_matrix(site: Site) -> bool:
    return site[1].scales.size > 1 and site.output.rank != 2


def broadcast_over_six_axes(site: Site) -> bool:
    fewest = 7 if site.name == "ADD" else 6
    return site[0].shape != site[1].shape and max(site[0].rank, site[1].rank) >= fewest


def broadcast_over_nine_axes(site: Site) -> bool:
    return site[0].shape != site[1].shape and max(site[0].rank, site[1].rank) >= 9


def dilated_with_depth_unlike_channels(site: Site) -> bool:
    dilated = any(site.option(f"dilation_{side}_factor") > 1 for side in "dhw")
    return dilated and site[0].shape[1] != site[0].shape[4]


def depth_padded_unlike_height(site: Site) -> bool:
    def padding(axis: int, side: str) -> int:
        last_start = (site[2].shape[axis] - 1) * site.option(f"stride_{side}")
        return int(max(last_start + site[1].shape[axis - 1] - site.output.shape[axis], 0) // 2)

    return padding(1, "d") != padding(2, "h")


def filter_as_large_as_image(site: Site) -> bool:
    """So that SAME padding adds nothing before the image, and something after it."""
    lengths = site[1].shape[1:3]
    return site.option("padding") == "SAME" and site[0].shape[1:3] == lengths and max(lengths) == 2


def select_over_six_axes(site: Site) -> bool:
    return len({each.shape for each in site.inputs}) > 1 and site.output.rank >= 6


def empty_output(site: Site) -> bool:
    return site.output.size == 0


def empty_beyond_two_axes(site: Site) -> bool:
    return any(each.rank > 2 and each.size == 0 for each in site.inputs)


def six_axes_or_negative_fifth(site: Site) -> bool:
    return site[1].size > 5 or any(axis < 0 for axis in site[1].data.flat[4:])


def external_constant(site: Site) -> bool:
    return any(each.tensor.external for each in site.inputs)
