"""Writes the quantized forms of models: `python quantize.py FOLDER MODEL...`.

It runs in the quantizer's own environment, since that pins its own ai-edge-litert.
"""

import sys
from pathlib import Path

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter
from ai_edge_litert.tools import flatbuffer_utils
from ai_edge_quantizer import quantizer, recipe

FORMS = {
    "dynamic": recipe.dynamic_wi8_afp32,
    "dynamic4": recipe.dynamic_wi4_afp32,
    "int8": recipe.static_wi8_ai8,
    "int16": recipe.static_wi8_ai16,
}


def widen_weights(tree, graph):
    """The quantizer takes weights in float32 only, and spoils a model that has them in float16."""
    for operator in list(graph.operators):
        stored, result = graph.tensors[operator.inputs[0]], graph.tensors[operator.outputs[0]]
        data = tree.buffers[stored.buffer].data
        if stored.type == schema.TensorType.FLOAT16 and data is not None and not stored.sparsity:
            widened = np.frombuffer(bytes(data), np.float16).astype(np.float32)
            result.buffer = len(tree.buffers)
            tree.buffers.append(schema.BufferT(widened.view(np.uint8)))
            graph.operators.remove(operator)


def prepared(model):
    """Calibration needs a signature, and declared shapes that the model can run with."""
    tree = flatbuffer_utils.read_model(str(model))
    graph = tree.subgraphs[0]
    widen_weights(tree, graph)
    # Old converters filled only the first field, and the quantizer reads only the second.
    for code in tree.operatorCodes:
        code.builtinCode = max(code.builtinCode, code.deprecatedBuiltinCode)

    def named(indices):
        return [schema.TensorMapT(name=f"t{index}", tensorIndex=index) for index in indices]

    tree.signatureDefs = tree.signatureDefs or [
        schema.SignatureDefT(named(graph.inputs), named(graph.outputs), signatureKey="main")
    ]
    if model.stem.endswith("melspectrogram"):
        graph.tensors[graph.inputs[0]].shape = [1, 1280]
    return bytes(flatbuffer_utils.convert_object_to_bytearray(tree))


def calibration_data(content):
    interpreter = Interpreter(model_content=content)
    (key,) = interpreter.get_signature_list()
    inputs = interpreter.get_signature_runner(key).get_input_details()
    random = np.random.default_rng(0)

    def draw(details):
        return random.uniform(-1, 1, details["shape"]).astype(details["dtype"])

    return {key: [{name: draw(details) for name, details in inputs.items()} for _ in range(2)]}


def quantize(model, form, target):
    content = prepared(model)
    tool = quantizer.Quantizer(bytearray(content), FORMS[form]())
    ranges = None
    if tool.need_calibration:
        ranges = tool.calibrate(calibration_data(content), num_threads=1)
    tool.quantize(ranges, enable_progress_report=False).export_model(target, overwrite=True)


if __name__ == "__main__":
    folder, *models = map(Path, sys.argv[1:])
    for model in models:
        for form in FORMS:
            try:
                quantize(model, form, folder / f"{model.stem}.{form}.tflite")
            except Exception as error:  # It refuses some models, with errors of many kinds.
                print(f"{model.stem} has no {form} form: {error}", flush=True)
