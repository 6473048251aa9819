"""How far a recorded output may move before its case fails."""

from dataclasses import dataclass

from conformance.core.closeness import Allowance
from conformance.core.elements import Array, type_name
from conformance.core.models import TensorSummary
from conformance.numerics.recording.scales import scales_of

# Each is (relative, absolute as a share of the element's scale).
_DEFAULTS = {
    "float64": (1e-10, 1e-11),
    "complex128": (1e-10, 1e-11),
    "float32": (1e-4, 1e-5),
    "complex64": (1e-4, 1e-5),
    "float16": (4e-3, 1e-3),
    "bfloat16": (3e-2, 8e-3),
}
# Scales this close share one number, which is easier to edit than a file of them.
_ALIKE = 4


@dataclass(frozen=True)
class Tolerances:
    absolute: float | None = None
    relative: float | None = None
    quantization_steps: int | None = None

    @property
    def chosen(self) -> bool:
        """Whether the user set any."""
        return self != Tolerances()

    def of(
        self, tensor: TensorSummary, array: Array, step: float | None, *, in_fp16: bool = False
    ) -> Allowance | None:
        """None for an exact result. `step` is the scale of a float that was dequantized."""
        steps = 1 if self.quantization_steps is None else self.quantization_steps
        if tensor.quantization and array.dtype.kind in "iu":
            return Allowance(steps)
        if type_name(array.dtype) not in _DEFAULTS:
            return None
        relative, share = _DEFAULTS["float16" if in_fp16 else type_name(array.dtype)]
        relative = relative if self.relative is None else self.relative
        if self.absolute is not None:
            return Allowance(self.absolute, relative)
        if step:
            # Half a step more keeps the rounding of the scale from deciding a verdict.
            return Allowance(_rounded(step * (steps + 0.5)), relative)
        scales = scales_of(array)
        least, most = (scales.min(), scales.max()) if scales.size else (0, 0)
        if most <= _ALIKE * least:
            return Allowance(_rounded(share * float(most)), relative)
        return Allowance(_rounded(share * float(least)), relative, share * (scales - least))


def _rounded(size: float) -> float:
    return float(f"{size:.3g}")
