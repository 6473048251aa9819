"""What sets each fault off, beyond its operators and types. A trigger names a function of these."""

import inspect
from collections.abc import Callable

from conformance.numerics.triggers.conditions import (
    forms,
    gpu,
    gpu_chains,
    graphs,
    micro,
    numbers,
    recurrent,
    scales,
    shapes,
)
from conformance.numerics.triggers.site import Site

CONDITIONS: dict[str, Callable[[Site], object]] = {
    name: function
    for module in (forms, graphs, gpu, gpu_chains, micro, numbers, recurrent, scales, shapes)
    for name, function in inspect.getmembers(module, inspect.isfunction)
    if function.__module__ == module.__name__ and not name.startswith("_")
}
