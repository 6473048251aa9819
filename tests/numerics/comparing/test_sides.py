import zipfile

from conformance.core.paths import TESTDATA

QUICK = ("--rounds=0", "--steps=1", "--json", "report.json")


def test_two_models_in_place_of_backends_get_the_command_that_was_meant(cli):
    done = cli("compare", TESTDATA / "add.bin", "b.tflite")
    assert (done.exit_code, "is a model" in done.output, "--model" in done.output) == (
        2,
        True,
        True,
    )


def test_each_side_has_its_own_threads_and_a_bundle_gives_its_models(cli):
    with zipfile.ZipFile("m.task", "w") as bundle:
        bundle.write(TESTDATA / "op_conv_filter_fills_image.bin", "conv.tflite")
    threads = "--threads=1", "--new-threads=4", "--no-xnnpack"

    done = cli("compare", "litert", "litert", "--model", "m.task", *threads, *QUICK)

    (model,) = done.report["models"]
    assert (model["model"], model["verdict"]) == ("m.task:conv.tflite", "regression")


def test_the_new_sides_findings_come_with_remedies_and_files(cli, tmp_path):
    model = TESTDATA / "op_transpose_then_square.bin"
    flags = "--old-kernels=builtin", "--remedies=installed", "--out=found", "--html=page.html"
    cache = {"TFLITE_CONFORMANCE_CACHE": str(tmp_path / "empty")}

    done = cli("compare", "litert", "litert", "--model", model, *flags, *QUICK, env=cache)

    new = done.report["models"][0]["new"]
    assert (done.exit_code, new["remedies"][0]["flags"]) == (1, ["--no-xnnpack"])
    for text in (done.output, (tmp_path / "page.html").read_text("utf-8")):
        for words in ("--no-xnnpack", "affected", new["findings"][0]["script"]):
            assert words in text
