"""How far a recorded output may move before its case fails."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from conformance.elements import Array, type_name
from conformance.models import TensorSummary

# Each is (relative, absolute as a share of the largest value). A sum that cancels keeps the
# rounding error of its terms, which a relative tolerance alone would not allow for.
_DEFAULTS = {
    "float64": (1e-10, 1e-11),
    "complex128": (1e-10, 1e-11),
    "float32": (1e-4, 1e-5),
    "complex64": (1e-4, 1e-5),
    "float16": (4e-3, 1e-3),
    "bfloat16": (3e-2, 8e-3),
}
_CHUNK = 1 << 18


@dataclass(frozen=True)
class Tolerances:
    absolute: float | None = None
    relative: float | None = None
    quantization_steps: int | None = None

    @property
    def chosen(self) -> bool:
        """Whether the user set any."""
        return self != Tolerances()

    def of(self, tensor: TensorSummary, array: Array, step: float | None) -> dict[str, float]:
        """Empty for an exact result. `step` is the scale of a float that was dequantized."""
        steps = 1 if self.quantization_steps is None else self.quantization_steps
        if tensor.quantization and array.dtype.kind in "iu":
            return {"abs": steps}
        if type_name(array.dtype) not in _DEFAULTS:
            return {}
        relative, share = _DEFAULTS[type_name(array.dtype)]
        absolute = share * _largest(array)
        if step:
            # Half a step more keeps the rounding of the scale from deciding a verdict.
            absolute = step * (steps + 0.5)
        return {
            "abs": float(f"{absolute:.3g}") if self.absolute is None else self.absolute,
            "rel": relative if self.relative is None else self.relative,
        }


def is_within(expected: Array, observed: Array, tolerance: Mapping[str, float]) -> bool:
    """As a spec would judge them."""
    if expected.shape != observed.shape:
        return False
    if not tolerance:
        return bool(np.array_equal(expected, observed, equal_nan=expected.dtype.kind in "fcV"))
    wide = np.complex128 if expected.dtype.kind == "c" else np.float64
    relative, absolute = tolerance.get("rel", 0), tolerance["abs"]
    return all(
        np.allclose(got.astype(wide), wanted.astype(wide), relative, absolute, equal_nan=True)
        for wanted, got in zip(pieces(expected), pieces(observed), strict=True)
    )


def pieces(array: Array) -> Iterator[Array]:
    """So that arithmetic in 64 bits on a large tensor needs little memory."""
    flat = array.reshape(-1)
    return (flat[start : start + _CHUNK] for start in range(0, flat.size, _CHUNK))


def _largest(array: Array) -> float:
    sizes = map(np.abs, pieces(array))
    return max((float(piece[np.isfinite(piece)].max(initial=0)) for piece in sizes), default=0.0)
