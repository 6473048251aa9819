"""The fixed words that specs, the protocol and reports share."""

from typing import Literal, get_args

Level = Literal["core", "safe", "advisory"]
LEVELS: tuple[Level, ...] = get_args(Level)

Outcome = Literal["pass", "fail", "crash", "timeout", "unsupported", "error"]
FailureKind = Literal["wrong value", "wrongly accepted", "wrongly refused", "corruption", "leak"]

Route = Literal[
    "array",
    "nested",
    "bytes",
    "view",
    "byte-buffer",
    "direct-byte-buffer",
    "typed-buffer",
    "direct-typed-buffer",
]
ROUTES: tuple[Route, ...] = get_args(Route)

RouteGroup = Literal["all", "first", "typed", "raw", "copying", "buffers"]
ROUTE_GROUPS: dict[str, tuple[Route, ...]] = {
    "all": ROUTES,
    "typed": ("array", "nested", "typed-buffer", "direct-typed-buffer"),
    "raw": ("bytes", "byte-buffer", "direct-byte-buffer"),
    "copying": tuple(route for route in ROUTES if route != "view"),
    "buffers": ("byte-buffer", "direct-byte-buffer", "typed-buffer", "direct-typed-buffer"),
}

Layout = Literal[
    "fortran",
    "strided",
    "reversed",
    "big-endian",
    "unaligned",
    "readonly",
    "ragged",
    "window",
    "unrewound",
]

Feature = Literal["implicit-resize", "results-are-views", "thread-safe-close"]

Side = Literal["input", "output"]
Releasable = Literal["model", "options", "bytes", "interpreter"]

InfoField = Literal[
    "name",
    "index",
    "dtype",
    "shape",
    "shape_signature",
    "nbytes",
    "scale",
    "zero_point",
    "scales",
    "zero_points",
    "axis",
]

# How some messages of a result start. Reports are grouped and compared by them, stored ones too.
POOR_MESSAGE = "the message does not mention"
RULED_OUT_BY_FEATURE = "the binding declares"
OTHER_ELEMENT_TYPE = "the element type differs"
