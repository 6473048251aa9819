"""The declarations of the C API: its structures and function prototypes."""

from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_float,
    c_int,
    c_int32,
    c_size_t,
    c_uint64,
    c_void_p,
    sizeof,
)
from typing import Any

# TfLiteAllocationType
READ_ONLY = 1
DYNAMIC = 4

AFFINE_QUANTIZATION = 1
NO_BUFFER_HANDLE = -1

# The last argument is a va_list, which every supported ABI passes as one pointer.
ErrorCallback = CFUNCTYPE(None, c_void_p, c_void_p, c_void_p)


class CAffineQuantization(Structure):
    _fields_ = (("scale", c_void_p), ("zero_point", c_void_p), ("quantized_dimension", c_int32))


class CQuantization(Structure):
    _fields_ = (("type", c_int), ("params", POINTER(CAffineQuantization)))


class CDimensionMetadata(Structure):
    _fields_ = (
        ("format", c_int),
        ("dense_size", c_int),
        ("array_segments", c_void_p),
        ("array_indices", c_void_p),
    )


class CSparsity(Structure):
    _fields_ = (
        ("traversal_order", c_void_p),
        ("block_map", c_void_p),
        ("dim_metadata", POINTER(CDimensionMetadata)),
        ("dim_metadata_size", c_int),
    )


class CTensor(Structure):
    """TfLiteTensor, as in common.h.

    Only recent libraries have functions for `allocation_type` and the fields after `name`, and
    no write is safe without the first. `Session` checks this layout against the library.
    """

    _fields_ = (
        ("type", c_int),
        ("data", c_void_p),
        ("dims", c_void_p),
        ("scale", c_float),
        ("zero_point", c_int32),
        ("allocation_type", c_int),
        ("bytes", c_size_t),
        ("allocation", c_void_p),
        ("name", c_char_p),
        ("delegate", c_void_p),
        ("buffer_handle", c_int),
        ("data_is_stale", c_bool),
        ("is_variable", c_bool),
        ("quantization", CQuantization),
        ("sparsity", POINTER(CSparsity)),
        ("dims_signature", c_void_p),
    )


class CXnnpackOptions(Structure):
    """The real structure grows with each release, so leave it room and set only its first field."""

    _fields_ = (("num_threads", c_int32), ("rest", c_uint64 * 127))


def read_array(address: int | None, element: Any = c_int) -> tuple[Any, ...]:
    """The elements of a TfLiteIntArray or TfLiteFloatArray; none for NULL."""
    if not address:
        return ()
    count = c_int.from_address(address).value
    return tuple((element * count).from_address(address + sizeof(c_int))[:])


_TENSOR = POINTER(CTensor)
_DIMS = (POINTER(c_int), c_int32)

# Each prototype is the result type, then the argument types.
REQUIRED: dict[str, tuple[Any, ...]] = {
    "TfLiteVersion": (c_char_p,),
    "TfLiteModelCreate": (c_void_p, c_void_p, c_size_t),
    "TfLiteModelDelete": (None, c_void_p),
    "TfLiteInterpreterOptionsCreate": (c_void_p,),
    "TfLiteInterpreterOptionsDelete": (None, c_void_p),
    "TfLiteInterpreterOptionsSetNumThreads": (None, c_void_p, c_int32),
    "TfLiteInterpreterOptionsSetErrorReporter": (None, c_void_p, ErrorCallback, c_void_p),
    "TfLiteInterpreterCreate": (c_void_p, c_void_p, c_void_p),
    "TfLiteInterpreterDelete": (None, c_void_p),
    "TfLiteInterpreterGetInputTensor": (_TENSOR, c_void_p, c_int32),
    "TfLiteInterpreterGetOutputTensor": (_TENSOR, c_void_p, c_int32),
    "TfLiteInterpreterResizeInputTensor": (c_int, c_void_p, c_int32, *_DIMS),
    "TfLiteInterpreterAllocateTensors": (c_int, c_void_p),
    "TfLiteInterpreterInvoke": (c_int, c_void_p),
    "TfLiteTensorByteSize": (c_size_t, _TENSOR),
    "TfLiteTensorData": (c_void_p, _TENSOR),
}

OPTIONAL: dict[str, tuple[Any, ...]] = {
    "TfLiteSchemaVersion": (c_int,),
    "TfLiteModelCreateWithErrorReporter": (c_void_p, c_void_p, c_size_t, ErrorCallback, c_void_p),
    "TfLiteInterpreterOptionsAddDelegate": (None, c_void_p, c_void_p),
    "TfLiteInterpreterOptionsSetUseNNAPI": (None, c_void_p, c_bool),
    "TfLiteInterpreterOptionsEnableCancellation": (c_int, c_void_p, c_bool),
    "TfLiteInterpreterCancel": (c_int, c_void_p),
    "TfLiteInterpreterGetTensor": (_TENSOR, c_void_p, c_int),
    "TfLiteInterpreterModifyGraphWithDelegate": (c_int, c_void_p, c_void_p),
    "TfLiteInterpreterResetVariableTensors": (c_int, c_void_p),
    "TfLiteInterpreterGetSignatureRunner": (c_void_p, c_void_p, c_char_p),
    "TfLiteSignatureRunnerDelete": (None, c_void_p),
    "TfLiteSignatureRunnerGetInputTensor": (_TENSOR, c_void_p, c_char_p),
    "TfLiteSignatureRunnerGetOutputTensor": (_TENSOR, c_void_p, c_char_p),
    "TfLiteSignatureRunnerResizeInputTensor": (c_int, c_void_p, c_char_p, *_DIMS),
    "TfLiteSignatureRunnerAllocateTensors": (c_int, c_void_p),
    "TfLiteSignatureRunnerInvoke": (c_int, c_void_p),
    # Older libraries return nothing here, so the caller looks at the tensor instead.
    "TfLiteTensorRealloc": (None, c_size_t, _TENSOR),
    "TfLiteXNNPackDelegateOptionsDefault": (CXnnpackOptions,),
    "TfLiteXNNPackDelegateCreate": (c_void_p, POINTER(CXnnpackOptions)),
    "TfLiteXNNPackDelegateDelete": (None, c_void_p),
}
