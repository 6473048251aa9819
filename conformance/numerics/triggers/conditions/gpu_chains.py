"""Conditions of the GPU's faults that lie in an operator's place in its graph."""

from conformance.numerics.triggers.site import Site

_POOLS = {"MAX_POOL_2D", "AVERAGE_POOL_2D"}
_TAKE_PADDING_IN = {"ADD", "CONV_2D", "DEPTHWISE_CONV_2D", *_POOLS}
_REDUCTIONS = {"SUM", "MEAN", "REDUCE_MAX", "REDUCE_MIN", "REDUCE_PROD"}
_SUM_CHANNELS = {"FULLY_CONNECTED", "BATCH_MATMUL", "CONV_2D", "TRANSPOSE_CONV", "SUM", "MEAN"}


def _users(site: Site) -> set[str]:
    return {each.name for each in site.graph.operators if site.output.tensor in each.inputs}


def _is_output(site: Site) -> bool:
    return site.output.tensor in site.graph.outputs


def output_that_is_merged(site: Site) -> bool:
    return _is_output(site) and bool(_users(site) & _TAKE_PADDING_IN)


def output_that_is_reduced(site: Site) -> bool:
    return _is_output(site) and bool(_users(site) & _REDUCTIONS)


def constant_with_a_product_that_is_output(site: Site) -> bool:
    return any(each.constant for each in site.inputs) and any(
        site[at].tensor in site.graph.outputs and site.made_by(at, name)
        for at in (0, 1)
        for name in ("FULLY_CONNECTED", "CONV_2D")
    )


def pooled(site: Site) -> bool:
    return bool(_users(site) & _POOLS) and bool(site[1].data.any())


def densified_input(site: Site) -> bool:
    return site.made_by(0, "DENSIFY") and site[0].dtype == "float16"


def all_of_an_output(site: Site) -> bool:
    return site[0].tensor in site.graph.outputs and site[0].shape == site.output.shape


def all_of_a_part_beside_outputs(site: Site) -> bool:
    made = (each.outputs for each in site.graph.operators if site[0].tensor in each.outputs)
    beside = {tensor for outputs in made for tensor in outputs} - {site[0].tensor}
    is_whole = site[0].shape == site.output.shape
    return is_whole and _is_output(site) and not beside.isdisjoint(site.graph.outputs)


def spare_channels_summed(site: Site) -> bool:
    """Channels are held in fours. The spare ones hold zeros, of which these operators make NaN."""
    operand = site.inputs[-1]
    has_no_spare = operand.rank > 1 and operand.shape[-1] % 4 == 0
    if has_no_spare or (operand.constant and operand.size == 1):
        return False
    reached = {site.output.tensor}
    for each in site.graph.operators:
        if not reached.isdisjoint(each.inputs):
            if each.name in _SUM_CHANNELS:
                return True
            reached.update(each.outputs)
    return False


def operands_of_one_producer(site: Site) -> bool:
    operands = {site[0].tensor, site[1].tensor}
    return len(operands) > 1 and any(operands <= set(op.outputs) for op in site.graph.operators)


def operand_twice(site: Site) -> bool:
    computed = [each.tensor for each in site.inputs if not each.constant]
    return len(set(computed)) < len(computed)


def weights_dequantized_from_integers(site: Site) -> bool:
    sources = (
        each.inputs[0]
        for each in site.graph.operators
        if each.name == "DEQUANTIZE" and site[1].tensor in each.outputs
    )
    return any(each and each.quantization and each.data is not None for each in sources)


def past_five_axes(site: Site) -> bool:
    return max(site[0].rank, site.output.rank) > 5


def sized_as_it_runs(site: Site) -> bool:
    if site.name == "RESHAPE":
        return site.has(1) and not site[1].constant
    return -1 in (site[0].tensor.signature or ())


def composite_of_a_language_model(site: Site) -> bool:
    if (name := site.option("name")) == "odml.rms_norm":
        return site.has(1) and site[1].constant
    return name in ("odml.cache_update", "odml.sdpa_transposed")
