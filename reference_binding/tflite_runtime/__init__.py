"""The API of `tflite_runtime`, on this binding. Change only the import:

import reference_binding.tflite_runtime.interpreter as tflite
"""

import reference_binding

# As in the wheel, the package has only this.
__version__ = reference_binding.__version__
