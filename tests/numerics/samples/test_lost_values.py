"""Arrays, sound and folders give the values that they hold, or an error that names the cause."""

import os
import wave
from pathlib import Path

import click
import numpy as np
import pytest
from click.testing import CliRunner
from scipy.io import wavfile

from conformance.cli.samples import ManyFilesCommand, sample_options
from conformance.core.errors import ConformanceError
from conformance.core.models import Graph, Signature, build_model
from conformance.numerics.samples import SampleRequest, Samples


def values(samples):
    return [sample.main[0].tolist() for sample in samples]


@pytest.fixture
def pair(tmp_path, monkeypatch):
    """The values that two inputs take, in each sample."""
    monkeypatch.chdir(tmp_path)

    def take(*inputs, names=("x", "y"), aliases=("p", "q")):
        graph = Graph()
        tensors = [graph.input(name, "int32", [1]) for name in names]
        graph.outputs += tensors
        graph.signature = Signature("s", dict(zip(aliases, tensors, strict=True)), {})
        Path("m.tflite").write_bytes(build_model(graph))
        request = SampleRequest(tuple((name, Path(file)) for name, file in inputs))
        return [[x.item() for x in each.main] for each in Samples(Path("m.tflite"), request)]

    return take


def test_a_named_input_takes_only_its_own_array(pair):
    np.savez("xy.npz", y=[20], x=[10])
    np.savez("one.npz", anything=[30])
    assert pair(("x", "xy.npz"), ("y", "xy.npz")) == pair((None, "xy.npz")) == [[10, 20]]
    assert pair(("p", "xy.npz"), ("y", "one.npz")) == [[10, 30]]


@pytest.mark.parametrize(
    ("name", "keys"), [("x", ["a", "b"]), ("x", ["arr_0", "arr_1"]), (None, ["x", "p"])]
)
def test_a_choice_between_arrays_is_not_guessed(pair, name, keys):
    np.savez("f.npz", **{key: [1] for key in keys})
    with pytest.raises(ConformanceError, match=f"holds the arrays {', '.join(keys)}"):
        pair((name, "f.npz"))


def test_a_name_means_one_input(pair):
    np.savez("unnamed.npz", [10], [20])
    np.savez("named.npz", **{"0": [10], "1": [20]})
    np.savez("arr.npz", arr_y=[10], y=[20])
    assert pair((None, "unnamed.npz"), names=("1", "0")) == [[10, 20]]
    assert pair((None, "named.npz"), names=("1", "0")) == [[20, 10]]
    assert pair((None, "arr.npz"), names=("arr_y", "y")) == [[10, 20]]
    for model in ({"names": ("y", "y")}, {"aliases": ("y", "x")}):
        with pytest.raises(ConformanceError, match="'y' names 2 inputs: say 0 or 1"):
            pair(("y", "arr.npz"), **model)


def test_arrays_saved_one_after_another_are_refused(samples):
    with Path("x.npy").open("wb") as file:
        np.save(file, [1.0])
        np.save(file, [2.0])
    with pytest.raises(ConformanceError, match="more data follows"):
        samples("float32", [1], "x.npy")


@pytest.mark.parametrize(
    ("stored", "dtype"),
    [
        (np.int64(2**53 + 1), "float64"),
        (np.int64(2**53 + 1), "complex128"),
        (np.int32(2**24 + 1), "float32"),
        (np.int8(8), "int4"),
        (np.int64(-1), "uint64"),
        (np.int64(256), "uint8"),
        (np.float64(1e39), "float32"),
        (np.float32(0.5), "int32"),
        (np.complex64(1j), "float32"),
        (np.uint8(2), "bool"),
    ],
)
def test_a_value_that_the_input_cannot_hold_is_refused(samples, stored, dtype):
    np.save("x.npy", [stored])
    with pytest.raises(ConformanceError, match=f"values are not {dtype}"):
        list(samples(dtype, [1], "x.npy"))


@pytest.mark.parametrize("dtype", ["int4", "int64", "float16", "bfloat16", "complex64"])
def test_any_byte_order_and_layout_keeps_its_values(samples, dtype):
    np.save("x.npy", np.asfortranarray([[-8, 1], [2, 7]], ">i2"))
    assert values(samples(dtype, [2, 2], "x.npy")) == [[[-8, 1], [2, 7]]]


