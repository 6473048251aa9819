"""Choosing an image and a window that slides over it."""

import math
from dataclasses import dataclass
from typing import Any

from conformance.fuzz.ops.choices import ELEMENTS, WIDTHS, Chooser
from conformance.fuzz.ops.oracles import Window


@dataclass(frozen=True)
class Sliding:
    image: tuple[int, int, int]
    """Batch, height and width."""
    rows: Window
    columns: Window
    padding: str

    @property
    def filter(self) -> tuple[int, int]:
        return self.rows.size, self.columns.size

    @property
    def positions(self) -> tuple[int, int, int]:
        batch, height, width = self.image
        return batch, self.rows.count(height, self.padding), self.columns.count(width, self.padding)

    @property
    def arguments(self) -> dict[str, Any]:
        """For an oracle."""
        return {"rows": self.rows, "columns": self.columns, "padding": self.padding}

    @property
    def options(self) -> dict[str, int | str]:
        strides = {"stride_h": self.rows.stride, "stride_w": self.columns.stride}
        return {"padding": self.padding, **strides}

    @property
    def dilations(self) -> dict[str, int]:
        return {"dilation_h_factor": self.rows.dilation, "dilation_w_factor": self.columns.dilation}

    def channels(self, choose: Chooser, times: int = 1) -> int:
        """A number of channels that keeps the image small, even if multiplied by `times`."""
        room = 2 * ELEMENTS // (math.prod(self.image) * times)
        return min(choose.one_of(WIDTHS), max(room, 2))


def choose_sliding(choose: Chooser, *, dilated: bool = False) -> Sliding:
    """Kernels have code of their own for 1x1, 3x3 and other square windows, so those are common."""
    padding = choose.one_of(("VALID", "SAME"))
    dilated = dilated and choose.flag(one_in=3)
    rows = _window(choose, dilated)
    columns = _window(choose, dilated) if choose.flag() else rows
    height, width = _length(choose, rows, padding), _length(choose, columns, padding)
    return Sliding((choose.one_of((1, 1, 2, 3)), height, width), rows, columns, padding)


def _window(choose: Chooser, dilated: bool) -> Window:
    size, stride = choose.one_of((1, 1, 2, 2, 3, 3, 4, 5)), choose.one_of((1, 1, 2, 2, 3, 4))
    return Window(size, stride, choose.number(1, 3) if dilated else 1)


def _length(choose: Chooser, window: Window, padding: str) -> int:
    """Room for some strides, and pixels left over. With SAME, the window may not fit at all."""
    shortest = window.span if padding == "VALID" else 1
    strides = choose.one_of((0, 0, 1, 2, 3, 8 // window.stride))
    return shortest + strides * window.stride + choose.number(0, window.stride - 1)
