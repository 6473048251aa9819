"""A tensor's metadata, as the wheel gives it."""

from typing import Any

import numpy as np

import reference_binding as binding
from reference_binding._capi import CTensor, read_array
from reference_binding._values import Array

Details = dict[str, Any]

_DENSE = 0


def tensor_details(tensor: binding.Tensor) -> Details:
    quantization = tensor.quantization
    sparsity = tensor._graph.session.use(lambda: _sparsity(tensor._native()), may_nest=True)
    return {
        "name": tensor.name,
        "index": tensor.index,
        "shape": np.array(tensor.shape, np.int32),
        "shape_signature": np.array(tensor.shape_signature, np.int32),
        "dtype": _scalar_type(tensor),
        "quantization": (quantization.scale, quantization.zero_point),
        "quantization_parameters": {
            "scales": np.array(quantization.scales, np.float32),
            "zero_points": np.array(quantization.zero_points, np.int32),
            "quantized_dimension": quantization.axis,
        },
        "sparsity_parameters": sparsity,
    }


def _scalar_type(tensor: binding.Tensor) -> type:
    if tensor.type is binding.TensorType.STRING:
        return np.bytes_
    dtype = tensor.dtype
    return np.object_ if dtype is None else dtype.type


def _sparsity(tensor: CTensor) -> Details:
    if not tensor.sparsity:
        return {}
    sparsity = tensor.sparsity.contents
    blocks = {"block_map": _integers(sparsity.block_map)} if sparsity.block_map else {}
    return {
        "traversal_order": _integers(sparsity.traversal_order),
        **blocks,
        "dim_metadata": [
            {"format": dimension.format, "dense_size": dimension.dense_size}
            if dimension.format == _DENSE
            else {
                "format": dimension.format,
                "array_segments": _integers(dimension.array_segments),
                "array_indices": _integers(dimension.array_indices),
            }
            for dimension in sparsity.dim_metadata[: sparsity.dim_metadata_size]
        ],
    }


def _integers(address: int | None) -> Array:
    return np.array(read_array(address), np.int32)