def test_no_elements_are_one_empty_sample_only_where_the_input_allows_it(samples):
    np.save("x.npy", np.ones((0, 2), int))
    (sample,) = samples("int32", [1, 2], "x.npy", signature=[-1, 2])
    assert sample.main[0].shape == (0, 2)
    with pytest.raises(ConformanceError, match="holds no sample"):
        samples("int32", [1, 2], "x.npy")
    wavfile.write("x.wav", 8000, np.ones(0, np.int16))
    with pytest.raises(ConformanceError, match="holds no sound"):
        samples("float32", [4], "x.wav")


def test_sound_keeps_its_lowest_bits_and_its_channels(samples):
    levels = [[1, -1], [2**23 - 1, -(2**23)], [257, 0]]
    with wave.open("x.wav", "wb") as file:
        file.setparams((2, 3, 8000, 0, "NONE", ""))
        file.writeframes(b"".join(x.to_bytes(3, "little", signed=True) for r in levels for x in r))
    right = np.array(levels) / 2**23
    assert values(samples("float32", [3, 2], "x.wav")) == [right.tolist()]
    assert values(samples("float32", [2, 3], "x.wav")) == [right.T.tolist()]
    assert values(samples("float32", [3], "x.wav")) == [right.mean(axis=1).tolist()]


@pytest.mark.parametrize("peak", [1.5, np.nan])
def test_float_sound_is_never_clipped(samples, peak):
    sound = np.array([1e-20, -0.5, peak], np.float32)
    wavfile.write("x.wav", 8000, sound)
    np.testing.assert_array_equal(values(samples("float32", [3], "x.wav")), [sound])
    with pytest.raises(ConformanceError, match="hold only sound of -1 to 1"):
        samples("int16", [3], "x.wav")


def test_sound_that_was_cut_short_is_refused_but_not_that_from_a_pipe(samples):
    wavfile.write("x.wav", 8000, np.arange(40, dtype=np.int16))
    whole = Path("x.wav").read_bytes()
    Path("x.wav").write_bytes(whole[:-20])
    with pytest.raises(ConformanceError, match="cut short, at 104 of 124 bytes"):
        samples("int16", [40], "x.wav")
    Path("x.wav").write_bytes(whole[:4] + b"\xff" * 4 + whole[8:40] + b"\xff" * 4 + whole[44:])
    assert values(samples("int16", [40], "x.wav")) == [list(range(40))]


@pytest.fixture
def folder(samples):
    Path("set/deep/er").mkdir(parents=True)
    np.save("set/a.npy", [1.0])
    np.save("set/deep/er/b.npy", [2.0])
    return Path("set")


@pytest.mark.parametrize("path", ["set", "set/*", "set/**", "se?"])
def test_every_file_of_a_folder_is_read_once(samples, folder, path):
    np.save("outside.npy", [3.0])
    (folder / "link.npy").symlink_to("../outside.npy")
    assert values(samples("float32", [1], path)) == [[1], [2], [3]]


@pytest.mark.parametrize("path", ["set", "set/*"])
@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("c.npy", lambda path: path.symlink_to("gone.npy"), "it is a broken link to gone.npy"),
        ("deep/more", lambda path: path.symlink_to("gone"), "it is a broken link to gone"),
        ("c.npy", lambda path: path.symlink_to("c.npy"), "Too many levels"),
        ("deep/up", lambda path: path.symlink_to("."), "it is a link to a folder that holds it"),
        ("c.npy", os.mkfifo, "it is a pipe"),
    ],
)
def test_an_entry_that_cannot_be_read_is_named(samples, folder, path, name, make, cause):
    make(folder / name)
    with pytest.raises(ConformanceError, match=f"{name}: {cause}"):
        samples("float32", [1], path)


@pytest.mark.skipif(os.geteuid() == 0, reason="root may read every folder")
def test_a_folder_that_may_not_be_read_is_named(samples, folder):
    (folder / "locked").mkdir(mode=0)
    with pytest.raises(ConformanceError, match="locked: Permission denied"):
        samples("float32", [1], "set")


@pytest.mark.parametrize("text", ["", "x="])
def test_an_empty_path_is_not_the_current_folder(text):
    command = click.command(cls=ManyFilesCommand)(sample_options(lambda **flags: None))
    result = CliRunner().invoke(command, ["--input", text])
    assert (result.exit_code, "names no file" in result.output) == (2, True)
