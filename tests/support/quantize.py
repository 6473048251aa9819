"""Writes the quantized forms of models: `python quantize.py FOLDER MODEL...`.

It runs in the quantizer's own environment, since that pins its own ai-edge-litert.
"""

import sys
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter
from ai_edge_quantizer import quantizer, recipe

FORMS = {
    "dynamic": recipe.dynamic_wi8_afp32,
    "dynamic4": recipe.dynamic_wi4_afp32,
    "int8": recipe.static_wi8_ai8,
    "int16": recipe.static_wi8_ai16,
}


def calibration_data(content):
    interpreter = Interpreter(model_content=content)
    (key,) = interpreter.get_signature_list()
    inputs = interpreter.get_signature_runner(key).get_input_details()
    random = np.random.default_rng(0)

    def draw(details):
        return random.uniform(-1, 1, details["shape"]).astype(details["dtype"])

    return {key: [{name: draw(details) for name, details in inputs.items()} for _ in range(2)]}


def quantize(model, form, target):
    content = model.read_bytes()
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
