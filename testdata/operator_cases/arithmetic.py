"""Operators that work element by element."""

from math import inf

from .sketch import Sketch, fed, op

SKETCHES = (
    Sketch(
        "add-fine-output",
        "builtin",
        "ADD in int8 works with an output scale two million times finer than its inputs'",
        "Each pair of operands adds up to 0, which every scale can hold.",
        op(
            "ADD",
            fed([40, -2], "int8", 2),
            fed([-40, 2], "int8", 2),
            gives=fed([0, 0], "int8", 2**-20),
        ),
    ),
    Sketch(
        "logistic-large",
        "xnnpack",
        "LOGISTIC of a huge finite number is 0 or 1",
        "The function lies between 0 and 1, and is within 1e-6 of them beyond 14 either way.",
        op("LOGISTIC", fed([-3e33, -(2.0**100), 2.0**100, 3e33]), gives=[0, 0, 1, 1]),
        within=1e-6,
    ),
    Sketch(
        "sqrt-infinity",
        "xnnpack",
        "SQRT keeps infinity",
        "IEEE 754 defines the square root of positive infinity as itself.",
        op("SQRT", fed([inf, 9]), gives=[inf, 3]),
        within=1e-5,
    ),
)
