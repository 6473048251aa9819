"""Where and in which precision a backend computes, as a run shows it."""

import numpy as np

from conformance.backends.scratch import scratch_folder
from conformance.core.elements import Array
from conformance.core.engine.computed import Computed
from conformance.core.engine.connection import Connection
from conformance.core.models import Graph, build_model
from conformance.core.results.model import Device
from conformance.core.run_options import PrecisionName, RunOptions
from conformance.core.spec import CaseBuilder
from conformance.core.spec.model_trial import ModelTrial

NO_DEVICE = (
    "The GPU kernels need a Vulkan, Metal or Direct3D 12 device. For one in software on Linux, run "
    "`micromamba create -p DIR -c conda-forge mesa-lavapipe libvulkan-loader`, and set "
    "LD_LIBRARY_PATH=DIR/lib and VK_DRIVER_FILES=DIR/share/vulkan/icd.d/lvp_icd.x86_64.json."
)
FP16_FOR_FP32 = "it was asked for fp32, and computes in fp16"

TELLING = np.array([[1, 2, 4, 8]], np.float32) * np.float32(1 + 2**-12)
"""In fp16 these are powers of two."""


def doubling_graph(*, allows_fp16: bool = False) -> Graph:
    graph = Graph(allows_fp16=allows_fp16)
    given = graph.input("x", "float32", TELLING.shape)
    graph.add("ADD", [given, given], [graph.output("doubled", "float32", TELLING.shape)])
    return graph


def doubled(backend: Connection, options: RunOptions, *, allows_fp16: bool = False) -> Computed:
    graph, builder = doubling_graph(allows_fp16=allows_fp16), CaseBuilder()
    with scratch_folder() as folder:
        (file := folder / "doubling.tflite").write_bytes(build_model(graph))
        ModelTrial(builder, file, graph.inputs, options).invoke([TELLING])
        builder.read(0, "float32", TELLING.shape)
        return backend.compute(builder.case("device"))


def device_of(doubling: Computed) -> Device:
    adapter = doubling.gpu.adapter if doubling.gpu else None
    return Device(adapter=adapter, precision=_precision(*doubling.arrays) if doubling.ok else None)


def _precision(result: Array) -> PrecisionName | None:
    if np.array_equal(result, 2 * TELLING):
        return "fp32"
    return "fp16" if np.array_equal(result, 2 * TELLING.astype(np.float16)) else None
