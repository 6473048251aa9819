"""Operators that are wrong only together."""

from .nodes import Node, const, external, fed, ints, op
from .sketch import Sketch

_TRANSPOSED = op(
    "TRANSPOSE", fed([[[1], [0]], [[5], [2]]]), ints([2, 0, 1]), gives=[[[1, 0], [5, 2]]]
)

_WIDENED = op("DEQUANTIZE", const([1.5, -24], "float16"), gives=fed([1.5, -24]))


def square_and_cube(x: float, y: float, shared: bool) -> Node:
    """Of two positive numbers, added up. If not `shared`, the square is not computed in place."""
    given, squares, cubes = fed([x, y]), [x**2, y**2], [x**3, y**3]
    size = op("ABS", given, gives=[x, y]) if shared else given
    square = op("MUL", size, given, gives=squares)
    cube = op("MUL", op("RESHAPE", square, ints([1, 2]), gives=[squares]), given, gives=[cubes])
    return op("ADD", square, cube, gives=[[x**2 + x**3, y**2 + y**3]])


SKETCHES = (
    Sketch(
        "transpose-then-square",
        "xnnpack",
        "BATCH_MATMUL takes one transposed tensor as both its operands",
        "The matrix [[1, 0], [5, 2]] times itself is [[1, 0], [5 + 10, 4]].",
        op("BATCH_MATMUL", _TRANSPOSED, _TRANSPOSED, gives=[[[1, 0], [15, 4]]]),
    ),
    Sketch(
        "dequantized-constant-output",
        "xnnpack",
        "A dequantized constant can be an output as well as an operand",
        "Both numbers are exact in float16, and the sum adds 1 to each.",
        _WIDENED,
        op("ADD", fed([1, 1]), _WIDENED, gives=[2.5, -23]),
    ),
    Sketch(
        "reshape-shared-buffer",
        "builtin",
        "A result keeps its values though its reshaped copy is multiplied",
        "The sums of square and cube are 4 + 8 and 9 + 27.",
        square_and_cube(2, 3, shared=True),
    ),
    Sketch(
        "weights-after-flatbuffer",
        "builtin",
        "A model whose constants are stored after the flatbuffer runs",
        "schema.fbs: a buffer may lie at an offset from the start of the file.",
        op("ADD", fed([1, 2]), external([10, 20]), gives=[11, 22]),
        optional=False,
    ),
)
