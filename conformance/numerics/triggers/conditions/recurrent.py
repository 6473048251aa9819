"""Conditions on recurrent operators, whose operands are known by their positions."""

from conformance.numerics.triggers.site import Site

_RNN_AUXILIARY, _RNN_AUXILIARY_WEIGHTS = 9, 10
_FORGET_PEEPHOLE, _PROJECTION = 10, 16


def batch_major_with_backward_input(site: Site) -> bool:
    for_backward_cell = site.has(_RNN_AUXILIARY) and not site.has(_RNN_AUXILIARY_WEIGHTS)
    return for_backward_cell and not site.option("time_major")


def time_major_with_int8_weights(site: Site) -> bool:
    return site[1].quantized and bool(site.option("time_major"))


def merged_batches(site: Site) -> bool:
    return site.option("merge_outputs") and not site.option("time_major") and site[0].shape[0] > 1


def projection_wider_than_cell(site: Site) -> bool:
    return site.has(_PROJECTION) and site[_PROJECTION].shape[0] > site[_PROJECTION].shape[1]


def peephole_with_projection(site: Site) -> bool:
    if not (site.has(_FORGET_PEEPHOLE) and site.has(_PROJECTION)):
        return False
    outputs, cells = site[_PROJECTION].shape
    return outputs != cells
