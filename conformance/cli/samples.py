"""The flags that choose a model's samples."""

import math
import os
import re
from itertools import takewhile
from pathlib import Path
from typing import Any

import click

from conformance.cli.options import stacked
from conformance.core import limits
from conformance.core.models import bundles, summarize
from conformance.numerics.samples import SampleRequest, Shape
from conformance.numerics.samples.finding import kind_of, natural_order

_MOST_STEPS = 100_000
_FIELDS = ("inputs", "shapes", "steps", "seed", "input_range", "sample_rate")
_SPEC_SUFFIXES = (".yaml", ".yml")


def named_path(text: str) -> tuple[str | None, Path]:
    name, named, file = text.partition("=")
    if not named or os.path.lexists(text):
        name, file = "", text
    # An empty path, as an unset variable leaves, would stand for the current folder.
    if not file:
        raise click.BadParameter(f"{text!r} names no file")
    return name or None, Path(file)


def _shape(text: str) -> tuple[str | None, Shape]:
    name, _, sizes = text.rpartition("=")
    words = re.split(r"[,x]", sizes.strip("[]() "))
    if len(words) > limits.TENSOR_RANK or not all(re.fullmatch(r" *\d{1,10} *", w) for w in words):
        raise ValueError(f"{sizes!r} is not a shape, such as 1,224,224,3")
    return name or None, tuple(map(int, words))


def _range(text: str) -> tuple[float, float]:
    try:
        low, high = map(float, text.strip("[]() ").split(","))
    except ValueError:
        low = high = math.nan
    if not (low < high and math.isfinite(high - low)):
        raise ValueError(f"{text!r} is not a range, such as 0,1 or -1,1")
    return low, high


sample_options = stacked(
    click.option(
        "--input",
        "inputs",
        multiple=True,
        type=named_path,
        metavar="[NAME=]PATH...",
        help="Samples: .npy, .npz, PNG, JPEG or WAV files, or a folder or pattern of them.",
    ),
    click.option(
        "--shape",
        "shapes",
        multiple=True,
        type=_shape,
        metavar="[NAME=]1,2,3",
        help="Resize an input. Repeat it for more inputs or more samples.",
    ),
    click.option(
        "--input-range",
        type=_range,
        metavar="LOW,HIGH",
        help="The values that pixels, sound and seeded floats span, such as -1,1.",
    ),
    click.option(
        "--sample-rate",
        type=click.IntRange(1, 1_000_000),
        metavar="HZ",
        help="Convert sound to this rate. Default: each file's own.",
    ),
    click.option(
        "--steps",
        type=click.IntRange(1, _MOST_STEPS),
        metavar="N",
        help="How many times to run the model. Default: once a sample, of which 4 are seeded, "
        "or 8 if it is stateful.",
    ),
    click.option(
        "--seed", type=click.IntRange(0), metavar="N", help="For the inputs not given. Default: 0."
    ),
)


def take_samples(flags: dict[str, Any]) -> SampleRequest:
    """Take `sample_options` out of a command's flags."""
    given = {name: value for name in _FIELDS if (value := flags.pop(name)) not in (None, ())}
    return SampleRequest(**given)


class ManyFilesCommand(click.Command):
    """Lets `--input`, `--expect` and `--model` take all that a shell makes of a pattern."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, _one_file_a_flag(args))


def _one_file_a_flag(words: list[str]) -> list[str]:
    result, position = [], 0
    while position < len(words):
        flag = words[position]
        following = []
        if flag in ("--input", "--expect", "--model"):
            following = list(takewhile(lambda word: word[:1] != "-", words[position + 1 :]))
        position += 1 + len(following)
        if len(following) < 2:
            result += [flag, *following]
            continue
        first, *rest = following
        name, path = (None, Path(first)) if flag == "--model" else named_path(first)
        files = [path]
        for word in rest:
            if is_model(Path(word)) if flag == "--model" else _goes_with(Path(word), path):
                files.append(Path(word))
            else:
                result.append(word)
        for file in files if flag == "--model" else natural_order(files):
            result += [flag, f"{name}={file}" if name else str(file)]
    return result


def _goes_with(path: Path, first: Path) -> bool:
    """Whether a word is one more sample, or a stray beside them, and no argument of the command."""
    if kind_of(path):
        return True
    if path.parent != first.parent or path.suffix in _SPEC_SUFFIXES or is_model(path):
        return False
    if path.is_dir():
        # In the current folder, the word may be a backend's name.
        holds_specs = any(file.suffix in _SPEC_SUFFIXES for file in path.rglob("*"))
        return not holds_specs and (first.is_dir() or path.parent != Path())
    return path.is_file()


def is_model(path: Path) -> bool:
    """A damaged model is known by its suffix."""
    named_so = path.suffix.lower() in (".tflite", ".lite", ".bin", *bundles.SUFFIXES)
    return named_so or (path.is_file() and bool(summarize(path).tensors))
