import tracemalloc
import wave

import click
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image
from scipy.io import wavfile
from scipy.signal import resample_poly

from conformance.cli.samples import ManyFilesCommand, sample_options, take_samples
from conformance.core.errors import ConformanceError
from conformance.core.models import Quantization


def values(samples):
    return [sample.main[0].tolist() for sample in samples]


def test_seeded_floats_put_every_element_on_both_sides_and_at_the_edges(samples):
    uniform, mirrored, edges, rescaled = np.array(values(samples("float32", [50])))
    assert (uniform * mirrored < 0).all()
    assert set(edges) == {-1, 0, 1}
    assert 4 < np.abs(rescaled).max() <= 8
    within = np.array(values(samples("float32", [50], input_range=(0, 255))))
    assert (within.min(), within.max()) == (0, 255)


def test_seeded_integers_reach_their_limits_but_indices_stay_small(samples):
    quantized = values(samples("int8", [99], quantization=Quantization.per_tensor(0.5, 3)))
    assert set(quantized[2]) == {-128, 2, 3, 4, 127}
    indices = samples("int32", [99])
    assert set(np.ravel(values(indices))) == set(range(1, 10))
    assert set(np.ravel(values(indices.safer()))) == {0, 1}
    assert indices.safer().safer() is None


@pytest.mark.parametrize("dtype", ["bool", "string", "uint8", "float16", "complex64", "int64"])
@pytest.mark.parametrize("shape", [(), (0,), (2, 3)])
def test_seeded_samples_have_the_type_and_shape_of_their_input(samples, dtype, shape):
    found = {(each.main[0].dtype.name, each.main[0].shape) for each in samples(dtype, shape)}
    assert found == {("object" if dtype == "string" else dtype, shape)}


@pytest.mark.parametrize("path", ["set", "set/*", "s*/**/*.npy"])
def test_a_folder_or_pattern_is_read_in_natural_order_without_its_strays(samples, tmp_path, path):
    (tmp_path / "set").mkdir()
    for number in (10, 2, 1):
        np.save(f"set/frame{number}.npy", [float(number)])
    (tmp_path / "set/._frame1.npy").write_text("a resource fork")
    (tmp_path / "set/labels.txt").write_text("cat")
    found = samples("float32", [1], path)
    assert values(found) == [[1], [2], [10]]
    assert ("labels.txt" in "".join(found.warnings)) == (not path.endswith(".npy"))


@pytest.mark.parametrize(("stored", "count"), [((2,), 1), ((1, 2), 1), ((3, 2), 3), ((3, 1, 2), 3)])
def test_a_stack_is_cut_into_samples_with_or_without_its_batch_axis(samples, stored, count):
    np.save("x.npy", np.arange(2.0 * count).reshape(stored))
    expected = [[[2 * row, 2 * row + 1]] for row in range(count)]
    assert values(samples("float32", [1, 2], "x.npy")) == expected


def test_a_dynamic_batch_is_resized_unless_a_shape_is_named(samples):
    np.save("x.npy", np.ones((3, 2)))
    assert len(samples("float32", [1, 2], "x.npy", signature=[-1, 2])) == 1
    assert len(samples("float32", [1, 2], "x.npy", signature=[-1, 2], shapes=[(None, (1, 2))])) == 3


def test_floats_are_quantized_and_clipping_is_said(samples):
    np.save("x.npy", [-0.25, 0.25, 1.0, 900.0])
    found = samples("int8", [4], "x.npy", quantization=Quantization.per_tensor(0.5, 3))
    assert values(found) == [[2, 4, 5, 127]]
    assert "holds -65.5 to 62" in found.warnings[0]


def test_memory_does_not_grow_with_the_number_of_samples(samples):
    np.save("x.npy", np.ones((100, 10_000)))
    found = samples("float32", [1, 10_000], "x.npy")
    tracemalloc.start()
    total = sum(sample.main[0].sum() for sample in found)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert total == 1_000_000
    assert peak < 10 * 80_000


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "LA", "P", "I;16"])
def test_a_picture_in_any_mode_gives_the_same_pixels(samples, mode):
    grey = np.array([[0, 51], [204, 255]], np.uint8)
    wide = Image.fromarray(grey.astype(np.uint16) * 257)
    (wide if mode == "I;16" else Image.fromarray(grey).convert(mode)).save("x.png")
    assert values(samples("uint8", [1, 2, 2, 3], "x.png")) == [[np.dstack([grey] * 3).tolist()]]


