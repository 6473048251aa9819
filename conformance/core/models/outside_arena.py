"""The tensors that a runtime may keep outside its arena, in memory of their own.

A binding that has the runtime write into its own buffers loses them. Releases differ in how much
they work out while preparing, so both kinds err towards too many.
"""

from conformance.core.models.graph import Graph, Operator, Tensor

_UNPACKING = ("DEQUANTIZE", "DENSIFY")
_SIZED_BY_RESULT = ("WHERE", "UNIQUE")
_SIZED_BY_SECOND = (
    *("RESHAPE", "EXPAND_DIMS", "TRANSPOSE", "TILE", "BROADCAST_TO", "ONE_HOT", "SPARSE_TO_DENSE"),
    *("PAD", "PADV2", "MIRROR_PAD", "RESIZE_BILINEAR", "RESIZE_NEAREST_NEIGHBOR", "RFFT2D"),
    *("SUM", "MEAN", "REDUCE_MAX", "REDUCE_MIN", "REDUCE_PROD", "REDUCE_ANY", "REDUCE_ALL"),
    *("ARG_MAX", "ARG_MIN", "TOPK_V2"),
)
_SIZING_OPERANDS: dict[str, tuple[int, ...]] = {
    **dict.fromkeys(("FILL", "SPLIT", "TRANSPOSE_CONV", "CONV_3D_TRANSPOSE"), (0,)),
    **dict.fromkeys(("RANDOM_UNIFORM", "RANDOM_STANDARD_NORMAL"), (0,)),
    **dict.fromkeys((*_SIZED_BY_SECOND, "DILATE", "MULTINOMIAL"), (1,)),
    **dict.fromkeys(("SCATTER_ND", "NON_MAX_SUPPRESSION_V4", "NON_MAX_SUPPRESSION_V5"), (2,)),
    **{f"UNSORTED_SEGMENT_{name}": (1, 2) for name in ("SUM", "PROD", "MAX", "MIN")},
    **dict.fromkeys(("SLICE", "SPLIT_V", "SPACE_TO_BATCH_ND", "BATCH_TO_SPACE_ND"), (1, 2)),
    "SEGMENT_SUM": (0, 1),
    "RANGE": (0, 1, 2),
    "STRIDED_SLICE": (1, 2, 3),
}


def worked_out_early(graph: Graph) -> set[Tensor]:
    """The results that need only shapes and constants, and so may be had while preparing."""
    early = set[Tensor]()
    for operator in graph.operators:
        computed = {t for t in operator.inputs if t and (t.data is None or t.variable)}
        is_folded = operator.inputs and computed <= early and operator.name not in _UNPACKING
        if is_folded or operator.name in ("SHAPE", "RANK"):
            early.update(operator.outputs)
    return early


def sized_late(graph: Graph) -> set[Tensor]:
    """The results that are sized as the model runs. What follows one is prepared only then."""
    late, early = set[Tensor](), worked_out_early(graph)
    for operator in graph.operators:
        if _sizes_late(operator) or (late and early.intersection(operator.outputs)):
            late.update(operator.outputs)
    return late


def _sizes_late(operator: Operator) -> bool:
    positions = _SIZING_OPERANDS.get(operator.name, ())
    sizing = (tensor for at, tensor in enumerate(operator.inputs) if tensor and at in positions)
    return operator.name in _SIZED_BY_RESULT or any(tensor.data is None for tensor in sizing)
