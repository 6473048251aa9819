"""Choosing an image and the windows that slide over it."""

import math
from dataclasses import dataclass

from conformance.numerics.evaluator.windows import Window
from conformance.numerics.recipes.tape import ELEMENTS, WIDTHS, Shape, Tape


@dataclass(frozen=True)
class Sliding:
    image: Shape
    """The batch and the spatial axes."""
    windows: list[Window]

    @property
    def filter(self) -> Shape:
        return tuple(window.size for window in self.windows)

    @property
    def positions(self) -> Shape:
        batch, *lengths = self.image
        return batch, *map(Window.count, self.windows, lengths)

    @property
    def options(self) -> dict[str, int | str]:
        strides = {f"stride_{axis}": window.stride for axis, window in self._named()}
        return {"padding": self.windows[0].padding, **strides}

    @property
    def dilations(self) -> dict[str, int]:
        return {f"dilation_{axis}_factor": window.dilation for axis, window in self._named()}

    def channels(self, tape: Tape, times: int = 1) -> int:
        """A number of channels that keeps the image small, even if multiplied by `times`."""
        room = 2 * ELEMENTS // max(1, math.prod(self.image) * times)
        return min(tape.one_of(WIDTHS), max(room, 2))

    def depth(self, tape: Tape, times: int = 1) -> int:
        """As `channels`, but sometimes enough for a very long sum."""
        if tape.shapes != "long":
            return self.channels(tape, times)
        return max(1, min(tape.width(), 20_000 // (math.prod(self.image) * times)))

    def _named(self) -> list[tuple[str, Window]]:
        return list(zip("dhw"[-len(self.windows) :], self.windows, strict=True))


def choose_sliding(tape: Tape, axes: int = 2, *, dilated: bool = False) -> Sliding:
    """Kernels have code of their own for 1x1, 3x3 and other square windows, so those are common."""
    padding = tape.one_of(("VALID", "SAME"))
    dilated = dilated and tape.flag(one_in=3)
    largest = 5 if axes == 2 else 3
    first = _window(tape, padding, largest, dilated)
    square = not tape.flag()
    others = [
        first if square else _window(tape, padding, largest, dilated) for _ in range(axes - 1)
    ]
    windows = [first, *others]
    return Sliding((tape.batch(), *(_length(tape, each) for each in windows)), windows)


def _window(tape: Tape, padding: str, largest: int, dilated: bool) -> Window:
    size, stride = tape.one_of((1, 1, 2, 2, 3, 3, 4, 5)), tape.one_of((1, 1, 2, 2, 3, 4))
    dilation = tape.number(1, 3) if dilated else 1
    return Window(min(size, largest), min(stride, largest - 1), dilation, padding)


def _length(tape: Tape, window: Window) -> int:
    """Room for some strides, and pixels left over. With SAME, the window may not fit at all."""
    shortest = window.span if window.padding == "VALID" else 1
    strides = tape.one_of((0, 0, 1, 2, 3, 8 // window.stride))
    return shortest + strides * window.stride + tape.number(0, window.stride - 1)