def test_a_picture_is_turned_upright_and_laid_out_as_the_input_is(samples):
    pixels = np.arange(18, dtype=np.uint8).reshape(2, 3, 3)
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(pixels)).save("x.PNG", exif=exif)
    assert values(samples("uint8", [2, 3, 3], "x.PNG")) == [pixels.tolist()]
    assert values(samples("int8", [2, 3, 3], "x.PNG")) == [(pixels.astype(int) - 128).tolist()]
    Image.new("RGB", (9, 9), (1, 2, 3)).save("flat.png")
    [[planes]] = values(samples("uint8", [1, 3, 5, 6], "flat.png"))
    assert planes == [np.full((5, 6), channel).tolist() for channel in (1, 2, 3)]


def test_the_scaling_of_float_pixels_is_said_unless_it_is_chosen(samples):
    Image.fromarray(np.array([[0, 255]] * 2, np.uint8)).save("x.png")
    guessed = samples("float32", [2, 2], "x.png")
    assert values(guessed) == [[[0, 1]] * 2]
    assert "--input-range" in guessed.warnings[0]
    chosen = samples("float32", [2, 2], "x.png", input_range=(-1, 1))
    assert (values(chosen), chosen.warnings) == ([[[-1, 1]] * 2], [])


@pytest.mark.parametrize("width", [1, 2, 3, 4])
@pytest.mark.parametrize("channels", [1, 2])
def test_sound_of_any_depth_is_cut_into_clips(samples, width, channels):
    top_bytes = [(value + (128 if width == 1 else 0)) % 256 for value in (64, -64, 32, 0, -128)]
    with wave.open("x.wav", "wb") as file:
        file.setparams((channels, width, 8000, 0, "NONE", ""))
        file.writeframes(b"".join((bytes(width - 1) + bytes([b])) * channels for b in top_bytes))
    found = samples("float32", [1, 3], "x.wav")
    assert values(found) == [[[0.5, -0.5, 0.25]], [[0, -1, 0]]]
    assert "--sample-rate" in found.warnings[0]
    assert values(samples("int16", [3], "x.wav"))[0] == [16384, -16384, 8192]


@pytest.mark.parametrize(("rate", "up", "down"), [(44100, 160, 441), (48000, 1, 3), (8000, 2, 1)])
def test_clips_of_resampled_sound_join_without_a_seam(samples, rate, up, down):
    sound = np.random.default_rng(0).uniform(-0.5, 0.5, 3000)
    wavfile.write("x.wav", rate, sound)
    joined = np.ravel(values(samples("float32", [100], "x.wav", sample_rate=16000)))
    whole = resample_poly(sound, up, down)
    np.testing.assert_allclose(joined[: len(whole)], whole, atol=1e-6)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("wrong.npy", r"its shape is \[5\], not \[1, 3, 40\]"),
        ("sound.wav", "is no clip of sound"),
        ("text.wav", "as a WAV file"),
        ("text.png", "as a picture"),
        ("text.npy", "as a .npy or .npz file"),
        ("text.csv", "a sample is a .npy"),
        ("*.jpg", "there is no file in"),
        ("absent", "no such file or folder"),
    ],
)
def test_a_file_that_does_not_suit_is_refused_at_once(samples, tmp_path, path, cause):
    np.save("wrong.npy", np.ones(5))
    wavfile.write("sound.wav", 8000, np.ones(9, np.int16))
    for suffix in ("wav", "png", "npy", "csv"):
        (tmp_path / f"text.{suffix}").write_text("1,2,3")
    with pytest.raises(ConformanceError, match=cause):
        samples("float32", [1, 3, 40], path)


def test_a_pattern_that_the_shell_expanded_stays_with_its_flag(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "p").mkdir()
    (tmp_path / "p/Thumbs.db").touch()

    @click.command(cls=ManyFilesCommand)
    @click.argument("models", nargs=-1)
    @sample_options
    def command(models, **flags):
        click.echo([models, [path.name for _, path in take_samples(flags).inputs]])

    words = "a.tflite --input p/10.png p/2.png p/Thumbs.db p/b.tflite --input-range -1,1"
    output = CliRunner().invoke(command, words).output
    assert output == "[('a.tflite', 'p/b.tflite'), ['2.png', '10.png', 'Thumbs.db']]\n"
