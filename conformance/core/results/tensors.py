"""The tensors that a report holds, as arrays."""

from pathlib import Path

import numpy as np

from conformance.core.elements import Array, numpy_type, string_array
from conformance.core.protocol.tensors import from_base64
from conformance.core.results.model import ObservedTensor


def observed_array(tensor: ObservedTensor, folder: Path) -> Array:
    """`folder` is the report's. Raises FileNotFoundError where only the hash was kept."""
    if tensor.strings is not None:
        return string_array([from_base64(text) for text in tensor.strings], tensor.shape)
    if tensor.data is not None:
        return np.frombuffer(from_base64(tensor.data), numpy_type(tensor.dtype)).reshape(
            tensor.shape
        )
    if tensor.file is None:
        raise FileNotFoundError("the report has only the hash of this tensor")
    return np.memmap(folder / tensor.file, numpy_type(tensor.dtype), "r", shape=tuple(tensor.shape))
