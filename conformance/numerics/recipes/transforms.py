"""The runtime's custom operators for sound, and the rotation that its quantizer writes."""

from flatbuffers import flexbuffers

from conformance.core.models import Tensor
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT
from conformance.numerics.recipes.registry import recipe
from conformance.numerics.recipes.tape import SIZES


def _apply(draw: Draw, inputs: list[Tensor], **options: object) -> None:
    draw.apply(inputs, [draw.like(inputs[0])], custom_options=bytes(flexbuffers.Dumps(options)))


@recipe("aeq.hadamard_rotation", FLOAT)
def _rotation(draw: Draw) -> None:
    size = draw.one_of((4, 2, 16, 64, 128, 512))
    batches = [draw.one_of(SIZES[:-3]) for _ in range(draw.one_of((1, 2, 2, 3)))]
    x = draw.operand("input", (*batches, size * draw.one_of((1, 1, 2, 3))))
    _apply(draw, [x], hadamard_size=size, random_binary_vector=[1] * size)


@recipe("AudioSpectrogram", FLOAT)
def _spectrogram(draw: Draw) -> None:
    size, stride = draw.one_of((8, 2, 5, 30, 480)), draw.one_of((4, 1, 3, 160))
    length = size - 1 if draw.shapes == "empty" else size + draw.number(0, min(3 * stride, 200))
    x = draw.operand("input", (length, draw.one_of((1, 1, 2))))
    _apply(draw, [x], window_size=size, stride=stride, magnitude_squared=draw.flag())


@recipe("Mfcc", FLOAT)
def _cepstrum(draw: Draw) -> None:
    shape = draw.one_of((1, 1, 2)), draw.one_of(SIZES), draw.one_of((65, 257, 513))
    x, bands = draw.given("input", draw.floats(shape, 0, 100)), draw.one_of((10, 40, 3))
    _apply(
        draw,
        [x, draw.parameter("rate", [draw.one_of((16_000, 22_050, 44_100))])],
        lower_frequency_limit=draw.one_of((20, 0, 125)),
        upper_frequency_limit=draw.one_of((4000, 7600, 8000)),
        filterbank_channel_count=bands,
        dct_coefficient_count=min(bands, draw.one_of((13, 1, 40))),
    )
