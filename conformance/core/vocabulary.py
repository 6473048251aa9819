"""The fixed words that specs, the protocol and reports share."""

from typing import Literal, get_args

Level = Literal["core", "safe", "advisory"]
LEVELS: tuple[Level, ...] = get_args(Level)

Outcome = Literal["pass", "fail", "crash", "timeout", "unsupported", "error"]
FailureKind = Literal["wrong value", "wrongly accepted", "wrongly refused", "corruption", "leak"]
"""How a report spells a failed check. Unlike an effect, it says whether the call was a misuse."""

Effect = Literal["wrong values", "wrong shape", "crash", "hang", "refusal"]
"""What went wrong with a run of a model."""

STOPS: dict[Outcome, Effect] = {"crash": "crash", "timeout": "hang", "fail": "refusal"}
"""The effect of a run that did not get to its end."""

Blame = Literal["binding", "runtime", "delegate", "driver"]

ReasonCode = Literal[
    # Of a failure.
    "refused",
    "accepted",
    "poor-message",
    "element-type",
    "size",
    "shape",
    "values",
    "field",
    "missing-output",
    "guards",
    "leak",
    "no-effect",
    "changed-buffer",
    "untrue-info",
    "changed-process",
    # Of a crash and a timeout.
    "exit",
    "panic",
    "no-reply",
    # Of an error.
    "garbage",
    "driver-error",
    "not-run",
    "other-model",
    # Of an unsupported case.
    "no-call",
    "no-route",
    "no-kernels",
    "no-extension",
    "unseen-leak",
    "unseen-effect",
    "lacks-feature",
    "has-feature",
    "runtime-version",
    "runtime-lacks",
    "system",
    "limit",
    "impossible",
]
"""Which check decided a result that is no pass."""

INVARIANTS: tuple[ReasonCode, ...] = ("changed-buffer", "untrue-info", "changed-process")
"""The checks that no spec states."""

RUNTIME_AREAS = ("operators", "probes")
"""The areas of the bundled specs that are about what the runtime computes."""

LimitKind = Literal[
    "element-types",
    "inner-element-types",
    "variable-tensors",
    "no-inputs",
    "empty-tensors",
    "scalars",
    "rank",
    "operators",
]

PreventableMisuse = Literal[
    "second-close",
    "use-after-close",
    "close-during-invoke",
    "stale-handle",
    "changed-model-bytes",
    "released-model",
    "before-allocate",
    "readonly-buffer",
]
"""What a language's types or rules of ownership can keep a program from doing."""

Misuse = Literal[
    PreventableMisuse,
    "changed-model-file",
    "bad-model",
    "out-of-range",
    "bad-shape",
    "byte-order",
    "buffer-layout",
    "wrong-type",
    "wrong-size",
    "wrong-shape",
    "wrong-count",
]

InterpreterState = Literal["opened", "resized", "allocated", "invoked", "closed"]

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

Feature = Literal[
    "implicit-resize",
    "results-are-views",
    "thread-safe-close",
    "typed-results",
    "allocates-at-open",
]

Extension = Literal[
    "thread", "together", "reuse", "relative", "memory", "allocations", "plant", "watch"
]
"""Parts of the protocol that a driver may leave out."""

Side = Literal["input", "output"]
Releasable = Literal["model", "options", "bytes", "interpreter", "delegate", "delegate-list"]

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
