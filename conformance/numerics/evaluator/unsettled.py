"""Every reason for which an element may hold anything. The docs' list is made from this one."""

from enum import Enum


class Unsettled(Enum):
    """Each is the cause, as a report gives it, and the operators that it can arise in."""

    OVERFLOW = (
        "the data holds an infinity, or may overflow on the way to the result",
        "Sums and products, whose order is free; normalizations, GELU, HARD_SWISH and recurrent "
        "cells; any result that may not fit in 16 bits of float.",
    )
    NAN_AS_INTEGER = (
        "the data holds NaN or an infinity, for which no integer stands",
        "QUANTIZE, and kernels with integer weights that round their input. TensorFlow's give a "
        "number too.",
    )
    TIMES_ZERO = (
        "the data holds NaN or an infinity, which a kernel may multiply by zero or pass over",
        "The weights of a convolution, beside its padding; PRELU's slope; the neighbours in "
        "RESIZE_BILINEAR and LOCAL_RESPONSE_NORMALIZATION.",
    )
    NAN_IN_ORDER = (
        "the data holds NaN, which a kernel may pass over or pass on",
        "Only what follows MAX_POOL_2D, ARG_MAX or ARG_MIN, if their own result is not seen.",
    )
    INTEGER_OVERFLOW = (
        "the data makes an integer overflow",
        "Arithmetic, and CAST, also of NaN; a shift past the type's width; a quantized sum of "
        "products past 2³¹, unless the input is int16 and the bias is int64 or absent.",
    )
    SUBNORMAL = (
        "the data holds a subnormal number, which a processor may take for zero",
        "FLOOR_DIV, FLOOR_MOD and ATAN2.",
    )
    NO_TERMS = ("it is a mean of no numbers", "MEAN over an empty axis.")
    ROUNDING_DECIDES = (
        "one rounding decides between two results",
        "Comparisons of quantized operands within 2⁻⁷ of the coarser step; BUCKETIZE of an integer "
        "that float32 cannot hold; a source pixel of RESIZE_NEAREST_NEIGHBOR. Also a choice among "
        "boxes, or among equal pixels, if the backend's choice is not seen.",
    )
    CARRIED = (
        "its bound has grown too wide on the way",
        "Wherever a carried bound reaches a jump or a pole, or outgrows a recurrent state.",
    )
    UNUSED = (
        "it lies past the last detection",
        "TFLite_Detection_PostProcess leaves these unwritten. They do not make it unchecked.",
    )

    def __init__(self, cause: str, where: str) -> None:
        self.cause, self.where = cause, where
